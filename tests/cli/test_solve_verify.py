"""Claims are checked, limits are owned up to, and files read as people save them."""
import json

import h5py
import pytest

ALL_ON = {"game": "lights", "board": ["11111"] * 5}
CARDS = {
    "game": "cards",
    "rules": "girls-like-robots",
    "hand": {"girl": 4, "robot": 4, "nerd": 3},
    "board": ["N...", "....", "...."],
}
CHAIN = {"game": "chain", "start": [2, 1], "board": ["10 00 00", "01 00 00", "10 00 10"]}
STUCK = {"game": "lights", "board": ["10000"] + ["00000"] * 4}
HUGE = {"game": "lights", "board": ["1" * 39] * 39}  # par 561, among 2^32 solutions


@pytest.mark.parametrize(
    "name", ["lights", "lights-variants", "lights-wired", "cards", "chain", "chain-no-reverse"]
)
def test_the_cases_are_confirmed_and_so_is_what_solve_prints(levelmill, name):
    lines = (levelmill.root / f"tests/cases/{name}.jsonl").read_text().splitlines()
    cases = "\n".join(line for line in lines if "39x39" not in line)
    for text in [cases, levelmill("solve", "-", "--json", stdin=cases).stdout]:
        verdicts = [line["verdict"] for line in levelmill.json("verify", "-", stdin=text)]
        assert verdicts == ["confirmed"] * len(cases.splitlines())


@pytest.mark.parametrize(
    "level, claims, words",
    [
        (ALL_ON, {"par": 16}, "par of 16 is beaten: 15"),
        (ALL_ON, {"par": 14}, "par of 14 cannot be reached"),
        (ALL_ON, {"par_at_least": 16}, "15 can be reached"),
        (ALL_ON, {"solutions": 3}, "4 shortest solutions, not the claimed 3"),
        (ALL_ON, {"solution": [[0, 0]]}, "does not work"),
        (ALL_ON, {"solvable": False}, "but it has one"),
        (STUCK, {}, "does not say solvable = false"),
        (CARDS, {"perfect": 26}, "perfect of 26 is beaten: 30"),
        (CARDS, {"perfect": 31}, "cannot be reached: the best is 30"),
        (CARDS, {"perfect_at_most": 29}, "30 can be reached"),
        (CARDS, {"solution": ["NNNN", "GGGG", "RRRR"]}, "and 30 can be reached"),
        (CARDS, {"solution": ["NNNN", "GGGG", "GRRR"]}, "does not work"),
        (CARDS, {"histogram": {"30": "2"}}, "histogram is wrong"),
        (CARDS, {"medals": {"pass": 22, "good": 20, "perfect": 30}}, "out of order"),
        (CARDS, {"medals": {"pass": 20, "good": 22, "perfect": 26}}, "medal of 26 is beaten"),
        (CHAIN, {"solutions_at_least": "36"}, "it has 35"),
    ],
)
def test_a_false_claim_is_refuted_in_words(levelmill, level, claims, words):
    assert words in levelmill("verify", levelmill.write_levels("l.jsonl", [level | claims]), exit=1).stdout
    assert levelmill.json("verify", "l.jsonl", exit=1)[0]["verdict"] == "refuted"


def test_solve_replaces_claims_and_keeps_labels(levelmill):
    labels = {
        "name": "é",
        "meta": {"a": [1, {"b": None}]},
        "order": 3,
        "medals": {"pass": 5, "good": 6, "perfect": 30},
    }
    (solved,) = levelmill.json("solve", levelmill.write_levels("l.jsonl", [CARDS | labels | {"perfect": 26}]))
    assert solved.items() >= (labels | {"perfect": 30, "solutions": "2", "proven": True}).items()


def test_a_limit_gives_a_bound_and_exit_3(levelmill):
    (solved,) = levelmill.json("solve", levelmill.write_levels("l.jsonl", [HUGE]), "--time-limit", 0, exit=3)
    assert not solved["proven"] and "par" not in solved and solved["par_at_least"] <= 561
    levelmill.write_levels("l.jsonl", [HUGE | {"solutions": 4}])
    assert levelmill.json("verify", "l.jsonl", "--time-limit", 0, exit=3)[0]["verdict"] == "unproven"


def test_one_bad_level_does_not_stop_the_others(levelmill):
    levelmill.write(
        "l.jsonl", "\n".join([json.dumps(ALL_ON | {"pra": 1}), "{oops", json.dumps(STUCK), json.dumps(CHAIN)])
    )
    done = levelmill("verify", "missing.toml", "l.jsonl", "--json", exit=2)
    assert [json.loads(line)["verdict"] for line in done.stdout.splitlines()] == [
        "invalid",
        "invalid",
        "refuted",
        "confirmed",
    ]
    assert (
        "l.jsonl:1: pra: unknown key; did you mean 'par'?" in done.stderr
        and "l.jsonl:2: not valid JSON" in done.stderr
    )
    assert ["error" in line for line in levelmill.json("solve", "l.jsonl", exit=2)] == [
        True,
        True,
        False,
        False,
    ]


def test_levels_share_the_keys_above_them(levelmill):
    levelmill.write(
        "l.toml",
        "game = 'lights'\ncentre = false\n[[level]]\nboard = '11'\n[[level]]\nCenter = true\nboard = '11'\n",
    )
    assert [level["par"] for level in levelmill.json("solve", "l.toml")] == [2, 1]


@pytest.mark.parametrize(
    "name, text",
    [
        (
            "l.toml",
            '\ufeffGame = "Lights"\r\nBOARD = """\r\n\r\n\t1 1 0 \r\n\r\n 1 0 0\r\n"""\r\npar = "1"\r\n',
        ),
        (
            "L.JSONL",
            '\ufeff# all\r\n\r\n{"game": "LIGHTS", "board": ["110", "", "100"], "par": 1.0, "toggle": null}',
        ),
        ("l.json", '[\n {"game": "lights",\n  "board": "110\\n100", "par": 1}\n]\n'),
    ],
)
def test_a_file_as_people_save_it(levelmill, name, text):
    (level,) = levelmill.json("verify", levelmill.write(name, text))
    assert (level["board"], level["par"], level["verdict"]) == (["110", "100"], 1, "confirmed")


@pytest.mark.parametrize(
    "name, data, words",
    [
        ("l.toml", "game = 'lights'".encode("utf-16"), "save it as UTF-8"),
        ("l.jsonl", "{}".encode("utf-16"), "save it as UTF-8"),
        ("l.jsonl", b"x" * 2000000, "the limit is 1,048,576 bytes"),
        ("l.toml", b"#" * 17000000, "the limit is 16,777,216 bytes"),
        ("l.jsonl", b"\n", "holds no level"),
        ("l.jsonl", b"[\n{}\n]", "ends in .json"),
        ("l.jsonl", b"{}\r{}\r", "old Mac line ends"),
        ("l.toml", "\ngame\u00a0= 'lights'".encode(), "no-break space"),
        ("l.toml", "game = “lights”".encode(), "curly quotes"),
    ],
    ids=["utf-16", "utf-16 lines", "long line", "large file", "empty", "json", "cr", "nbsp", "quotes"],
)
def test_what_cannot_be_read_is_named(levelmill, name, data, words):
    (levelmill.folder / name).write_bytes(data)
    assert words in levelmill("solve", name, exit=2).stderr


def test_a_rule_change_over_a_folder(levelmill):
    rules = (levelmill.root / "configs/rules/girls-like-robots.toml").read_text()
    levelmill.write(
        "levels/panic.toml", rules + '\n[[card.robot.when]]\nnext_to = "girl"\nat_least = 4\nscore = 0\n'
    )
    for name in "ab":
        levelmill.write_levels(f"levels/{name}.jsonl", [CARDS | {"name": name, "perfect": 30}])
    assert "2 levels: 2 confirmed" in levelmill("verify", "levels").stdout
    table = levelmill("verify", "levels", "--rules", "levels/panic.toml", exit=1).stdout
    assert "b refuted 30 27 9 30 -3 11,550".split() in [line.split() for line in table.splitlines()]


@pytest.mark.parametrize(
    "column, words", [("par", "is beaten"), ("id", "stored id"), ("solution", "does not work")]
)
def test_an_edited_pack_is_refuted(levelmill, column, words):
    levelmill.generate('[[set]]\ngame = "lights"\ncount = 50\nsize = [5, 5]\n')
    assert levelmill.json("verify", "pack.h5")[0]["confirmed"] == 50
    with h5py.File(levelmill.folder / "pack.h5", "r+") as pack:
        data = pack["sets/lights"][column]
        data[7] = data[7] + 1 if column == "par" else data[8]
    failed, summary = levelmill.json("verify", "pack.h5", exit=1)
    assert words in " ".join(failed["findings"])
    assert (summary["confirmed"], summary["refuted"], summary["repeated"]) == (49, 1, int(column == "id"))


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["slove"], "did you mean 'solve'"),
        (["solve", "-", "--threads", "-1"], "--threads"),
        (["solve", "-", "--time-limit", "soon"], "--time-limit"),
        (["solve", "-", "--memory-limit", "4 furlongs"], "such as 512M"),
        (["solve", "-", "--method", "magic"], "Allowed: auto"),
        (["generate", "job.toml"], "job.toml"),
    ],
)
def test_bad_usage(levelmill, arguments, words):
    assert words in levelmill(*arguments, exit=2).stderr
