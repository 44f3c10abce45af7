"""File systems that have no locks, and cannot sync a folder."""
import errno
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

JOB = '[[set]]\ngame = "lights"\ncount = 50\nsize = [5, 5]\n'
LONG_JOB = '[[set]]\ngame = "chain"\ncount = 10000000\nsize = [6, 6]\nsolutions = 1\n'
BULKY_JOB = '[[set]]\ngame = "lights"\ncount = 10000000\nsize = [15, 15]\n'


@pytest.fixture(scope="module")
def preload(tmp_path_factory):
    library = tmp_path_factory.mktemp("preload") / "shared_disk.so"
    source = Path(__file__).with_name("shared_disk.cpp")
    subprocess.run(["g++", "-shared", "-fPIC", source, "-o", library], check=True)
    return str(library)


@pytest.fixture
def shared_disk(preload, monkeypatch):
    monkeypatch.setenv("LD_PRELOAD", preload)
    monkeypatch.setenv("FLOCK_ERRNO", str(errno.ENOLCK))
    return monkeypatch


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
def test_every_command_works_and_leaves_nothing_behind(levelmill, shared_disk, code):
    shared_disk.setenv("FLOCK_ERRNO", str(code))
    levelmill.generate(JOB, "a.h5")
    levelmill.generate(JOB, "b.h5", "--exclude", "a.h5")
    levelmill("merge", "a.h5", "b.h5", "-o", "a.h5", "--force")
    levelmill("verify", "a.h5")
    levelmill("export", "a.h5", "-o", "a.jsonl")
    assert len(levelmill.bytes("a.jsonl").splitlines()) == 100
    assert sorted(os.listdir(levelmill.folder)) == ["a.h5", "a.jsonl", "b.h5", "job.toml"]


def test_a_second_run_is_kept_out_until_the_first_has_died(levelmill, shared_disk):
    job = levelmill.write("long.toml", LONG_JOB)
    first = levelmill.start("generate", job, "-o", "pack.h5", "--threads", 1)
    try:
        while not (levelmill.folder / ".pack.h5.part").exists():
            assert first.poll() is None
            time.sleep(0.01)
        assert "in use" in levelmill("generate", job, "-o", "pack.h5", exit=4).stderr
        levelmill.generate(JOB, "pack.h5.lock-2")
    finally:
        first.kill()
        first.communicate()
    levelmill.generate(JOB, "pack.h5")
    assert list(levelmill.folder.glob(".*")) == []


def test_the_lease_of_another_machine_holds_until_it_lapses(levelmill, shared_disk):
    lease = levelmill.folder / levelmill.write(".pack.h5.lock-0123456789ab-1-f", "")
    levelmill.generate(JOB, "pack.h5", exit=4)
    os.utime(lease, (time.time() - 600,) * 2)
    levelmill.generate(JOB, "pack.h5")
    assert not lease.exists()


@pytest.mark.parametrize("command", [["generate", "job.toml"], ["merge", "small.h5"],
                                     ["export", "small.h5", "--format", "jsonl"]])
def test_a_run_that_wakes_after_its_lease_lapsed_leaves_the_new_output_alone(levelmill, shared_disk, command):
    levelmill.generate(JOB, "small.h5")
    first = levelmill.start("generate", levelmill.write("bulky.toml", BULKY_JOB), "-o", "out", "--threads", 1)
    try:
        part = levelmill.folder / ".out.part"
        while not part.exists() or part.stat().st_size == 0:
            assert first.poll() is None
            time.sleep(0.01)
        first.send_signal(signal.SIGSTOP)
        os.waitpid(first.pid, os.WUNTRACED)
        (lease,) = levelmill.folder.glob(".out.lock-*")
        lease.unlink()  # as a run on another machine would, 90 seconds later
        levelmill(*command, "-o", "out")
        published = levelmill.bytes("out")
        (levelmill.folder / ".out.checkpoint").unlink(missing_ok=True)
        part.write_text("of a third run")
        first.send_signal(signal.SIGINT)  # so that it writes out what it has
        first.send_signal(signal.SIGCONT)
        _, errors = first.communicate()
    finally:
        first.kill()
    assert levelmill.bytes("out") == published and part.read_text() == "of a third run"
    assert first.returncode == 4 and "took over" in errors


def test_a_true_failure_to_sync_the_folder_says_that_the_file_is_in_place(levelmill, shared_disk):
    pack = levelmill.generate(JOB)
    shared_disk.setenv("FOLDER_SYNC_ERRNO", str(errno.EIO))
    assert "is in place" in levelmill("export", pack, "-o", "a.jsonl", exit=4).stderr
    assert len(levelmill.bytes("a.jsonl").splitlines()) == 50
