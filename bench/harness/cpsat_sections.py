"""Sections that solve the same levels with CP-SAT and with levelmill, each timed inside its process."""
import json
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from figure import TIMES, Disagreement, Figure, Settings, speedup
from job_sections import CASES, JOBS
from judge import Verdict, judge
from program import ROOT, Failure, Json, json_lines, levelmill, peer_python, run

CAP = 60.0
NOT_FOR_PEERS = {
    "solvable",
    "par",
    "perfect",
    "solutions",
    "solutions_at_least",
    "solution",
    "proven",
    "layouts",
    "medals",
    "difficulty",
    "features",
    "model",
    "stats",
}
LIGHTS = (
    "5x5",
    "9x9",
    "hexagon 4",
    "all on 19x19",
    "wrap both",
    "3 states 5x5",
    "6 states",
    "trap 3",
    "trap 6",
    "all on 39x39",
)


@dataclass(frozen=True)
class Race:
    name: str
    ours: float
    theirs: float  # the cap, where that ended it
    capped: bool

    def figure(self, game: str, at_least: float | None = None) -> Figure:
        return speedup(
            f"{game}: {self.name} / CP-SAT{' (capped)' * self.capped}", self.ours, self.theirs, at_least
        )


def race(levels: Sequence[Json], settings: Settings, *options: str) -> list[Race]:
    python, cap = peer_python("ortools"), settings.cap_or(CAP)
    flags = ["--no-count"] if levels[0]["game"] == "chain" and "--count" not in options else []
    ours = levelmill(
        "solve", "--json", "--stats", *flags, "-", stdin=json_lines(levels), statuses=(0, 3)
    ).objects()
    sent = [{key: value for key, value in line.items() if key not in NOT_FOR_PEERS} for line in ours]
    theirs = run(
        [python, "-B", ROOT / "bench/peers/cpsat.py", "--seconds", cap, *options], json_lines(sent)
    ).objects()
    races = []
    for line, answer, judgement in zip(ours, theirs, judge(sent, theirs), strict=True):
        name = line.get("name", line["id"])
        if judgement.verdict == Verdict.WRONG or (answer["proven"] and judgement.verdict != Verdict.RIGHT):
            raise Disagreement(f"CP-SAT's answer for {name} is {judgement.verdict.value}: {judgement.reason}")
        if "solution" not in line or not line["proven"]:
            raise Failure(f"a limit ended our own proof for {name}")
        races.append(
            Race(
                name,
                line["stats"]["seconds"],
                answer["seconds"] if answer["proven"] else cap,
                not answer["proven"],
            )
        )
    return races


def mean(game: str, races: Sequence[Race], at_least: float | None = None) -> Figure:
    ratio = statistics.geometric_mean(each.theirs / each.ours for each in races)
    return Figure(f"{game} / CP-SAT, geometric mean", ratio, TIMES, at_least=at_least)


def cases(name: str) -> list[Json]:
    return [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text().splitlines()]


def cards(settings: Settings) -> Iterator[Figure]:
    races = race(cases("cards-large"), settings)
    for each in races:
        yield each.figure("cards", 10 if each.theirs > 0.5 else 1)
    yield mean("cards", races, 200)


def lights(settings: Settings) -> Iterator[Figure]:
    levels = [
        {**level, "name": level["name"].partition(" (")[0]}
        for level in cases("lights") + cases("lights-variants")
    ]
    races = race([next(level for level in levels if level["name"] == name) for name in LIGHTS], settings)
    for each in races:
        yield each.figure("lights")
    yield mean("lights", races)


def chain(settings: Settings) -> Iterator[Figure]:
    pack = settings.scratch / "chain.h5"
    levelmill("generate", JOBS / "chain-solving.toml", "-o", pack)
    levels = levelmill("export", pack, "--no-answers").objects()
    for name in dict.fromkeys(level["set"] for level in levels):
        options = [] if name.startswith("find") else ["--count"]
        races = race([level for level in levels if level["set"] == name], settings, *options)
        yield Race(
            name,
            statistics.mean(each.ours for each in races),
            statistics.mean(each.theirs for each in races),
            any(each.capped for each in races),
        ).figure("chain", 1)
