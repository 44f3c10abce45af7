"""Hints that come from a level's explanation."""
import json

import pytest


def explained(levelmill, level):
    [answer] = levelmill.json("solve", levelmill.write_levels("level.jsonl", [level]), "--explain")
    return answer["steps"]


def test_only_a_page_with_answers_holds_the_steps(player, levelmill, variants):
    sets = "--set", "classic", "--set", "chain", "--limit", "1"
    player.open(variants, *sets)
    assert [level["steps"] for level in json.loads(player.text("#level-data"))] == [
        explained(levelmill, level) for level in levelmill.levels(variants, *sets)]
    player.open(variants, *sets, "--no-answers")
    assert not any({"steps", "techniques"} & set(level) for level in json.loads(player.text("#level-data")))


@pytest.mark.parametrize("name", ["classic", "monsters", "three"])
def test_lights_say_a_sentence_only_on_the_board_that_it_is_about(player, levelmill, variants, name):
    level = levelmill.levels(variants, "--set", name)[-1]
    steps = explained(levelmill, level)
    player.open(variants, "--set", name, level=level)
    assert steps[0]["text"] in player.hint()
    assert "{},{}".format(*steps[0]["presses"][0]) in player.each("#board :is(.hinted, .named)")

    presses = [tuple(place) for step in steps for place in step["presses"]]
    stray = (None, *next(place for place in player.cells() if place not in presses))
    player.play([stray])
    assert "[" not in player.hint()
    player.play([stray] * (level.get("states", 2) - 1))
    expected = [step["text"] if number == 0 else f"that you have begun ({step['technique']})."
                for step in steps for number in range(len(step["presses"]))]
    for hint, ending in zip(player.follow_hints(), expected, strict=True):
        assert hint.endswith(ending)


@pytest.mark.parametrize("name", ["chain", "walls"])
def test_a_chain_gives_the_step_that_decides_each_move(player, levelmill, variants, name):
    player.open(variants, "--set", name)
    reasons = 0
    for level in levelmill.levels(variants, "--set", name)[:2]:
        player.go_to(level)
        steps = explained(levelmill, level)
        while not player.solved():
            hint = player.hint()
            cells = player.cells()
            here = [list(place) for place, words in cells.items() if "here" in words]
            choices = sum("can be taken" in words for words in cells.values())
            said = [step for step in steps if step["text"] in hint]
            assert choices == 1 or "only move" not in hint
            if choices > 1 and said:
                assert any(here[0] in pair for pair in said[0]["links"] + said[0]["drops"])
                assert ("dotted arcs" in hint) == bool(player.each("#board .drop"))
                reasons += 1
            player.quick(".cell:focus")
    assert reasons > 0
