"""Sections that time whole runs of the program: jobs, threads, scale and verification."""
import hashlib
import json
import re
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass

from figure import Disagreement, Figure, Settings, duration, number, speedup
from program import LEVELMILL, ROOT, Run, Word, json_lines, levelmill, run

FLIP = "/usr/games/sgt-flip"
CASES = ROOT / "tests" / "cases"
JOBS = ROOT / "bench" / "jobs"
LARGE_LEVEL = ROOT / "bench" / "cards" / "large-level.toml"
LIKE_PIECES = ROOT / "bench" / "chain" / "like-pieces.jsonl"
COUNT = re.compile(r"^count = ([\d_]+)", re.MULTILINE)


@dataclass(frozen=True)
class Made:
    levels: int
    run: Run
    digest: str  # of the pack

    def each(self) -> float:
        return self.run.seconds / self.levels


def serial_share(work: str, done: Run) -> Figure:
    report = done.objects()[0]
    return Figure(
        f"{work}, serial share of processor time",
        100 * report["serial_share"],
        "%",
        f"of {duration(report['processor_seconds'])}",
        at_most=10,
    )


def job_text(name: str) -> str:
    return (JOBS / f"{name}.toml").read_text()


def scaled(job: str, factor: float) -> str:
    return COUNT.sub(lambda count: f"count = {max(1, round(int(count[1]) * factor))}", job)


def generate(job: str, settings: Settings, *options: Word) -> Made:
    source, pack = settings.scratch / "job.toml", settings.scratch / "pack.h5"
    source.write_text(job)
    done = levelmill("generate", source, "-o", pack, "--json", *options)
    with pack.open("rb") as file:
        digest = hashlib.file_digest(file, "sha1").hexdigest()
    pack.unlink()
    return Made(done.objects()[0]["count"], done, digest)


def best_of_three(job: str, settings: Settings) -> Made:
    return min((generate(job, settings) for _ in range(3)), key=Made.each)


def lasting(job: str, settings: Settings) -> str:
    """The job with its counts scaled, so that it takes a little over the time that a run should."""
    factor = 1000 / sum(map(int, COUNT.findall(job)))
    while (seconds := generate(scaled(job, factor), settings).run.seconds) < settings.seconds / 6:
        factor *= 3
    return scaled(job, factor * 1.2 * settings.seconds / seconds)


def flip_seconds(side: int, settings: Settings) -> float:
    """What sgt-flip takes for a level, in the best of three runs. We must be able to solve its first ones."""
    count = 50
    while True:
        command: list[Word] = [FLIP, "--generate", count, f"{side}x{side}c"]
        if (done := run(command)).seconds >= settings.seconds / 4:
            break
        count *= 4
    levels = []
    for game_id in done.output.split("\n", 50)[:50]:
        grid = game_id.partition(",")[2]
        lights = f"{int(grid, 16):0{4 * len(grid)}b}"
        levels.append(
            {
                "game": "lights",
                "solvable": True,
                "board": [lights[row * side:(row + 1) * side] for row in range(side)],
            }
        )
    if levelmill("verify", "-", stdin=json_lines(levels), statuses=(0, 1)).status != 0:
        raise Disagreement(f"we cannot solve a {side}x{side} level that sgt-flip made")
    return min(done.seconds, *(run(command).seconds for _ in range(2))) / count


def flip(settings: Settings) -> Iterator[Figure]:
    job = job_text("throughput")
    made = best_of_three(job, settings)
    yield speedup("generate 7x7 lights / sgt-flip", made.each(), flip_seconds(7, settings), 350)
    yield serial_share("throughput.toml", made.run)
    yield Figure(
        "generate 7x7 lights, memory a level",
        made.run.peak_bytes / made.levels,
        "B",
        f"{number(made.run.peak_bytes / 1e6)} MB",
        at_most=64,
    )
    for side, target in ((9, 100), (19, 20)):
        larger = job.replace("size = [7, 7]", f"size = [{side}, {side}]")
        made = best_of_three(lasting(larger, settings), settings)
        yield speedup(
            f"generate {side}x{side} lights / sgt-flip", made.each(), flip_seconds(side, settings), target
        )


def jobs(settings: Settings) -> Iterator[Figure]:
    for name, target in (
        ("lights", None),
        ("monsters", 10_000),
        ("moving-monsters", 500),
        ("lit-only", 2000),
        ("cards", 5000),
        ("chain", 5000),
        ("chain-6x6", 2000),
    ):
        made = best_of_three(job_text(name), settings)
        yield Figure(
            f"{name}.toml, levels a second",
            1 / made.each(),
            "/s",
            f"{duration(made.run.seconds)}, {number(made.run.peak_bytes / 1e6)} MB",
            at_least=target,
        )
        yield serial_share(f"{name}.toml", made.run)


def serial(settings: Settings) -> Iterator[Figure]:
    """Runs whose time goes mostly to reading what was made before."""
    job, pack = JOBS / "throughput.toml", settings.scratch / "earlier.h5"
    part = pack.with_name(f".{pack.name}.part")
    with subprocess.Popen([LEVELMILL, "generate", job, "-o", pack], stderr=subprocess.DEVNULL) as stopped:
        while stopped.poll() is None and not (part.exists() and part.stat().st_size > 300e6):
            time.sleep(0.005)
        stopped.terminate()
    resumed = levelmill("generate", job, "-o", pack, "--resume", "--json")
    made = resumed.objects()[0]["sets"][0]
    yield serial_share(f"throughput.toml resumed at {made['resumed'] / made['count']:.0%}", resumed)
    small = generate(scaled(job.read_text(), 0.001), settings, "--exclude", pack, "--seed", "another")
    yield serial_share("10,000 levels with that pack excluded", small.run)
    pack.unlink()


def verify(_: Settings) -> Iterator[Figure]:
    for name, seconds, gigabytes in (
        ("lights-variants", 5, None),
        ("lights-ordered", 2, None),
        ("cards-large", 20, 4),
        ("chain", None, None),
        ("chain-no-reverse", 1, None),
    ):
        done = levelmill("verify", CASES / f"{name}.jsonl", statuses=(0, 1))
        if done.status != 0:
            raise Disagreement(f"verify refutes a claim of {name}.jsonl")
        yield Figure(f"verify {name}.jsonl", done.seconds, "s", at_most=seconds)
        if gigabytes is not None:
            yield Figure(f"verify {name}.jsonl, memory", done.peak_bytes / 1e9, "GB", at_most=gigabytes)


def chain_reach(_: Settings) -> Iterator[Figure]:
    for line in LIKE_PIECES.read_text().splitlines():
        name = json.loads(line)["name"]
        done = levelmill("verify", "--time-limit", 60, "-", stdin=line, statuses=(0, 1))
        if done.status != 0:
            raise Disagreement(f"verify refutes the count of {name}")
        yield Figure(f"chain: counting {name}", done.seconds, "s", at_most=20)


def job_threads(name: str, settings: Settings) -> Iterator[Figure]:
    # The 4x4 card job has only 13,365 levels, which last two seconds. On 4x5 there are enough.
    job = lasting(job_text(name).replace("size = [4, 4]", "size = [4, 5]"), settings)
    two, one = (generate(job, settings, "--threads", threads) for threads in (2, 1))
    if two.digest != one.digest:
        raise Disagreement(f"{name}.toml gives other bytes on one thread than on two")
    yield speedup(f"{name}.toml, two threads / one", two.run.seconds, one.run.seconds, 1.8)


def level_threads(_: Settings) -> Iterator[Figure]:
    two, one = (
        levelmill("solve", "--json", "--time-limit", 600, "--threads", threads, LARGE_LEVEL)
        for threads in (2, 1)
    )
    if two.output != one.output:
        raise Disagreement("the large card level has another answer on one thread than on two")
    yield speedup("one large card level, two threads / one", two.seconds, one.seconds, 1.8)


def scale(settings: Settings) -> Iterator[Figure]:
    small, large = (generate(scaled(job_text("throughput"), factor), settings) for factor in (1, 10))
    yield Figure(
        "100 million levels / 10 million, time",
        large.run.seconds / small.run.seconds,
        "fold",
        duration(large.run.seconds),
        duration(small.run.seconds),
        at_most=12,
    )
    yield Figure(
        "memory for each further level",
        (large.run.peak_bytes - small.run.peak_bytes) / (large.levels - small.levels),
        "B",
        f"{number(large.run.peak_bytes / 1e6)} MB",
        f"{number(small.run.peak_bytes / 1e6)} MB",
        at_most=32,
    )
