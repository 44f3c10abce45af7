"""Long files and streams of JSON Lines, which are read and answered in batches."""
import json
import random
import select
import subprocess

import pytest

RULES = {"card": {"cat": {"letter": "C", "likes": {"cat": 1}}}}


def mixed_lines(count):
    """Runs of levels that share their rules, with a change of one key, a bad line or a repeat among them."""
    draw = random.Random(3)

    def lights(lengths=(3, 3, 3), hole=False, **keys):
        rows = ["".join(draw.choice("01") for _ in range(length)) for length in lengths]
        return {"game": "lights", "board": ["#" + rows[0][1:] if hole else rows[0], *rows[1:]], **keys}

    kinds = [
        lights,
        lambda: lights(hole=True),
        lambda: lights((3, 3, 3, 3)),
        lambda: lights((2, 3, 2), grid="hex"),
        lambda: lights(wrap="both"),
        lambda: lights(states=3),
        lambda: lights(Center=False),
        lambda: lights(toggle="king"),
        lambda: lights(locked=[[1, 1]]),
        lambda: lights(goal="on"),
        lambda: lights(goal="trap", monsters=[[draw.randrange(3), 1]]),
        lambda: lights(goal="trap"),
        lambda: lights(wiring=[{"press": [0, 0], "changes": [[2, 2]]}]),
        lambda: lights(lit_only=True),
        lambda: lights(par=2, name=f"n{draw.random()}", split="test", set="named"),
        lambda: {"game": "lights", "board": ["010", "020", "000"]},
        lambda: {"game": "cards", "rules": RULES, "hand": {"cat": draw.randint(1, 4)}, "board": ["..", ".."]},
        lambda: {"game": "chain", "board": [f"00 0{draw.randrange(3)}", "10 11"]},
        lambda: "no level",
    ]
    lines = []
    while len(lines) < count:
        kind = lights if draw.random() < 0.4 else draw.choice(kinds)
        lines += [json.dumps(kind()) for _ in range(draw.randint(1, 9))]
    return lines


@pytest.mark.parametrize("command", ["solve", "verify"])
def test_each_line_is_answered_as_if_it_stood_alone(levelmill, command):
    lines = mixed_lines(3000)
    # A board of another shape between two levels keeps the second from sharing anything with the first.
    apart = json.dumps({"game": "lights", "board": ["1"]})
    levelmill.write("l.jsonl", "".join(f"{apart}\n{line}\n" for line in lines))
    alone = levelmill(command, "l.jsonl", "--json", "--threads", 1, exit=2).stdout.splitlines()[1::2]
    levelmill.write("l.jsonl", "".join(f"\r\n{line}\r\n" for line in lines))
    for threads in (1, 3):
        together = levelmill(command, "l.jsonl", "--json", "--threads", threads, exit=2)
        assert together.stdout.splitlines() == alone
    assert len(alone) == len(lines)


def test_an_import_keeps_the_first_of_each_level_with_its_labels(levelmill):
    levelmill.write("l.jsonl", "\n".join(mixed_lines(3000)))
    first = {}
    for level in levelmill.json("solve", "l.jsonl", exit=2):
        level.pop("layouts", None)  # which a pack does not hold
        if level.get("solvable"):
            first.setdefault(level["id"], {"set": level["game"]} | level)
    for threads in (1, 3):
        levelmill("import", "l.jsonl", "-o", f"{threads}.h5", "--threads", threads, exit=2)
    assert levelmill.bytes("1.h5") == levelmill.bytes("3.h5")
    assert {level["id"]: level for level in levelmill.levels("3.h5")} == first


def test_a_stream_is_answered_while_half_a_line_waits(levelmill):
    line = b'{"game": "lights", "board": ["11", "10"]}\n'
    with subprocess.Popen(
        [levelmill.path, "solve", "-", "--json", "--threads", "1"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        bufsize=0,
    ) as process:
        process.stdin.write(line * 100 + b"# a comment\n" + line[:9])
        for _ in range(100):
            assert select.select([process.stdout], [], [], 60)[0]
            assert json.loads(process.stdout.readline())["par"] == 1
        assert json.loads(process.communicate(line[9:-1])[0])["par"] == 1


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("extra, readable", [(0, True), (1, False), (2, False), (700_000, False)])
def test_a_line_past_the_limit_costs_only_itself(levelmill, extra, readable, ending):
    line = '{"game": "lights", "board": ["1"]}'
    levelmill.write("l.jsonl", ending.join([line, line.ljust(2**20 + extra), line, "{"]))
    answers = levelmill.json("solve", "l.jsonl", exit=2)
    assert ["par" in answer for answer in answers] == [True, readable, True, False]
    assert answers[-1]["error"].startswith("l.jsonl:4: ")


LONG_RUNS = [
    (["....."] * 5, {}),
    (["......"] * 6, {"goal": "on"}),
    (["#..#", "....", "....", "..#."], {"locked": [[1, 1]]}),
    (["...", "....", ".....", "....", "..."], {"grid": "hex"}),
    (["." * 9] * 8, {"centre": False}),
    (["...."] * 4, {"wrap": "both"}),
    (["..."] * 3, {"goal": "trap_exact", "monsters": [[1, 1]]}),
    (["..."] * 3, {"states": 3}),
]


@pytest.mark.parametrize(("model", "runs"), [("lights-1", LONG_RUNS), ("lights-2", LONG_RUNS[2:3])])
def test_long_runs_are_answered_as_single_levels_are(levelmill, model, runs):
    draw = random.Random(5)
    strays = mixed_lines(50)
    lines = []
    for shape, keys in runs:
        for index in range(700):
            board = ["".join(draw.choice("01") if mark == "." else mark for mark in row) for row in shape]
            lines.append(json.dumps({"game": "lights", "board": board, "par": 4, **keys}))
            if index % 300 == 299:
                lines += [draw.choice(strays), "{"]
    levelmill.write("l.jsonl", "\n".join(lines))

    def results(*flags):
        flags = ("l.jsonl", "--json", "--model", model, *flags)
        solved = levelmill("solve", *flags, exit=2).stdout
        imported = levelmill("import", *flags, "-o", "p.h5", "--force", exit=2)
        return solved, imported.stdout, imported.stderr, levelmill.bytes("p.h5")

    # So little memory rules out the batch kernels.
    singly = results("--memory-limit", "60M")
    assert results("--threads", 1) == singly
    assert results("--threads", 3) == singly


@pytest.mark.parametrize("ending", ["}\0", "}\0 x", ',"par":1\0}', ',"solvable":true\0}', ',"meta":null\0}'])
def test_a_nul_byte_after_a_value_is_an_error(levelmill, ending):
    levelmill.write("l.jsonl", '{"game":"lights","board":["1"]' + ending + "\n")
    assert "l.jsonl:1: not valid JSON" in levelmill("solve", "l.jsonl", exit=2).stderr
