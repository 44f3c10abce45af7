"""Whose each attempt is, and what is saved of it."""
import json
import time

import pytest

from player import moves_of


@pytest.fixture
def levels(player, levelmill, variants):
    player.open(variants, "--set", "classic", "--limit", "3")
    return levelmill.levels(variants, "--set", "classic", "--limit", "3")


def win(player, level):
    player.go_to(level)
    player.play(moves_of(level))
    assert player.solved()


def won(player):
    return int(player.text("#progress").split()[-2])


def test_a_first_name_and_another_spelling_keep_the_work(player, levels):
    for level in levels[:2]:
        win(player, level)
    for name in "Zoë", "ZOE\u0308":
        player.type_name(name)
        assert won(player) == 2 and player.solved()
        assert player.saved("player", "solved") == [(name, "1")] * 2
    player.browser.refresh()
    assert won(player) == 2


def test_a_new_name_starts_clean_and_the_old_one_goes_on(player, levels):
    player.type_name("player-0001")  # typed, though it looks like a stand-in
    win(player, levels[1])
    player.go_to(levels[0])
    start = player.cells()
    player.hint()
    player.play(moves_of(levels[0])[:1])
    left = player.cells()
    player.new_tab()
    player.type_name("Bob")
    assert player.cells() == start and won(player) == 0
    win(player, levels[0])
    assert player.saved("player", "solved", "hints") == [
        ("player-0001", "1", "0"), ("player-0001", "0", "1"), ("Bob", "1", "0")]
    player.type_name("Player-0001")
    assert player.cells() == left and won(player) == 1


def test_two_open_pages_never_cross(player, levels):
    win(player, levels[0])
    player.new_tab()
    win(player, levels[1])
    player.type_name("Bob")
    player.tab(0)
    player.wait_for(lambda: won(player) == 1 and player.text("#save") == "Save 2 attempts")
    player.type_name("Ann")
    player.tab(1)
    player.browser.refresh()
    win(player, levels[2])
    player.tab(0)
    win(player, levels[2])
    assert player.saved("player", "level_id") == [
        (name, levels[index]["id"]) for name, index in (("Ann", 0), ("Bob", 1), ("Bob", 2), ("Ann", 2))]


def test_two_tabs_of_one_player_share_an_attempt(player, levels):
    moves = moves_of(levels[0])
    player.play(moves[:1])
    player.new_tab()
    player.play(moves[1:2])
    player.tab(0)
    player.wait_for(lambda: player.figures()["Presses"] == "2")
    player.play(moves[2:])
    player.tab(1)
    player.wait_for(lambda: won(player) == 1)
    assert player.saved("solved", "moves") == [("1", str(len(moves)))]


def test_help_outlasts_a_reload_a_restart_and_a_win(player, levels):
    player.quick("#solution")
    player.browser.refresh()
    win(player, levels[0])
    win(player, levels[1])
    player.quick("#solution")
    player.browser.refresh()
    win(player, levels[1])
    player.go_to(levels[2])
    player.play(moves_of(levels[2])[:1])
    for button in "#restart", "#solution", "#undo":
        player.quick(button)
    player.play(moves_of(levels[2])[1:])
    assert player.saved("solved", "hints") == [("1", "1"), ("1", "0"), ("1", "1"), ("1", "1"), ("0", "1")]


def test_calibrate_takes_the_latest_of_two_saves(player, levelmill, variants, levels):
    moves = moves_of(levels[0])
    time.sleep(1.1)
    assert player.figures()["Time"] == "0:00"
    began = time.monotonic()
    player.play(moves[:1])
    [early] = player.saved_attempts()
    assert float(early["seconds"]) < time.monotonic() - began + 0.1
    (levelmill.folder / "attempts.csv").rename(levelmill.folder / "early.csv")
    player.play(moves[1:])
    player.type_name("Ann")
    assert player.saved("attempt_uid", "solved") == [(early["attempt_uid"], "1")]
    both, last = (levelmill.json("calibrate", variants, "attempts.csv", *more, "-o", "model.toml")
                  for more in (["early.csv"], []))
    assert both == last and list(both[0]["skills"]) == ["ann"]


@pytest.mark.parametrize("old_name, owner", [("player-k3x9", "Bob"), ("Ann", "Ann")])
def test_reads_what_the_first_release_stored(player, levels, old_name, owner):
    first, second = (level["id"] for level in levels[:2])
    attempts = {
        1700000000000: {"id": first, "solved": True, "moves": 6, "seconds": 12.34, "hints": 0,
                        "medal": "good"},
        1700000060000: {"id": second, "solved": False, "moves": 2, "seconds": 3, "hints": 2}}
    stored = {f"levelmill.attempt.{began}.{rest['id']}":
              json.dumps({"player": old_name, **rest, "began": began}) for began, rest in attempts.items()}
    player.browser.execute_script("localStorage.clear(); Object.assign(localStorage, arguments[0])",
                                  {"levelmill.attempt.0": "{", "levelmill.player": old_name, **stored})
    player.browser.refresh()
    assert won(player) == 1
    win(player, levels[1])
    identities = player.saved("attempt_uid")
    player.type_name("Bob")
    assert player.saved("player", "level_id", "solved", "moves", "seconds", "hints")[:2] == [
        (owner, first, "1", "6", "12.3", "0"), (owner, second, "0", "2", "3.0", "2")]
    assert player.saved("hints")[2] == ("1",)
    assert player.saved("attempt_uid") == identities and len(set(identities)) == 3


@pytest.mark.parametrize("fault", [
    "for (const area of ['localStorage', 'sessionStorage']) "
    "Object.defineProperty(window, area, {get() { throw new Error('forbidden'); }})",
    "Storage.prototype.setItem = () => { throw new Error('full'); }"])
def test_loses_nothing_while_open_where_storage_refuses(player, levels, fault):
    script = player.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": fault})
    player.browser.refresh()
    player.browser.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", script)
    player.play(moves_of(levels[0])[:1])
    win(player, levels[1])
    player.type_name("Ann")
    player.go_to(levels[0])
    assert player.figures()["Presses"] == "1" and player.find("#not-kept").is_displayed()
    may_leave = "return dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    assert not player.browser.execute_script(may_leave)
    assert player.saved("player", "solved") == [("Ann", "0"), ("Ann", "1")]
    assert player.browser.execute_script(may_leave)
