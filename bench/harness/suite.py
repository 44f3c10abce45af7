"""tools/bench with no pack: every peer beside us, and every target."""
import argparse
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import card_ratings
import card_sections
import command_sections
import cpsat_sections
import job_sections
import kernel_sections
import python_sections
from figure import Disagreement, Figure, Settings
from program import LEVELMILL, Failure
from report import Chart, hardware, table

SECTIONS: dict[str, Callable[[Settings], Iterator[Figure]]] = {
    "flip": job_sections.flip,
    "commands": command_sections.commands,
    "python": python_sections.python,
    "m4ri": kernel_sections.m4ri,
    "cpsat-cards": cpsat_sections.cards,
    "cpsat-lights": cpsat_sections.lights,
    "cpsat-chain": cpsat_sections.chain,
    "cards-counted": card_sections.counted,
    "cards-wide": card_sections.wide,
    "cards-famous": partial(card_sections.proven, "cards-famous", card_sections.CAP),
    "cards-real": partial(card_sections.proven, "cards-real", card_sections.REAL_CAP),
    "cards-claim": card_sections.claim,
    "cards-beyond": card_sections.beyond,
    "cards-recipes": card_ratings.recipes,
    "cards-spread": card_ratings.spread,
    "chain-reach": job_sections.chain_reach,
    "plain-search": kernel_sections.plain_search,
    "threads-lights": partial(job_sections.job_threads, "throughput"),
    "threads-cards": partial(job_sections.job_threads, "cards"),
    "threads-chain": partial(job_sections.job_threads, "chain"),
    "threads-level": job_sections.level_threads,
    "vectors": kernel_sections.vectors,
    "jobs": job_sections.jobs,
    "serial": job_sections.serial,
    "verify": job_sections.verify,
    "players": kernel_sections.players,
    "stages": kernel_sections.stages,
    "scale": job_sections.scale,
}
ON_REQUEST = {"scale"}


def positive(text: str) -> float:
    if not 0 < float(text) < 1e9:
        raise ValueError
    return float(text)


def sections_named(name: str) -> list[str]:
    found = [section for section in SECTIONS if name in (section, section.partition("-")[0])]
    if not found:
        raise argparse.ArgumentTypeError(f"no section is called {name}; use {', '.join(SECTIONS)}")
    return found


def read_arguments(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="tools/bench",
        usage="%(prog)s [options]\n       %(prog)s PACK.h5 [options] -- COMMAND...",
        description="Runs the peers beside levelmill, checks that the answers agree, and prints figures.",
        epilog="The second form judges a solver of your own; for its options, run tools/bench --help --",
    )
    parser.add_argument(
        "--only",
        action="extend",
        type=sections_named,
        metavar="NAME",
        help=f"only this section, or all that start with this word; repeatable: {', '.join(SECTIONS)}."
        " scale, which writes 4 GB, runs only when it is named",
    )
    parser.add_argument(
        "--cap",
        type=positive,
        metavar="SECONDS",
        help="a solver's limit a level, which then counts as its time (default 20 to 60, by section)",
    )
    parser.add_argument(
        "--seconds", type=positive, default=5, help="the length of a run that is scaled to last (default 5)"
    )
    parser.add_argument("--cores", type=positive, default=2, metavar="N", help="how many to use (default 2)")
    parser.add_argument(
        "--chart",
        type=Path,
        default=LEVELMILL.parent / "bench-ratios.svg",
        metavar="PATH",
        help="where the chart goes (default build/bench-ratios.svg)",
    )
    return parser.parse_args(words)


def main(words: list[str]) -> int:
    arguments = read_arguments(words)
    if not arguments.chart.parent.is_dir():
        raise Failure(f"--chart: there is no folder {arguments.chart.parent}")
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: max(1, int(arguments.cores))])
    machine = hardware()
    figures: list[Figure] = []
    disagreements, failures = [], []
    for name in dict.fromkeys(arguments.only or [name for name in SECTIONS if name not in ON_REQUEST]):
        print(f"Running {name}", file=sys.stderr, flush=True)
        # Beside the program, since the system's temporary folder may be in memory, where fsync is free.
        with tempfile.TemporaryDirectory(prefix="bench-", dir=LEVELMILL.parent) as scratch:
            try:
                figures += list(SECTIONS[name](Settings(arguments.seconds, arguments.cap, Path(scratch))))
            except Disagreement as error:
                disagreements.append(f"{name}: THE ANSWERS DIFFER: {error}")
            except Failure as error:
                failures.append(f"{name} did not run: {error}")

    print(f"{machine}\n\n{table(figures)}\n")
    chart = Chart(figures)
    if chart.ratios:
        arguments.chart.write_text(chart.svg(machine))
        print(f"{chart.text()}\nThe chart is also in {arguments.chart}.\n")
    targets = [figure for figure in figures if figure.target()]
    print(
        f"Targets met: {sum(not figure.missed() for figure in targets)} of {len(targets)}.",
        *disagreements,
        *failures,
        sep="\n",
    )
    return 1 if disagreements else (3 if failures else 0)
