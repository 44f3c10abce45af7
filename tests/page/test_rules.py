"""The page's own rules and hints, held against the program's solvers from positions off the solution."""
import random
import re

import pytest

from player import moves_of, redrawn

LIGHTS = ["classic", "monsters", "exact", "triangles", "torus", "lines", "offsets", "king", "three", "six",
          "pattern"]
CARDS = ["classroom", "farm", "hive", "roof", "drum"]


def solve(levelmill, level, **changes):
    [answer] = levelmill.json("solve", levelmill.write_levels("position.jsonl", [{**level, **changes}]))
    return answer


@pytest.fixture
def level(player, levelmill, variants, name):
    player.open(variants, "--set", name, "--limit", "1")
    return levelmill.levels(variants, "--set", name)[0]


def wander(player, level, presses):
    """Presses cells that the solution does not, and gives the board that is left."""
    elsewhere = [place for place in player.cells() if list(place) not in level["solution"]]
    player.play((None, *place) for place in random.Random(1).choices(elsewhere, k=presses))
    states = {place: words.split(",")[0] for place, words in player.cells().items()}
    digits = {"on": "1", "off": "0"}
    return redrawn(level, {place: digits.get(state, state) for place, state in states.items()})


@pytest.mark.parametrize("name", LIGHTS)
def test_lights_hints_are_shortest_from_any_position(player, levelmill, level):
    player.play(moves_of(level))
    assert player.solved()
    player.quick("#restart")
    par = solve(levelmill, level, board=wander(player, level, 7))["par"]
    hints = player.follow_hints()
    assert [int(re.search(r"A best move: (\d+) press", hint)[1]) for hint in hints] == list(range(par, 0, -1))


def test_a_lights_hint_says_when_it_may_not_be_best(player, levelmill):
    # The 24x24 torus has 2^32 quiet patterns.
    board = ["0" * 24] * 10 + [row.ljust(24, "0") for row in ("010", "111", "010")] + ["0" * 24] * 11
    player.open(levelmill.pack_of({"game": "lights", "wrap": "both", "board": board}))
    player.play((None, 3 * i, 5 * i % 24) for i in range(8))
    assert "finishes in 9 presses. A shorter one may exist" in player.follow_hints()[0]


@pytest.mark.parametrize("name", CARDS)
def test_cards_score_as_the_referee_does_and_hints_mend_any_layout(player, levelmill, level):
    free = [place for place, words in player.cells().items() if words == "empty"]
    hand = [level["rules"]["card"][kind]["letter"]
            for kind, count in level["hand"].items() for _ in range(count)]
    for seed in range(3):
        random.Random(seed).shuffle(free)
        random.Random(seed + 10).shuffle(hand)
        player.quick("#restart")
        player.play((letter, *place) for letter, place in zip(hand, free))
        keys = {key: level[key] for key in ("game", "grid", "wrap", "rules", "hand", "board") if key in level}
        keys["solution"] = redrawn(level, dict(zip(free, hand)))
        [verdict] = levelmill.json("verify", levelmill.write_levels("layout.jsonl", [keys]), exit=None)
        assert int(player.figures()["Score"]) == verdict["solution_score"]
    player.follow_hints()
    assert int(player.figures()["Score"]) == level["perfect"]


@pytest.mark.parametrize("name", ["chain", "walls"])
def test_chain_hints_know_dead_ends(player, levelmill, level):
    chance = random.Random(2)
    for _ in range(8):
        cells = player.cells()
        first = [place for place, words in cells.items() if words != "empty" and "start" not in level]
        choices = [place for place, words in cells.items() if "can be taken" in words]
        if not choices and any("here" in words for words in cells.values()):
            break
        player.play([(None, *chance.choice(choices or first))])
        cells = player.cells()
        board = [" ".join(".." if cells[r, c].endswith(", taken") else piece
                          for c, piece in enumerate(row.split()))
                 for r, row in enumerate(level["board"])]
        [here] = [place for place, words in cells.items() if "here" in words]
        rest = solve(levelmill, {"game": "chain"}, jump=level.get("jump", True), board=board, start=here)
        assert ("can be cleared from there" if rest["solvable"] else "cannot be cleared") in player.hint()
    player.follow_hints()
    assert player.figures()["Left"] == "0"
