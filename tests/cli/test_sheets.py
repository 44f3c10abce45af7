"""What a contact sheet shows. tests/page/test_print.py lays it out in a browser."""
from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"
STUCK = {"game": "lights", "board": ["10"]}


def panel(levelmill, level, *flags, exit=0):
    path = levelmill.write_levels("l.jsonl", [level])
    root = ElementTree.fromstring(levelmill("export", path, "--format", "svg", *flags, exit=exit).stdout)
    defined = {"#" + element.get("id") for element in root.findall(".//*[@id]")}
    assert {use.get("href") for use in root.iter(f"{SVG}use")} <= defined
    return root.find(f"{SVG}g[@class='level']")


def words(element):
    return " ".join(text.text for text in element.iter(f"{SVG}text"))


def cells_with(board, pattern):
    return [index for index, cell in enumerate(board) if cell.find(".//" + pattern) is not None]


def test_lights_have_marks_in_place_of_digits(levelmill):
    level = {"game": "lights", "board": ["000", "000", "001"], "goal": "trap", "monsters": [[0, 0]]}
    board, solved = panel(levelmill, level | {"locked": [[0, 2]]}, "--solutions").findall("*[@class='cells']")
    assert words(board) == ""
    assert cells_with(board, "*[@href='#mark-monster']") == [0]
    assert cells_with(board, "*[@href='#mark-locked']") == [2]
    assert cells_with(board, "*[@href='#mark-lamp']") == [8]
    assert cells_with(board, "*[@class='ring']") == [1, 3]
    presses = levelmill.levels("l.jsonl")[0]["solution"]
    assert cells_with(solved, "*[@class='note']") == [3 * row + column for row, column in presses]


def test_presses_are_numbered_where_order_matters(levelmill):
    drawn = panel(levelmill, {"game": "lights", "board": ["101"], "lit_only": True}, "--solutions")
    solved = drawn.findall("*[@class='cells']")[1]
    presses = [column for _, column in levelmill.levels("l.jsonl")[0]["solution"]]
    steps = [[str(step) for step, press in enumerate(presses, 1) if press == cell] for cell in range(3)]
    assert [words(cell) for cell in solved] == [",".join(each) for each in steps]
    assert "Only a lit cell" in words(drawn)


def test_a_chain_has_its_start_and_a_trail(levelmill):
    level = {"game": "chain", "board": ["00 .. 01", ".. .. 11"], "start": [1, 2], "jump": False}
    drawn = panel(levelmill, level, "--solutions")
    assert cells_with(drawn.find("*[@class='cells']"), "*[@class='ring']") == [5]
    start, *moves = drawn.find(".//*[@class='trail']").get("d").split("Q")
    assert [start, *(move.split()[2:] for move in moves)] == ["M80 40", ["80", "0"], ["0", "0"]]
    assert "No move may pass over" in words(drawn)


def test_a_card_level_tells_all_that_a_player_needs(levelmill):
    cow = {
        "base": 3,
        "cost": 2,
        "likes": {"cow": 1, "yak": 5, "edge": -1},
        "when": [
            {"next_to": "yak", "at_least": 1, "score": 9},
            {"all": [{"next_to": "yak", "at_most": 0}, {"next_to": "cow", "at_least": 2}], "score": 0},
        ],
        "needs": [{"next_to": ["well", "yak"], "at_least": 1, "area": "row"}],
    }
    level = {
        "game": "cards",
        "chapter": "Farms",
        "rules": {"card": {"cow": cow, "well": {}, "yak": {}}, "terrain": {"hill": {"times": 2}, "bog": {}}},
        "hand": {"cow": 6},
        "optional": True,
        "budget": 12,
        "wrap": "horizontal",
        "board": ["W..", "..."],
        "terrain": ["..H", "..."],
    }
    drawn = panel(levelmill, level)
    for part in [
        "Chapter: Farms",
        "Place any of the cards",
        "budget of 12",
        "Hand: 6 cow (C, cost 2).",
        "cow (C): +3 anywhere. For what is beside it: +1 per cow, −1 per edge. But with at least 2 cow cards "
        "beside it, it scores 0, and those points do not count. Needs at least 1 well in its row.",
        "Terrain hill (H): A card's score ×2.",
        "The left and right sides are joined",
        levelmill.levels("l.jsonl")[0]["id"],
    ]:
        assert part in words(drawn)
    assert "yak" not in words(drawn) and "bog" not in words(drawn)
    assert len(drawn.findall(".//*[@class='seam']")) == 4
    assert cells_with(drawn.find("*[@class='cells']"), "*[@href='#mark-locked']") == [0]


def test_an_unsolvable_draft_is_drawn_and_says_so(levelmill):
    drawn = panel(levelmill, STUCK | {"par": 1}, "--solutions")
    assert "no solution" in words(drawn) and "par" not in words(drawn)
    assert len(drawn.findall("*[@class='cells']")) == 1


def test_a_draft_that_a_limit_left_open_has_only_bounds(levelmill):
    cards = {c: {"likes": {"ABCDEF"[i - 1]: 1 + i}, "neighbours": "knight"} for i, c in enumerate("ABCDEF")}
    hand = dict.fromkeys(cards, 24)
    level = {"game": "cards", "rules": {"card": cards}, "hand": hand, "board": ["." * 12] * 12}
    text = words(panel(levelmill, level, "--time-limit", 0.2, exit=3))
    assert "perfect at most" in text and "a limit ended its proof" in text
