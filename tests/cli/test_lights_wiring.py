"""Wired lights through the command line: Flip's IDs, packs, the shipped jobs and pictures."""
import pytest

# Cell 0 changes cells 0 and 3, cell 1 itself, cell 2 cells 1 and 2, and cell 3 itself.
CROSSED = "2x2:9461,a"
WIRED = {"game": "lights", "board": ["10", "10"], "wiring": [
    {"press": [0, 0], "changes": [[0, 0], [1, 1]]}, {"press": [0, 1], "changes": [[0, 1]]},
    {"press": [1, 0], "changes": [[0, 1], [1, 0]]}, {"press": [1, 1], "changes": [[1, 1]]}]}


def test_a_flip_file_reads_as_people_save_it(levelmill):
    levelmill.write("in/ids.FLIP", f"\ufeff# mine\r\n{CROSSED}\r\n\r\n 2R:9461,A \r\n")
    (expected,) = levelmill.json("solve", levelmill.write_levels("wired.jsonl", [WIRED]))
    assert expected["par"] == 4
    assert levelmill.json("solve", "in") == [expected, expected]
    assert levelmill("export", "in/ids.FLIP", "--format", "flip").stdout.split() == [CROSSED] * 2


@pytest.mark.parametrize("line, words", [
    ("5x5r#1234", "random seed"), ("2x2:9461", "WIDTHxHEIGHT:matrix,grid"), ("2x:9461,a", "such as 5x5"),
    ("2x2:946,a", "has 3 digits, and its size needs 4"), ("2x2:9461,g", "not a hex digit"),
    ("99x99:0,0", "the limit is 4,096")])
def test_a_bad_flip_id_names_its_line_and_its_fault(levelmill, line, words):
    error = levelmill("solve", levelmill.write("ids.flip", f"{CROSSED}\n{line}\n"), exit=2).stderr
    assert "ids.flip:2" in error and words in error


@pytest.mark.parametrize("keys, version", [
    ({}, 1), ({"goal": "on"}, 2), ({"goal": "same"}, 2), ({"wiring": WIRED["wiring"]}, 2),
    ({"wiring": WIRED["wiring"][:1]}, 2)])
def test_a_pack_holds_the_keys_in_the_oldest_format_that_can(levelmill, keys, version):
    level = {"game": "lights", "board": ["10", "10"]} | keys
    pack = levelmill.pack_of(level)
    assert levelmill.json("info", pack)[0]["format_version"] == version
    assert levelmill.levels(pack)[0].items() >= level.items()


@pytest.mark.parametrize("job, count", [("cube", 500), ("magic-square", 101), ("random-wiring", 400)])
def test_the_shipped_jobs_make_true_levels(levelmill, job, count):
    """By Burnside's lemma a 3x3 board has 102 pictures, of which one is the magic square's goal."""
    levelmill("generate", levelmill.root / f"configs/lights/{job}.toml", "-o", "pack.h5")
    levelmill("verify", "pack.h5")
    assert len(levelmill.levels("pack.h5")) == count


@pytest.mark.parametrize("keys", ["", "lit_only = true", 'monsters_move = true\ngoal = "trap"\nmonsters = 1'])
def test_each_level_of_a_set_draws_its_own_wiring(levelmill, keys):
    job = '[[set]]\ngame = "lights"\ncount = 20\nsize = [4, 4]\npar = [2, 3]\nwiring = "random"\nwires = 2\n'
    levelmill.generate(job + keys)
    levelmill("verify", "pack.h5")
    assert len({str(level["wiring"]) for level in levelmill.levels("pack.h5")}) == 20
    levelmill.write("all.toml", job.replace("20", '"all"') + keys)
    assert "cannot be enumerated" in levelmill("generate", "all.toml", "-o", "all.h5", exit=2).stderr


def test_pictures_show_the_wiring(levelmill):
    path = levelmill.write_levels("wired.jsonl", [WIRED])
    assert "[1, 0] changes [0, 1] [1, 0]" in levelmill("solve", path).stdout
    assert "What each wired cell changes" in levelmill("export", path, "--format", "svg").stdout
