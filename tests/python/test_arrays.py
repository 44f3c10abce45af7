"""load(), solve_boards() and check_boards(), against the program's JSON."""
import json
import pickle
import shutil
from pathlib import Path
from xml.etree import ElementTree

import h5py
import levelmill as lm
import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
KEPT = sorted((ROOT / "tests/packs").glob("*.h5"))
OWN_KEYS = ("hand", "terrain", "monsters", "wiring", "start")
SPLIT_JOB = """
[[set]]
name = "big"
game = "lights"
count = 40000
size = [5, 5]
split = { train = 0.8, test = 0.2 }
[[set]]
name = "taught"
game = "lights"
count = 5
size = [3, 4]
model = "lights-2"
[[set]]
name = "near"
game = "lights"
count = 3
size = [3, 3]
near = ["111", "101", "111"]
"""


def each(levels):
    return [levels.level(index) for index in range(len(levels["id"]))]


def check_against_export(levelmill, pack):
    levels = lm.load(pack)
    assert each(levels) == levelmill.levels(pack)
    assert {len(array) for array in levels.values()} == {len(levels["id"])}
    checked = lm.check_boards(levels, levels)
    assert checked["valid"].all()
    for game, score in (("lights", "par"), ("cards", "perfect")):
        rows = levels["game"] == game
        assert not rows.any() or (checked["score"][rows] == levels[score][rows]).all()

    proven = levels.take(levels["proven"])
    solved = lm.solve_boards(proven)
    for name in {"id", "solvable", "proven", "par", "perfect", "solutions"} & solved.keys():
        assert (solved[name] == proven[name]).all(), name
    assert lm.check_boards(proven, solved)["valid"].all()
    return levels


@pytest.mark.parametrize("pack", KEPT, ids=lambda pack: pack.name)
def test_kept_packs_load_and_feed_back(levelmill, pack):
    check_against_export(levelmill, pack)


def test_every_variant_loads_and_feeds_back(levelmill, variants):
    levels = check_against_export(levelmill, variants)
    assert ElementTree.fromstring(levels._repr_svg_()).tag.endswith("svg")
    assert each(pickle.loads(pickle.dumps(levels.take([0, -1])))) == [levels.level(0), levels.level(-1)]
    for name in np.unique(levels["set"]):
        one = lm.load(variants, set=name)
        keys = one.frames[0].keys | {key: one[key] for key in OWN_KEYS if key in one}
        solved = lm.solve_boards(one["board"], **keys)
        assert (solved["id"] == one["id"]).all() and (solved["difficulty"] == one["difficulty"]).all()
        assert lm.check_boards(one["board"], one.get("sequence", one["solution"]), **keys)["valid"].all()


def test_merged_and_curated_packs(levelmill, variants):
    levelmill("merge", variants, KEPT[-1], "-o", "merged.h5")
    check_against_export(levelmill, levelmill.folder / "merged.h5")
    levelmill("curate", variants, "--count", 12, "-o", "curated.h5", exit=None)
    curated = check_against_export(levelmill, levelmill.folder / "curated.h5")
    assert curated["order"].tolist() == list(range(1, 13)) and len(set(curated["set"])) > 1


def test_one_set_of_many_shapes_with_labels(levelmill):
    pack = levelmill.folder / levelmill.pack_of(
        {"game": "lights", "board": ["1#1", "111"], "toggle": [[0, 0]], "name": "é", "meta": {"by": [1]}},
        {"game": "lights", "board": ["1", "1", "1"], "split": "test"},
        {"game": "lights", "board": ["1#0", "011"], "toggle": [[0, 0]], "date": "2027-01-02"},
        {"game": "lights", "grid": "hex", "board": ["1#", "111", "#1"], "toggle": "sides", "name": 7},
    )
    levels = check_against_export(levelmill, pack)
    assert levels["board"][:2].tolist() == [[[1, -1, 1], [1, 1, 1], [-1, -1, -1]], [[1, -1, -1]] * 3]
    beyond = levels["solution"].copy()
    beyond[0, 2, 0] = 1
    assert lm.check_boards(levels, beyond)["valid"].tolist() == [False, True, True, True]


def test_sets_splits_and_techniques(levelmill):
    pack = levelmill.folder / levelmill.generate(SPLIT_JOB)
    test = lm.load(pack, split="test")
    exported = [line for line in levelmill.levels(pack, "--set", "big") if line["split"] == "test"]
    assert test["id"].tolist() == [line["id"] for line in exported]
    assert test["board"].tolist() == [[list(map(int, row)) for row in line["board"]] for line in exported]
    small = lm.load(pack, set=["taught", "near"])
    assert each(small) == levelmill.levels(pack, "--set", "taught", "--set", "near")
    assert small["techniques"][:5].all()
    with pytest.raises(ValueError, match="They have: test, train"):
        lm.load(pack, split="tset")
    with pytest.raises(ValueError, match="did you mean 'big'"):
        lm.load(pack, set="bug")


def test_a_set_with_no_level_gives_empty_arrays(levelmill):
    job = '[[set]]\ngame = "lights"\ncount = 1\nsize = [2, 2]\npar = 9\n'
    levels = lm.load(levelmill.folder / levelmill.generate(job, exit=3))
    assert levels["board"].shape == (0, 2, 2) and levels["id"].shape == (0,)
    assert lm.solve_boards(levels)["par"].shape == lm.check_boards(levels, levels)["valid"].shape == (0,)


def test_a_missing_or_damaged_pack_raises(levelmill, variants):
    with pytest.raises(FileNotFoundError, match="nothing.h5"):
        lm.load(levelmill.folder / "nothing.h5")
    cut = levelmill.folder / "cut.h5"
    cut.write_bytes(variants.read_bytes()[:5000])
    with pytest.raises(ValueError, match="damaged"):
        lm.load(cut)
    changed = shutil.copy(variants, levelmill.folder)
    with h5py.File(changed, "r+") as pack:
        pack["sets/classic/solution"][3] = 0
    with pytest.raises(ValueError, match="set classic, row 3"):
        lm.load(changed)


def test_a_pack_that_h5py_has_open_loads(variants):
    with h5py.File(variants) as pack:
        assert (lm.load(variants, "classic")["par"] == pack["sets/classic/par"][:]).all()


@pytest.mark.parametrize("keys", [{}, {"states": 3}, {"lit_only": True}, {"model": "lights-2"}])
def test_random_boards_get_the_programs_results(levelmill, keys):
    boards = np.random.default_rng(1).integers(keys.get("states", 2), size=(60, 2, 5))
    solved = lm.solve_boards(boards, game="lights", **keys)
    own = {key: value for key, value in keys.items() if key != "model"}
    levels = [{"game": "lights", "board": ["".join(map(str, row)) for row in rows], **own} for rows in boards]
    printed = levelmill.json(
        "solve", "-", "--model", keys.get("model", "lights-1"), stdin="\n".join(map(json.dumps, levels))
    )
    for ours, theirs in zip(each(solved), printed, strict=True):
        assert lm.verify(ours)["verdict"] == "confirmed"
        assert ours | {"solution": None} == theirs | {"solution": None}
    assert (lm.check_boards(boards, solved, game="lights", **own)["valid"] == solved["solvable"]).all()


def test_any_layout_and_type_of_array_is_taken():
    boards = np.random.default_rng(2).integers(2, size=(20, 3, 4))
    ids = lm.solve_boards(boards, game="lights")["id"].tolist()
    same = [boards.astype(kind) for kind in (bool, "u1", ">i2", "f4")]
    for other in [*same, boards.tolist(), np.asfortranarray(boards), np.repeat(boards, 2, 0)[::2]]:
        assert lm.solve_boards(other, game="lights")["id"].tolist() == ids


@pytest.mark.parametrize("kind", ["i1", "i2", "i4", "i8"])
def test_large_arrays_are_read_whole(kind):
    boards = np.random.default_rng(3).integers(2, size=(25_000, 7, 7), dtype=kind)
    boards[:, 0, 0] = -1
    assert (lm.solve_boards(boards, game="lights")["board"] == boards).all()
    for beyond in (128, -129, 256) if kind != "i1" else ():
        boards[-1, 6, 6] = beyond
        with pytest.raises(ValueError, match=rf"\[24999, 6, 6\] holds {beyond}"):
            lm.solve_boards(boards, game="lights")


def test_one_hand_may_serve_every_board():
    keys = {"game": "cards", "rules": "girls-like-robots"}
    named = lm.solve_boards(np.zeros((2, 2, 2)), hand={"girl": 2, "robot": 2}, **keys)
    kinds = named.level(0)["rules"]["card"]
    coded = lm.solve_boards(
        np.zeros((2, 2, 2)), hand=np.array([2 * (k in ("girl", "robot")) for k in kinds]), **keys
    )
    assert each(coded) == each(named)


def test_counts_past_64_bits_are_exact():
    rules = {"card": {"a": {}, "b": {}}}
    solved = lm.solve_boards(np.zeros((1, 2, 40)), game="cards", rules=rules, hand={"a": 40, "b": 40})
    assert solved["solutions"][0] == 107507208733336176461620


@pytest.mark.parametrize(
    "boards, keys, message",
    [
        (np.zeros((3, 3)), {}, r"shape \(N, rows, columns\)"),
        (np.full((1, 2, 2), 257), {}, r"\[0, 0, 0\] holds 257"),
        (np.full((1, 2, 2), 255, "u1"), {}, "holds 255"),
        (np.full((1, 2, 2), 0.5), {}, "holds 0.5"),
        ([[[0, 1]], [[2, 0]]], {}, r"board 1: \[0, 0\] holds 2"),
        (np.zeros((1, 2, 2)), {"togle": "king"}, "did you mean 'toggle'"),
        (np.zeros((1, 2, 2)), {"goal": "trap", "monsters": np.ones((2, 2, 2), bool)}, "monsters: its shape"),
    ],
)
def test_bad_boards_are_refused(boards, keys, message):
    with pytest.raises(ValueError, match=message):
        lm.solve_boards(boards, game="lights", **keys)


def test_wrong_solutions_are_not_valid():
    boards = np.ones((3, 1, 2), int)
    checked = lm.check_boards(boards, [[[1, 0]], [[1, 1]], [[2, 1]]], game="lights")
    assert checked["valid"].tolist() == [True, False, True] and checked["score"].tolist() == [1, 0, 3]
    with pytest.raises(ValueError, match="their shape"):
        lm.check_boards(boards, boards[:2], game="lights")
    with pytest.raises(ValueError, match="order of the presses matters"):
        lm.check_boards(np.ones((1, 3, 3)), np.ones((1, 3, 3)), game="lights", lit_only=True)


def test_free_and_fixed_starts_mix(levelmill):
    boards, starts = np.array([[[1, 2], [0, 12]]] * 2), np.array([[0, 0], [-1, -1]])
    solved = lm.solve_boards(boards, game="chain", start=starts)
    assert [level.get("start") for level in each(solved)] == [[0, 0], None]
    assert solved["solutions"].tolist() == [1, 2]
    names = ("cards", "lights", "chain", "seating")
    levelmill("import", *(ROOT / f"configs/levels/{name}.toml" for name in names), "-o", "all.h5")
    check_against_export(levelmill, levelmill.folder / "all.h5")


def test_a_result_shares_no_array_with_its_caller():
    seen = set()
    for pack, name in [(pack, name) for pack in KEPT for name in np.unique(lm.load(pack)["set"])]:
        one = lm.load(pack, set=name).take([0])
        for rows in (slice(None), 0):  # for each board, and for all
            own = {key: one[key][rows] for key in OWN_KEYS if key in one}
            solved = lm.solve_boards(one["board"], **one.frames[0].keys, **own)
            assert not any(np.shares_memory(solved[key], one[key]) for key in ("board", *own))
            seen |= own.keys()
    assert seen == set(OWN_KEYS)


def test_wired_boards_of_one_shape_may_differ_in_their_holes(levelmill):
    start = {"game": "lights", "count": 3, "wiring": "random"}
    boards = {"ring": ["...", ".#.", "..."], "full": ["..."] * 3}
    job = {"set": [start | {"name": name, "board": board} for name, board in boards.items()]}
    lm.generate(job, levelmill.folder / "wired.h5")
    check_against_export(levelmill, levelmill.folder / "wired.h5")


FITTING_LABELS = {"split": "test", "order": 2, "date": "2027-01-02", "name": "one"}


def labelled(*labels):
    """Distinct levels of one frame."""
    return [{"game": "lights", "board": [f"{i + 1:06b}"], **some} for i, some in enumerate(labels)]


@pytest.mark.parametrize("other_set", [{}, {"set": "other"}])
@pytest.mark.parametrize(
    "odd",
    [
        {"split": 3, "order": "first", "date": 2027, "name": 7},
        {"split": "s" * 300, "order": 0, "date": "", "name": ""},
        {"split": [1, "é"], "order": 2**40, "distance": -1, "meta": 0},
        {"split": False, "order": -1, "closest_proven": False},
    ],
)
def test_labels_that_fit_no_column_are_kept(levelmill, odd, other_set):
    pack = levelmill.folder / levelmill.pack_of(*labelled(FITTING_LABELS, {}, odd | other_set))
    levels = check_against_export(levelmill, pack)
    assert odd.items() <= levels.level(2).items()
    assert each(lm.load(pack, split=[odd["split"]])) == [levels.level(2)]


def test_imported_labels_join_those_of_a_near_set(levelmill):
    near = levelmill.generate(SPLIT_JOB.replace("40000", "4"))
    own = levelmill.pack_of(*labelled({"distance": 2, "set": "near"}, {"closest_proven": True}))
    levelmill("merge", near, own, "-o", "merged.h5")
    check_against_export(levelmill, levelmill.folder / "merged.h5")


@pytest.mark.parametrize("last", ["test", 5])
def test_splits_are_named_as_export_names_them(levelmill, last):
    pack = levelmill.folder / levelmill.pack_of(*labelled({"split": 3}, {}, {"split": 4}, {"split": last}))
    assert each(lm.load(pack, split="3")) == levelmill.levels(pack, "--split", 3)
    assert each(lm.load(pack, split=[last, 3])) == levelmill.levels(pack, "--split", 3, "--split", last)
    with pytest.raises(ValueError, match=f"in '9'. They have: 3, 4, {last}"):
        lm.load(pack, split=["3", "9"])
    with pytest.raises(ValueError, match="at least one split"):
        lm.load(pack, split=[])


def test_a_copy_is_still_levels_and_a_plain_dict_is_explained(variants):
    levels = lm.load(variants, "classic")
    assert lm.check_boards(levels.copy(), levels)["valid"].all()
    for call in (lm.solve_boards, lambda boards: lm.check_boards(boards, levels)):
        with pytest.raises(TypeError, match="plain dict lacks the `frames`"):
            call(dict(levels))
    assert lm.check_boards(lm.Levels(dict(levels), levels.frames), levels)["valid"].all()


@pytest.mark.parametrize("name", ["solutions", "sequence"])
def test_a_dict_without_the_solution_is_explained(name):
    levels = lm.solve_boards([[[1, 1]]], game="lights")
    for boards in (levels, levels["board"]):
        with pytest.raises(ValueError, match="`solution`"):
            lm.check_boards(boards, {name: levels["solution"]}, game="lights")


def test_limits_may_be_floats_or_infinite():
    level = {"game": "cards", "rules": "girls-like-robots", "board": ["..."], "hand": {"girl": 2, "robot": 1}}
    for memory in (4e9, 1e17, np.float32(4e9), 4 * 10**9, float("inf")):
        limits = {"time_limit": float("inf"), "memory_limit": memory}
        assert lm.solve(level, **limits)["proven"] and lm.verify(level, **limits)["proven"]
        assert lm.solve_boards([[[1]]], game="lights", **limits)["proven"].all()
    for name in ("time_limit", "memory_limit"):
        for bad in (float("nan"), -float("inf"), -1.5):
            with pytest.raises(ValueError, match=name):
                lm.solve(level, **{name: bad})
