"""levelmill calibrate, on simulated players."""
import math
import random
import statistics
import tomllib

import pytest

JOB = '[[set]]\nname = "classic"\ngame = "lights"\ncount = 200\nsize = [5, 5]\npar = [2, 13]\n'
HEADER = "player,level_id,solved,moves,seconds\n"


def simulate(levels, players):
    """A true model of alternating signs, and the CSV rows of players who fail by it."""
    values = {name: [level["features"][name] for level in levels] for name in levels[0]["features"]}
    weights = {name: (-1) ** (i + 1) * 0.8 / statistics.pstdev(seen)
               for i, (name, seen) in enumerate(values.items()) if len(set(seen)) > 1}
    bias = -sum(weight * statistics.mean(values[name]) for name, weight in weights.items())
    chance = random.Random(1)
    rows = []
    for player in range(players):
        skill = 3 * (player + 0.5) / players - 1.5
        for level in levels:
            logit = bias + sum(weight * level["features"][name] for name, weight in weights.items()) - skill
            solved = chance.random() > 1 / (1 + math.exp(-logit))
            rows.append(f"p{player},{level['id']},{int(solved)},{level['par']},{chance.uniform(5, 90):.1f}\n")
    return weights, rows


@pytest.fixture
def pack(levelmill):
    return levelmill.generate(JOB)


def test_recovers_known_weights_and_the_model_is_used(levelmill, pack):
    weights, rows = simulate(levelmill.levels(pack), 60)
    levelmill.write("tests.csv", HEADER + "".join(rows))
    [report] = levelmill.json("calibrate", pack, "tests.csv", "-o", "model.toml", "--name", "ours")
    assert report["warnings"] == [] and report["new_correlation"] > max(0.8, report["old_correlation"])
    fitted = tomllib.loads(levelmill.bytes("model.toml").decode())["lights"]["weights"]
    assert {name: fitted[name] for name in weights} == pytest.approx(weights, rel=0.25)
    assert report["skills"]["p59"] - report["skills"]["p0"] == pytest.approx(3, abs=0.7)

    remade = levelmill.generate(JOB, "remade.h5", "--model", "model.toml")
    assert {level["model"] for level in levelmill.levels(remade)} == {"ours"}
    [again] = levelmill.json("calibrate", remade, "tests.csv", "-o", "second.toml")
    assert again["old_model"] == "ours" and again["old_correlation"] > 0.8


def test_fits_each_game_and_warns_when_the_data_are_too_few(levelmill, variants):
    levels = levelmill.levels(variants, "--limit", 2)
    rows = [f"ann,{level['id']},{i % 2},3,4\n" for i, level in enumerate(levels)]
    levelmill.write("tests/few.CSV", HEADER + "".join(rows) + f"ann,L{'0' * 32},1,3,4\n")
    done = levelmill("calibrate", variants, "tests", "-o", "model.toml")
    for words in "too few attempts", "too few levels", "too few players", "left out 1 attempt":
        assert words in done.stderr
    assert set(tomllib.loads(levelmill.bytes("model.toml").decode())) == {"name", "cards", "chain", "lights"}
    levelmill("curate", variants, "--count", 5, "--model", "model.toml", "-o", "campaign.h5")


def test_counts_once_what_a_later_save_repeats(levelmill, pack):
    _, rows = simulate(levelmill.levels(pack, "--limit", 20), 2)
    levelmill.write("monday.csv", HEADER + "".join(rows[:25]))
    levelmill.write("friday.csv", HEADER + "".join(rows + rows[:1]))
    [report] = levelmill.json("calibrate", pack, "monday.csv", "friday.csv", "-o", "model.toml")
    assert report["attempts"] == 41


OLD = "player,level_id,solved,moves,seconds,hints\n"
NEW = "player,level_id,solved,moves,seconds,hints,attempt_uid,revision\n"


@pytest.mark.parametrize("saves, attempts", [
    # The latest state wins, under the latest name.
    ([NEW + "player-x1y2,A,0,2,3.0,0,a1,2", NEW + "ann,A,1,5,9.0,0,a1,7"], "ann,A,1"),
    ([NEW + "zed,A,1,5,9.0,0,a1,7", NEW + "ann,A,1,5,9.0,0,a1,8"], "ann,A,1"),
    ([NEW + "ann,A,0,2,3.0,0,a1,", NEW + "ann,A,1,5,9.0,1,A1,"], "ann,A,0"),
    ([NEW + "ann,A,0,2,3.0,0,a1,2", NEW + "ann,A,1,5,9.0,0,a2,5"], "ann,A,0 ann,A,1"),
    ([NEW + "ann,A,1,2,3.0,0,a1,2", NEW + "ann,A,1,2,3.0,0,a2,2"], "ann,A,1 ann,A,1"),
    # With no identities, a save in mid-level is told by the save that goes on from it.
    ([OLD + "ann,A,0,2,3.0,0", OLD + "ann,A,0,3,5.0,0", OLD + "ann,A,1,5,9.0,0"], "ann,A,1"),
    ([OLD + "ann,B,1,4,4.0,0 ann,A,0,2,3.0,0", OLD + "ann,B,1,4,4.0,0 ann,A,1,5,9.0,0"], "ann,A,1 ann,B,1"),
    ([OLD + "ann,A,0,2,3.0,0", OLD + "ann,A,0,2,3.0,0 ann,A,1,5,9.0,0"], "ann,A,0 ann,A,1"),
    ([OLD + "ann,A,0,6,3.0,0", OLD + "ann,A,1,5,9.0,0"], "ann,A,0 ann,A,1"),
    ([OLD + "ann,A,0,2,3.0,0", OLD + "bob,A,1,5,9.0,0"], "ann,A,0 bob,A,1"),
    ([OLD + "ann,B,1,4,4.0,0 ann,A,0,2,3.0,0", OLD + "ann,A,1,5,9.0,0 ann,B,1,4,5.0,0"],
     "ann,A,0 ann,A,1 ann,B,1 ann,B,1"),
    ([OLD + "ann,B,1,4,4.0,0 ann,A,0,2,3.0,0", NEW + "ann,B,1,4,4.0,0,a1,0 ann,A,0,3,8.0,0,a2,0"],
     "ann,A,0 ann,B,1"),
    ([OLD + "ZOË,A,1,1,1.0,0 Zoe\u0308,B,1,1,1.0,0"], "zoë,A,1 zoë,B,1")])
def test_counts_each_attempt_once_in_its_latest_state(levelmill, variants, saves, attempts):
    first, second = levelmill.levels(variants, "--set", "classic", "--limit", 2)

    def model_of(*texts):
        names = [levelmill.write(f"{number}.csv", text.replace(" ", "\n").replace(",A,", f",{first['id']},")
                                 .replace(",B,", f",{second['id']},")) for number, text in enumerate(texts)]
        return levelmill.json("calibrate", variants, *names, "-o", "model.toml")

    expected = model_of("player,level_id,solved " + attempts)
    assert expected[0]["attempts"] == len(attempts.split())
    assert model_of(*saves) == model_of(*reversed(saves)) == model_of(" ".join(saves)) == expected


def test_reads_what_a_spreadsheet_saves(levelmill, pack):
    _, rows = simulate(levelmill.levels(pack, "--limit", 20), 3)
    levelmill.write("clean.csv", HEADER + "".join(rows))
    lines = ["\ufeffPlaytest, week 3;;;;;", ";;;;;", "Notes;Level ID;Solved?;Player;Seconds;Hints"]
    for player, level, solved, _, seconds in (row.strip().split(",") for row in reversed(rows)):
        # A level solved with a hint is one that the player failed.
        hinted = solved == "0" and player == "p1"
        truth = "WAHR" if solved == "1" or hinted else "FALSCH"
        lines.append(f'"a;\r\n""b""";{level.upper()};{truth}; {player.upper()} ;{seconds.replace(".", ",")};'
                     + ("2" if hinted else ""))
    levelmill.write("saved.csv", "\r\n".join(lines + [";;;;;", "Total;;31;;;"]))
    for name in "clean", "saved":
        levelmill("calibrate", pack, f"{name}.csv", "-o", f"{name}.toml")
    assert levelmill.bytes("saved.toml") == levelmill.bytes("clean.toml")


@pytest.mark.parametrize("text, words", [
    ("", "bad.csv:1: no header row"),
    (HEADER, "no attempts"),
    (HEADER + f"\nann,L{'0' * 32},maybe,1,1\n", "bad.csv:3: solved: expected 1 or 0"),
    (HEADER + "ann,12,1,1,1\n", "bad.csv:2: level_id: expected a level's id"),
    (HEADER + f",L{'0' * 32},1,1,1\n", "bad.csv:2: player"),
    (HEADER + f'ann,L{"0" * 32},1,1,"1\nbob,L{"0" * 32},1,1,1\n', "bad.csv:2: a quotation mark"),
    ("player,id,solved,solved\n", "two columns have this name"),
    (HEADER + f"ann,L{'0' * 32},1,1,1\n", "no attempt is at a level of these packs")])
def test_refuses_bad_playtests(levelmill, pack, text, words):
    levelmill.write("bad.csv", text)
    assert words in levelmill("calibrate", pack, "bad.csv", "-o", "m.toml", exit=2).stderr
    assert not (levelmill.folder / "m.toml").exists()


def test_a_pack_of_an_older_model_is_measured_anew_for_a_newer_one(levelmill, pack):
    levelmill("import", pack, "--model", "lights-2", "-o", "newer.h5")
    levelmill.write("tests.csv", HEADER + "".join(simulate(levelmill.levels("newer.h5"), 10)[1]))
    levelmill("calibrate", "newer.h5", "tests.csv", "-o", "stored.toml")
    levelmill("calibrate", pack, "tests.csv", "--model", "lights-2", "-o", "anew.toml")
    assert levelmill.bytes("anew.toml") == levelmill.bytes("stored.toml")
