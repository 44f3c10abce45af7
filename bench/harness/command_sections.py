"""The section that times the commands which read levels: verify, export, solve and import."""
import filecmp
import json
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from figure import Disagreement, Figure, Settings, duration, speedup
from job_sections import flip_seconds, job_text, scaled
from program import LEVELMILL, Failure, Word, levelmill

HEX_JOB = """seed = 1
[[set]]
name = "hex"
game = "lights"
count = 200_000
grid = "hex"
radius = 4
par = [8, 14]
"""
# For 7x7 lights, as multiples of sgt-flip.
TARGETS = {"verify a pack": 80, "export": 30, "solve --json": 10, "verify JSON Lines": 10, "import": 10}
RUNS = 3


def best_seconds(output: Path, *arguments: Word) -> float:
    """The quickest of a few whole runs, each of which must end with status 0, printing into a new file."""
    words = [str(word) for word in (LEVELMILL, *arguments)]
    times = []
    for _ in range(RUNS):
        output.unlink(missing_ok=True)
        with output.open("wb") as sink:
            start = time.perf_counter()
            done = subprocess.run(words, stdout=sink, stderr=subprocess.PIPE, text=True, check=False)
            times.append(time.perf_counter() - start)
        if done.returncode == 1:
            raise Disagreement(f"{' '.join(words)} refutes a claim")
        if done.returncode != 0:
            raise Failure(f"{' '.join(words)} ended with status {done.returncode}: {done.stderr[-1000:]}")
    return min(times)


def seconds_a_level(job: str, folder: Path) -> dict[str, float]:
    """For each command, on the job's pack or on its export."""
    source, pack, lines, output = (folder / name for name in ("job.toml", "pack.h5", "pack.jsonl", "output"))
    source.write_text(job)
    levels = levelmill("generate", source, "-o", pack, "--force", "--json").objects()[0]["count"]
    seconds = {"verify a pack": best_seconds(output, "verify", pack)}
    seconds["export"] = best_seconds(lines, "export", pack)
    seconds["solve --json"] = best_seconds(output, "solve", "--json", lines)
    if not filecmp.cmp(output, lines, shallow=False):
        require_same_results(output, lines)
    seconds["verify JSON Lines"] = best_seconds(output, "verify", lines)
    seconds["import"] = best_seconds(output, "import", lines, "-o", folder / "new.h5", "--force", "--json")
    if json.loads(output.read_text().splitlines()[-1])["count"] != levels:
        raise Disagreement("import leaves out levels of an exported pack")
    return {work: total / levels for work, total in seconds.items()}


def require_same_results(solved: Path, exported: Path) -> None:
    """A level with several best solutions may get another one, and a pack holds no `layouts`."""
    open_keys = {"solution": None, "layouts": None}
    with solved.open() as ours, exported.open() as stored:
        for line, other in zip(ours, stored, strict=True):
            if line != other and json.loads(line) | open_keys != json.loads(other) | open_keys:
                raise Disagreement(f"solve answers {line.strip()} for {other.strip()}")


def commands(settings: Settings) -> Iterator[Figure]:
    square = seconds_a_level(scaled(job_text("throughput"), 0.1), settings.scratch)
    theirs = flip_seconds(7, settings)
    for work, seconds in square.items():
        yield speedup(f"{work}, 7x7 lights / sgt-flip", seconds, theirs, TARGETS[work])
    for name, job in (("hex lights", HEX_JOB), ("cards", job_text("cards")), ("chain", job_text("chain"))):
        for work, seconds in seconds_a_level(job, settings.scratch).items():
            yield Figure(f"{work}, {name}, levels a second", 1 / seconds, "/s", duration(seconds))
