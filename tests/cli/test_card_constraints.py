"""Card levels with areas, constraints and terrain, through every command."""
import csv
import io
import json
import xml.etree.ElementTree as ElementTree

import h5py
import pytest

PLAIN = {
    "game": "cards",
    "rules": "girls-like-robots",
    "hand": {"girl": 2, "robot": 1},
    "board": ["..", ".."],
}


def cases(levelmill):
    return [
        json.loads(line)
        for line in (levelmill.root / "tests/cases/cards-rules.jsonl").read_text().splitlines()
    ]


def test_the_cases_are_confirmed_and_so_is_what_solve_prints(levelmill):
    path = levelmill.write_levels("cases.jsonl", cases(levelmill))
    for text in [levelmill.bytes(path).decode(), levelmill("solve", path, "--json").stdout]:
        assert [line["verdict"] for line in levelmill.json("verify", "-", stdin=text)] == ["confirmed"] * 44


@pytest.mark.parametrize("name", ["river", "town", "seating"])
def test_the_examples_are_confirmed(levelmill, name):
    levelmill("verify", levelmill.root / f"configs/levels/{name}.toml", "--require-claims")


def test_an_illegal_layout_is_refuted_in_words(levelmill):
    (level,) = levelmill.json("solve", levelmill.root / "configs/levels/town.toml")
    level["solution"] = ["H...", "....", "....", "...."]
    said = levelmill("verify", levelmill.write_levels("claim.jsonl", [level]), exit=1).stdout
    assert "the house at [0, 0] needs at least 1 road beside it, and has 0" in said


def test_a_pack_gives_back_every_rule(levelmill):
    solvable = levelmill.write_levels(
        "solvable.jsonl", [level for level in cases(levelmill) if "perfect" in level]
    )
    levelmill("import", solvable, "-o", "own.h5")
    for stored, solved in zip(levelmill.levels("own.h5"), levelmill.json("solve", solvable), strict=True):
        for key in ["id", "rules", "hand", "board", "terrain", "optional", "budget", "perfect", "medals"]:
            assert stored.get(key) == solved.get(key)
    levelmill("verify", "own.h5")


def test_only_packs_that_need_it_are_of_format_2_or_have_its_csv_columns(levelmill):
    levelmill("import", levelmill.write_levels("old.jsonl", [PLAIN]), "-o", "old.h5")
    levelmill("import", levelmill.write_levels("new.jsonl", [PLAIN | {"optional": True}]), "-o", "new.h5")
    levelmill("merge", "old.h5", "-o", "still-old.h5")
    levelmill("merge", "old.h5", "new.h5", "-o", "both.h5")
    for name, version in [("old.h5", 1), ("still-old.h5", 1), ("new.h5", 2), ("both.h5", 2)]:
        with h5py.File(levelmill.folder / name) as pack:
            assert pack.attrs["format_version"] == version
        assert levelmill.json("info", name)[0]["format_version"] == version
        headings = next(csv.reader(io.StringIO(levelmill("export", name, "--format", "csv").stdout)))
        assert ("optional" in headings) == (version == 2)


def test_generated_terrain_reaches_the_pack_and_the_sheet(levelmill):
    pack = levelmill.generate(
        """[[set]]
        game = "cards"
        count = 5
        size = [3, 3]
        hand = { cow = 2, well = 1 }
        terrain = { hill = 2 }
        symmetry = "rotate-2"
        holes = [0, 2]
        rules.card = { cow = { base = 1, needs = { next_to = "well", at_least = 1 } }, well = {} }
        rules.terrain.hill = { letter = "<", times = 2 }
        """
    )
    levelmill("verify", pack)
    levels = levelmill.levels(pack)
    with h5py.File(levelmill.folder / pack) as stored:
        (columns,) = stored["sets"].values()
        assert columns["terrain"][:].tolist() == [
            [int(c == "<") for c in "".join(each["terrain"])] for each in levels
        ]
    sheet = ElementTree.fromstring(levelmill("export", pack, "--format", "svg").stdout)
    assert ["".join(mark.itertext()) for mark in sheet.findall(".//*[@class='ground']")] == ["<"] * 10


def test_the_largest_level_is_read_and_bounded(levelmill):
    letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ012345"
    cards = {
        c: {"likes": {letters[i - 1]: 1}, "neighbours": {"steps": 1 + i % 3}} for i, c in enumerate(letters)
    }
    level = {
        "game": "cards",
        "rules": {"card": cards},
        "hand": dict.fromkeys(letters, 40),
        "board": ["." * 32] * 32,
    }
    (answer,) = levelmill.json(
        "solve", levelmill.write_levels("large.jsonl", [level]), "--time-limit", "0.3", exit=3
    )
    assert 0 < answer["best_found"] <= answer["perfect_at_most"]
