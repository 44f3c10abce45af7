"""Fixtures for the tests that run the real program."""
import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("LEVELMILL", ROOT / "build" / "levelmill")).resolve()


class Program:
    """Runs levelmill in a scratch folder."""

    root = ROOT
    path = PROGRAM

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, exit=0, stdin="", **options):
        """Runs it to the end, and checks the exit code unless that is None."""
        done = subprocess.run(
            [PROGRAM, *map(str, arguments)],
            cwd=self.folder,
            input=stdin,
            text=True,
            capture_output=True,
            timeout=300,
            **options
        )
        assert exit is None or done.returncode == exit, done.stdout[-2000:] + done.stderr[-2000:]
        return done

    def start(self, *arguments):
        return subprocess.Popen(
            [PROGRAM, *map(str, arguments)],
            cwd=self.folder,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )

    def json(self, *arguments, **options):
        """The objects that it prints with --json."""
        return [json.loads(line) for line in self(*arguments, "--json", **options).stdout.splitlines()]

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return name

    def write_levels(self, name, levels):
        return self.write(name, "".join(json.dumps(level) + "\n" for level in levels))

    def generate(self, job, pack="pack.h5", *arguments, exit=0):
        """Runs the job's text, and gives the pack's name."""
        self("generate", self.write("job.toml", job), "-o", pack, *arguments, exit=exit)
        return pack

    def pack_of(self, *levels):
        """Imports the levels, and gives the pack's name."""
        self("import", self.write_levels("own.jsonl", levels), "-o", "own.h5")
        return "own.h5"

    def levels(self, pack, *arguments):
        return self.json("export", pack, "--format", "jsonl", *arguments)

    def bytes(self, name):
        return (self.folder / name).read_bytes()


@pytest.fixture
def levelmill(tmp_path):
    return Program(tmp_path)


@pytest.fixture(scope="session")
def new_program(tmp_path_factory):
    """For fixtures that outlive a test: gives the program a new folder with this name."""
    return lambda name: Program(tmp_path_factory.mktemp(name))


@pytest.fixture(scope="session")
def variants(new_program):
    """The path of a pack with a few levels of every game, grid and variant."""
    program = new_program("variants")
    return program.folder / program.generate((ROOT / "tests/cases/variants.toml").read_text(), "variants.h5")
