"""The best peer of a card level: its caps, its cache and its checks, with scripted answers."""
import importlib
from pathlib import Path

import pytest

LEVEL = {
    "name": "pair",
    "game": "cards",
    "rules": {"card": {"a": {"letter": "A", "likes": {"b": 2}}, "b": {"letter": "B"}}},
    "hand": {"a": 1, "b": 1},
    "board": [".."],
}
PROOF = {"proven": True, "seconds": 3.0, "perfect_at_most": 2, "solution": ["AB"]}


@pytest.fixture
def peers(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(Path(__file__).resolve().parents[2] / "bench" / "harness")
    module = importlib.import_module("card_peers")
    monkeypatch.setattr(module, "CACHE", tmp_path / "cache.json")
    monkeypatch.setattr(module, "peer_python", lambda name: tmp_path / name / "bin" / "python")
    return module


@pytest.fixture
def run_peers(peers, monkeypatch, tmp_path):
    """Gives the solvers that were asked, with their caps. SCIP alone answers."""

    def run(cap, answer):
        asked = []

        def ask(solver, level, program, limit):
            asked.append((solver, limit))
            return answer if solver == "SCIP" else {"proven": False, "seconds": limit}

        monkeypatch.setattr(peers, "ask", ask)
        peers.results(LEVEL, cap, peers.Settings(1, None, tmp_path))
        return asked

    return run


def test_a_proof_caps_the_later_peers_and_answers_are_kept_for_that_cap(run_peers):
    assert run_peers(20, PROOF) == [("CP-SAT", 20), ("SCIP", 20), ("HiGHS", 3)]
    assert run_peers(20, PROOF) == []
    assert len(run_peers(30, PROOF)) == 3


@pytest.mark.parametrize("change", [{"solution": ["AA"]}, {"perfect_at_most": 3}])
def test_a_proof_needs_a_legal_layout_with_its_score(peers, run_peers, change):
    with pytest.raises(peers.Disagreement):
        run_peers(20, {**PROOF, **change})


def test_a_layout_may_not_beat_a_bound(peers):
    check = importlib.import_module("card_sections").check
    results = [peers.Result("one", 1, False, 5, 9), peers.Result("other", 1, False, 4, 6)]
    check({**LEVEL, "perfect": 6}, results)
    with pytest.raises(peers.Disagreement, match="the case file has 7, and other at most 6"):
        check({**LEVEL, "perfect": 7}, results)
