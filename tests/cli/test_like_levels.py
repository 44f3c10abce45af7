"""Runs of like rows and like lines take a quicker way, which says just what the ordinary way says."""
import json
import shutil

import h5py
import pytest

SETS = {
    "square": "size = [5, 5]",
    "wide": "size = [9, 9]\npar = [4, 30]",
    "torus": 'size = [4, 5]\nwrap = "both"\ngoal = "same"',
    "hex": 'grid = "hex"\nradius = 3',
    "trap": 'grid = "hex"\nradius = 2\ngoal = "trap-exact"\nmonsters = 1',
    "holes": 'board = ["#...#", ".....", "..#..", "....."]\nlocked = [[1, 1]]',
    "three": "size = [3, 5]\nstates = 3",
}
# A set is read in batches of a 256th of its rows, and a short batch goes the ordinary way.
ROWS = 256 * 24


def generate(levelmill, sets, rows=ROWS):
    start = f'[[set]]\ngame = "lights"\ncount = {rows}\n'
    levelmill.generate("".join(f'{start}name = "{name}"\n{SETS[name]}\n' for name in sets))


def export_both_ways(levelmill, *flags, exit=0):
    """--flat prints each row from its record, and differs only in its lists of cells."""
    done = levelmill("export", "pack.h5", "--format", "jsonl", *flags, exit=exit)
    flat = levelmill("export", "pack.h5", "--format", "jsonl", "--flat", *flags, exit=exit)
    assert done.stderr == flat.stderr
    unnested = done.stdout.replace("[[", "[").replace("],[", ",").replace("]]", "]")
    assert unnested.splitlines() == flat.stdout.splitlines()
    return done


def test_rows_are_exported_as_their_records_are(levelmill):
    generate(levelmill, SETS)
    levels = [json.loads(line) for line in export_both_ways(levelmill).stdout.splitlines()]
    assert len(levels) == len(SETS) * ROWS
    export_both_ways(levelmill, "--no-answers")
    # One set of several frames, with splits and a few names.
    for index, level in enumerate(levels):
        level |= {"set": "all", "split": "test" if index % 3 == 0 else "train"}
        if index % 101 == 0:
            level["name"] = f"n\u00e9 {index}"
    levelmill("import", levelmill.write_levels("all.jsonl", levels), "-o", "pack.h5", "--force")
    assert len(export_both_ways(levelmill).stdout.splitlines()) == len(levels)
    export_both_ways(levelmill, "--split", "train", "--sample", 2 * ROWS)


@pytest.mark.parametrize("name", ["holes", "three"])
def test_a_damaged_row_among_like_rows_is_refused(levelmill, name):
    generate(levelmill, [name])
    shutil.copy(levelmill.folder / "pack.h5", levelmill.folder / "whole.h5")
    # A wrong cell, a bit past the last cell, a press (in "holes", of the locked cell) and a wrong par.
    faults = [("board", 0, 3), ("board", -1, 128), ("solution", 0, 16), ("solution", -1, 128), ("par", 0, 1)]
    for column, byte, bits in faults:
        shutil.copy(levelmill.folder / "whole.h5", levelmill.folder / "pack.h5")
        with h5py.File(levelmill.folder / "pack.h5", "r+") as file:
            values = file["sets"][name][column][:]
            values.view("u1").reshape(ROWS, -1)[30, byte] ^= bits
            file["sets"][name][column][:] = values
        assert "row 30:" in export_both_ways(levelmill, exit=2).stderr


# Each is put in place of a key's value, in one line of a run.
ODD_VALUES = [None, True, 0, 3, -1, 3.0, 2**31, 2**63, "3", " 3", "", "x", [], {}, ["1"]]
ODD_VALUES += [[[0, 0]], [[0, 9]], [[-1, 0]], [[0, 2**32]], [[0, 1, 2]], [[1, 1], [1, 1]]]
ODD_VALUES += [json.loads("[" * 40 + "]" * 40)]


@pytest.mark.parametrize("name", ["hex", "holes", "three"])
def test_lines_are_read_as_if_they_stood_alone(levelmill, name):
    generate(levelmill, [name], 32)
    levels = [level | {"name": f"n{at}", "order": at} for at, level in enumerate(levelmill.levels("pack.h5"))]
    first, rows = levels[0], levels[0]["board"]
    odd = [first | {key: value} for key in first for value in ODD_VALUES]
    odd += [first | {"board": [symbol + rows[0][1:], *rows[1:]]} for symbol in "#023/ "]
    odd += [first | {"board": board} for board in (rows[1:], [*rows[:-1], rows[-1] + "0"])]
    odd += [dict(reversed(first.items())), first | {"par_at_least": 99}, first | {"wrap": "x"}]
    lines = [json.dumps(level) for one in odd for level in (*levels, one)]

    def results(text):
        levelmill.write("l.jsonl", text)
        commands = [["solve"], ["verify"], ["import", "-o", "p.h5", "--force"]]
        done = [levelmill(*command, "l.jsonl", "--json", exit=2) for command in commands]
        return [(one.stdout.splitlines(), one.stderr) for one in done], levelmill.bytes("p.h5")

    # A line with a comment goes the ordinary way.
    assert results("\n".join(lines)) == results(" // note\n".join(lines))
