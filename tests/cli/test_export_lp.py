"""`export --format lp`, read by CBC as the manual says."""
import re
import subprocess


def optimum(path):
    said = subprocess.run(["cbc", path, "solve"], capture_output=True, text=True, check=True).stdout
    assert "Optimal solution found" in said
    return float(re.search(r"Objective value:\s+(\S+)", said)[1])


def test_cbc_finds_the_perfect_score_of_the_manuals_level(levelmill):
    levelmill("export", levelmill.root / "configs/levels/sugar-cane.toml", "--format", "lp", "-o", "cane.lp")
    assert optimum(levelmill.folder / "cane.lp") == 26


def test_several_levels_go_to_a_folder(levelmill):
    levels = [
        {"game": "lights", "board": ["111", "111", "111"]},
        {"game": "cards", "rules": "girls-like-robots", "hand": {"girl": 1, "robot": 1}, "board": [".."]},
    ]
    levelmill("export", levelmill.write_levels("l.jsonl", levels), "--format", "lp", "-o", "out")
    assert [optimum(path) for path in sorted((levelmill.folder / "out").iterdir())] == [5, 2]
