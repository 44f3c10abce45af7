"""Talking to solve, asking it for less or more, and stopping it."""
import json
import os
import pty
import select
import signal
import subprocess

import numpy as np
import pytest

LIGHTS = {"game": "lights", "board": ["11111"] * 5}
CARDS = {
    "game": "cards",
    "rules": "girls-like-robots",
    "hand": {"girl": 2, "robot": 2},
    "board": ["N..", "..."],
}
DENSE_CHAIN = {"game": "chain", "board": ["00 " * 8] * 8}
STUCK_CHAIN = {"game": "chain", "board": ["00 11"]}
PRESSES = np.random.default_rng(1).integers(2, size=(41, 41))
SCRAMBLED = (PRESSES.sum(0) + PRESSES.sum(1)[:, None] + PRESSES) % 2  # its par is far out of reach
ENDLESS = {
    "game": "lights",
    "name": "endless",
    "toggle": "lines",
    "board": ["".join(map(str, row)) for row in SCRAMBLED],
}


def read_when_ready(descriptor):
    assert select.select([descriptor], [], [], 120)[0]
    return os.read(descriptor, 1 << 16).decode()


@pytest.mark.parametrize("command", ["solve", "verify"])
@pytest.mark.parametrize("threads", ["1", "3"])
def test_each_line_is_answered_before_the_next(levelmill, command, threads):
    good = json.dumps(LIGHTS)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([levelmill.path, command, "-", "--json", "--threads", threads], **pipes) as run:
        for line in ["[1]", good, "{oops", good + "\n\n# more", "x" * 1_100_000, good]:
            run.stdin.write(line.encode() + b"\n")
            run.stdin.flush()
            answer = json.loads(read_when_ready(run.stdout.fileno()))
            assert answer["par"] == 15 if line.startswith(good) else "standard input:" in answer["error"]
    assert run.returncode == 2


def test_no_count_proves_the_rest(levelmill):
    levelmill.write_levels("l.jsonl", [LIGHTS, CARDS, STUCK_CHAIN])
    for quick, full in zip(
        levelmill.json("solve", "l.jsonl", "--no-count"), levelmill.json("solve", "l.jsonl"), strict=True
    ):
        assert not quick.keys() & {"solutions", "solutions_at_least", "difficulty"}
        assert all(quick.get(key) == full.get(key) for key in ["solvable", "par", "perfect", "proven"])
    (order,) = levelmill.json("solve", "-", "--no-count", stdin=json.dumps(DENSE_CHAIN))
    assert order["proven"] and len(order["solution"]) == 64


def test_list_is_for_cards(levelmill):
    assert "--list" in levelmill("solve", "-", "--list", 2, stdin=json.dumps(LIGHTS), exit=2).stderr
    assert "--list" in levelmill("solve", "-", "--list", 0, stdin=json.dumps(CARDS), exit=2).stderr


def test_best_found_is_the_score_of_the_solution(levelmill):
    (level,) = levelmill.json("solve", "-", "--time-limit", 0.3, stdin=json.dumps(ENDLESS), exit=3)
    assert level["par_at_least"] < level["best_found"] == len(level["solution"])
    wrong = json.dumps(level | {"best_found": level["best_found"] - 1})
    assert "best_found" in levelmill("verify", "-", "--time-limit", 0, stdin=wrong, exit=1).stdout


def test_a_terminal_shows_progress_and_ctrl_c_gives_the_best_so_far(levelmill):
    screen, terminal = pty.openpty()
    path = levelmill.folder / levelmill.write_levels("l.jsonl", [LIGHTS, ENDLESS, LIGHTS])
    arguments = [levelmill.path, "solve", path, "--json", "--time-limit", "200"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=terminal) as run:
        try:
            while "endless: best -" in (shown := read_when_ready(screen)):
                pass
        finally:
            run.send_signal(signal.SIGINT)
        first, stopped = map(json.loads, run.stdout)
    os.close(screen)
    os.close(terminal)
    assert "endless: best " in shown and ", bound " in shown
    assert run.returncode == 3 and first["proven"] and stopped["best_found"] == len(stopped["solution"])


def test_a_level_that_claims_nothing(levelmill):
    levelmill.write_levels(
        "l.jsonl",
        [LIGHTS | {"par": 15}, LIGHTS, LIGHTS | {"solvable": True}, STUCK_CHAIN | {"solvable": False}],
    )
    assert "2 make no claim" in levelmill("verify", "l.jsonl").stdout
    verdicts = [line["verdict"] for line in levelmill.json("verify", "l.jsonl", "--require-claims", exit=1)]
    assert verdicts == ["confirmed", "refuted", "refuted", "confirmed"]
    assert (
        "no claim of a par or count"
        in levelmill("verify", "-", stdin=json.dumps(LIGHTS | {"solvable": True})).stdout
    )
