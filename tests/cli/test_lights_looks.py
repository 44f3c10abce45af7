"""`tidy`, `lit`, symmetric orbits and `near`, held against every board of small sets."""
import itertools
import json

import pytest

HEXAGON = dict(grid="hex", radius=4, goal="trap")
HEART = ["01010", "11111", "11111", "01110", "00100"]


def toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml(item)}" for key, item in value.items()) + " }"
    return "[" + ", ".join(map(toml, value)) + "]" if isinstance(value, list) else json.dumps(value)


def job(**keys):
    return '[[set]]\ngame = "lights"\n' + "".join(f"{key} = {toml(value)}\n" for key, value in keys.items())


def make(levelmill, *arguments, exit=0, **keys):
    """The set's report and its levels."""
    path = levelmill.write("job.toml", job(**keys))
    [report] = levelmill.json("generate", path, "-o", "pack.h5", "--force", *arguments, exit=exit)
    return report["sets"][0], levelmill.levels("pack.h5")


def rows(level):
    return [row.replace(" ", "") for row in level["board"]]


def lit(board):
    return sum(state not in "0#" for row in board for state in row)


def distance(board, picture):
    return sum(a != b for a, b in zip("".join(board), "".join(picture)))


def bound_cells(level):
    """For a trap on a square or hex grid, or a goal picture."""
    board = rows(level)
    cells = [(r, c) for r, row in enumerate(board) for c in range(len(row))]
    if isinstance(level.get("goal"), list):
        return {(r, c) for r, c in cells if level["goal"][r].replace(" ", "")[c] != "?"}
    if level.get("goal") != "trap":
        return set(cells)
    monsters = {tuple(cell) for cell in level["monsters"]}
    steps = [(1, 1), (0, 2)] if level.get("grid") == "hex" else [(1, 0), (0, 2)]

    def touch(a, b):
        return (abs(a[0] - b[0]), abs(2 * a[1] - len(board[a[0]]) - 2 * b[1] + len(board[b[0]]))) in steps

    return {cell for cell in cells if any(touch(cell, monster) for monster in monsters)} - monsters


def is_tidy(level):
    bound = bound_cells(level)
    return {(r, c) for r, row in enumerate(rows(level)) for c in range(len(row)) if row[c] != "0"} <= bound


def is_mirrored(level):
    board = rows(level)
    monsters = sorted(level.get("monsters", []))
    images = sorted([r, len(board[r]) - 1 - c] for r, c in monsters)
    return all(row == row[::-1] for row in board) and monsters == images


def is_symmetric(level):
    """Whether a hexagon has any symmetry."""
    board = rows(level)
    monsters = {tuple(cell) for cell in level["monsters"]}
    # Axial coordinates about the middle cell.
    radius = len(board) // 2
    picture = {
        (c - radius + max(0, r - radius) - (r - radius), r - radius): (state, (r, c) in monsters)
        for r, row in enumerate(board)
        for c, state in enumerate(row)
    }
    images, turned = [], picture
    for _ in range(6):
        turned = {(-r, q + r): cell for (q, r), cell in turned.items()}
        images += [turned, {(r, q): cell for (q, r), cell in turned.items()}]
    return images.count(picture) > 1


def within(value, wanted):
    low, high = wanted if isinstance(wanted, list) else (wanted, wanted)
    return low <= value <= high


def meets(level, asked):
    numbers = dict(par=level["par"], solutions=int(level["solutions"]), difficulty=level["difficulty"])
    numbers["lit"] = lit(rows(level))
    return (
        level["par"] > 0
        and all(within(number, asked[key]) for key, number in numbers.items() if key in asked)
        and (not asked.get("tidy") or is_tidy(level))
        and (asked.get("symmetry") != "left-right" or is_mirrored(level))
    )


def every_level(levelmill, shape, rules, asked):
    """Solves every board of the shape, with every placing of the monsters, and keeps those asked for."""
    cells = [[r, c] for r, row in enumerate(shape) for c in range(len(row))]
    monsters = rules.get("monsters", [])
    placings = list(itertools.combinations(cells, monsters)) if isinstance(monsters, int) else [monsters]
    digits = "012345678"[: rules.get("states", 2)]
    boards = itertools.product(*[map("".join, itertools.product(digits, repeat=len(row))) for row in shape])
    levels = [
        {"game": "lights", **rules, "board": board, **({"monsters": placing} if placing else {})}
        for board, placing in itertools.product(boards, placings)
    ]
    solved = levelmill.json("solve", levelmill.write_levels("all.jsonl", levels), exit=None)
    assert len(solved) == len(levels)
    return [level for level in solved if level["solvable"] and meets(level, asked)]


SMALL_SETS = [
    (["01010", "11011"], {}, {}),
    (["0101", "1111", "0110"], {}, dict(par=[1, 2])),
    (["0000", "0100", "0000"], {}, dict(par=[9, 12], lit=[3, 7])),
    (["11010", "01011"], {}, dict(symmetry="left-right", lit=[2, 6])),
    (["1101", "0110", "0011"], dict(wrap="both"), dict(difficulty=[10, 60], solutions=[1, 4])),
    (["120", "021"], dict(states=3), dict(par=[1, 3], lit=[2, 4])),
    (["53", "14"], dict(states=6, goal="same"), dict(par=[1, 4])),
    (["130", "201"], dict(states=4, locked=[[0, 1]]), dict(symmetry="left-right")),
    (["10", "011", "11"], dict(grid="hex", goal="trap", monsters=2), dict(tidy=True, lit=[1, 2])),
    (["101", "110", "011"], dict(goal="trap", monsters=1), dict(symmetry="left-right", lit=2)),
    (["1110", "1011"], dict(goal=["1??0", "?01?"]), dict(lit=[1, 3])),
    (["101", "010", "111"], dict(lit_only=True), dict(par=[2, 4], lit=[3, 6])),
    (["1110", "1011"], dict(lit_only=True, goal=["0??0", "?00?"]), dict(tidy=True, par=[1, 3])),
    (
        ["101", "010", "100"],
        dict(goal="trap", monsters=[[1, 1]], monsters_move=True),
        dict(par=[1, 2], lit=[1, 4]),
    ),
]


@pytest.mark.parametrize("picture, rules, asked", SMALL_SETS)
def test_a_small_set_has_just_the_levels_that_trying_every_board_finds(levelmill, picture, rules, asked):
    nearest = {}
    for level in every_level(levelmill, picture, rules, asked):
        nearest[level["id"]] = min(distance(rows(level), picture), nearest.get(level["id"], 99))
    assert nearest

    shape = ["." * len(row) for row in picture]
    report, levels = make(levelmill, count="all", board=shape, **rules, **asked)
    assert report["exhausted"] and {level["id"] for level in levels} == set(nearest)
    assert all(meets(level, asked) for level in levels)

    report, levels = make(levelmill, count="all", near=picture, **rules, **asked)
    assert report["exhausted"] and report["near"]["closest_proven"]
    assert {level["id"]: level["distance"] for level in levels} == nearest
    assert [distance(rows(level), picture) for level in levels] == sorted(nearest.values())
    assert all(meets(level, asked) and level["closest_proven"] for level in levels)


@pytest.mark.parametrize(
    "keys",
    [
        dict(size=[19, 19], lit=5),
        dict(size=[13, 13], lit=[150, 152]),
        dict(size=[9, 9], lit=40, par=8),
        dict(size=[12, 12], lit=8, par=[3, 8]),
        dict(size=[8, 8], states=3, lit=64),
        dict(size=[5, 5], wiring="random", lit=3, symmetry="left-right"),
        dict(size=[5, 5], lit_only=True, lit=20),
        dict(HEXAGON, monsters=4, lit=50, par=[3, 6]),
        dict(HEXAGON, monsters=4, scramble="orbits", symmetry="left-right", tidy=True, lit=[4, 5], par=4),
        dict(HEXAGON, monsters=5, scramble="orbits", tidy=True),
        dict(HEXAGON, radius=3, monsters=3, monsters_move=True, symmetry="left-right", tidy=True, par=2),
    ],
)
def test_narrow_looks_are_filled(levelmill, keys):
    _, levels = make(levelmill, count=30, **keys)
    assert len(levels) == 30 and all(meets(level, keys) for level in levels)


@pytest.mark.parametrize(
    "keys, reason",
    [
        (dict(size=[5, 5], lit=[26, 30]), "more than the board's 25 cells"),
        (dict(size=[9, 9], lit=0), "already solved"),
        (dict(size=[9, 9], lit=[30, 40], par=[1, 5]), "needs a par above 5"),
        (dict(size=[8, 8], lit=7, symmetry="left-right"), "no board with this symmetry"),
        (dict(HEXAGON, monsters=2, tidy=True, lit=[13, 20]), "at most 12 cells lit"),
        (dict(size=[10, 10], lit=2, par=1), "proven by enumeration"),
    ],
)
def test_an_impossible_lit_says_why(levelmill, keys, reason):
    report, levels = make(levelmill, count=5, exit=3, **keys)
    assert not levels and report["exhausted"] and reason in report["shortfall"]


def test_the_shipped_monster_jobs_are_symmetric_and_tidy(levelmill):
    levelmill("generate", levelmill.root / "configs/lights/monsters.toml", "-o", "pack.h5")
    for level in levelmill.levels("pack.h5"):
        assert is_symmetric(level) and is_tidy(level), level


def test_a_heart_with_no_solution_points_to_near(levelmill):
    heart = levelmill.write_levels("heart.jsonl", [{"game": "lights", "board": HEART}])
    assert "`near`" in levelmill("solve", heart, exit=None).stdout
    path = levelmill.write("job.toml", job(count=8, near=HEART))
    text = levelmill("generate", path, "-o", "near.h5").stdout
    assert "6 at distance 1, 2 at distance 2" in text and "Closest is proven" in text
    assert "6 at distance 1" in levelmill("info", "near.h5").stdout
    levelmill("merge", "near.h5", "-o", "merged.h5")
    assert [level["distance"] for level in levelmill.levels("merged.h5")] == [1] * 6 + [2] * 2

    _, levels = make(levelmill, "--exclude", "near.h5", count=8, near=HEART)
    assert [level["distance"] for level in levels] == [2] * 8


def big_heart(size):
    def inside(r, c):
        x, y = 2.5 * c / (size - 1) - 1.25, 1.3 - 2.45 * r / (size - 1)
        return (x * x + y * y - 1) ** 3 <= x * x * y**3

    return ["".join("01"[inside(r, c)] for c in range(size)) for r in range(size)]


@pytest.mark.parametrize(
    "picture, keys, proven",
    [
        (big_heart(19), {}, True),
        (big_heart(9), dict(par=[3, 6]), True),
        (big_heart(7), dict(par=[5, 8], states=3), True),
        (big_heart(19), dict(par=[20, 40], symmetry="left-right"), False),
    ],
)
def test_large_pictures_give_the_same_levels_on_any_threads(levelmill, picture, keys, proven):
    report, levels = make(levelmill, "--threads", 1, count=12, near=picture, **keys)
    distances = [distance(rows(level), picture) for level in levels]
    assert len(levels) == 12 and distances == sorted(distances) == [level["distance"] for level in levels]
    assert distances[-1] < 40 and report["near"]["closest_proven"] == proven
    assert all(meets(level, keys) and level["closest_proven"] == proven for level in levels)
    one_thread = levelmill.bytes("pack.h5")
    make(levelmill, "--threads", 4, count=12, near=picture, **keys)
    assert levelmill.bytes("pack.h5") == one_thread


@pytest.mark.parametrize(
    "keys, words",
    [
        (dict(near=["012"]), "digits 0 to 1"),
        (dict(near=["010", "01"]), "rows must be of one length"),
        (dict(near=HEART, size=[4, 5]), "give it the board's shape"),
        (dict(near=big_heart(9), count="all"), "give a number"),
        (dict(near=HEART, count=2_000_000), "the limit is 1,000,000"),
        (dict(size=[5, 5], lit=[4, 2]), "lit"),
        (dict(size=[5, 5], tidy="very"), "tidy"),
    ],
)
def test_bad_looks_are_refused(levelmill, keys, words):
    path = levelmill.write("job.toml", job(**{"count": 5, **keys}))
    assert words in levelmill("generate", path, "-o", "pack.h5", exit=2).stderr
