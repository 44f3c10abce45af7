"""The two card models, and their medals."""
import json

import pytest

CLASSROOM = {
    "game": "cards",
    "rules": "girls-like-robots",
    "hand": {"girl": 4, "robot": 4, "nerd": 3},
    "board": ["N...", "....", "...."],
}
JOB = """
[[set]]
name = "rooms"
game = "cards"
count = 20
rules = "girls-like-robots"
size = [4, 4]
hand = { girl = [3, 6], robot = [3, 6], nerd = [2, 5] }
fixed = [2, 6]
"""


def solved(levelmill, level, *options):
    (line,) = levelmill.json("solve", "-", *options, stdin=json.dumps(level))
    return line


def test_cards_1_and_a_file_with_its_features_keep_the_medals_by_shares(levelmill):
    mine = levelmill.write("mine.toml", 'name = "mine"\n[cards]\nbias = -6\nweights = { rarity = 1 }\n')
    for model in ["cards-1", mine]:
        medals = solved(levelmill, CLASSROOM, "--model", model)["medals"]
        assert medals == {"pass": 20, "good": 22, "perfect": 30}
    assert solved(levelmill, CLASSROOM)["medals"]["good"] > 26


@pytest.mark.parametrize("name", ["format-1", "format-2-cards"])
def test_cards_1_rates_kept_levels_as_their_packs_do(levelmill, name):
    lines = (levelmill.root / f"tests/packs/{name}.jsonl").read_text().splitlines()
    kept = [level for level in map(json.loads, lines) if level["game"] == "cards"]
    assert kept
    for level in kept:
        again = solved(levelmill, {key: level[key] for key in level if key != "medals"}, "--model", "cards-1")
        assert again["features"] == level["features"] and again["difficulty"] == level["difficulty"]


@pytest.mark.parametrize("model", ["cards-1", "cards-2"])
def test_a_pack_of_either_model_is_confirmed(levelmill, model):
    levelmill.generate(f'{JOB}model = "{model}"\n')
    levelmill("verify", "pack.h5")
    level = levelmill.levels("pack.h5")[0]
    assert ("no_recipe" in level["features"]) == (model == "cards-2")


def test_a_designer_s_medals_stay_and_the_rest_fit_around_them(levelmill):
    assert solved(levelmill, CLASSROOM | {"medals": {"pass": 10, "good": 12}})["medals"] == {
        "pass": 10,
        "good": 12,
        "perfect": 30,
    }
    assert solved(levelmill, CLASSROOM | {"medals": {"good": 12}})["medals"]["pass"] == 12
