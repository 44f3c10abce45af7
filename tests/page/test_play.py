"""Playing, browsing and saving attempts."""
import time

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from player import moves_of

EACH_GAME_AND_GRID = ["classic", "monsters", "triangles", "classroom", "hive", "roof", "chain"]
PLUS = {"game": "lights", "board": ["010", "111", "010"]}


@pytest.mark.parametrize("device", ["mouse", "touch", "keyboard"])
@pytest.mark.parametrize("name", EACH_GAME_AND_GRID)
def test_plays_a_level_to_the_end(player, levelmill, variants, name, device):
    level = levelmill.levels(variants, "--set", name)[-1]
    player.open(variants, "--set", name, level=level, phone=device == "touch")
    assert not player.solved()
    if device == "keyboard":
        player.play_by_keyboard(moves_of(level))
    else:
        player.play(moves_of(level), getattr(player, device))
    assert player.solved()
    assert player.text("#message .stars") == player.text("#levels [aria-current=true] .stars") == "★★★"
    assert player.each("html", "e.scrollWidth <= e.clientWidth") == [True]


def test_hovering_shows_what_a_press_would_change(player, levelmill):
    player.open(levelmill.pack_of(PLUS))
    before = player.cells()
    player.hover(player.cell(0, 0))
    assert sorted(player.each("#board .change")) == ["off", "off", "on"]
    assert player.cells() == before
    player.hover("h1")
    assert player.each("#board .change") == []


def test_undo_restart_and_medals(player, levelmill):
    player.open(levelmill.pack_of(PLUS))
    start = player.cells()
    player.keys(Keys.ARROW_UP, Keys.ARROW_DOWN, Keys.SPACE)
    assert player.cells()[1, 0] == "off"
    player.keys("u")
    assert player.cells() == start and player.figures()["Presses"] == "0"
    for wasted, stars in (4, "★☆☆"), (2, "★★☆"), (0, "★★★"):
        player.play([(None, 0, 0)] * wasted + [(None, 1, 1)])
        assert player.text("#message .stars") == stars
        player.keys("r")
        assert player.cells() == start


def test_refuses_moves_that_the_rules_forbid(player, levelmill):
    chain = {"game": "chain", "jump": False, "start": [0, 0], "board": ["00 11 01", "01 11 01"]}
    player.open(levelmill.pack_of({**PLUS, "locked": [[0, 0]]}, chain))
    player.mouse(player.cell(0, 0))
    assert player.text("#message") == "That cell is locked." and player.figures()["Presses"] == "0"
    player.keys("n")
    for place, words in ((0, 2), "in the way"), ((0, 1), "another shape"), ((1, 2), "another row"):
        player.mouse(player.cell(*place))
        assert words in player.text("#message") and player.figures()["Taken"] == "1"


def test_shows_the_solution_unless_answers_are_left_out(player, levelmill):
    pack = levelmill.pack_of(PLUS)
    player.open(pack)
    player.mouse("#solution")
    assert [place for place, words in player.cells().items() if "press" in words] == [(1, 1)]
    player.open(pack, "--no-answers")
    assert '"solution"' not in player.text("#level-data")
    player.keys("h", "s")
    assert player.each("#hint, #solution", "e.hidden") == [True, True] and player.each(".hinted") == []
    player.mouse(player.cell(1, 1))
    assert player.solved()


def test_filters_the_levels_and_their_curve(player, levelmill, variants):
    levels = levelmill.levels(variants)
    player.open(variants)
    player.find("#filter-game").send_keys("Cards")
    player.find("#filter-low").send_keys("20")
    player.find("#filter-order").send_keys("Hardest")
    wanted = sorted((level for level in levels if level["game"] == "cards" and level["difficulty"] >= 20),
                    key=lambda level: -level["difficulty"])
    assert player.each("#levels button", "e.dataset.id") == [level["id"] for level in wanted[:12]]
    heights = player.each("#curve .line", "[...e.points].map((point) => point.y)")[0]
    assert len(heights) == len(wanted) and heights == sorted(heights)
    player.mouse("#levels button:nth-child(2)")
    assert player.text("#level-id") == wanted[1]["id"]
    Select(player.find("#filter-set")).select_by_value("classic")
    player.each("#filters", "e.dispatchEvent(new Event('input'))")
    assert player.text("#page") == "No level matches"


def test_keeps_attempts_and_saves_them_for_calibrate(player, levelmill, variants):
    first, second = levelmill.levels(variants, "--set", "classic", "--limit", "2")
    player.open(variants, "--set", "classic")
    player.find("#player").send_keys(Keys.CONTROL, "a", Keys.NULL, '=1+1, "Zoë"', Keys.TAB)
    player.play(moves_of(first)[:1])
    time.sleep(0.2)  # scripted moves alone may take less than the tenth of a second that is saved
    player.play(moves_of(first)[1:2])
    player.quick("#restart")
    player.play(moves_of(first))
    player.quick("#next")
    player.follow_hints()
    player.browser.refresh()
    rows = player.saved_attempts()
    assert [(row["level_id"], row["solved"], int(row["moves"]), int(row["hints"])) for row in rows] == [
        (first["id"], "0", 2, 0), (first["id"], "1", first["par"], 0),
        (second["id"], "1", second["par"], second["par"])]
    assert {row["player"] for row in rows} == {'\'=1+1, "Zoë"'}
    assert float(rows[0]["seconds"]) >= 0.2
    [report] = levelmill.json("calibrate", variants, "attempts.csv", "-o", "model.toml")
    assert (report["attempts"], report["levels"], list(report["skills"])) == (3, 2, ['=1+1, "zoë"'])


def test_users_text_stays_text(player, levelmill):
    name = '</script><!-- <b id="own">{{script}}</b> & "more"'
    card = "<i id=own>x</i>"
    cards = {"game": "cards", "name": name, "date": 7, "board": [".."], "hand": {card: 1, "constructor": 1},
             "rules": {"card": {card: {"letter": "X"}, "constructor": {"letter": "Y", "likes": {card: 1}}}}}
    (levelmill.folder / levelmill.pack_of(cards)).rename(levelmill.folder / "<b id=own>&amp;.h5")
    player.open("<b id=own>&amp;.h5")
    assert player.text("#level-title") == name and player.text("h1") == "<b id=own>&amp;"
    assert card in player.text("#hand") and card in player.text("#rules")
    assert player.each("#own") == []
    player.follow_hints()
    assert player.figures()["Score"] == "1"
