"""`verify` confirms a pack's rows in bulk, and says just what it says when it solves them one by one."""
import shutil

import h5py
import numpy as np
import pytest

SETS = {
    "quiet": "size = [5, 5]",
    "wide": "size = [9, 9]\npar = [4, 30]",
    "torus": 'size = [4, 5]\nwrap = "both"\ngoal = "same"',
    "trap": 'grid = "hex"\nradius = 3\ngoal = "trap"\nmonsters = 2',
    "exact": 'grid = "hex"\nradius = 2\ngoal = "trap-exact"\nmonsters = 2',
    "three": "size = [4, 4]\nstates = 3",
}
CHECKED = ["id", "board", "solution", "par", "solutions"]


def job_of(sets, count):
    start = f'[[set]]\ngame = "lights"\ncount = {count}\n'
    return "".join(f'{start}name = "{name}"\n{SETS[name]}\n' for name in sets)


def verify_both_ways(levelmill, *arguments, exit):
    """A pack that says it is curated is solved level by level."""
    done = levelmill("verify", "pack.h5", *arguments, exit=exit)
    other = levelmill.folder / "other"
    other.mkdir(exist_ok=True)
    with h5py.File(shutil.copy(levelmill.folder / "pack.h5", other), "r+") as file:
        file.attrs["command"] = np.bytes_("curate")
    slowly = type(levelmill)(other)("verify", "pack.h5", *arguments, exit=exit)
    assert (done.stdout, done.stderr) == (slowly.stdout, slowly.stderr)
    return done.stdout + done.stderr


@pytest.mark.parametrize("column", CHECKED + ["monsters"])
def test_every_false_bit_is_worded_as_before(levelmill, column):
    levelmill.generate(job_of(SETS, 300))
    assert "1,800 confirmed. No two are alike" in levelmill("verify", "pack.h5").stdout
    spoilt = []
    with h5py.File(levelmill.folder / "pack.h5", "r+") as file:
        for name, group in file["sets"].items():
            if column not in group:
                continue
            values = group[column][:]
            data = values.view("u1").reshape(300, -1)
            for bit in range(8 * data.shape[1]):
                data[2 * bit, bit // 8] ^= 1 << bit % 8
                # A trap leaves most cells free, so another board or solution may be as true.
                if name != "trap" or column != "board":
                    spoilt.append(f"set {name}, row {2 * bit}:")
            group[column][:] = values
    text = verify_both_ways(levelmill, exit=None)
    assert spoilt and [row for row in spoilt if row not in text] == []
    verify_both_ways(levelmill, "--json", exit=None)


def test_damaged_labels_and_repeats_are_found_among_confirmed_rows(levelmill):
    levelmill.generate(job_of(["quiet"], 100), "made.h5")
    levels = levelmill.levels("made.h5")
    levels[70]["name"] = "mine"
    levelmill("import", levelmill.write_levels("own.jsonl", levels), "-o", "pack.h5")
    with h5py.File(levelmill.folder / "pack.h5", "r+") as file:
        for dataset in file["sets/quiet"].values():
            dataset[10] = dataset[20] = dataset[30]
    assert "100 confirmed. Repeats of an earlier level: 2." in verify_both_ways(levelmill, exit=1)
    with h5py.File(levelmill.folder / "pack.h5", "r+") as file:
        file["tables/quiet/labels/text"][0] = ord("!")
    assert "row 70:" in verify_both_ways(levelmill, exit=2)


def test_rows_of_later_chunks_keep_their_numbers(levelmill):
    levelmill.generate('[[set]]\ngame = "lights"\ncount = 300_000\nsize = [7, 7]\n')
    with h5py.File(levelmill.folder / "pack.h5", "r+") as file:
        assert file["sets/lights/par"].chunks[0] < 299_999
        for row in [5, 299_999]:
            file["sets/lights/solutions"][row] = 2
    text = levelmill("verify", "pack.h5", exit=1).stdout
    assert text.index("row 5: refuted") < text.index("row 299999: refuted")
    assert "299,998 confirmed, 2 refuted. No two are alike" in text


WIRES = [{"press": [0, column], "changes": [[0, column]]} for column in range(6)]
CARDS = {"game": "cards", "board": [".."], "hand": {"a": 2}, "rules": {"card": {"a": {}}}}
HILLS = {"card": {"a": {"base": 1}}, "terrain": {"hill": {"times": 2}}}
PLAIN = {
    # Enough rows for the audit.
    "lights": [{"game": "lights", "board": [f"{number:06b}"]} for number in range(1, 41)],
    "cards": [CARDS],
    "chain": [{"game": "chain", "board": ["00 01"]}],
}


@pytest.mark.parametrize(
    "game, column, keys",
    [
        ("lights", "monsters", {"monsters": [[0, 1]]}),
        ("lights", "wiring", {"wiring": WIRES}),
        ("lights", "sequence", {"lit_only": True, "board": ["11"]}),
        ("cards", "terrain", {"rules": HILLS, "terrain": ["H."]}),
        ("cards", "board", {"board": ["..."], "hand": {"a": 3}}),
        ("chain", "start", {"start": [0, 1]}),
        ("chain", "board", {"board": ["00 01 02"]}),
    ],
)
def test_bits_that_only_another_frame_uses_are_refused(levelmill, game, column, keys):
    levelmill.write_levels("own.jsonl", [*PLAIN[game], PLAIN[game][0] | keys])
    levelmill("import", "own.jsonl", "-o", "pack.h5")
    levelmill("verify", "pack.h5")
    with h5py.File(levelmill.folder / "pack.h5", "r+") as file:
        file["sets"][game][column][0, -1] = 1
    words = f"row 0: its `{column}` has bits that its frame does not use"
    assert words in verify_both_ways(levelmill, exit=2)
