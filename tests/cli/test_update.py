"""verify --update writes true results over false claims, and changes no other byte."""
import json

import pytest

CARDS = 'game = "cards"\nrules = "girls-like-robots"\nhand = { girl = 1, robot = 1 }\nboard = "N.."\n'
LIGHTS = "game = 'lights'\nboard = '111'\n"
STUCK = "game = 'lights'\nboard = '10'\n"


def marked(text):
    """The text before and after, from one with «old→new» in it."""
    first, *rest = text.split("«")
    changes = [(*change.split("→"), tail) for change, tail in (part.split("»") for part in rest)]
    return [first + "".join(change[side] + change[2] for change in changes) for side in (0, 1)]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "name, text",
    [
        ("l.toml", "\ufeff# é par = 7\n" + LIGHTS + "  PAR\t=  «0x7→1»  # was 7\nsolutions = «'3'→'1'»\n\n"),
        ("l.toml", LIGHTS + "solution = [ # one\n  [0, «2→1»], # middle\n]\npar = «2→1»"),
        ("l.toml", LIGHTS + "solution = «[[0,0],[0,2]]→[[0, 1]]»\nsolvable = «false→true»\n"),
        ("l.toml", STUCK + "«par→solvable» = «1→false» # why\n«solution = [[0, 0]]\n→»solutions = «1→0»\n"),
        (
            "l.toml",
            "game = 'lights'\nlevel = [{ name = 'é€', board = '1', par = «5→1» }, { board = '11' }]\n",
        ),
        (
            "l.toml",
            "game = 'lights'\npar = 1\n[[level]]\nboard = '1'\n[[level]]\n board = '101' # 2\n«→ par = 2\n»",
        ),
        ("l.toml", CARDS + 'perfect = «9→6»\nsolution = """\n  N «G R→R G»\n"""\n'),
        ("l.toml", CARDS + "medals.pass = 0\nmedals.good = «8→6»\nmedals.perfect = «9→6»\n"),
        (
            "l.jsonl",
            '\ufeff# all\n{"game":"lights","meta":{"par":7,"x":1.50},"board":["111"],"par":«7.0→1»}\n\n'
            '{ "par" : «2→1», /* "par": 2 */ "game": "lights", "board": ["11"], "solutions": «"9"→"2"» }',
        ),
        (
            "l.jsonl",
            '{"game": "lights", "board": ["10"], «"par"→"solvable"»: «1→false»«, "solution": [[0, 0]]→»}\n',
        ),
        (
            "l.json",
            '[\n {"game": "lights", "board": "11"},\n {"game": "lights", "board": "111", "par": «2→1»}\n]\n',
        ),
    ],
)
def test_only_the_false_claims_change(levelmill, name, text, newline):
    before, after = marked(text.replace("\n", newline))
    levelmill("verify", levelmill.write(name, before), exit=1)
    assert "updated" in levelmill("verify", name, "--update").stderr
    assert levelmill.bytes(name).decode() == after
    assert "updated" not in levelmill("verify", name, "--update").stderr


@pytest.mark.parametrize(
    "histogram", ["histogram = { 5 = 1 }", "[histogram]\n5 = 1 # x\n6 = 1\n7 = 2", "histogram.5 = 1"]
)
def test_a_histogram_in_any_form(levelmill, histogram):
    levelmill("verify", levelmill.write("l.toml", CARDS + histogram), "--update")
    (level,) = levelmill.json("verify", "l.toml")
    assert level["findings"] == ["The claimed histogram holds."]


def test_what_has_no_proven_replacement_stays(levelmill):
    huge = {"game": "lights", "board": ["1" * 39] * 39, "par": 1}
    lines = [
        json.dumps(huge),
        '{"game": "lights", "board": ["10"]}',
        "{oops",
        '{"game":"lights","board":"1","par":«3→1»}',
    ]
    before, after = marked("\n".join(lines))
    done = levelmill("verify", levelmill.write("l.jsonl", before), "--update", "--time-limit", 0.05, exit=2)
    assert "l.jsonl:1: still refuted" in done.stderr and "l.jsonl:2: still refuted" in done.stderr
    assert levelmill.bytes("l.jsonl").decode() == after


@pytest.mark.parametrize("own", ["", "par = 2\n"])
def test_a_shared_claim_is_never_removed(levelmill, own):
    text = "par = 1\n[[level]]\n" + STUCK + own
    assert "by hand" in levelmill("verify", levelmill.write("l.toml", text), "--update", exit=1).stderr
    assert levelmill.bytes("l.toml").decode() == text


def test_links_and_permissions_stay(levelmill):
    real = levelmill.folder / levelmill.write("real/l.toml", LIGHTS + "par = 2\n")
    real.chmod(0o640)
    (levelmill.folder / "link.toml").symlink_to(real)
    levelmill("verify", "link.toml", "--update")
    assert real.read_text() == LIGHTS + "par = 1\n" and real.stat().st_mode & 0o777 == 0o640
    assert [path.name for path in real.parent.iterdir()] == ["l.toml"]


def test_only_level_files_are_updated(levelmill):
    for path in ["-", levelmill.pack_of({"game": "lights", "board": ["1"]})]:
        assert "--update writes into level files" in levelmill("verify", path, "--update", exit=2).stderr
