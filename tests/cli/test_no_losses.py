"""Killed, interrupted, out of disk, doubled or damaged: nothing is lost, and nothing is misread."""
import os
import random
import resource
import signal
import time

import h5py
import pytest

JOB = """
[[set]]
name = "first"
game = "lights"
count = 50000
size = [6, 6]
par = [2, 9]

[[set]]
name = "second"
game = "chain"
count = 1000
size = [5, 5]
shapes = 4
colours = 4
solutions = 1

[[set]]
name = "third"
game = "lights"
count = 200000
size = [7, 7]
"""
ENDLESS = (
    '[[set]]\ngame = "chain"\ncount = 1000000000\nsize = [6, 6]\nshapes = 5\ncolours = 5\nsolutions = 1\n'
)
RUN = ("generate", "job.toml", "-o", "pack.h5", "--resume")


def files(levelmill):
    return sorted(path.name for path in levelmill.folder.iterdir())


def checkpoint(levelmill):
    try:
        return levelmill.bytes(".pack.h5.checkpoint")
    except FileNotFoundError:
        return None


def run_until_checkpoints(levelmill, count, *flags):
    """Starts a run, and gives it back once it has saved so many checkpoints, or has ended."""
    last = checkpoint(levelmill)
    run = levelmill.start(*RUN, *flags)
    while count > 0 and run.poll() is None:
        time.sleep(0.001)
        now = checkpoint(levelmill)
        count -= now != last
        last = now
    return run


@pytest.mark.parametrize("flags", [[], ["--compress"]])
def test_a_run_killed_again_and_again_ends_with_the_same_bytes(levelmill, flags):
    whole = levelmill.bytes(levelmill.generate(JOB, "whole.h5", *flags))
    luck = random.Random(1)
    kills = 0
    while True:
        run = run_until_checkpoints(
            levelmill,
            luck.randint(1, 4 + kills),
            "--checkpoint-every",
            0,
            "--threads",
            luck.randint(1, 3),
            *flags
        )
        run.send_signal(luck.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGTERM]))
        assert "afresh" not in run.communicate()[1]
        if "pack.h5" in files(levelmill):
            break
        assert run.returncode < 0
        kills += 1
    assert kills > 0
    assert levelmill.bytes("pack.h5") == whole
    assert levelmill.json(*RUN, *flags)[0]["already_finished"]
    assert files(levelmill) == ["job.toml", "pack.h5", "whole.h5"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_and_a_second_run_is_kept_out(levelmill, stop):
    levelmill.write("job.toml", ENDLESS)
    run = run_until_checkpoints(levelmill, 1)
    try:
        assert "in use" in levelmill(*RUN, "--force", exit=4).stderr
    finally:
        run.send_signal(stop)
    assert "--resume" in run.communicate(timeout=60)[1]
    assert run.returncode == -stop
    assert files(levelmill) == [".pack.h5.checkpoint", ".pack.h5.part", "job.toml"]


def test_resume_refuses_changed_inputs(levelmill):
    rules = '[card.a]\nletter = "A"\nlikes = { b = 1 }\n[card.b]\nletter = "B"\n'
    job = (
        ENDLESS
        + '[[set]]\ngame = "cards"\ncount = 1\nsize = [2, 2]\nrules = "rules.toml"\nhand = { a = 2, b = 2 }\n'
    )
    levelmill.write("rules.toml", rules)
    levelmill.write("job.toml", job)
    run = run_until_checkpoints(levelmill, 1)
    run.kill()
    run.communicate()
    saved = checkpoint(levelmill)
    levelmill.write_levels("old.jsonl", [{"game": "lights", "board": ["1"]}])
    assert "the exclusions" in levelmill(*RUN, "--exclude", "old.jsonl", exit=2).stderr
    assert "the seed" in levelmill(*RUN, "--seed", "other", exit=2).stderr
    levelmill.write("rules.toml", rules.replace("b = 1", "b = 2"))
    assert "the rules" in levelmill(*RUN, exit=2).stderr
    levelmill.write("job.toml", job.replace("shapes = 5", "shapes = 4"))
    assert "the job" in levelmill(*RUN, exit=2).stderr
    assert checkpoint(levelmill) == saved and ".pack.h5.part" in files(levelmill)


@pytest.mark.parametrize("damaged", [".pack.h5.checkpoint", ".pack.h5.part"])
def test_a_damaged_checkpoint_starts_afresh(levelmill, damaged):
    whole = levelmill.bytes(levelmill.generate(JOB, "whole.h5"))
    limit = len(whole) - 100000
    # Each run checkpoints at least one more block, so however slow the disk, five reach a whole chunk.
    for _ in range(5):
        levelmill(
            *RUN,
            "--checkpoint-every",
            0,
            exit=4,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
        )
    os.truncate(levelmill.folder / damaged, 5000)
    assert "afresh" in levelmill(*RUN).stderr
    assert levelmill.bytes("pack.h5") == whole


@pytest.mark.parametrize("share", [0, 0.3, 0.99999])
def test_a_full_disk_harms_nothing(levelmill, share):
    old = levelmill.bytes(levelmill.generate(JOB, "pack.h5", "--seed", "old"))
    whole = levelmill.bytes(levelmill.generate(JOB, "whole.h5"))
    limit = int(len(whole) * share)
    done = levelmill(
        *RUN,
        "--force",
        "--checkpoint-every",
        0,
        exit=4,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
    )
    assert "pack.h5" in done.stderr and "too large" in done.stderr
    assert levelmill.bytes("pack.h5") == old
    levelmill(*RUN, "--force")
    assert levelmill.bytes("pack.h5") == whole


def test_an_existing_pack_stays(levelmill):
    job = '[[set]]\ngame = "lights"\ncount = 9\nsize = [4, 4]\n'
    old = levelmill.bytes(levelmill.generate(job))
    levelmill.generate(job, exit=2)
    levelmill.generate(job, "pack.h5", "--resume", "--seed", "new", exit=2)
    levelmill("export", "pack.h5", "-o", "pack.h5", exit=2)
    assert levelmill.bytes("pack.h5") == old


def test_damage_is_reported_and_never_misread(levelmill, monkeypatch):
    # HDF5 1.10 leaks the header that it was reading when that fails its checksum.
    monkeypatch.setenv("LSAN_OPTIONS", "detect_leaks=0")
    job = '[[set]]\ngame = "lights"\ncount = 200\nsize = [5, 5]\n'
    good = levelmill.bytes(levelmill.generate(job))
    right = levelmill("export", "pack.h5").stdout
    luck = random.Random(2)
    caught = 0
    for trial in range(80):
        bad = bytearray(good[: luck.randrange(len(good))] if trial < 10 else good)
        if trial >= 10:
            bad[luck.randrange(len(bad))] ^= 1 << luck.randrange(8)
        (levelmill.folder / "bad.h5").write_bytes(bad)
        done = levelmill("export", "bad.h5", exit=None)
        assert (done.returncode, done.stdout) == (0, right) or (
            done.returncode == 2 and "bad.h5" in done.stderr
        )
        caught += done.returncode == 2
    assert caught > 40


def test_a_newer_format_is_refused_by_name(levelmill):
    levelmill.generate('[[set]]\ngame = "lights"\ncount = 9\nsize = [4, 4]\n')
    with h5py.File(levelmill.folder / "pack.h5", "r+") as pack:
        pack.attrs["format_version"] = 99
    for command in ["info", "verify", "export"]:
        assert "format_version 99" in levelmill(command, "pack.h5", exit=2).stderr
