"""`export --format toml` and `--split`."""
import json
import tomllib

import pytest

PLUS = {"game": "lights", "board": ["010", "111", "010"]}
SPLIT_JOB = """
[[set]]
name = "large"
game = "lights"
count = 40_000
size = [5, 5]
split = { train = 98, test = 1, spare = 1 }

[[set]]
name = "whole"
game = "lights"
count = 3
size = [3, 3]
"""


def test_every_variant_reads_back_the_same(levelmill, variants):
    levelmill("export", variants, "--format", "toml", "-o", "all.toml")
    assert {line["verdict"] for line in levelmill.json("verify", "all.toml")} == {"confirmed"}
    levels = levelmill.levels(variants)
    assert levelmill.levels("all.toml", "--no-answers") == levelmill.levels(variants, "--no-answers")
    tables = tomllib.loads(levelmill.bytes("all.toml").decode())["level"]
    for written, level in zip(tables, levels, strict=True):
        assert written.keys() == level.keys()
        for key, value in written.items():
            if isinstance(value, str) and isinstance(level[key], list):
                assert value.replace(" ", "").split() == [row.replace(" ", "") for row in level[key]]
            else:
                assert value == level[key]


def test_one_level_is_laid_out_as_a_designer_would(levelmill):
    path = levelmill.write_levels("l.jsonl", [PLUS | {"grid": "hex", "board": ["11", "101", "11"]}])
    text = levelmill("export", path, "--format", "toml", "--no-answers").stdout
    assert text.endswith('game = "lights"\ngrid = "hex"\nboard = """\n 1 1\n1 0 1\n 1 1\n"""\n')


def test_odd_text_and_numbers_survive(levelmill):
    meta = {"": '"""\\\x7f\x00\n😀\u2028', "a.b": [1.0, 1e300, -0.5, 2**62, {"x": []}, True], "on": "12:30:00"}
    cards = {
        "game": "cards",
        "name": "'''\r",
        "meta": meta,
        "rules": {
            "card": {"cow": {"base": 1}, "well": {}},
            "terrain": {"a": {"letter": '"', "times": 2}, "b": {"letter": "\\"}, "c": {"letter": "'"}},
        },
        "hand": {"cow": 1},
        "board": ["...", "...", "..."],
        "terrain": ['"""', "\\\\\\", "'''"],
    }
    many = {"game": "cards", "rules": {"card": {"cow": {}}}, "hand": {"cow": 40}, "board": ["." * 9] * 9}
    path = levelmill.write_levels("l.jsonl", [cards, many])
    levelmill("export", path, "--format", "toml", "-o", "l.toml")
    first, second = tomllib.loads(levelmill.bytes("l.toml").decode())["level"]
    assert json.dumps(first["meta"]) == json.dumps(meta) and first["name"] == cards["name"]
    assert second["solutions"] == "212392290424395860814420"  # 81 choose 40
    assert levelmill("export", "l.toml").stdout == levelmill("export", path).stdout
    levelmill("verify", "l.toml")


@pytest.mark.parametrize(
    "meta, words", [({"a": [None]}, "`meta.a` holds a null"), ({"a": "." * 5000}, "dots")]
)
def test_what_toml_cannot_hold_is_refused_before_any_output(levelmill, meta, words):
    path = levelmill.write_levels("l.jsonl", [PLUS, PLUS | {"meta": meta}])
    done = levelmill("export", path, "--format", "toml", exit=2)
    assert "l.jsonl:2: the toml format cannot hold" in done.stderr and words in done.stderr
    assert done.stdout == ""


def test_a_split_is_chosen_before_the_limit_and_the_sample(levelmill):
    pack = levelmill.generate(SPLIT_JOB)
    levels = levelmill.levels(pack, "--no-answers")
    test = [level for level in levels if level.get("split") == "test"]
    both = [level for level in levels if level.get("split") in ("test", "spare")]
    own = levelmill.write_levels("own.jsonl", both + levels[-3:])
    for path in (pack, own):
        assert levelmill.levels(path, "--no-answers", "--split", "test") == test
        assert levelmill.levels(path, "--no-answers", "--split", "test", "--split", "spare") == both
        assert levelmill.levels(path, "--no-answers", "--split", "test", "--limit", 5) == test[:5]
        sample = levelmill.levels(path, "--no-answers", "--split", "test", "--sample", 9)
        assert len(sample) == 9 and sample == [level for level in test if level in sample] != test[:9]
        error = levelmill("export", path, "--split", "tset", exit=2).stderr
        assert "'tset'" in error and "spare" in error and "test" in error
        assert "no splits" in levelmill("export", path, "--split", "test", "--set", "whole", exit=2).stderr
    # The whole pack is past what a sheet holds.
    sheet = levelmill("export", pack, "--split", "test", "--format", "svg").stdout
    assert sheet.count('class="level"') == len(test)


def test_an_imported_split_of_any_kind_is_found(levelmill):
    boards = {"x" * 100: ["11"], 7: ["110"], "test": ["111"]}
    pack = levelmill.pack_of(*(PLUS | {"board": rows, "split": name} for name, rows in boards.items()))
    for name, rows in boards.items():
        assert [level["board"] for level in levelmill.levels(pack, "--split", name)] == [rows]
