"""Sections on the card levels that are wide, famous, real or out of reach, each beside its best peer."""
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import card_peers
from card_peers import Result
from cpsat_sections import NOT_FOR_PEERS, cases
from figure import TIMES, Disagreement, Figure, Settings, duration, speedup
from program import Json, Word, json_lines, levelmill

CAP = 20.0
BEYOND_CAP = 30.0
REAL_CAP = 60.0
MOST_BYTES = 4 * 10**9
FALSE_CLAIM = 194


@dataclass(frozen=True)
class Ours:
    result: Result
    count: str | None
    peak_bytes: int


def unclaimed(case: Json) -> Json:
    return {key: value for key, value in case.items() if key not in NOT_FOR_PEERS}


def check(case: Json, results: Sequence[Result]) -> None:
    """No layout may beat a bound. The case's own score is both."""
    results = [*results, Result("the case file", 0, True, case.get("perfect"), case.get("perfect"))]
    for one in results:
        for other in results:
            if one.best is not None and other.bound is not None and one.best > other.bound:
                raise Disagreement(
                    f"{case['name']}: {one.solver} has {one.best}, and {other.solver} at most {other.bound}"
                )


def solve(case: Json, cap: float, *options: Word) -> Ours:
    words: list[Word] = ["--json", "--stats", "--time-limit", cap, "--memory-limit", MOST_BYTES, *options]
    done = levelmill("solve", *words, "-", stdin=json_lines([unclaimed(case)]), statuses=(0, 3))
    line = done.objects()[0]
    best, bound = (line.get("perfect", line.get(key)) for key in ("best_found", "perfect_at_most"))
    result = Result("levelmill", line["stats"]["seconds"], "perfect" in line, best, bound)
    check(case, [result])
    if "solutions" in line and line["solutions"] != case.get("solutions", line["solutions"]):
        raise Disagreement(f"{case['name']} has {case['solutions']} layouts, not {line['solutions']}")
    return Ours(result, line.get("solutions"), done.peak_bytes)


def cost(work: str, ours: Ours, done: bool, at_most: float) -> Iterator[Figure]:
    reached = "" if done else f"{ours.result.best} to {ours.result.bound}"
    yield Figure(f"{work}, time", ours.result.seconds, "s", reached, at_most=at_most, unfinished=not done)
    yield Figure(f"{work}, memory", ours.peak_bytes / 1e9, "GB", at_most=MOST_BYTES / 1e9)


def race(case: Json, ours: Result, cap: float, settings: Settings, at_least: float | None = None) -> Figure:
    """A side that proves nothing within the cap is given the cap as its time."""
    peers = card_peers.results(unclaimed(case), cap, settings)
    check(case, [ours, *peers])
    winner = min((peer for peer in peers if peer.proven), key=lambda peer: peer.seconds, default=None)
    return speedup(
        f"{case['name']} / {winner.solver if winner else 'all peers (capped)'}",
        ours.seconds if ours.proven else max(ours.seconds, cap),
        min(winner.seconds, cap) if winner else cap,
        at_least,
        unfinished=not ours.proven,
    )


def counted(settings: Settings) -> Iterator[Figure]:
    for case in cases("cards-wide"):
        ours = solve(case, settings.cap_or(CAP))
        yield from cost(f"{case['name']}: counted", ours, ours.count is not None, CAP)


def wide(settings: Settings) -> Iterator[Figure]:
    cap = settings.cap_or(CAP)
    solved = [(case, solve(case, cap, "--no-count").result) for case in cases("cards-wide")]
    races = [race(case, ours, cap, settings, 1) for case, ours in solved]
    yield from races
    ratio = statistics.geometric_mean(figure.value for figure in races)
    yield Figure("wide cards / best peer, geometric mean", ratio, TIMES, at_least=100)


def proven(name: str, at_most: float, settings: Settings) -> Iterator[Figure]:
    for case in cases(name):
        ours = solve(case, settings.cap_or(at_most), "--no-count")
        yield from cost(f"{case['name']}: proven", ours, ours.result.proven, at_most)
        yield race(case, ours.result, settings.cap_or(CAP), settings)


def claim(_: Settings) -> Iterator[Figure]:
    case = next(case for case in cases("cards-famous") if case["name"] == "cane, 16x16")
    claimed = json_lines([{**case, "perfect": FALSE_CLAIM}])
    done = levelmill("verify", "--json", "--time-limit", 2, "-", stdin=claimed, statuses=(0, 1, 3))
    if done.status == 0:
        raise Disagreement(f"verify confirms {FALSE_CLAIM} for {case['name']}, which has {case['perfect']}")
    yield Figure(
        f"{case['name']}: claims of {FALSE_CLAIM} refuted under --time-limit 2",
        int(done.status == 1),
        "",
        duration(done.seconds),
        at_least=1,
    )


def beyond(settings: Settings) -> Iterator[Figure]:
    cap = settings.cap_or(BEYOND_CAP)
    for case in cases("cards-beyond"):
        ours = solve(case, cap, "--no-count").result
        peers = card_peers.results(unclaimed(case), cap, settings)
        check(case, [ours, *peers])
        best = max(((peer.best, peer.solver) for peer in peers if peer.best is not None), default=None)
        bound = min(((peer.bound, peer.solver) for peer in peers if peer.bound is not None), default=None)
        yield Figure(
            f"{case['name']}: best layout / {best[1] if best else 'no peer has one'}",
            ours.best or 0,
            "",
            theirs=str(best[0]) if best else "",
            at_least=best[0] if best else None,
            unfinished=ours.best is None,
        )
        yield Figure(
            f"{case['name']}: bound / {bound[1] if bound else 'no peer has one'}",
            ours.bound or 0,
            "",
            theirs=str(bound[0]) if bound else "",
            at_most=bound[0] if bound else None,
            unfinished=ours.bound is None,
        )
