"""The suite's table and charts show losses and missed targets as such."""
import importlib
from pathlib import Path
from xml.etree import ElementTree

import pytest


@pytest.fixture
def report(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).resolve().parents[2] / "bench" / "harness")
    return importlib.import_module("report")


@pytest.fixture
def figures(report):
    return [report.Figure("won", 100, "x", at_least=10), report.Figure("<short>", 5, "x", at_least=10),
            report.Figure("slower", 0.1, "x"), report.Figure("memory", 70, "B", at_most=64)]


def test_the_table_marks_each_figure(report, figures):
    rows = [line.split() for line in report.table(figures).splitlines()[1:]]
    assert rows == [["won", "100x", ">=", "10x", "met"], ["<short>", "5x", ">=", "10x", "MISSED"],
                    ["slower", "0.1x", "lost"], ["memory", "70", "B", "<=", "64", "B", "MISSED"]]


def test_bars_grow_from_one_on_a_logarithmic_scale(report, figures):
    won, _, slower = (line[9:58] for line in report.Chart(figures).text().splitlines()[1:])
    assert won == " " * 16 + "|" + "#" * 15 + "^" + "#" * 16
    assert slower == "-" * 16 + "|" + " " * 32


def test_the_svg_keeps_names_as_text(report, figures):
    texts = list(ElementTree.fromstring(report.Chart(figures).svg("a & b")).itertext())
    assert "<short>" in texts and "a & b" in texts and "memory" not in texts
