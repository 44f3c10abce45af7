"""The nightly script of configs/deploy, and runs under a scheduler."""
import os
import subprocess

import h5py

JOB = '[[set]]\ngame = "lights"\ncount = 50\nsize = [5, 5]\n'


def nightly(levelmill, job):
    return subprocess.run(
        [levelmill.root / "configs/deploy/levelmill-nightly", levelmill.write("job.toml", job), "packs"],
        cwd=levelmill.folder,
        env={**os.environ, "PATH": f"{levelmill.path.parent}:{os.environ['PATH']}"},
        capture_output=True,
    ).returncode


def test_a_night_that_was_cut_off_is_finished_first(levelmill):
    levelmill.write("packs/.2020-01-01.due", "")
    assert nightly(levelmill, JOB) == 0
    old, new = sorted((levelmill.folder / "packs").iterdir())
    assert old.name == "2020-01-01.h5"
    with h5py.File(old) as pack:
        assert pack.attrs["seed"] == b"2020-01-01"
    assert len({level["id"] for pack in (old, new) for level in levelmill.levels(pack)}) == 100

    before = new.read_bytes()
    assert nightly(levelmill, JOB.replace("50", "60")) == 0
    assert new.read_bytes() == before


def test_a_failed_night_stays_due(levelmill):
    assert nightly(levelmill, "nonsense") == 2
    assert [path.suffix for path in (levelmill.folder / "packs").iterdir()] == [".due"]


def test_the_only_task_of_a_step_needs_no_mpi(levelmill, monkeypatch):
    monkeypatch.setenv("PMIX_RANK", "0")
    monkeypatch.setenv("SLURM_STEP_NUM_TASKS", "1")
    assert len(levelmill.levels(levelmill.generate(JOB))) == 50


def test_copies_from_plain_srun_are_warned(levelmill, monkeypatch):
    job = levelmill.write("job.toml", JOB)
    monkeypatch.setenv("SLURM_NTASKS", "4")
    assert "srun" not in levelmill("generate", job, "-o", "a.h5").stderr
    monkeypatch.setenv("SLURM_STEP_NUM_TASKS", "4")
    assert "--mpi=pmix" in levelmill("generate", job, "-o", "b.h5").stderr
