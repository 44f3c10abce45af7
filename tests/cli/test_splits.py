"""`split_by = "solution"`, checked by turning and mirroring the exported solutions with NumPy."""
import collections

import numpy as np
import pytest

SPLIT = "split = { train = 1, test = 1 }"
SETS = {
    "cards": 'size = [4, 4]\nrules = "girls-like-robots"\nfixed = [2, 4]\nholes = [0, 1]\n'
    "hand = { girl = [3, 6], robot = [3, 6], nerd = [2, 5] }",
    "chain": "size = [2, 3]\nshapes = 3\ncolours = 3\nsolutions = [1, 4]",
    "lights": "size = [4, 5]\npar = [2, 3]",
}


def marks(level):
    """The solution as a grid: cards, presses or steps."""
    if level["game"] == "cards":
        return np.array([list(row) for row in level["solution"]])
    board = level["board"]
    grid = np.zeros((len(board), len(board[0].split() if level["game"] == "chain" else board[0])), int)
    for step, (row, column) in enumerate(level["solution"], 1):
        grid[row, column] += step if level["game"] == "chain" else 1
    return grid


def splits_of_each_solution(levels):
    groups = collections.defaultdict(list)
    for level in levels:
        grid = marks(level)
        poses = [np.rot90(side, turns) for side in (grid, grid.T) for turns in range(4)]
        groups[min(str(pose.tolist()) for pose in poses)].append(level["split"])
    return groups.values()


def two_runs(levelmill, game, split_by):
    """Two seeds, the second on a board that is turned round and, for lights, under other rules."""
    first = SETS[game]
    second = first.replace("[2, 3]\nshapes", "[3, 2]\nshapes").replace("[4, 5]", "[5, 4]\ncentre = false")
    levels = []
    for seed, keys in enumerate((first, second)):
        job = f'seed = {seed}\n[[set]]\ngame = "{game}"\ncount = 80\n{keys}\n'
        job += f'{SPLIT}\nsplit_by = "{split_by}"\n'
        levels += levelmill.levels(levelmill.generate(job, f"{split_by}{seed}.h5"))
    return levels


@pytest.mark.parametrize("game", SETS)
def test_equal_solutions_share_a_split_across_runs(levelmill, game):
    groups = splits_of_each_solution(two_runs(levelmill, game, "solution"))
    assert all(len(set(splits)) == 1 for splits in groups)
    assert {splits[0] for splits in groups} == {"train", "test"}
    by_id = splits_of_each_solution(two_runs(levelmill, game, "id"))
    assert any(len(set(splits)) == 2 for splits in by_id)


def test_split_by_needs_a_split_and_a_known_name(levelmill):
    faults = {'split_by = "solution"': "has no split", f'{SPLIT}\nsplit_by = "board"': "solution"}
    for keys, words in faults.items():
        job = levelmill.write("job.toml", f'[[set]]\ngame = "lights"\ncount = 1\nsize = [3, 3]\n{keys}\n')
        assert words in levelmill("generate", job, "-o", "a.h5", exit=2).stderr
