"""Runs the examples of README.md and docs/, each page in order in a scratch folder.

A `console` block's commands must succeed and print what it shows, timings aside. An `sh` or `python` block
must succeed; the latter is saved as example.py. A `toml` block is checked by its kind, and saved under the
first bare NAME.toml of the next shell block, if that file is new.
"""
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import h5py
import pytest

ROOT = Path(__file__).resolve().parents[2]

# tools/try-install runs installing.md.
PAGES = [ROOT / "README.md", *sorted(page for page in ROOT.glob("docs/*.md") if page.name != "installing.md")]
NOT_RUN_LANGUAGES = {"text", "json", "gdscript", "csharp"}
NOT_RUN_COMMANDS = (
    "tools/run",  # these build the project
    "tools/test",
    "tools/bench  ",  # the peers: they install solvers, and take minutes
    "tools/bench --",
    "mpirun ",  # optional; test_cluster.py covers it
    "sgt-flip ",  # opens a window
)
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.M)


def without_timings(text):
    text = re.sub(r"^Processor time: .*\n", "", text, flags=re.M)
    text = re.sub(r"^(\S+ +[\d,]+) +[\d,]+(?= +\d+ of \d+)", r"\1 RATE", text, flags=re.M)
    text, times = re.subn(r"\b[\d.,]+ (s|ms|µs|levels a second)\b", "TIME", text)
    if times:  # the widths of columns follow the timings
        text = re.sub(" +", " ", text)
    return [line.rstrip() for line in text.rstrip().splitlines()]


def shell(levelmill, command):
    path = os.pathsep.join([str(levelmill.path.parent), os.path.dirname(sys.executable), os.environ["PATH"]])
    packages = str(levelmill.path.parent / "python")
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        cwd=levelmill.folder,
        env=os.environ | {"PATH": path, "LEVELMILL": str(levelmill.path), "PYTHONPATH": packages},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=300,
    )
    cut_short = done.returncode == 141 and "| head" in command
    assert done.returncode == 0 or cut_short, f"{command}\n{done.stdout}"
    return done.stdout


def check_toml(levelmill, text, refuted):
    keys, name = tomllib.loads(text), levelmill.write("snippet.toml", text)
    if "set" in keys:
        levelmill("generate", name, "-o", "snippet.h5", "--force")
    elif "chapter" in keys:
        levelmill("curate", "packs", "--chapters", name, "-o", "snippet.h5", "--force")
    elif "game" in keys:
        levelmill("verify", name, exit=int(refuted))
    elif "card" in keys:
        hand = dict.fromkeys(keys["card"], 1)
        level = {"game": "cards", "rules": name, "hand": hand, "board": ["...", "..."]}
        levelmill("solve", levelmill.write_levels("snippet.jsonl", [level]))
    else:
        levelmill("solve", "configs/levels/chain.toml", "--model", name)


def run_page(levelmill, page, nightly):
    """Yields each `console` command, the output that the page shows, and the real output."""
    shutil.copytree(ROOT / "configs", levelmill.folder / "configs")
    for name in ("bench", "tests", "tools"):
        (levelmill.folder / name).symlink_to(ROOT / name)
    (levelmill.folder / "packs").mkdir()
    shutil.copy(nightly, levelmill.folder / "packs")
    blocks = BLOCK.findall(page.read_text())
    for (language, text), (next_language, next_text) in zip(blocks, [*blocks[1:], ("", "")]):
        if language == "toml":
            check_toml(levelmill, text, refuted=": refuted" in next_text)
            name = re.search(r" ([\w-]+\.toml)", next_text)
            if name and next_language in ("sh", "console") and not (levelmill.folder / name[1]).exists():
                levelmill.write(name[1], text)
        elif language == "python":
            levelmill.write("example.py", text)
            shell(levelmill, "python3 example.py")
        elif language == "sh":
            for command in text.splitlines():
                if not command.startswith(NOT_RUN_COMMANDS):
                    shell(levelmill, command)
        elif language == "bash":
            lines = [line for line in text.splitlines() if not line.startswith(NOT_RUN_COMMANDS)]
            shell(levelmill, "\n".join(["set -e", *lines]))
        elif language == "console":
            for command, shown in COMMAND.findall(text):
                yield command, shown, shell(levelmill, command)
        else:
            assert language in NOT_RUN_LANGUAGES, f"a block in {page.name} has the language {language!r}"


@pytest.fixture(scope="module")
def nightly(new_program):
    """The pack that tools/run makes."""
    program = new_program("nightly")
    program("generate", ROOT / "configs/nightly.toml", "-o", "nightly.h5")
    return program.folder / "nightly.h5"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(levelmill, page, nightly):
    if page.name == "python.md" and "ASAN_OPTIONS" in os.environ:
        pytest.skip("a build with sanitizers has no Python package")
    for command, shown, printed in run_page(levelmill, page, nightly):
        assert without_timings(printed) == without_timings(shown), command


def test_the_h5py_example_reads_every_kind_of_board(levelmill, nightly, variants):
    (code,) = [text for kind, text in BLOCK.findall((ROOT / "docs/packs.md").read_text()) if kind == "python"]
    example = {"__name__": "example"}
    exec(code, example)
    holed = levelmill.pack_of(
        {"game": "lights", "board": ["1#1", "111"], "toggle": [[0, 0]]},
        {"game": "lights", "states": 5, "board": ["4#", "23", "#1"], "toggle": [[0, 0]]},
    )
    for path in (nightly, variants, levelmill.folder / holed):
        with h5py.File(path) as pack:
            for name, columns in pack["sets"].items():
                levels = levelmill.levels(path, "--set", name, "--limit", 3)
                for row, level in enumerate(levels):
                    if level["game"] != "chain":
                        assert example["board"](pack, name, row) == level["board"], name
                assert len(levels) == min(3, len(columns["id"]))


def test_links_lead_somewhere_and_the_readme_has_every_page():
    for page in [*PAGES, ROOT / "docs/installing.md"]:
        prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text()))
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name}: {name}"
            if anchor:
                titles = re.findall(r"^#+ (.*)", target.read_text(), re.M)
                anchors = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
                assert anchor in anchors, f"{page.name}: {name}#{anchor}"
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []
