"""tools/bench PACK -- COMMAND: times any solver on a pack's levels, and judges its answers."""
import argparse
import json
import sys
from collections import Counter
from collections.abc import Sequence

from judge import Judgement, Verdict, judge
from program import Failure, Json, Run, levelmill, run

MOST_SHOWN = 10


def read_arguments(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="tools/bench",
        usage="%(prog)s PACK.h5 [options] -- COMMAND...",
        description="Sends the pack's levels to COMMAND in JSON Lines, and judges its answers.",
    )
    parser.add_argument("pack")
    parser.add_argument(
        "--set", action="append", default=[], metavar="NAME", help="only this set; repeatable"
    )
    parser.add_argument("--limit", metavar="N", help="only the first N levels of each set")
    parser.add_argument("--sample", metavar="N", help="only N levels of each set, picked at random")
    parser.add_argument("--timeout", type=float, metavar="SECONDS", help="end the command after so long")
    parser.add_argument("--json", action="store_true", help="print an object for each level, then a summary")
    arguments = parser.parse_args(words)
    if arguments.timeout is not None and not 0 < arguments.timeout < 1e9:
        parser.error("--timeout takes a number of seconds above 0")
    return arguments


def read_answers(output: str) -> tuple[list[Json], int]:
    """The answers, and how many other lines there were. A broken object counts as an empty answer."""
    answers: list[Json] = []
    others = 0
    for line in map(str.strip, output.split("\n")):
        if not line.startswith("{"):
            others += bool(line)
            continue
        try:
            answers.append(json.loads(line))
        except (ValueError, RecursionError):
            answers.append({})
    return answers, others


def match(levels: Sequence[Json], answers: Sequence[Json]) -> list[Json | None]:
    """Each level's answer: by id where the answers have ids, else by position. The first one counts."""
    if not any("id" in answer for answer in answers):
        return [answers[index] if index < len(answers) else None for index in range(len(levels))]
    by_id = {str(answer.get("id")): answer for answer in reversed(answers)}
    return [by_id.get(level["id"]) for level in levels]


def print_text(levels: Sequence[Json], judgements: Sequence[Judgement], summary: Json) -> None:
    for verdict in (Verdict.WRONG, Verdict.NOT_OPTIMAL, Verdict.MISSING, Verdict.UNDECIDED):
        faults = [(level, found) for level, found in zip(levels, judgements) if found.verdict == verdict]
        for level, found in faults[:MOST_SHOWN]:
            print(f"{level['id']}  {verdict.value}: {found.reason}")
        if len(faults) > MOST_SHOWN:
            print(f"and {len(faults) - MOST_SHOWN:,} more {verdict.value}")
    tally = ", ".join(
        f"{summary[verdict.name.lower()]:,} {verdict.value}"
        for verdict in Verdict
        if verdict != Verdict.UNDECIDED or summary["undecided"]
    )
    print(f"{len(levels):,} levels: {tally}.")
    if summary["ignored_lines"]:
        print(f"Lines that answer no level: {summary['ignored_lines']:,}.")
    if summary["timed_out"]:
        print("The command was ended at the timeout.")
    elif summary["status"] != 0:
        print(f"The command ended with status {summary['status']}.")
    for who, seconds in (
        ("The command", summary["seconds"]),
        ("levelmill solve", summary["levelmill_seconds"]),
    ):
        print(f"{who} took {seconds:.3f} s: {len(levels) / seconds:,.1f} levels a second.")


def export(arguments: argparse.Namespace) -> Run:
    selection = [f"--set={name}" for name in arguments.set]
    selection += [
        f"--{key}={value}" for key in ("limit", "sample") if (value := vars(arguments)[key]) is not None
    ]
    return levelmill("export", arguments.pack, "--format", "jsonl", "--no-answers", *selection)


def main(words: list[str], command: list[str]) -> int:
    arguments = read_arguments(words)
    if not command:
        raise Failure("give a command after --")
    exported = export(arguments)
    levels = exported.objects()
    if not levels:
        raise Failure(f"{arguments.pack}: no level is selected")

    theirs = run(command, exported.output, statuses=None, timeout=arguments.timeout)
    ours = levelmill("solve", "--json", "-", stdin=exported.output, statuses=(0, 3))
    given, other_lines = read_answers(theirs.output)
    answers = match(levels, given)
    judgements = judge(levels, answers)

    tally = Counter(found.verdict for found in judgements)
    summary: Json = {
        "summary": True,
        "levels": len(levels),
        **{verdict.name.lower(): tally[verdict] for verdict in Verdict},
        "ignored_lines": other_lines + len(given) - sum(answer is not None for answer in answers),
        "status": theirs.status,
        "timed_out": arguments.timeout is not None and theirs.seconds >= arguments.timeout,
        "seconds": theirs.seconds,
        "levelmill_seconds": ours.seconds,
    }
    if arguments.json:
        for level, found in zip(levels, judgements):
            print(
                json.dumps({"id": level["id"], "verdict": found.verdict.name.lower(), "reason": found.reason})
            )
        json.dump(summary, sys.stdout)
        print()
    else:
        print_text(levels, judgements, summary)
    if tally[Verdict.WRONG]:
        return 1
    return 0 if tally[Verdict.RIGHT] == len(levels) else 3
