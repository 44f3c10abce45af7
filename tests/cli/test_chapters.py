"""curate --chapters, --teaches and --allows."""
import csv
import io
import itertools
import os
import subprocess

import pytest
from test_lights_looks import is_symmetric, is_tidy

POOL = """
[[set]]
name = "small"
game = "lights"
count = 300
size = [5, 5]
par = [1, 10]

[[set]]
name = "traps"
game = "lights"
count = 100
grid = "hex"
radius = 3
goal = "trap"
monsters = 2
"""

CHAPTERS = """
[[chapter]]
name = "First steps"
count = 4
set = "small"
features = ["par=2..3"]

[[chapter]]
name = "Monsters"
count = 5
sets = ["traps"]

[[chapter]]
name = "Down again"
count = 6
filters = { par = [4, 10] }
feature = "par>=9@1..2"
curve = [70, 40]
"""


@pytest.fixture(scope="module")
def pool(new_program):
    program = new_program("chapters")
    return program.folder / program.generate(POOL)


def curate(levelmill, pool, chapters, *arguments, exit=0):
    path = levelmill.write("chapters.toml", chapters)
    options = ["--chapters", path, "-o", "c.h5", "--force", *arguments]
    [report] = levelmill.json("curate", pool, *options, exit=exit)
    return report, levelmill.levels("c.h5")


def runs(levels):
    return [(name, len(list(run))) for name, run in itertools.groupby(level["chapter"] for level in levels)]


def test_each_chapter_has_its_own_sets_filters_and_curve(levelmill, pool):
    report, levels = curate(levelmill, pool, CHAPTERS)
    assert runs(levels) == [("First steps", 4), ("Monsters", 5), ("Down again", 6)]
    assert [(chapter["name"], chapter["count"]) for chapter in report["chapters"]] == runs(levels)
    assert [level["order"] for level in levels] == list(range(1, 16))
    assert all(level["set"] == "small" and level["par"] in (2, 3) for level in levels[:4])
    assert all(level["set"] == "traps" for level in levels[4:9])
    assert levels[4]["difficulty"] < levels[8]["difficulty"]
    assert all(level["par"] >= 9 for level in levels[9:11]) and all(level["par"] >= 4 for level in levels[9:])
    assert abs(levels[9]["difficulty"] - 70) <= 5 and abs(levels[14]["difficulty"] - 40) <= 5

    saved_on_windows = "\ufeff" + CHAPTERS.replace("\n", "\r\n")
    first = levelmill.bytes("c.h5")
    curate(levelmill, pool, saved_on_windows)
    assert levelmill.bytes("c.h5") == first


def test_chapters_without_a_curve_share_the_campaigns(levelmill, pool):
    chapters = "".join(f'[[chapter]]\nname = "{name}"\ncount = 3\n' for name in "ab")
    _, levels = curate(levelmill, pool, chapters, "--curve", "ramp:20,70")
    assert all(abs(level["difficulty"] - 20 - 10 * place) <= 5 for place, level in enumerate(levels))


def test_a_chapters_name_stays_with_its_levels(levelmill, pool):
    _, levels = curate(levelmill, pool, CHAPTERS)
    names = {level["id"]: level["chapter"] for level in levels}
    levelmill("merge", "c.h5", "-o", "merged.h5")
    levelmill("import", levelmill.write_levels("levels.jsonl", levels), "-o", "imported.h5")
    for pack in ("merged.h5", "imported.h5"):
        assert {level["id"]: level["chapter"] for level in levelmill.levels(pack)} == names
    sheet = levelmill("export", "c.h5", "--format", "svg").stdout
    assert all(f">{name}<" in sheet for name in names.values())
    text = levelmill("export", "c.h5", "--format", "csv").stdout
    table = csv.DictReader(io.StringIO(text.lstrip("\ufeff")))
    assert {row["id"]: row["chapter"] for row in table} == names


def test_a_short_chapter_is_named_and_the_next_still_comes(levelmill, pool):
    chapters = CHAPTERS.replace("par=2..3", "par=1").replace("= 4\n", "= 9\n")
    report, levels = curate(levelmill, pool, chapters, exit=3)
    assert runs(levels) == [("First steps", 6), ("Monsters", 5), ("Down again", 6)]
    assert "'First steps' has 6 of 9" in report["shortfall"]
    assert ["shortfall" in chapter for chapter in report["chapters"]] == [True, False, False]


def test_kept_levels_count_toward_their_chapters(levelmill, pool):
    _, first = curate(levelmill, pool, CHAPTERS)
    longer = CHAPTERS.replace("count = 6", "count = 8") + '[[chapter]]\nname = "More"\ncount = 2\n'
    _, levels = curate(levelmill, pool, longer, "--keep", "c.h5")
    assert levels[:15] == first and runs(levels)[2:] == [("Down again", 8), ("More", 2)]


@pytest.mark.parametrize(
    "old, new, words",
    [
        ('"traps"', '"trap"', "chapter 'Monsters': --set: there is no set 'trap'; did you mean 'traps'?"),
        ('"Monsters"', '"First steps"', "two chapters are named"),
        ("count = 5\n", "", "count"),
        ("count = 5", "cuont = 5", "did you mean 'count'?"),
        ("par=2..3", "pra=2", "have no 'pra'"),
        ("[70, 40]", '"wavy"', "there is no such curve"),
        ("count = 5", 'count = 5\nteaches = "juggling"', "no technique 'juggling'"),
        (CHAPTERS, "", "no chapter"),
    ],
)
def test_a_bad_chapters_file_is_refused(levelmill, pool, old, new, words):
    path = levelmill.write("chapters.toml", CHAPTERS.replace(old, new))
    message = levelmill("curate", pool, "--chapters", path, "-o", "c.h5", exit=2).stderr
    assert "chapters.toml" in message and words in message


def test_a_count_must_agree_with_the_chapters(levelmill, pool):
    path = levelmill.write("chapters.toml", CHAPTERS)
    done = levelmill("curate", pool, "--chapters", path, "--count", 9, "-o", "c.h5", exit=2)
    assert "make 15 levels" in done.stderr
    assert "--count is required" in levelmill("curate", pool, "-o", "c.h5", exit=2).stderr


LESSON_POOL = '[[set]]\ngame = "lights"\ncount = "all"\nsize = [4, 5]\npar = [1, 3]\n'


@pytest.mark.parametrize("model", ["lights-1", "lights-2"])
def test_curate_finds_the_levels_that_a_job_with_the_same_lesson_makes(levelmill, model):
    """A pack rated by lights-1 holds no techniques."""
    pool = levelmill.generate(LESSON_POOL, "pool.h5", "--model", model)
    lesson = 'teaches = "pair"\nallows = ["shape", "wall", "pair"]\n'
    taught = {level["id"] for level in levelmill.levels(levelmill.generate(LESSON_POOL + lesson))}
    assert 0 < len(taught) < len(levelmill.levels(pool)) / 2
    chapters = levelmill.write("chapters.toml", '[[chapter]]\nname = "Pairs"\ncount = 999\n' + lesson)
    for options in (
        ["--count", 999, "--teaches", "pair", "--allows", "shape,wall,pair"],
        ["--count", 999, "--feature", "teaches=Pair", "--feature", "allows=shape, wall, pair"],
        ["--chapters", chapters],
    ):
        levelmill("curate", pool, *options, "-o", "c.h5", "--force", exit=3)
        levels = levelmill.levels("c.h5")
        assert {level["id"] for level in levels} == taught
        assert all("pair" in level["techniques"] for level in levels)


def test_the_monster_campaign_brings_in_one_technique_at_a_time(levelmill):
    environment = os.environ | {"LEVELMILL": str(levelmill.path)}
    command = [levelmill.root / "tools/campaign", "out"]
    subprocess.run(command, cwd=levelmill.folder, env=environment, check=True)
    levels = levelmill.levels("out/monsters.h5")
    assert len(levels) == 100 and (len(levels[0]["monsters"]), levels[0]["par"]) == (1, 1)
    assert all(is_symmetric(level) and is_tidy(level) for level in levels)
    known = set()
    for _, chapter in itertools.groupby(levels, lambda level: level["chapter"]):
        techniques = [set(level["techniques"]) for level in chapter]
        [new] = set.union(*techniques) - known
        assert new != "guess" and all(new in used for used in techniques)
        known.add(new)
    assert len(known) == 9
    levelmill("verify", "out/monsters.h5")
    assert (levelmill.folder / "out/monsters.html").exists()
