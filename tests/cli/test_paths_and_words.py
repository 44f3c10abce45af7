"""Paths and arguments mean what the user wrote, inputs survive, and nothing is left lying about."""
import csv
import io
import os
import signal
import subprocess

import pytest

JOB = '[[set]]\ngame = "lights"\ncount = 30\nsize = [3, 3]\n'
LEVEL = {"game": "lights", "board": ["11"]}


def ids(levelmill, pack):
    return {level["id"] for level in levelmill.levels(pack)}


def test_links_in_a_folder_are_followed_once(levelmill):
    levelmill.generate(JOB, "archive/old.h5")
    shipped = levelmill.folder / "shipped"
    shipped.mkdir()
    for name, target in {"2025": "../archive", "again": "../archive", "here": ".", "loop": "loop"}.items():
        (shipped / name).symlink_to(target)
    (levelmill.folder / "archive/back").symlink_to("../shipped")
    levelmill.generate(JOB, "new.h5", "--exclude", "shipped")
    assert not ids(levelmill, "new.h5") & ids(levelmill, "archive/old.h5")
    assert [line["pack"] for line in levelmill.json("verify", "shipped")] == ["shipped/2025/old.h5"]
    (shipped / "2024").symlink_to("../unmounted")
    assert "shipped/2024: cannot follow the link" in levelmill("verify", "shipped", exit=2).stderr


@pytest.mark.parametrize(
    "arguments, victim",
    [
        (["generate", "job.toml", "--force"], "job.toml"),
        (["generate", "job.toml", "--force"], "link.h5"),
        (["generate", "job.toml", "--force", "--model", "model.toml"], "model.toml"),
        (["generate", "job.toml", "--force", "--exclude", "in/levels.jsonl"], "in/levels.jsonl"),
        (["generate", "job.toml", "--force", "--exclude", "in"], "in/levels.jsonl"),
        (["import", "in/levels.jsonl", "--force"], "in/levels.jsonl"),
        (["import", "in", "--force"], "in/cards.toml"),
        (["import", "in", "--force"], "in/my.rules"),
        (["export", "in/levels.jsonl"], "in/levels.jsonl"),
        (["curate", "pack.h5", "--count", 2, "--force"], "pack.h5"),
    ],
)
def test_an_output_never_replaces_an_input(levelmill, arguments, victim):
    levelmill.generate(JOB)
    (levelmill.folder / "link.h5").symlink_to("job.toml")
    levelmill.write("model.toml", 'name = "m"\n[lights]\nbias = 0\nweights = {}\n')
    levelmill.write_levels("in/levels.jsonl", [LEVEL])
    levelmill.write("in/my.rules", '[card.a]\nletter = "A"\n')
    levelmill.write("in/cards.toml", 'game = "cards"\nrules = "my.rules"\nhand = { a = 1 }\nboard = "."\n')
    before = levelmill.bytes(victim)
    assert "never replaces" in levelmill(*arguments, "-o", victim, exit=2).stderr
    assert levelmill.bytes(victim) == before


def test_a_pack_may_be_merged_into_itself(levelmill):
    levelmill.generate(JOB)
    levelmill("merge", "pack.h5", levelmill.pack_of(LEVEL), "-o", "pack.h5", "--force")
    assert len(ids(levelmill, "pack.h5")) == 31


def test_a_pack_cannot_go_to_standard_output(levelmill):
    levelmill.generate(JOB)
    for arguments in [["generate", "job.toml"], ["merge", "pack.h5"], ["import", "pack.h5"]]:
        assert "standard output" in levelmill(*arguments, "-o", "-", exit=2).stderr
    assert sorted(os.listdir(levelmill.folder)) == ["job.toml", "pack.h5"]


def test_a_flag_is_never_taken_as_a_value(levelmill):
    for seed, flags in [("", ["--seed=", "--resume"]), ("--x", ["--seed=--x"]), ("-1", ["--seed", "-1"])]:
        levelmill.generate(JOB, "pack.h5", *flags, "--force")
        assert levelmill.json("info", "pack.h5")[0]["seed"] == seed
    for flags in [["--seed", "--resume"], ["--exclude", "-o"], ["--threads", "--json"]]:
        assert f"{flags[0]} needs a value" in levelmill("generate", "job.toml", *flags, exit=2).stderr


@pytest.mark.parametrize("name", ["[old]", "[a,b]", "{}", "++", "info"])
def test_a_name_is_only_a_name(levelmill, name):
    levelmill.generate(JOB, f"{name}/pack.h5")
    assert levelmill.json("merge", name, "-o", "out.h5")[0]["count"] == 30
    levelmill.generate(JOB, "new.h5", "--exclude", name)
    assert not ids(levelmill, "new.h5") & ids(levelmill, "out.h5")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupted_command_leaves_nothing(levelmill, stop):
    run = subprocess.Popen(
        [levelmill.path, "import", "-", "-o", "pack.h5"],
        cwd=levelmill.folder,
        stdin=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),
    )
    # More than a pipe holds, so that it has begun to read.
    run.stdin.write(b"\n" * 1_000_000)
    run.stdin.flush()
    assert os.listdir(levelmill.folder) == [".pack.h5.lock"]
    run.send_signal(stop)
    assert run.wait(60) == -stop
    run.stdin.close()
    assert os.listdir(levelmill.folder) == []


def test_names_never_steer_the_terminal(levelmill):
    name = "a\x1b[2J\x9b2J\u202eb\u2066"
    path = levelmill.write_levels(f"{name}.jsonl", [LEVEL | {"name": name, "par": 9}] * 2 + [{name: 1}])
    pack = f"{name}.h5"
    for arguments in [
        ["solve", path],
        ["verify", path],
        ["import", path, "-o", pack, "--force"],
        ["info", pack],
        ["export", pack],
        ["merge", pack, "-o", f"2{pack}", "--force"],
        ["analyse", path],
    ]:
        for flags in [[], ["--json"]]:
            done = levelmill(*arguments, *flags, exit=None)
            assert done.stdout and not set(done.stdout + done.stderr) & set("\x1b\x9b\u202e\u2066")
    assert levelmill.levels(pack)[0]["name"] == name


def test_csv_is_safe_in_a_spreadsheet(levelmill):
    risky = ["=1+1", " =1+1", "\n@a", "\u00a0\u200b-1", "\tx", "\uff1d1"]
    plain = ["é", 'a "b", c', " a=1"]
    levels = [
        {"game": "lights", "board": ["0" * n + "0"], "name": name} for n, name in enumerate(risky + plain)
    ]
    levelmill("export", levelmill.pack_of(*levels), "--format", "csv", "-o", "out.csv")
    data = levelmill.bytes("out.csv")
    assert data.startswith(b"\xef\xbb\xbfid,")
    rows = csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""))
    assert [row["name"] for row in rows] == ["'" + name for name in risky] + plain
