"""levelmill curate."""
import datetime

import pytest

POOL = """
[[set]]
name = "classic"
game = "lights"
count = 6000
size = [5, 5]
difficulty = [15, 75]
"""
SMALL = '[[set]]\nname = "small"\ngame = "lights"\ncount = "all"\nsize = [3, 3]\n'


@pytest.fixture
def pool(levelmill):
    return levelmill.generate(POOL, "pool.h5")


def curate(levelmill, *arguments, pack="campaign.h5", exit=0):
    [report] = levelmill.json("curate", *arguments, "-o", pack, exit=exit)
    return report, levelmill.levels(pack)


def column(levels, key):
    return [level[key] for level in levels]


@pytest.mark.parametrize("curve, wanted", [
    ("ramp:20,70", [20, 30, 40, 50, 60, 70]),
    ("sawtooth:20,60,3", [20, 30, 40, 40, 50, 60]),
    ("20,60,30", [20, 40, 60, 45, 30]),
    ("2:30,4:50", [30, 30, 40, 50, 50]),
    ("cycle:25,65", [25, 65, 25])])
def test_follows_the_curve(levelmill, pool, curve, wanted):
    report, levels = curate(levelmill, pool, "--count", len(wanted), "--curve", curve)
    assert column(levels, "difficulty") == wanted and report["off_curve"] == []
    assert column(levels, "order") == list(range(1, len(wanted) + 1))


def test_mixes_every_game_in_playing_order(levelmill, variants):
    _, levels = curate(levelmill, variants, "--count", 50, "--apart", 0)
    assert set(column(levels, "game")) == {"lights", "cards", "chain"}
    assert column(levels, "difficulty") == sorted(column(levels, "difficulty"))
    originals = {level["id"]: level for level in levelmill.levels(variants)}
    assert all(level == {**originals[level["id"]], "order": level["order"]} for level in levels)
    levelmill("verify", "campaign.h5")


def test_reports_where_the_pool_cannot_supply_the_curve(levelmill, pool):
    report, levels = curate(levelmill, pool, "--count", 11, "--curve", "ramp:0,100")
    assert report["off_curve"] == [{"levels": [1, 1], "wanted": [0, 0], "got": [15, 15]},
                                   {"levels": [10, 11], "wanted": [90, 100], "got": [75, 75]}]
    assert "10 to 11" in levelmill("curate", pool, "--count", 11, "--curve", "0,100", "-o", "again.h5").stdout


def test_a_short_pool_gives_what_it_has(levelmill):
    pool = levelmill.generate(SMALL)
    levelmill.write_levels("shipped.jsonl", levelmill.levels(pool, "--limit", 11))
    (levelmill.folder / "copy.h5").write_bytes(levelmill.bytes(pool))
    report, levels = curate(levelmill, pool, "copy.h5", "--count", 500, "--exclude", "shipped.jsonl", exit=3)
    assert sorted(column(levels, "id")) == sorted(column(levelmill.levels(pool)[11:], "id"))
    assert "22 are excluded" in report["shortfall"] and "90 are repeats" in report["shortfall"]
    report, levels = curate(levelmill, pool, "--count", 5, "--exclude", pool, pack="none.h5", exit=3)
    assert report["count"] == 0 and levels == []


def test_keeps_near_copies_and_repeated_solutions_apart(levelmill):
    # Three families, each of four levels that differ in two cells.
    def level(family, member):
        row = ["1100000000", "0001111110", "0101010101"][family]
        lit = "".join("1" if i == member else "0" for i in range(10))
        return {"game": "lights", "name": str(family), "toggle": [], "board": [row, row, lit]}
    pool = levelmill.pack_of(*(level(family, member) for family in range(3) for member in range(4)))
    flat = pool, "--count", 12, "--curve", "50", "--tolerance", 100
    report, levels = curate(levelmill, *flat, "--apart", 2)
    names = column(levels, "name")
    assert all(len(set(names[i:i + 3])) == 3 for i in range(10)) and report["crowded"] == []
    report, _ = curate(levelmill, *flat, "--apart", 3, pack="tight.h5")
    assert report["crowded"] == list(range(4, 13))


def test_filters_hold_for_their_part_of_the_campaign(levelmill, pool):
    [feature, *_] = levelmill.levels(pool, "--limit", 1)[0]["features"]
    values = sorted(level["features"][feature] for level in levelmill.levels(pool))
    middle = values[len(values) // 2]
    _, levels = curate(levelmill, pool, "--count", 30, "--feature", "par=4..9",
                       "--feature", f"{feature}<{middle}@1..10", "--feature", f"{feature}={middle}@21..")
    assert all(4 <= par <= 9 for par in column(levels, "par")) and len(levels) == 30
    assert all(level["features"][feature] < middle for level in levels[:10])
    assert all(level["features"][feature] == middle for level in levels[20:])


def test_extends_a_calendar_and_leaves_published_days(levelmill, pool):
    _, published = curate(levelmill, pool, "--count", 10, "--start-date", "2028-02-25", pack="first.h5")
    other = levelmill.generate('seed = 2\n' + POOL.replace("6000", "100"), "other.h5")
    for flags in [pool], [other, "--start-date", "2028-02-25", "--seed", "x"]:
        report, levels = curate(levelmill, *flags, "--count", 25, "--keep", "first.h5", "--force")
        assert levels[:10] == published and len(set(column(levels, "id"))) == 25 and report["kept"] == 10
        assert column(levels, "date") == [str(datetime.date(2028, 2, 25) + datetime.timedelta(day))
                                          for day in range(25)]
    _, longer = curate(levelmill, pool, "--count", 26, "--keep", "campaign.h5", "--force",
                       "--start-date", "2029-01-01")
    assert longer[:25] == levels and (longer[25]["order"], longer[25]["date"]) == (26, "2029-01-01")
    for flags, words in (["--count", 9], "has 10"), (["--count", 20, "--start-date", "2028-02-26"], "move"):
        assert words in levelmill("curate", pool, *flags, "--keep", "first.h5", "-o", "x.h5", exit=2).stderr


def test_the_seed_alone_changes_the_choice(levelmill, pool):
    for name, flags in ("a.h5", ["--threads", 1]), ("b.h5", ["--threads", 3]), ("c.h5", ["--seed", "other"]):
        levelmill("curate", pool, "--count", 40, "-o", name, *flags)
    assert levelmill.bytes("a.h5") == levelmill.bytes("b.h5")
    assert levelmill.levels("a.h5") != levelmill.levels("c.h5")


def test_rates_the_pool_by_a_given_model(levelmill, pool):
    [feature, *_] = levelmill.levels(pool, "--limit", 1)[0]["features"]
    levelmill.write("model.toml", f'name = "backwards"\n[lights]\nbias = 3\nweights.{feature} = -1\n')
    _, levels = curate(levelmill, pool, "--count", 20, "--model", "model.toml", "--apart", 0)
    values = [level["features"][feature] for level in levels]
    assert values == sorted(values, reverse=True) and values[0] > values[-1]
    assert set(column(levels, "model")) == {"backwards"}
    solved = levelmill.json("solve", "campaign.h5", "--model", "model.toml")
    assert column(solved, "difficulty") == column(levels, "difficulty")


@pytest.mark.parametrize("flags, words", [
    (["--curve", "wiggle"], "ramp, ramp:FROM,TO"),
    (["--curve", "10,101"], "'101' is not a difficulty"),
    (["--feature", "parr=3"], "did you mean 'par'"),
    (["--feature", "par=9..3"], "LOW at most HIGH"),
    (["--start-date", "2027-02-29"], "YYYY-MM-DD"),
    (["--start-date", "9999-12-31"], "past 9999"),
    (["--set", "smal"], "did you mean 'small'"),
    (["--keep", "pack.h5"], "a pack that curate made")])
def test_refuses_bad_usage(levelmill, flags, words):
    pool = levelmill.generate(SMALL)
    assert words in levelmill("curate", pool, "--count", 5, *flags, "-o", "campaign.h5", exit=2).stderr
    assert not (levelmill.folder / "campaign.h5").exists()
