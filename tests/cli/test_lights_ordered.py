"""`lit_only` and `monsters_move`, through the commands."""
import csv
import io
import json

import h5py
import pytest

LIT = {"game": "lights", "lit_only": True, "board": ["010", "000", "100"]}
CHASE = {
    "game": "lights",
    "goal": "trap",
    "monsters_move": True,
    "monsters": [[2, 2], [2, 4]],
    "board": ["01001", "00000", "11000", "10100", "00001"],
}


def test_the_cases_are_confirmed(levelmill):
    verdicts = levelmill.json("verify", levelmill.root / "tests/cases/lights-ordered.jsonl")
    assert [line["verdict"] for line in verdicts] == ["confirmed"] * 26


def test_a_solution_in_the_wrong_order_is_refuted(levelmill):
    (answer,) = levelmill.json("solve", levelmill.write_levels("l.jsonl", [LIT]))
    levelmill("verify", levelmill.write_levels("l.jsonl", [answer]))
    wrong = answer | {"solution": sorted(answer["solution"])}
    assert "which is not lit" in levelmill("verify", "-", stdin=json.dumps(wrong), exit=1).stdout


def test_a_limit_gives_a_bound(levelmill):
    level = CHASE | {"board": ["0" * 20] * 20, "toggle": [], "monsters": [[8, 8], [8, 11], [11, 8], [11, 11]]}
    (answer,) = levelmill.json("solve", "-", "--time-limit", 0.2, stdin=json.dumps(level), exit=3)
    assert answer["par_at_least"] >= 1 and not {"par", "solvable", "solutions"} & answer.keys()


@pytest.mark.parametrize("level", [LIT, CHASE], ids=["lit_only", "monsters_move"])
@pytest.mark.parametrize(
    "command, words",
    [
        (["analyse"], "presses may come in any order"),
        (["export", "--format", "flip"], "the order of its presses matters"),
        (["export", "--format", "lp"], "the order of its presses matters"),
        (["solve", "--method", "walsh"], "use auto"),
    ],
)
def test_what_needs_a_free_order_refuses(levelmill, level, command, words):
    error = levelmill(*command, levelmill.write_levels("l.jsonl", [level]), exit=2).stderr
    assert words in error and "l.jsonl:1" in error


def test_a_pack_keeps_the_rules_and_the_order(levelmill):
    ring = [{"press": [0, i], "changes": [[0, i], [0, (i + 1) % 4]]} for i in range(4)]
    wired = LIT | {"board": ["1010"], "wiring": ring}
    levels = [LIT, CHASE, wired, {"game": "lights", "board": LIT["board"]}]
    pack = levelmill.pack_of(*levels)
    with h5py.File(levelmill.folder / pack) as file:
        assert file.attrs["format_version"] == 2
    solved = levelmill.json("solve", "own.jsonl")
    assert levelmill.levels(pack) == [line | {"set": "lights"} for line in solved]
    levelmill("verify", pack)
    rows = csv.DictReader(io.StringIO(levelmill("export", pack, "--format", "csv").stdout.lstrip("\ufeff")))
    assert [(row["lit_only"], row["monsters_move"]) for row in rows] == [
        ("true", ""),
        ("", "true"),
        ("true", ""),
        ("", ""),
    ]
    assert "<svg" in levelmill("export", pack, "--format", "svg").stdout


@pytest.mark.parametrize("name", ["moving-monsters", "lit-only"])
def test_the_shipped_jobs_give_the_same_bytes_on_any_threads(levelmill, name):
    job = (levelmill.root / f"configs/lights/{name}.toml").read_text().split("[[set]]")
    for threads in (1, 2):
        levelmill.generate("[[set]]".join(job[:3]), f"{threads}.h5", "--threads", threads)
    assert levelmill.bytes("1.h5") == levelmill.bytes("2.h5")
    levelmill("verify", "1.h5")
