"""Areas, needs, paths, terrain and budgets on the page, held against the program's referee."""
import random
import string

import pytest

from player import moves_of, redrawn

KEYS = ["game", "grid", "wrap", "rules", "hand", "board", "terrain", "optional", "budget"]
TOWN = {
    "game": "cards", "optional": True, "budget": 5, "board": ["...", "...", "..."],
    "terrain": ["H..", "...", "..M"], "hand": {"house": 3, "road": 3},
    "rules": {"card": {"house": {"base": 2, "cost": 2, "needs": [{"next_to": "road", "at_least": 1}],
                                 "each": [{"next_to": "house", "area": "row", "add": -1}]},
                       "road": {"cost": 1, "connected": "group", "from_edge": True}},
              "terrain": {"hill": {"times": 2}, "marsh": {"only": ["road"]}}}}


def score_on_page(player, level, picture):
    """Plays the layout to its end. Gives None where the page refuses a card or calls the layout illegal."""
    moves = moves_of({**level, "solution": picture})
    player.quick("#restart")
    player.play(moves)
    if level.get("optional"):
        player.quick("#done")
    cells = player.cells()
    message = player.text("#message")
    assert "too thickly" not in message
    if "No medal" in message:
        assert "★" not in message and any("breaks a rule" in words for words in cells.values())
        return None
    if any(cells[row, column].startswith("empty") for _, row, column in moves):
        return None
    return int(player.figures()["Score"])


def check_layouts(player, levelmill, layouts):
    """Holds the page to the referee on pairs of a level and a picture, and gives how many are legal."""
    claims = [{key: level[key] for key in KEYS if key in level} | {"solution": picture}
              for level, picture in layouts]
    verdicts = levelmill.json("verify", levelmill.write_levels("layouts.jsonl", claims), exit=None)
    for (level, picture), verdict in zip(layouts, verdicts, strict=True):
        player.go_to(level)
        assert score_on_page(player, level, picture) == verdict.get("solution_score"), (level, picture)
    return sum(verdict["solution_valid"] for verdict in verdicts)


def shuffled(level, cells, chance):
    """The solution, with what so many of its free cells hold changed about."""
    free = [(r, c) for r, row in enumerate(level["board"]) for c, own in enumerate(row) if own == "."]
    places = chance.sample(free, min(cells, len(free)))
    symbols = [level["solution"][r][c] for r, c in places]
    return redrawn({"board": level["solution"]}, dict(zip(places, symbols[1:] + symbols[:1])))


def test_judges_every_rule_as_the_referee_does_and_hints_mend_any_layout(player, levelmill):
    levels = player.open_cases("cards-rules.jsonl")
    chance = random.Random(1)
    layouts = [(level, shuffled(level, cells, chance)) for level in levels for cells in (3, 99)]
    assert 20 < check_layouts(player, levelmill, layouts) < len(layouts) - 10
    for level, picture in layouts[1::2]:
        player.go_to(level)
        player.quick("#restart")
        player.play(moves_of({**level, "solution": picture}))
        player.follow_hints()
        assert int(player.figures()["Score"]) == level["perfect"]


@pytest.mark.parametrize("area, shape", [
    ({"steps": 3}, {"grid": "triangle", "board": [".......", "..#....", "......."]}),
    ({"box": 2}, {"wrap": "both", "board": ["....", ".#..", "...."]}),
    ([[0, 3], [1, 1], [1, -2]], {"wrap": "horizontal", "board": ["...", "..#", "..."]})])
def test_counts_each_place_of_an_area_once(player, levelmill, area, shape):
    rules = {"neighbours": area, "card": {"ash": {"likes": {"ash": 1000, "empty": 30, "edge": 1}}}}
    [level] = player.open_levels({"game": "cards", "rules": rules, "hand": {"ash": 3}, **shape})
    chance = random.Random(2)
    assert check_layouts(player, levelmill, [(level, shuffled(level, 99, chance)) for _ in range(4)]) == 4


@pytest.mark.parametrize("shape", [
    {"board": ["...."] * 4}, {"grid": "hex", "board": ["...", "....", ".....", "....", "..."]}])
def test_knows_a_path_from_a_group(player, levelmill, shape):
    rules = {"card": {"river": {"base": -1, "connected": "path", "from_edge": True}}}
    [level] = player.open_levels(
        {"game": "cards", "optional": True, "rules": rules, "hand": {"river": 19}, **shape})
    chance = random.Random(3)
    pictures = [["".join(chance.choice("RR.") for _ in row) for row in level["board"]] for _ in range(25)]
    assert 3 < check_layouts(player, levelmill, [(level, picture) for picture in pictures]) < 22


def test_tells_the_rules_and_which_one_a_layout_breaks(player):
    player.open_levels(TOWN)
    assert ("house (H): +2 anywhere. −1 per house in its row. Needs at least 1 road beside it."
            in player.each("#rules li"))
    assert player.each("#legend li") == ["Hhill: a card's score ×2", "Mmarsh: takes only road"]
    assert player.cells()[0, 0] == "empty hill"
    for move, words, spent in [
            (("H", 2, 2), "The house cannot stand on marsh, which takes only road.", 0),
            (("H", 0, 1), "the house in row 1, column 2 needs at least 1 road beside it, and has 0.", 2),
            (("R", 1, 1), "the road cards must make one group from an edge, and none of them is at", 3),
            (("R", 2, 2), "the road in row 3, column 3 is not joined to the road in row 2, column 2.", 4),
            (("H", 1, 0), "The house costs 2, and the budget has 1 left.", 4)]:
        player.play([move])
        assert words in player.text("#message") and player.figures()["Spent"] == f"{spent}/5"


def test_optional_cards_earn_a_medal_only_when_the_player_is_done(player):
    [level] = player.open_levels(TOWN)
    player.play([("H", 0, 0), ("H", 2, 0)])
    player.keys("d")
    assert int(player.figures()["Score"]) == level["perfect"]
    assert player.text("#message").startswith("No medal") and player.text("#progress").endswith("0 won")
    player.play([("R", 1, 0)])
    assert not player.solved() and player.each("#message .stars") == []
    player.mouse("#done")
    assert player.solved() and player.text("#message .stars") == "★★★"


def test_plays_32_kinds_on_1024_cells(player):
    letters = string.ascii_letters[:32]
    cards = {f"kind {kind}": {"letter": letter, "base": kind} for kind, letter in enumerate(letters)}
    player.open_levels({"game": "cards", "rules": {"card": cards}, "hand": {"kind 31": 2},
                        "board": [letters] * 31 + [".." + letters[2:]]})
    assert len(set(player.each("#board .cell", "getComputedStyle(e).fill"))) == 32 + 1
    player.follow_hints()
    assert int(player.figures()["Score"]) == 32 * sum(range(32)) - 1 + 2 * 31
