"""The suite's table, and its chart of ratios as text and as SVG."""
import math
import os
import platform
import re
from collections.abc import Sequence
from html import escape
from pathlib import Path

from figure import TIMES, Figure, number
from program import levelmill

BAR_COLUMNS = 48


def hardware() -> str:
    processor = Path("/proc/cpuinfo").read_text()
    name = re.search(r"model name\s*: (.*)", processor)
    vectors = next((flag for flag in ("avx2", "sse4_2") if f" {flag} " in processor), "no vectors")
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{levelmill('--version').output.strip()} on "
        f"{len(os.sched_getaffinity(0))} of {os.cpu_count()} cores of "
        f"{name[1] if name else platform.machine()} ({vectors}), {memory:.0f} GiB, "
        f"{platform.freedesktop_os_release()['PRETTY_NAME']}"
    )


def remark(figure: Figure) -> str:
    if figure.unfinished:
        return "MISSED: a limit ended it"
    if figure.missed():
        return "MISSED, and lost" if figure.lost() else "MISSED"
    return "lost" if figure.lost() else ("met" if figure.target() else "")


def table(figures: Sequence[Figure]) -> str:
    rows = [("work", "ours", "other", "figure", "target", "")]
    rows += [(f.work, f.ours, f.theirs, f.with_unit(f.value), f.target(), remark(f)) for f in figures]
    widths = [max(map(len, column)) for column in zip(*rows)]
    return "\n".join(
        "  ".join(f"{cell:{side}{width}}" for cell, side, width in zip(row, "<>>>><", widths)).rstrip()
        for row in rows
    )


class Chart:
    """Ratios as bars on a logarithmic scale. They grow from 1: to the right where we are faster."""

    def __init__(self, figures: Sequence[Figure]) -> None:
        self.ratios = [figure for figure in figures if figure.unit == TIMES]
        logs = [math.log10(value) for f in self.ratios for value in (f.value, f.at_least or 1)]
        self.decades = range(math.floor(min([0.0, *logs])), math.ceil(max([1.0, *logs])) + 1)

    def place(self, ratio: float) -> float:
        """From 0 to 1."""
        return (math.log10(ratio) - self.decades[0]) / (len(self.decades) - 1)

    def text(self) -> str:
        def column(ratio: float) -> int:
            return round(self.place(ratio) * BAR_COLUMNS)

        width = max(len(figure.work) for figure in self.ratios)
        lines = ["Our speed over the other's, on a logarithmic scale. | is 1x, and ^ the target."]
        for figure in self.ratios:
            low, high = sorted((column(1), column(figure.value)))
            bar = [
                ("-" if figure.lost() else "#") if low <= at <= high else " " for at in range(BAR_COLUMNS + 1)
            ]
            if figure.at_least is not None:
                bar[column(figure.at_least)] = "^"
            bar[column(1)] = "|"
            lines.append(f"{figure.work:<{width}}  {''.join(bar)} {figure.with_unit(figure.value)}")
        return "\n".join(lines)

    def svg(self, caption: str) -> str:
        left, span, top, pitch = 20 + 7 * max(len(figure.work) for figure in self.ratios), 520, 76, 20
        width, bottom = left + span + 170, top + pitch * len(self.ratios)

        def x(ratio: float) -> int:
            return round(left + self.place(ratio) * span)

        def label(at: int, y: int, text: str, style: str = "") -> str:
            return f'<text x="{at}" y="{y}" {style}>{escape(text)}</text>'

        parts = [
            f'<rect width="{width}" height="{bottom + 12}" fill="white"/>',
            label(12, 22, "Our speed over the other's. A black mark is the target.", 'font-weight="bold"'),
            label(12, 42, caption, 'fill="#555"'),
        ]
        for decade in self.decades:
            at = x(10.0**decade)
            parts.append(f'<path d="M{at} {top - 4}V{bottom}" stroke="{"#ddd" if decade else "#555"}"/>')
            parts.append(
                label(at, top - 10, number(10.0**decade) + TIMES, 'text-anchor="middle" fill="#555"')
            )
        for row, figure in enumerate(self.ratios):
            y = top + pitch * row
            low, high = sorted((x(1), x(figure.value)))
            colour = "#d55e00" if figure.lost() or figure.missed() else "#0072b2"
            parts.append(label(left - 10, y + 14, figure.work, 'text-anchor="end"'))
            parts.append(f'<rect x="{low}" y="{y + 3}" width="{high - low}" height="14" fill="{colour}"/>')
            if figure.at_least is not None:
                parts.append(f'<path d="M{x(figure.at_least)} {y + 1}v18" stroke="black" stroke-width="2"/>')
            end = max(high, x(figure.at_least or 1))
            parts.append(label(end + 6, y + 14, f"{figure.with_unit(figure.value)} {remark(figure)}"))
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom + 12}" '
            'font-family="sans-serif" font-size="12">\n' + "\n".join(parts) + "\n</svg>\n"
        )
