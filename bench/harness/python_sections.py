"""The section that times the Python package."""
import sys
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from figure import Disagreement, Figure, Settings, speedup
from job_sections import flip_seconds
from program import LEVELMILL, Failure, json_lines, levelmill

BOARDS = 2_000_000
Result = TypeVar("Result")


def best_of_three(work: Callable[[], Result]) -> tuple[Result, float]:
    """Its result, and its seconds a board."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return result, min(times) / BOARDS


def python(settings: Settings) -> Iterator[Figure]:
    sys.path.insert(0, str(LEVELMILL.parent / "python"))
    try:
        import levelmill as package
        import numpy as np
    except ImportError as error:
        raise Failure(f"{error}; tools/setup bench installs what the Python package needs") from error

    flip = flip_seconds(7, settings)
    boards = np.random.default_rng(1).integers(2, size=(BOARDS, 7, 7), dtype=np.int8)
    solved, seconds = best_of_three(lambda: package.solve_boards(boards, game="lights"))
    sample = [solved.level(index) for index in range(0, BOARDS, BOARDS // 200)]
    if levelmill("solve", "--json", "-", stdin=json_lines(sample)).objects() != sample:
        raise Disagreement("solve_boards and the program give different results")
    yield speedup("Python: solve_boards, 7x7 lights / sgt-flip", seconds, flip, 80)

    checked, seconds = best_of_three(lambda: package.check_boards(boards, solved, game="lights"))
    if not checked["valid"].all():
        raise Disagreement("check_boards rejects a solution of solve_boards")
    yield Figure("Python: check_boards, levels a second", 1 / seconds, "/s")

    job = {"set": [{"game": "lights", "count": BOARDS, "size": [7, 7], "par": [8, 14]}]}
    streamed, seconds = best_of_three(lambda: sum(len(batch["id"]) for batch in package.generate(job)))
    yield Figure("Python: generate in batches, levels a second", 1 / seconds, "/s")

    package.generate(job, settings.scratch / "pack.h5")
    loaded, seconds = best_of_three(lambda: len(package.load(settings.scratch / "pack.h5")["id"]))
    if not streamed == loaded == BOARDS:
        raise Disagreement("the batches and the pack differ in length")
    yield Figure("Python: load, levels a second", 1 / seconds, "/s")
