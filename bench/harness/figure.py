"""What a section of the suite is given, and what it measures."""
from dataclasses import dataclass
from pathlib import Path

TIMES = "x"  # the unit of a ratio of speeds, ours over the other's


@dataclass(frozen=True)
class Settings:
    seconds: float  # how long a run lasts, where its length is ours to choose
    cap: float | None  # a solver's seconds a level, in place of each section's own
    scratch: Path

    def cap_or(self, seconds: float) -> float:
        return seconds if self.cap is None else self.cap


@dataclass(frozen=True)
class Figure:
    work: str
    value: float
    unit: str
    ours: str = ""
    theirs: str = ""
    at_least: float | None = None
    at_most: float | None = None
    unfinished: bool = False  # a limit ended our side's work

    def missed(self) -> bool:
        return (
            self.unfinished
            or (self.at_least is not None and self.value < self.at_least)
            or (self.at_most is not None and self.value > self.at_most)
        )

    def lost(self) -> bool:
        return self.unit == TIMES and self.value < 1

    def with_unit(self, value: float) -> str:
        return number(value) + ("" if self.unit in (TIMES, "") else " ") + self.unit

    def target(self) -> str:
        if self.at_most is not None:
            return "<= " + self.with_unit(self.at_most)
        return "" if self.at_least is None else ">= " + self.with_unit(self.at_least)


class Disagreement(Exception):
    """Two sides gave different answers, so their times mean nothing."""


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def duration(seconds: float) -> str:
    unit, scale = next(
        (pair for pair in (("s", 1.0), ("ms", 1e3), ("us", 1e6)) if seconds * pair[1] >= 1), ("ns", 1e9)
    )
    return f"{number(seconds * scale)} {unit}"


def speedup(
    work: str, ours: float, theirs: float, at_least: float | None = None, unfinished: bool = False
) -> Figure:
    """From the seconds that each side takes for the same work."""
    return Figure(work, theirs / ours, TIMES, duration(ours), duration(theirs), at_least, None, unfinished)
