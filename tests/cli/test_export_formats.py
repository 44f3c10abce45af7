"""The exports for games and people: flip, svg, html, and JSON for engines."""
import json
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

SVG = "{http://www.w3.org/2000/svg}"
FLIP_SETS = ["--set", "classic", "--set", "torus", "--set", "offsets", "--set", "king"]
PLUS = {"game": "lights", "board": ["010", "111", "010"]}


def bits(digits):
    return [int(bit) for digit in digits for bit in f"{int(digit, 16):04b}"]


def test_flip_ids_are_solved_by_the_levels_solutions(levelmill, variants):
    ids = levelmill("export", variants, "--format", "flip", *FLIP_SETS).stdout.split()
    for game_id, level in zip(ids, levelmill.levels(variants, *FLIP_SETS), strict=True):
        size, matrix, grid = game_id.replace(":", ",").split(",")
        width, cells = len(level["board"][0]), len("".join(level["board"]))
        assert size == f"{width}x{len(level['board'])}"
        lit = bits(grid)[:cells]
        assert "".join(map(str, lit)) == "".join(level["board"])
        for row, column in level["solution"]:
            lit = [a ^ b for a, b in zip(lit, bits(matrix)[(row * width + column) * cells:])]
        assert not any(lit)


def test_flip_itself_accepts_the_ids_and_agrees_on_the_matrix(levelmill, variants):
    program = shutil.which("sgt-flip") or shutil.which("sgt-flip", path="/usr/games")
    if not program:
        pytest.skip("sgt-flip is not installed")

    def flip(game):
        return subprocess.check_output([program, "--generate", "1", game], text=True)
    ids = levelmill("export", variants, "--format", "flip", "--limit", 1, *FLIP_SETS).stdout.split()
    assert [flip(game_id).strip() for game_id in ids] == ids
    pack = levelmill.pack_of({"game": "lights", "board": ["110", "100"]})
    ours = levelmill("export", pack, "--format", "flip")
    assert ours.stdout == flip("3x2c").split(",")[0] + ",d0\n"


@pytest.mark.parametrize("name, words", [
    ("monsters", "not square"), ("triangles", "not square"), ("lines", "holes"), ("three", "two states"),
    ("classroom", "it is a cards level"), ("chain", "it is a chain level")])
def test_flip_refuses_what_it_cannot_hold_before_any_output(levelmill, variants, name, words):
    done = levelmill("export", variants, "--format", "flip", "--set", "classic", "--set", name, exit=2)
    assert words in done.stderr and f"set {name}" in done.stderr and done.stdout == ""


def test_flip_refuses_another_goal(levelmill):
    pack = levelmill.pack_of({**PLUS, "goal": ["???", "?0?", "???"]})
    assert "goal" in levelmill("export", pack, "--format", "flip", exit=2).stderr


def test_numbers_past_a_doubles_reach_become_text(levelmill):
    meta = {"safe": 2**53 - 1, "deep": [{"big": 2**53 + 1}, -2**60], "huge": 2**70, "float": 1e300,
            "half": 0.5}
    [level] = levelmill.levels(levelmill.pack_of({**PLUS, "meta": meta, "order": 2**62}))
    assert level["meta"] == {"safe": 2**53 - 1, "deep": [{"big": str(2**53 + 1)}, str(-2**60)],
                             "huge": str(2**70), "float": "1e+300", "half": 0.5}
    assert level["order"] == str(2**62)


def depth(value):
    """How many arrays lie one inside another."""
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return isinstance(value, list) + max(map(depth, items), default=0)


def test_the_flat_form_says_the_same_with_no_nested_arrays(levelmill, variants):
    for flat, level in zip(levelmill.levels(variants, "--flat"), levelmill.levels(variants), strict=True):
        assert depth(flat) == 1 and list(flat) == list(level)
        for key, value in level.items():
            assert flat[key] == (json.dumps(value, separators=",:") if key == "rules" else
                                 sum(value, []) if depth(value) == 2 else value)
    [own] = levelmill.levels(levelmill.pack_of({**PLUS, "meta": {"a": [{"b": [1]}], "c": [1]}}), "--flat")
    assert own["meta"] == {"a": '[{"b":[1]}]', "c": [1]}


def sheet(levelmill, pack, *arguments):
    """The levels' elements."""
    root = ElementTree.fromstring(levelmill("export", pack, "--format", "svg", *arguments).stdout)
    return root.findall(f"{SVG}g[@class='level']")


def test_the_sheet_draws_every_cell_and_solutions_only_on_request(levelmill, variants):
    levels = levelmill.levels(variants)
    plain, solved = sheet(levelmill, variants), sheet(levelmill, variants, "--solutions")
    for level, without, with_solution in zip(levels, plain, solved, strict=True):
        rows = [row.split() if level["game"] == "chain" else row.replace("#", "") for row in level["board"]]
        assert len(without.find(f"{SVG}g[@class='cells']")) == sum(map(len, rows))
        assert level["id"] in without.findtext(f"{SVG}title")
        assert without.findall(f".//{SVG}g[@class='note']") == []
        marked = (list(filter(str.isalpha, "".join(level["solution"]))) if level["game"] == "cards" else
                  set(map(tuple, level["solution"])))
        assert len(with_solution.findall(f".//{SVG}g[@class='note']")) == len(marked)
    assert "par" not in "".join(sheet(levelmill, variants, "--no-answers")[0].itertext())


def test_the_sheet_keeps_users_text_as_text(levelmill):
    [level] = sheet(levelmill, levelmill.pack_of({**PLUS, "name": '</text><a>&\x01\uffff"é'}))
    assert level.findtext(f"{SVG}text") == '1. </text><a>&\ufffd\ufffd"é'


@pytest.mark.parametrize("flags, words", [
    (["--format", "html"], "holds 1 to 50,000 levels, not 50,001; choose fewer with --sample"),
    (["--format", "svg"], "holds 1 to 20,000 levels"),
    (["--format", "html", "--limit", 0], "not 0"),
    (["--format", "csv", "--flat"], "--flat is for"),
    (["--solutions"], "--solutions is for")])
def test_refusals(levelmill, flags, words):
    pack = levelmill.generate('[[set]]\nname = "many"\ngame = "lights"\ncount = 50_001\nsize = [5, 5]\n')
    assert words in levelmill("export", pack, *flags, "-o", "out", exit=2).stderr
    assert not (levelmill.folder / "out").exists()
