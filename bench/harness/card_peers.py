"""The peer of a card level: the best of CP-SAT, and of HiGHS and SCIP on our own LP export."""
import hashlib
import json
import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from figure import Disagreement, Settings
from program import LEVELMILL, ROOT, Json, json_lines, levelmill, peer_python, run

PEERS = ROOT / "bench" / "peers"
CACHE = LEVELMILL.parent / "bench-peers.json"
CPSAT, HIGHS, SCIP = "CP-SAT", "HiGHS", "SCIP"


@dataclass(frozen=True)
class Result:
    """One solver's, on one level."""

    solver: str
    seconds: float
    proven: bool
    best: int | None  # the score of its layout, by our referee
    bound: int | None


def likeliest_first(level: Json) -> list[str]:
    has_likes = any("likes" in card for card in level["rules"]["card"].values())
    return [CPSAT, SCIP, HIGHS] if has_likes else [SCIP, CPSAT, HIGHS]


def layout(level: Json, placed: Sequence[str]) -> list[str]:
    rows = [list(row) for row in level["board"]]
    for name in placed:
        _, row, column, letter = name.split("_")
        rows[int(row)][int(column)] = "." if letter == "empty" else letter
    return ["".join(row) for row in rows]


def refereed(solver: str, level: Json, solution: list[str]) -> int:
    claim = json_lines([{**level, "solution": solution}])
    done = levelmill("verify", "--json", "--time-limit", 0.01, "-", stdin=claim, statuses=(0, 1, 3))
    line = done.objects()[0]
    if not line["solution_valid"]:
        raise Disagreement(f"{solver}'s layout for {level['name']} is illegal: {'; '.join(line['findings'])}")
    return int(line["solution_score"])


def ask(solver: str, level: Json, program: Path, cap: float) -> Json:
    if solver == CPSAT:
        sent = json_lines([{"id": level["name"], **level}])
        return run([peer_python("ortools"), "-B", PEERS / "cpsat.py", "--seconds", cap], sent).objects()[0]
    done = run([peer_python("mip"), "-B", PEERS / "mip.py", solver.lower(), program, "--seconds", cap])
    answer = done.objects()[0]
    return {**answer, "solution": layout(level, answer["placed"])} if "placed" in answer else answer


def cache_key(solver: str, level: Json, program: Path, cap: float) -> str:
    """It changes with the level, the peer's model and version, the cap and the number of cores."""
    if solver == CPSAT:
        environment, files = "ortools", [PEERS / "cpsat_cards.py", PEERS / "cards_rules.py"]
    else:
        environment, files = "mip", [PEERS / "mip.py", program]
    packages = peer_python(environment).parents[1] / "conda-meta"
    facts = [level, sorted(path.name for path in packages.glob("*.json")), cap, len(os.sched_getaffinity(0))]
    digest = hashlib.sha256(json.dumps(facts).encode() + b"".join(path.read_bytes() for path in files))
    return f"{level['name']}, {solver}, {digest.hexdigest()[:16]}"


def results(level: Json, cap: float, settings: Settings) -> list[Result]:
    """`level` holds no claims. Once a solver has proven it, the later ones get no longer than that took."""
    source, program = settings.scratch / "level.jsonl", settings.scratch / "level.lp"
    source.write_text(json_lines([level]))
    program.write_text(levelmill("export", source, "--format", "lp").output)
    cache: Json = json.loads(CACHE.read_text()) if CACHE.exists() else {}
    found: list[Result] = []
    for solver in likeliest_first(level):
        limit = min([cap, *(result.seconds for result in found if result.proven)])
        key = cache_key(solver, level, program, cap)
        if key not in cache or not (cache[key]["proven"] or cache[key]["limit"] >= limit):
            print(f"  {level['name']}: {solver}, for up to {limit:.3g} s", file=sys.stderr, flush=True)
            cache[key] = {**ask(solver, level, program, limit), "limit": limit}
            draft = settings.scratch / CACHE.name
            draft.write_text(json.dumps(cache))
            draft.replace(CACHE)
        answer = cache[key]
        best = refereed(solver, level, answer["solution"]) if "solution" in answer else None
        bound = answer.get("perfect_at_most")
        if answer["proven"] and (best is None or best != bound):
            raise Disagreement(f"{solver} proves {bound} for {level['name']}, and its layout has {best}")
        found.append(Result(solver, answer["seconds"], answer["proven"], best, bound))
    return found
