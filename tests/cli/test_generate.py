"""What a job asks for is what its pack holds."""
import json
import re
import subprocess
from collections import Counter

import h5py
import pytest


def lights(count, rest, name="s"):
    return f'[[set]]\nname = "{name}"\ngame = "lights"\ncount = {json.dumps(count)}\n{rest}\n'


def sets(levelmill, pack):
    return levelmill.json("info", pack)[0]["sets"]


def test_the_nightly_job_is_filled_and_true(levelmill):
    (report,) = levelmill.json("generate", levelmill.root / "configs/nightly.toml", "-o", "new/folder/n.h5")
    assert {each["game"] for each in report["sets"]} == {"lights", "cards", "chain"}
    assert all(each["count"] == each["requested"] and each["missing"] == 0 for each in report["sets"])
    assert all(each["candidates"] == each["count"] + sum(each["dropped"].values()) for each in report["sets"])
    levels = levelmill("export", "new/folder/n.h5", "--sample", 30).stdout
    assert {line["verdict"] for line in levelmill.json("verify", "-", stdin=levels)} == {"confirmed"}


@pytest.mark.parametrize("name", ["lights", "cards", "chain"])
def test_the_same_bytes_on_any_threads_and_target(levelmill, name):
    job = (levelmill.root / f"bench/jobs/{name}.toml").read_text()
    if name != "lights":
        job = re.sub(r"count = .*", "count = 200", job)
    targets = re.search("Allowed: (.*)", levelmill("info", "x", "--vector-target", "?", exit=2).stderr)[1]
    ways = [("--threads", 1), ("--threads", 7)] + [
        ("--vector-target", t) for t in re.split(", | or ", targets)
    ]
    assert len({levelmill.bytes(levelmill.generate(job, "pack.h5", "--force", *way)) for way in ways}) == 1


def test_a_seed_is_text(levelmill):
    job = lights(20, "size = [5, 5]")
    ids = [
        [level["id"] for level in levelmill.levels(levelmill.generate(seed + job, "p.h5", "--force", *flags))]
        for seed, flags in [
            ("seed = 7\n", []),
            ('seed = "7"\n', []),
            ("seed = 1\n", ["--seed", 7]),
            ("seed = 8\n", []),
        ]
    ]
    assert ids[0] == ids[1] == ids[2] != ids[3]


def test_a_small_space_is_exhausted(levelmill):
    done = levelmill(
        "generate", levelmill.write("job.toml", lights(1000000, "size = [3, 3]")), "-o", "p.h5", exit=3
    )
    assert "101 of 1,000,000" in done.stderr and "no more" in done.stderr
    assert [(s["count"], s["requested"], s["exhausted"]) for s in sets(levelmill, "p.h5")] == [
        (101, 1000000, True)
    ]


@pytest.mark.parametrize(
    "rest, count",
    [("size = [5, 5]\npar = 15", 1049), ('size = [5, 5]\npar = [4, 12]\nsymmetry = "left-right"', 6965)],
)
def test_all_is_all(levelmill, rest, count):
    assert [
        (s["count"], s["exhausted"]) for s in sets(levelmill, levelmill.generate(lights("all", rest)))
    ] == [(count, True)]


def test_all_of_too_many_is_refused(levelmill):
    done = levelmill(
        "generate", levelmill.write("job.toml", lights("all", "size = [9, 9]")), "-o", "p.h5", exit=2
    )
    assert "job.toml:4: set.count:" in done.stderr


def test_the_spread_is_as_even_as_the_supply(levelmill):
    levels = levelmill.levels(levelmill.generate(lights(3649, "size = [5, 5]\npar = [14, 15]")))
    assert Counter(level["par"] for level in levels) == {14: 2600, 15: 1049}
    levels = levelmill.levels(levelmill.generate(lights(700, "size = [7, 7]\npar = [8, 14]"), "b.h5"))
    assert Counter(level["par"] for level in levels) == dict.fromkeys(range(8, 15), 100)


def test_sets_do_not_repeat_each_other(levelmill):
    job = lights(60, "size = [3, 3]", "a") + lights(60, "size = [3, 3]", "b")
    levels = levelmill.levels(levelmill.generate(job, exit=3))
    assert len({level["id"] for level in levels}) == len(levels) == 101


def test_exclusions_hold_in_any_rotation_and_ignore_the_output(levelmill):
    first = levelmill.levels(levelmill.generate(lights(40, "size = [3, 3]"), "shipped/first.h5"))
    levelmill.write("shipped/job.toml", lights(1, "size = [3, 3]"))
    turned = [
        {"game": "lights", "board": ["".join(row) for row in zip(*level["board"][::-1])]} for level in first
    ]
    levelmill.write_levels("turned.jsonl", turned)
    for excluded in ["turned.jsonl", "shipped", "shipped"]:
        rest = levelmill.levels(
            levelmill.generate(
                lights("all", "size = [3, 3]"), "shipped/rest.h5", "--force", "--exclude", excluded
            )
        )
        assert len(rest) == 61 and len({level["id"] for level in first + rest}) == 101
    assert "missing" in levelmill("generate", "job.toml", "-o", "x.h5", "--exclude", "missing", exit=2).stderr


def test_a_dry_run_counts_or_estimates_the_supply(levelmill):
    mirrored = 'size = [5, 5]\npar = [4, 12]\nsymmetry = "left-right"'
    levelmill.generate(lights(965, mirrored), "old.h5")
    levelmill.write("job.toml", lights(7000, mirrored, "few") + lights(10, "size = [8, 8]\npar = 3", "many"))
    few, many = levelmill.json("generate", "job.toml", "--dry-run", "--exclude", "old.h5", "-o", "new.h5")[0][
        "sets"
    ]
    assert (few["supply"], few["exact"], few["enough"]) == (6000, True, False)
    # Burnside's lemma: three of 64 cells, up to the square's 8 motions.
    assert many["enough"] and many["supply"] == pytest.approx((41664 + 2 * (56 + 8 * 28)) / 8, rel=0.05)
    assert sorted(path.name for path in levelmill.folder.iterdir()) == ["job.toml", "old.h5"]


def test_a_level_never_changes_sides(levelmill):
    job = lights("all", "size = [3, 4]\nsplit = { train = 3, test = 1 }")
    sides = [
        {
            level["id"]: level["split"]
            for level in levelmill.levels(levelmill.generate(job, f"{seed}.h5", "--seed", seed))
        }
        for seed in "ab"
    ]
    assert sides[0] == sides[1]
    assert 0.2 < Counter(sides[0].values())["test"] / len(sides[0]) < 0.3


@pytest.mark.parametrize(
    "text, message",
    [
        (
            lights(5, "size = [5, 5]\nsymetry = 'full'"),
            "job.toml:6: set.symetry: unknown key; did you mean 'symmetry'",
        ),
        (
            lights(5, "size = [5, 6]\nsymmetry = 'rotate-4'"),
            "job.toml:6: set.symmetry: .* It has: none, left-right",
        ),
        (lights(5, "size = [65, 64]"), "job.toml:5: set.size: .* the limit is 4096"),
        (lights(-1, "size = [5, 5]"), "job.toml:4: set.count: expected a whole number from 1"),
        (lights(5, "size = [5, 5]\npar = [9, 3]"), "job.toml:6: set.par: a range is"),
        (lights(5, "size = [5, 5]") * 2, "job.toml:7: set.name: two sets"),
        (lights(5, "size = [5, 5]", "a/b"), "job.toml:2: set.name: .* cannot hold '/'"),
        ("seed = 1\n", "job.toml:1: set: the job has no set"),
        ("seed = \n", "job.toml:1: not valid TOML"),
    ],
)
def test_a_bad_job_is_named_and_writes_nothing(levelmill, text, message):
    assert re.search(
        message, levelmill("generate", levelmill.write("job.toml", text), "-o", "p.h5", exit=2).stderr
    )
    assert [path.name for path in levelmill.folder.iterdir()] == ["job.toml"]


@pytest.mark.parametrize("flags", [[], ["--compress"]])
def test_the_manuals_h5py_lines_give_the_grids(levelmill, monkeypatch, flags):
    job = lights(50, "board = ['#....', '..#..', '.....']", "classic")
    levels = levelmill.levels(levelmill.generate(job, "packs/nightly.h5", *flags))
    monkeypatch.chdir(levelmill.folder)
    names = {"__name__": "example"}
    exec(re.search(r"```python\n(.*?)```", (levelmill.root / "docs/packs.md").read_text(), re.S)[1], names)
    with h5py.File("packs/nightly.h5") as pack:
        assert [names["board"](pack, "classic", row) for row in range(50)] == [
            level["board"] for level in levels
        ]
        assert list(pack["sets/classic/par"]) == [level["par"] for level in levels]
        assert pack.attrs["format_version"] == 1 and pack.attrs["job"].decode() == job
        assert ["L" + bytes(row).hex() for row in pack["sets/classic/id"]] == [
            level["id"] for level in levels
        ]
    subprocess.run(["h5dump", "packs/nightly.h5"], check=True, stdout=subprocess.DEVNULL)


@pytest.mark.parametrize("excluded", ["old.jsonl", "old.h5"])
def test_every_level_of_a_long_file_is_excluded(levelmill, excluded):
    job = lights(70_000, "size = [6, 6]")
    levelmill.generate(job, "old.h5")
    levelmill.write("old.jsonl", levelmill("export", "old.h5").stdout)
    levelmill.generate(job, "new.h5", "--exclude", excluded)
    with h5py.File(levelmill.folder / "old.h5") as old, h5py.File(levelmill.folder / "new.h5") as new:
        old_ids, new_ids = ({row.tobytes() for row in pack["sets/s/id"][:]} for pack in (old, new))
    assert len(old_ids | new_ids) == 140_000


def test_a_board_beyond_the_solvers_budget_is_not_told_to_grow(levelmill):
    pack = levelmill.generate(lights(3, "size = [64, 64]\nstates = 6"), exit=3)
    with h5py.File(levelmill.folder / pack) as file:
        reason = file["sets/s"].attrs["shortfall"].decode()
    assert "most candidates were beyond the solver's budget" in reason
    assert "smaller board" in reason and "larger board" not in reason
