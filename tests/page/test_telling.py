"""What the page says is true, and can be seen."""
import itertools
import string

import pytest
from selenium.webdriver.support.select import Select

from player import moves_of, redrawn

PAIR = {"game": "cards", "rules": "girls-like-robots", "hand": {"girl": 1, "robot": 1}, "board": ["..."]}
RADIUS_5 = ["0" * (11 - abs(row - 5)) for row in range(11)]
# Whether all of an element is on the screen, and is the topmost thing there.
IN_VIEW = """((box) => box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight &&
    box.right <= innerWidth &&
    e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))
    )(e.getBoundingClientRect())"""


def many_kinds(kinds):
    cards = {f"card number {kind}": {"letter": letter, "base": kind}
             for kind, letter in enumerate(string.ascii_uppercase[-kinds:])}
    return {"game": "cards", "rules": {"card": cards}, "hand": dict.fromkeys(cards, 1),
            "board": ["....."] * 2}


def test_choosing_a_cell_again_takes_the_last_of_a_kind_back(player):
    player.open_levels(PAIR)
    player.play([("G", 0, 0), (None, 0, 0)])
    assert set(player.cells().values()) == {"empty"}
    player.play([(None, 0, 0), (None, 0, 2), (None, 0, 2), ("R", 0, 0)])
    assert [words.split(",")[0] for words in player.cells().values()] == ["robot", "empty", "empty"]


def test_the_solution_has_its_own_figures(player):
    [level] = player.open_levels(PAIR)
    player.play([("G", 0, 0)])
    player.quick("#solution")
    assert player.figures()["Score"] == str(level["perfect"]) and player.each("#hand b") == ["×0", "×0"]
    player.quick("#solution")
    assert player.figures()["Score"] == "0"


def test_a_chain_explains_its_start_and_offers_to_go_back(player):
    player.open_levels({"game": "chain", "start": [0, 0],
                        "board": ["00 01 01 01 01", "10 .. .. .. ..", "10 11 .. .. .."]})
    start = player.cells()
    player.play([(None, 0, 0)])
    assert player.text("#message").startswith("You are on this piece")
    player.play((None, 0, column) for column in (1, 2, 3, 4))
    assert player.hint().startswith("Undo 4 moves")
    player.quick("#undo")
    assert player.text("#message").startswith("Undo 3 more moves")
    player.mouse("#back")
    assert player.figures()["Undos"] == "4" and not player.find("#back").is_displayed()
    assert player.saved("hints") == [("1",)]
    assert player.cells() == start


def test_links_searches_and_filters_say_what_is_so(player, levelmill, variants):
    levels = levelmill.levels(variants)
    player.open(variants, "--no-answers", level={"id": "L" + "0" * 32})
    assert "is not in this page" in player.text("#message")
    assert not any("hint" in line or "solution" in line for line in player.each("#keys li"))
    assert sum("17" in level["id"] for level in levels) > 1
    for words, index in ("17", 16), (levels[4]["id"][:6], 4), (levels[5]["id"][9:20].upper(), 5):
        player.find("#filter-text").clear()
        player.find("#filter-text").send_keys(words)
        assert player.each("#levels button", "e.dataset.id") == [levels[index]["id"]]
    player.find("#filter-text").clear()
    Select(player.find("#filter-progress")).select_by_value("open")
    player.each("#filters", "e.dispatchEvent(new Event('input'))")
    player.go_to(levels[1])
    player.play(moves_of(levels[1]))
    assert player.each("#levels button", "e.dataset.id")[:2] == [levels[0]["id"], levels[2]["id"]]
    player.quick("#next")
    assert player.text("#level-id") == levels[2]["id"]


def test_shows_a_levels_chapter_and_filters_by_it(player, levelmill):
    levels = [{**PAIR, "board": ["." * cells], "chapter": name} for cells, name in ((2, "Walls"), (3, 2))]
    player.open(levelmill.write_levels("levels.jsonl", levels))
    assert player.each("#level-facts span")[0] == "Walls"
    player.find("#filter-chapter").send_keys("2")
    assert player.each("#levels .name") == ["Level 2"]


@pytest.mark.parametrize("screen", [(360, 640), (640, 360), (1280, 720)])
def test_the_message_the_hand_and_the_digits_fit_the_screen(player, screen):
    goal = ["120000", *RADIUS_5[1:]]
    digits = {"game": "lights", "grid": "hex", "states": 3, "board": RADIUS_5, "goal": goal,
              "wiring": [{"press": [0, column], "changes": [[0, column]]} for column in (0, 1)]}
    *hands, digits = player.open_levels(many_kinds(7), many_kinds(10), digits)
    player.screen(*screen)
    for level in hands:
        player.go_to(level)
        player.play(moves_of(level))
        player.browser.execute_script("scrollTo(0, 0)")
        assert player.solved()
        assert all(player.each("#message, .actions :not([hidden]), #hand button, #board .cell", IN_VIEW))
        letters, badges = (player.each(f"#board {part}", "e.getBoundingClientRect()")
                           for part in (".glyph", ".badge rect"))
        # A text's box has room below the letter, which these capitals do not use.
        assert all(badge["top"] >= letter["bottom"] - letter["height"] / 6
                   for letter, badge in zip(letters, badges, strict=True))
    player.go_to(digits)
    assert all(player.each("#board .cell", IN_VIEW))
    sizes = player.each("#board .goal text", "parseFloat(getComputedStyle(e).fontSize) * e.getScreenCTM().a")
    assert len(sizes) == 2 and min(sizes) >= 10


def test_a_hint_scrolls_to_its_cell(player, levelmill):
    board = ["0" * 30] * 28 + ["0" * 29 + "1", "0" * 28 + "11"]
    player.open(levelmill.pack_of({"game": "lights", "board": board}), phone=True)
    for _ in range(2):
        player.each("#board", "e.scrollTo(0, 0)")
        player.hint()
        assert player.each(".cell:focus, #message", IN_VIEW) == [True, True]


def test_card_rules_explain_what_the_level_has_and_no_more(player):
    player.open_levels({"game": "cards", "rules": "girls-like-robots-full", "wrap": "horizontal",
                        "hand": {"girl": 4, "robot": 1}, "board": ["N..", "...", "#.."]})
    rules = " ".join(player.each("#rules li"))
    for words in ("An edge is a place with no cell", "is a hole", "padlock", "badge", "as the arrows show",
                  "But with at least 4 girl cards beside it, it scores 0, and those points do not count"):
        assert words in rules
    assert not any(absent in rules for absent in ("pie", "seal", "fish", "cow", "unhappy"))
    assert len(player.each("#board .seam")) == 6


@pytest.mark.parametrize("rules, hand, board", [
    ("girls-like-robots", {"girl": 5, "robot": 4, "nerd": 5}, ["....", "..#.", "....", "G..."]),
    ("girls-like-robots-full", {"girl": 3, "robot": 2, "nerd": 3, "cow": 2}, ["....", "....", "#..."])])
def test_one_swap_from_any_perfect_layout_is_hinted_as_that_swap(player, levelmill, rules, hand, board):
    keys = {"game": "cards", "rules": rules, "hand": hand, "board": board}
    [level] = player.open_levels(keys)
    [answer] = levelmill.json("solve", "own.jsonl", "--list", 30)
    perfect = [entry["solution"] for entry in answer["listed"] if entry["score"] == level["perfect"]]
    assert len(perfect) > 1
    free = [(r, c) for r, row in enumerate(board) for c, own in enumerate(row) if own == "."]
    for number, layout in enumerate(perfect[:6]):
        held = {(r, c): layout[r][c] for r, c in free}
        a, b = [(a, b) for a, b in itertools.combinations(free, 2) if held[a] != held[b]][5 * number]
        player.quick("#restart")
        player.play(moves_of({**level, "solution": redrawn(level, held | {a: held[b], b: held[a]})}))
        assert len(player.follow_hints()) <= 3


def test_finds_the_swap_on_a_large_board(player):
    # Any layout with each ash in a column of its own is perfect.
    rules = {"card": {"ash": {"each": [{"next_to": "ash", "area": "column", "add": -1}]}, "birch": {}}}
    [level] = player.open_levels({"game": "cards", "rules": rules, "hand": {"ash": 2, "birch": 254},
                                  "board": ["." * 16] * 16})
    layout = ["B" * 16] * 14 + ["B" * 9 + "A" + "B" * 6] * 2
    player.play(moves_of({**level, "solution": layout}))
    hints = player.follow_hints()
    assert len(hints) == 3 and "to swap it with" in hints[0]
