"""export takes level files as it takes packs."""
import pytest

LEVELS = [
    {"game": "lights", "board": ["111"], "name": "a", "par": 9},
    {"game": "lights", "board": ["11"], "set": "mine"},
    {"game": "chain", "board": ["00 01"]},
]
STUCK = {"game": "lights", "board": ["10"]}


def test_levels_are_solved_and_selected_as_in_a_pack(levelmill):
    pack = levelmill.pack_of(*LEVELS)
    assert levelmill.levels("own.jsonl") == levelmill.levels(pack)
    assert levelmill.levels("own.jsonl")[0]["par"] == 1
    for flags in [
        ["--set", "mine"],
        ["--no-answers"],
        ["--format", "html"],
        ["--format", "svg", "--solutions"],
        ["--format", "flip", "--set", "lights"],
    ]:
        assert levelmill("export", "own.jsonl", *flags).stdout == levelmill("export", pack, *flags).stdout
    assert len(levelmill.levels("own.jsonl", "own.jsonl", pack, "--sample", 2)) == 6
    assert "did you mean 'mine'" in levelmill("export", "own.jsonl", "--set", "mien", exit=2).stderr


def test_an_unsolvable_level_is_data_but_no_page(levelmill):
    levelmill.write_levels("l.jsonl", [STUCK])
    assert levelmill.levels("l.jsonl")[0]["solvable"] is False
    heading, row = levelmill("export", "l.jsonl", "--format", "csv").stdout.splitlines()
    assert dict(zip(heading.split(","), row.split(","), strict=True))["solvable"] == "false"
    assert "it is unsolvable" in levelmill("export", "l.jsonl", "--format", "html", exit=2).stderr


@pytest.mark.parametrize(
    "levels, flags, words",
    [
        ([LEVELS[0], {"game": "lights"}], ["-o", "out"], "l.jsonl:2: board"),
        (LEVELS, ["--format", "lp"], "name a folder with -o"),
        (
            LEVELS[::-1],
            ["--format", "lp", "-o", "out"],
            "the lp format cannot hold this level: it is a chain level",
        ),
    ],
)
def test_a_refusal_comes_before_any_output(levelmill, levels, flags, words):
    done = levelmill("export", levelmill.write_levels("l.jsonl", levels), *flags, exit=2)
    assert words in done.stderr and not done.stdout and not (levelmill.folder / "out").exists()
