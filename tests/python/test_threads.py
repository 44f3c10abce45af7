"""Ctrl-C, the GIL, dropped streams, forks and exits, each in an interpreter of its own."""
import subprocess
import sys

import pytest

PRELUDE = """
import os, signal, threading, time
import levelmill as lm, numpy as np
RULES = dict(game="cards", rules="girls-like-robots", hand=dict(girl=90, robot=86, nerd=80))
HARD = dict(RULES, board=["." * 16] * 16)
ENDLESS = dict(set=[dict(game="lights", count=10**9, size=[7, 7])])
SLOW = dict(set=[dict(game="chain", count=10**9, size=[6, 6], shapes=4, colours=4, solutions=1)])
PROBED = dict(game="cards", count=1, size=[14, 14], rules="girls-like-robots-full",
              hand=dict.fromkeys(["girl", "robot", "nerd", "cow"], [1, 90]))
SLOW_TO_READ = dict(set=[dict(PROBED, name=f"s{number}") for number in range(1000)])
"""


@pytest.fixture
def script(tmp_path, python_path):
    def run(code, *options, prelude=PRELUDE):
        command = [sys.executable, *options, "-c", prelude + code]
        done = subprocess.run(command, cwd=tmp_path, text=True, capture_output=True, timeout=120)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.strip()

    return run


@pytest.mark.parametrize(
    "call",
    [
        "lm.solve(HARD, time_limit=1000)",
        "lm.verify(HARD, time_limit=1000)",
        "lm.solve_boards(np.zeros((9, 16, 16)), time_limit=1000, **RULES)",
        "lm.generate(SLOW, 'pack.h5')",
        "lm.generate(SLOW_TO_READ)",
        "next(lm.generate(SLOW, batch_size=10**9))",
    ],
)
def test_ctrl_c_stops_a_call_that_would_not_end(script, call):
    # The timer's thread needs the GIL to send the signal.
    code = f"""
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {call}
except KeyboardInterrupt:
    print(os.path.exists("pack.h5"), lm.solve(dict(game="lights", board=["1"]))["par"])
"""
    assert script(code) == "False 1"


def test_a_stream_waits_for_its_reader_and_ends_when_dropped(script):
    code = """
def comes_to_rest():
    for _ in range(100):
        before = time.process_time()
        time.sleep(0.2)
        if time.process_time() - before < 0.002:
            return True

def threads():
    return len(os.listdir("/proc/self/task"))

batches = lm.generate(ENDLESS)
next(batches)
print(comes_to_rest())
waiting = threads()
del batches
print(comes_to_rest(), threads() < waiting)
"""
    assert script(code) == "True\nTrue True"


def test_python_exits_with_calls_under_way(script):
    code = """
batches = lm.generate(ENDLESS)
next(batches)
threading.Thread(target=lm.solve, args=[HARD], daemon=True).start()
time.sleep(0.1)
print("end")
"""
    assert script(code) == "end"


def test_threads_and_forked_processes_call_it_at_once(script, variants):
    code = f"""
import multiprocessing, multiprocessing.pool
def work(_):
    return lm.solve_boards(lm.load({str(variants)!r}, "classic"))["id"].tolist()
expected = work(0)
with multiprocessing.pool.ThreadPool(4) as pool:
    print(pool.map(work, range(8)) == [expected] * 8)
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(work, range(4)) == [expected] * 4)
"""
    assert script(code, "-W", "ignore::DeprecationWarning") == "True\nTrue"


def test_calls_with_no_arrays_need_no_numpy(script):
    code = """
import sys
sys.modules["numpy"] = None
import levelmill as lm
print(lm.solve(dict(game="lights", board=["1"]))["par"])
print(lm.generate(dict(set=[dict(game="lights", count=2, size=[3, 3])]), "pack.h5")["count"])
"""
    assert script(code, prelude="") == "1\n2"
