"""No slip of the hand loses a position, or makes a move."""
import pytest
from selenium.webdriver import ActionChains, Keys

from player import moves_of

PLUS = {"game": "lights", "board": ["010", "111", "010"]}


@pytest.mark.parametrize("name", ["classic", "classroom", "chain"])
def test_keeps_the_position_and_undoes_a_restart(player, levelmill, variants, name):
    level = levelmill.levels(variants, "--set", name)[0]
    player.open(variants, "--set", name, "--limit", "2")
    start = player.cells()
    moves = moves_of(level)
    player.play(moves[:2])
    position = player.cells()
    for buttons in ["#levels [aria-current=true]"], ["#next", "#previous"], ["#restart", "#restart", "#undo"]:
        for button in buttons:
            player.quick(button)
        assert player.cells() == position
    player.browser.refresh()
    assert player.cells() == position
    player.quick("#restart")
    player.browser.refresh()
    assert player.cells() == start
    player.quick("#undo")
    player.play(moves[2:])
    assert player.text("#message .stars") == "★★★"
    assert player.saved("solved", "moves") == [("1", str(len(moves)))]


def test_a_mirrored_level_with_the_same_id_does_not_take_the_moves(player, levelmill):
    ids = set()
    for board in ["1100"], ["0011"]:
        player.open(levelmill.write_levels("level.jsonl", [{"game": "lights", "board": board}]))
        assert player.figures()["Presses"] == "0"
        player.play([(None, 0, 1)])
        ids.add(player.text("#level-id"))
    assert len(ids) == 1


def test_a_cards_own_key_picks_it(player):
    cards = {f"card {letter}": {"letter": letter, "base": 1} for letter in "RNS32"}
    player.open_levels({"game": "cards", "rules": {"card": cards}, "hand": dict.fromkeys(cards, 1),
                        "board": ["......"]}, PLUS)
    player.play([("R", 0, 0)])
    position = player.cells()
    assert player.each("#hand kbd") == player.each("#hand button", "e.dataset.letter")
    for key in "nSr32":
        player.keys(key)
        assert player.each("#hand [aria-pressed=true]", "e.dataset.letter") == [key.upper()]
        assert player.cells() == position
    assert {"AltR restart", "U undo"} <= set(player.each("#keys li"))
    ActionChains(player.browser).key_down(Keys.ALT).send_keys("r").key_up(Keys.ALT).perform()
    assert player.cells()[0, 0] == "empty"


def test_a_hold_previews_and_a_held_key_presses_once(player, levelmill):
    player.open(levelmill.pack_of(PLUS), phone=True)
    player.touch(player.cell(0, 0), hold=0.5)
    player.touch(player.cell(2, 2))
    assert player.figures()["Presses"] == "1"
    for repeat in False, True, True:
        player.browser.execute_cdp_cmd("Input.dispatchKeyEvent",
                                       {"type": "keyDown", "key": "Enter", "autoRepeat": repeat})
    assert player.figures()["Presses"] == "2"


def test_the_first_click_after_typing_a_name_counts(player, levelmill, variants):
    levels = levelmill.levels(variants, "--set", "classroom")
    player.open(variants, "--set", "classroom")
    letter, *place = moves_of(levels[0])[0]
    player.play(moves_of(levels[0]))
    player.type_name("Ann")
    player.type_name("Bob", then="")
    player.mouse(player.cell(*place))
    assert sum(words != "empty" and "fixed" not in words for words in player.cells().values()) == 1
    player.type_name("Cy", then="")
    player.mouse("#hand button:last-child")
    assert player.each("#hand button", "e.ariaPressed")[-1] == "true"
    player.type_name("Ann", then="")
    player.mouse("#levels button:nth-child(2)")
    assert player.text("#level-id") == levels[1]["id"]
