"""Several ranks, on this machine alone, write what one does."""
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest


def start_ranks(levelmill, ranks, *arguments):
    as_root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
    local = ["--mca", "btl", "self,vader", "--mca", "pml", "ob1"]
    # Open MPI 5 does not start when it is held to the loopback interface.
    if " 4." in subprocess.check_output(["mpirun", "--version"], text=True):
        local += ["--mca", "oob_tcp_if_include", "lo"]
    return subprocess.Popen(
        [
            "mpirun",
            *as_root,
            *local,
            "--oversubscribe",
            "--bind-to",
            "none",
            "-n",
            str(ranks),
            levelmill.path,
            "generate",
            "job.toml",
            "-o",
            "pack.h5",
            *arguments,
        ],
        cwd=levelmill.folder,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )


def job(levelmill):
    return (levelmill.root / "bench/jobs/lights.toml").read_text() + (
        levelmill.root / "bench/jobs/chain.toml"
    ).read_text().replace("seed = 1", "")


@pytest.mark.parametrize("ranks", [2, 3])
def test_ranks_write_the_same_bytes(levelmill, ranks):
    alone = levelmill.bytes(levelmill.generate(job(levelmill), "alone.h5"))
    run = start_ranks(levelmill, ranks)
    output, errors = run.communicate(timeout=120)
    assert run.returncode == 0 and output.count("Wrote") == 1, errors
    assert levelmill.bytes("pack.h5") == alone


def test_a_lost_rank_costs_only_the_work_since_the_checkpoint(levelmill):
    alone = levelmill.bytes(levelmill.generate(job(levelmill).replace("10_000", "30_000"), "alone.h5"))
    run = start_ranks(levelmill, 3, "--checkpoint-every", "0")
    while not (levelmill.folder / ".pack.h5.checkpoint").exists():
        assert run.poll() is None
        time.sleep(0.001)
    ranks = Path(f"/proc/{run.pid}/task/{run.pid}/children").read_text().split()
    os.kill(int(ranks[-1]), signal.SIGKILL)
    run.communicate(timeout=120)
    assert run.returncode != 0
    (report,) = levelmill.json("generate", "job.toml", "-o", "pack.h5", "--resume")
    assert report["sets"][0]["resumed"] > 0
    assert levelmill.bytes("pack.h5") == alone


def test_only_the_root_reports_a_bad_job(levelmill):
    levelmill.write("job.toml", "sed = 1\n")
    run = start_ranks(levelmill, 3)
    assert run.communicate(timeout=120)[1].count("unknown key") == 1
    assert run.returncode == 2
