"""solve --list on the shipped card levels."""
import pytest


@pytest.mark.parametrize("name", ["sugar-cane", "river", "seating"])
def test_listed_layouts_are_distinct_legal_and_best_first(levelmill, name):
    (level,) = levelmill.json("solve", levelmill.root / f"configs/levels/{name}.toml", "--list", 12)
    listed = level["listed"]
    scores = [entry["score"] for entry in listed]
    assert len({str(entry["solution"]) for entry in listed}) == 12
    assert scores == sorted(scores, reverse=True)
    assert scores.count(level["perfect"]) == min(12, int(level["solutions"]))
    for entry in (listed[0], listed[-1]):
        claim = levelmill.write_levels("claim.jsonl", [level | {"solution": entry["solution"]}])
        (judged,) = levelmill.json("verify", claim, exit=None)
        assert judged["solution_valid"] and judged["solution_score"] == entry["score"]


def test_a_long_list_holds_every_layout(levelmill):
    hand = {"girl": 2, "robot": 2}
    level = {"game": "cards", "rules": "girls-like-robots", "hand": hand, "board": ["N..", "..."]}
    (solved,) = levelmill.json("solve", levelmill.write_levels("l.jsonl", [level]), "--list", 1000)
    layouts = [str(entry["solution"]) for entry in solved["listed"]]
    assert len(set(layouts)) == len(layouts) == 30  # 5! / (2! 2!)
