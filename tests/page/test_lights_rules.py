"""Wiring, lit cells and moving monsters on the page, held against the program's solvers and referee."""
import random
import re

import pytest

from player import moves_of, redrawn

KEYS = ["game", "grid", "wrap", "toggle", "centre", "states", "locked", "goal", "monsters", "wiring",
        "lit_only", "monsters_move", "board"]


def keys_of(level):
    return {key: level[key] for key in KEYS if key in level}


def press_at_random(player, level, chance, presses):
    """Gives the cells pressed. It stops short of solving the level."""
    pressed = []
    for _ in range(presses):
        choices = [place for place, words in player.cells().items() if "locked" not in words
                   and not (level.get("lit_only") and re.match("off|0", words))]
        if not choices:
            break
        pressed.append(chance.choice(choices))
        player.play([(None, *pressed[-1])])
        if player.solved():
            player.quick("#restart")
            player.play((None, *place) for place in pressed[:-1])
            return pressed[:-1]
    return pressed


def position_shown(player, level):
    """As a level of its own."""
    cells = player.cells()
    states = {place: words.split(",")[0] for place, words in cells.items()}
    digits = {place: {"on": "1", "off": "0"}.get(state, state) for place, state in states.items()}
    monsters = [place for place, words in cells.items() if "monster" in words]
    return keys_of(level) | {"board": redrawn(level, digits)} | ({"monsters": monsters} if monsters else {})


@pytest.mark.parametrize("cases, presses, least_proven", [("wired", 3, 1), ("ordered", 2, 0.6)])
def test_plays_as_the_referee_does_and_no_hint_overclaims(player, levelmill, cases, presses, least_proven):
    levels = player.open_cases(f"lights-{cases}.jsonl")
    chance = random.Random(1)
    plays = []
    for level in levels:
        player.go_to(level)
        player.play(moves_of(level))
        assert player.text("#message .stars") == "★★★"
        if level.get("monsters_move") and level["par"] > 4:
            continue  # the solver would be slow on the position
        player.quick("#restart")
        pressed = press_at_random(player, level, chance, presses)
        plays.append((level, pressed, position_shown(player, level), player.follow_hints()))

    answers = levelmill.json("solve", levelmill.write_levels("shown.jsonl", [play[2] for play in plays]),
                             exit=None)
    whole = []
    for (level, pressed, _, hints), answer in zip(plays, answers, strict=True):
        if not answer["solvable"]:
            assert hints[0].startswith("Undo")
            continue
        whole.append(keys_of(level) | {"solution": pressed + answer["solution"]})
        assert "cannot be solved" not in hints[0]
        if hints[0].startswith("Press"):
            promised = int(re.search(r"(\d+) press", hints[0])[1])
            assert answer["par"] <= len(hints) <= promised
            assert promised == answer["par"] or "A shorter one may exist" in hints[0]
    verdicts = levelmill.json("verify", levelmill.write_levels("whole.jsonl", whole), exit=None)
    assert [verdict["solution_valid"] for verdict in verdicts] == [True] * len(whole)
    assert sum("A best move" in play[3][0] for play in plays) >= least_proven * len(plays)


def test_previews_a_wired_press(player):
    player.open_levels({"game": "lights", "board": ["110", "001"], "goal": "on",
                        "wiring": [{"press": [0, 0], "changes": [[0, 2], [1, 0], [1, 1]]}]})
    assert player.cells()[0, 0] == "on, own wiring" and player.text("#message") == "Turn every light on."
    player.hover(player.cell(0, 0))
    assert player.each("#board .change") == ["on"] * 3


def test_only_lit_cells_can_be_pressed_and_a_dead_end_is_told(player):
    player.open_levels({"game": "lights", "board": ["011"], "goal": ["100"], "lit_only": True})
    player.play([(None, 0, 0)])
    assert player.text("#message") == "Only a lit cell can be pressed."
    player.quick("#solution")
    assert player.cells()[0, 1] == "on, press at step 1"
    player.quick("#solution")
    player.play([(None, 0, 2)])
    assert player.text("#message") == "No press is left. Undo, or restart."
    assert player.hint() == "Undo 1 press, to where a way is known. The level cannot be solved from here."


@pytest.mark.parametrize("monsters, press, steps", [
    ([[2, 2]], (0, 2), ["3,2"]),
    ([[2, 2]], (0, 0), []),  # two cells are as far
    ([[2, 1], [2, 3]], (0, 2), ["3,1", "3,3"]),
    ([[3, 4], [4, 3]], (0, 0), [])])  # both want the corner
def test_previews_the_monsters_steps(player, monsters, press, steps):
    player.open_levels({"game": "lights", "goal": "trap", "monsters_move": True, "monsters": monsters,
                        "board": ["00000"] * 5})
    player.hover(player.cell(*press))
    assert player.each("#board .step", "e.dataset.to") == steps
    player.play([(None, *press)])
    there = [f"{row},{column}" for (row, column), words in player.cells().items() if "monster" in words]
    assert there == (steps or [f"{row},{column}" for row, column in monsters])
