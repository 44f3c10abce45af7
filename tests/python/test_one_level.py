"""solve() and verify() give what the program prints."""
import json
import pickle
from pathlib import Path
from xml.etree import ElementTree

import levelmill as lm
import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
PLUS = {"game": "lights", "board": ["010", "111", "010"]}
CARDS = {
    "game": "cards",
    "rules": "girls-like-robots",
    "hand": {"girl": 2, "robot": 2},
    "board": ["..", ".."],
}
CHAIN = {"game": "chain", "board": ["00 01", "10 11"]}
KEPT = [json.loads(line) for line in (ROOT / "tests/packs/format-1.jsonl").read_text().splitlines()]


def test_solve_and_verify_agree_with_the_program(levelmill):
    false = [
        PLUS | {"par": 2},
        PLUS | {"solution": [[0, 0]]},
        CARDS | {"perfect": 99},
        CHAIN | {"solutions": 1},
    ]
    levels = [
        *(level for level in KEPT[::2] if level["proven"]),
        *false,
        {"game": "lights", "board": ["10"], "name": "é", "meta": {"a": [1.5, None]}},
    ]
    file = levelmill.write_levels("levels.jsonl", levels)
    assert [lm.solve(level) for level in levels] == levelmill.json("solve", file)
    assert [lm.verify(level) for level in levels] == levelmill.json("verify", file, exit=1)
    assert {lm.verify(level)["verdict"] for level in false} == {"refuted"}


@pytest.mark.parametrize(
    "level, options, flags",
    [
        (PLUS, {"explain": True}, ["--explain"]),
        (PLUS, {"model": "lights-2", "threads": 1}, ["--model", "lights-2"]),
        (CHAIN, {"count": False, "memory_limit": "64M"}, ["--no-count"]),
        (CARDS, {"list": 3, "histogram": True, "memory_limit": 1 << 30}, ["--list", 3, "--histogram"]),
    ],
)
def test_options_are_the_flags(levelmill, level, options, flags):
    (printed,) = levelmill.json("solve", "-", *flags, stdin=json.dumps(level))
    assert lm.solve(level, **options) == printed != lm.solve(level)


def test_claims_can_be_required():
    assert lm.verify(PLUS)["verdict"] == "confirmed"
    assert lm.verify(PLUS, require_claims=True)["verdict"] == "refuted"


def test_a_time_limit_leaves_it_unproven():
    hard = {"game": "cards", "rules": "girls-like-robots", "board": ["." * 16] * 16}
    result = lm.solve(hard | {"hand": {"girl": 90, "robot": 86, "nerd": 80}}, time_limit=0.05)
    assert not result["proven"] and "solutions" not in result


def test_numpy_values_tuples_and_paths_are_taken():
    assert lm.solve(PLUS | {"states": np.int64(2), "locked": ((0, 0),)})["par"] == 1
    assert lm.solve(CARDS | {"rules": ROOT / "configs/rules/girls-like-robots.toml"}) == lm.solve(CARDS)


def test_bad_input_raises_with_the_programs_message(levelmill):
    misspelt = {"game": "lights", "baord": ["1"]}
    with pytest.raises(ValueError) as raised:
        lm.solve(misspelt)
    said = levelmill("solve", "-", stdin=json.dumps(misspelt), exit=2).stderr
    assert str(raised.value).removeprefix("level: ") in said
    for option, value in [("time_limit", -1), ("memory_limit", "lots"), ("threads", 0), ("method", "magic")]:
        with pytest.raises(ValueError, match=option):
            lm.solve(PLUS, **{option: value})
    with pytest.raises(TypeError, match="a level is a dict"):
        lm.verify("level.toml")


@pytest.mark.parametrize("level", [PLUS, CARDS, CHAIN, {"game": "lights", "board": ["10"]}])
def test_a_result_is_a_dict_with_a_picture(level):
    result = lm.solve(level | {"name": "<a&b>"})
    assert json.loads(json.dumps(result)) == result == pickle.loads(pickle.dumps(result))
    picture = ElementTree.fromstring(result._repr_svg_())
    assert picture.tag.endswith("svg") and "<a&b>" in "".join(picture.itertext())
