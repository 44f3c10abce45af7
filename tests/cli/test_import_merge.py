"""Packs made from other levels and other packs hold them whole."""
import csv
import io
import json


def small_cases(levelmill):
    lines = [
        line
        for name in ["lights", "lights-variants", "cards", "chain"]
        for line in (levelmill.root / f"tests/cases/{name}.jsonl").read_text().splitlines()
    ]
    levels = [json.loads(line) for line in lines if len(line) < 600]
    return [level for level in levels if level.get("solvable", True)]


def by_id(levels):
    return {level["id"]: {key: level[key] for key in level.keys() - {"set", "layouts"}} for level in levels}


def test_import_keeps_every_variant_and_label(levelmill):
    levels = small_cases(levelmill)
    levels[0] |= {"meta": {"by": ["é", 1]}, "split": "test", "date": "2027-01-01", "order": 4, "set": "mine"}
    levelmill("import", levelmill.write_levels("in.jsonl", levels), "-o", "pack.h5")
    solved = [
        {key: level[key] for key in level.keys() - {"histogram"}}
        for level in levelmill.json("solve", "in.jsonl")
    ]
    assert by_id(levelmill.levels("pack.h5")) == by_id(reversed(solved))
    assert levelmill.levels("pack.h5", "--set", "mine")[0]["order"] == 4
    levelmill("verify", "pack.h5")


def test_import_names_what_it_leaves_out(levelmill):
    levelmill.write_levels(
        "in.jsonl",
        [
            {"name": "first", "game": "lights", "board": ["110", "100"], "par": 2},
            {"name": "turned", "game": "lights", "board": ["00", "01", "11"]},
            {"name": "stuck", "game": "chain", "board": ["00 11"]},
        ],
    )
    done = levelmill("import", "in.jsonl", "-o", "pack.h5")
    assert "turned (in.jsonl:2): left out: it is repeated: the same level as first" in done.stdout
    assert "stuck (in.jsonl:3): left out: it is unsolvable" in done.stdout
    assert "par of 2 is beaten" in done.stderr
    assert [(level["name"], level["par"]) for level in levelmill.levels("pack.h5")] == [("first", 1)]


def test_merge_joins_sets_of_other_rules_without_repeats(levelmill):
    levels = small_cases(levelmill)
    levelmill("import", levelmill.write_levels("a.jsonl", levels[::2] + levels[:9]), "-o", "in/a.h5")
    levelmill("import", levelmill.write_levels("b.jsonl", levels[1::2]), "-o", "in/b.h5")
    levelmill.generate('[[set]]\nname = "cards"\ngame = "lights"\ncount = 99\nsize = [6, 6]\n', "in/c.h5")
    parts = [level for name in "abc" for level in levelmill.levels(f"in/{name}.h5")]
    (report,) = levelmill.json("merge", "in", "-o", "all.h5", "--compress")
    merged = levelmill.levels("all.h5")
    assert by_id(merged) == by_id(reversed(parts))
    assert (
        report["count"] == len(merged) == len(by_id(parts))
        and report["repeated"] == len(parts) - len(merged) > 0
    )
    assert {level["set"] for level in merged} == {"lights", "cards", "chain", "cards-lights"}


def test_export_selects_and_keeps_text_as_text(levelmill):
    levels = [level | {"name": '=1+1,"x"'} for level in small_cases(levelmill)]
    levelmill("import", levelmill.write_levels("in.jsonl", levels), "-o", "pack.h5")
    sample = levelmill.levels("pack.h5", "--sample", 5)
    assert len(sample) == 15 and sample != levelmill.levels("pack.h5", "--limit", 5)
    (bare,) = levelmill.levels("pack.h5", "--set", "cards", "--limit", 1, "--no-answers")
    assert bare.keys() == {"id", "name", "set", "game", "rules", "hand", "board"}
    rows = list(
        csv.DictReader(
            io.StringIO(levelmill("export", "pack.h5", "--format", "csv", "--sample", 5).stdout[1:])
        )
    )
    assert [(row["id"], json.loads(row["board"]), row["solutions"]) for row in rows] == [
        (level["id"], level["board"], level["solutions"]) for level in sample
    ]
    assert {row["name"] for row in rows} == {'\'=1+1,"x"'}
