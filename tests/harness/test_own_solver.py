"""tools/bench PACK -- COMMAND, with solvers that go wrong in each way."""
import json
import os
import subprocess
import sys

import pytest

JOB = """
seed = 1
[[set]]
name = "lights"
game = "lights"
count = 4
size = [5, 5]
par = [4, 8]
[[set]]
name = "chain"
game = "chain"
count = 4
size = [4, 4]
solutions = [2, 5]
"""

# Solves the levels with the real program, then runs the test's code on `levels` and `answers`.
SOLVER = """
import json, subprocess, sys, time
sent = sys.stdin.read()
levels = [json.loads(line) for line in sent.splitlines()]
solved = subprocess.run([sys.argv[1], "solve", "--json", "-"], input=sent, text=True, capture_output=True)
answers = [json.loads(line) for line in solved.stdout.splitlines()]
a = answers[0]
exec(sys.argv[2])
for answer in answers:
    print(answer if isinstance(answer, str) else json.dumps(answer))
"""


@pytest.fixture
def bench(levelmill):
    pack = levelmill.generate(JOB)

    def run(code="", *options, command=None, exit=0):
        command = command or [sys.executable, "-c", SOLVER, levelmill.path, code]
        done = subprocess.run([levelmill.root / "tools/bench", pack, *options, "--", *command], text=True,
                              cwd=levelmill.folder, capture_output=True, timeout=60,
                              env={**os.environ, "LEVELMILL": str(levelmill.path)})
        assert done.returncode == exit, done.stdout + done.stderr
        return done
    return run


def judged(done):
    *levels, summary = map(json.loads, done.stdout.splitlines())
    return levels, summary


def test_a_right_solver_is_timed_beside_ours(bench):
    text = bench().stdout
    assert "8 levels: 8 right, 0 valid but not optimal, 0 wrong, 0 missing." in text
    assert "The command took" in text and "levelmill solve took" in text


def test_no_answers_are_sent_and_the_selection_is_passed_on(bench, levelmill):
    bench("open('sent', 'w').write(sent)", "--set", "chain", "--limit", "3")
    sent = [json.loads(line) for line in levelmill.bytes("sent").splitlines()]
    assert [set(level) for level in sent] == [{"id", "set", "game", "start", "board"}] * 3
    assert judged(bench("", "--sample", "1", "--json"))[1]["levels"] == 2


@pytest.mark.parametrize("game, code, verdict, reason", [
    ("lights", "a['solution'] += [[0, 0], [0, 0]]; a['par'] += 2", "not_optimal", "the solution comes to"),
    ("lights", "a['solution'] += [[0, 0], [0, 0]]; del a['par']", "not_optimal", "the solution comes to"),
    ("lights", "a['solution'] += [[0, 0], [0, 0]]", "wrong", "the solution comes to"),
    ("lights", "a['solution'].pop()", "wrong", "does not work"),
    ("lights", "a.update(board=['00000'] * 5, solution=[], par=0)", "wrong", "does not work"),
    ("lights", "a['solution'] = [[9, 9]]", "wrong", "cannot be read"),
    ("lights", "a['solution'] = float('nan')", "wrong", "cannot be read"),
    ("lights", "del a['solution']; a['par'] += 1", "wrong", "par is"),
    ("lights", "a['par'] = 'few'", "wrong", "not a whole number"),
    ("lights", "a['par_at_least'] = a['par'] + 1", "wrong", "is false"),
    ("lights", "answers[0] = {'id': a['id'], 'solvable': False}", "wrong", "can be solved"),
    ("lights", "answers[0] = {'id': a['id'], 'par': a['par']}", "right", ""),
    ("lights", "answers[0] = {'id': a['id'], 'solvable': True}", "missing", "no solution"),
    ("lights", "answers.pop(0)", "missing", "no answer"),
    ("chain", "a['solution'].reverse()", "wrong", "the start is"),
    ("chain", "a['solutions'] = 6", "wrong", "not 6"),
    ("chain", "a['solutions_at_least'] = '6'; del a['solutions']", "wrong", "not 6 or more"),
    ("chain", "a['solutions'] = int(a['solutions']); del a['solution']", "right", ""),
])
def test_verdicts(bench, game, code, verdict, reason):
    exit = {"right": 0, "wrong": 1}.get(verdict, 3)
    (first, *others), summary = judged(bench(code, "--set", game, "--json", exit=exit))
    assert first["verdict"] == verdict and reason in first["reason"]
    assert [level["verdict"] for level in others] == ["right"] * 3
    assert summary[verdict] == (4 if verdict == "right" else 1)


def test_answers_match_by_id_in_any_order_and_chatter_is_ignored(bench):
    _, summary = judged(bench("answers = ['solver 1.0'] + answers[::-1] + [{'id': 'L0'}]", "--json"))
    assert (summary["right"], summary["ignored_lines"]) == (8, 2)


def test_answers_without_ids_match_by_position(bench):
    code = "answers = [{'solution': a['solution']} for a in answers[:7]]; answers[2] = '{broken'"
    levels, _ = judged(bench(code, "--json", exit=3))
    assert [level["verdict"] for level in levels] == ["right"] * 2 + ["missing"] + ["right"] * 4 + ["missing"]


def test_a_solver_that_hangs_or_fails_keeps_the_answers_that_it_gave(bench):
    first = "print(json.dumps(a), flush=True); "
    _, summary = judged(bench(first + "time.sleep(50)", "--timeout", "3", "--json", exit=3))
    assert (summary["right"], summary["missing"], summary["timed_out"]) == (1, 7, True)
    assert "ended with status 9" in bench(first + "sys.exit(9)", exit=3).stdout


def test_bad_usage_names_its_cause(bench):
    assert "cannot run ./absent" in bench(command=["./absent"], exit=2).stderr
    assert "nothing" in bench("", "--set", "nothing", exit=2).stderr
