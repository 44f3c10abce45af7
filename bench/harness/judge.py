"""Judging another solver's answers. Solutions go through levelmill's referee, on our copy of each level."""
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from program import Failure, Json, json_lines, levelmill

# For each game that has a score: its key, its bound's key, and the sign that makes higher better.
SCORES = {"lights": ("par", "par_at_least", -1), "cards": ("perfect", "perfect_at_most", 1)}


class Verdict(Enum):
    RIGHT = "right"
    NOT_OPTIMAL = "valid but not optimal"
    WRONG = "wrong"
    MISSING = "missing"
    UNDECIDED = "undecided"  # a limit ended our own proof


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    reason: str = ""


class Wrong(Exception):
    pass


def whole_number(answer: Json, key: str) -> int | None:
    value: Any = answer.get(key)
    if value is None:
        return None
    try:
        if not isinstance(value, bool) and int(value) == (int(value) if isinstance(value, str) else value):
            return int(value)
    except (TypeError, ValueError, OverflowError):
        pass
    raise Wrong(f"{key} is not a whole number")


def judge_count(answer: Json, truth: Json) -> Judgement | None:
    claimed, bound = whole_number(answer, "solutions"), whole_number(answer, "solutions_at_least")
    if "solutions" not in truth:
        if claimed is not None and claimed < int(truth.get("solutions_at_least", 0)):
            raise Wrong(f"solutions is at least {truth['solutions_at_least']}, not {claimed}")
        return None if claimed is None else Judgement(Verdict.UNDECIDED, "we could not count the solutions")
    if claimed not in (None, int(truth["solutions"])):
        raise Wrong(f"solutions is {truth['solutions']}, not {claimed}")
    if bound is not None and bound > int(truth["solutions"]):
        raise Wrong(f"solutions is {truth['solutions']}, not {bound} or more")
    return None if claimed is None else Judgement(Verdict.RIGHT)


def judge_score(answer: Json, truth: Json) -> Judgement | None:
    """A score beside a solution says what that solution comes to. A score alone claims to be the best."""
    if truth["game"] not in SCORES:
        return Judgement(Verdict.RIGHT) if truth.get("solution_valid") else None
    key, bound_key, sign = SCORES[truth["game"]]
    claimed, bound = whole_number(answer, key), whole_number(answer, bound_key)
    reached, best = truth.get("solution_score"), truth.get(key)
    if bound is not None and best is not None and sign * bound < sign * best:
        raise Wrong(f"{key} is {best}, so {bound_key} = {bound} is false")
    if reached is not None and claimed not in (None, reached):
        raise Wrong(f"the solution comes to {reached}, not {claimed}")
    if reached is None and claimed is None:
        return None
    if truth.get("solvable") is False:
        raise Wrong("the level cannot be solved")
    if best is None:
        return Judgement(Verdict.UNDECIDED, f"we could not prove {key}")
    if reached is None and claimed != best:
        raise Wrong(f"{key} is {best}, not {claimed}")
    if reached not in (None, best):
        return Judgement(Verdict.NOT_OPTIMAL, f"the solution comes to {reached}, and {key} is {best}")
    return Judgement(Verdict.RIGHT)


def judge_one(answer: Json, truth: Json) -> Judgement:
    """`truth` is verify's line for the level with the answer's solution."""
    if truth["verdict"] == "invalid":
        raise Wrong("the solution cannot be read: " + truth["error"].partition(": ")[2])
    if truth.get("solution_valid") is False:
        raise Wrong(next(finding for finding in truth["findings"] if "does not work" in finding))
    solvable = answer.get("solvable")
    true_solvable = truth.get("solution_valid") or truth.get("solvable")
    if solvable is not None and true_solvable is not None and solvable is not true_solvable:
        raise Wrong("the level can be solved" if true_solvable else "the level cannot be solved")
    found = [part for part in (judge_score(answer, truth), judge_count(answer, truth)) if part is not None]
    if solvable is False:
        found.append(Judgement(Verdict.RIGHT if true_solvable is False else Verdict.UNDECIDED))
    if not found:
        return Judgement(Verdict.MISSING, "the answer has no solution, score or count")
    return next((part for part in found if part.verdict != Verdict.RIGHT), found[0])


def judge(levels: Sequence[Json], answers: Sequence[Json | None]) -> list[Judgement]:
    """`levels` hold no results, and `answers` has an entry for each."""
    answered = [(level, answer) for level, answer in zip(levels, answers, strict=True) if answer is not None]
    claims = json_lines({**level, "solution": answer.get("solution")} for level, answer in answered)
    truths = (
        levelmill("verify", "--json", "-", stdin=claims, statuses=(0, 1, 2, 3)).objects() if answered else []
    )
    if len(truths) != len(answered):
        raise Failure(f"verify gave {len(truths)} verdicts for {len(answered)} answers")

    remaining = iter(truths)
    judgements = []
    for answer in answers:
        try:
            judgements.append(
                Judgement(Verdict.MISSING, "no answer")
                if answer is None
                else judge_one(answer, next(remaining))
            )
        except Wrong as wrong:
            judgements.append(Judgement(Verdict.WRONG, str(wrong)))
    return judgements
