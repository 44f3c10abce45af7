"""`export --format print`, through Chromium's PDF output."""
import base64
import re
import subprocess

import pytest
from selenium.webdriver.common.print_page_options import PrintOptions

PAPERS = {"A4": (21.0, 29.7), "Letter": (21.59, 27.94)}
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ012345"
NAME = "</svg><script>alert(1)</script>"


def deck(name, whens):
    """32 kinds, all on the board, so that there is nothing to solve."""
    cards = {
        name + letter: {
            "letter": letter,
            "when": [{"next_to": name + LETTERS[i - 1], "at_least": n + 1, "add": 1} for n in range(whens)],
        }
        for i, letter in enumerate(LETTERS)
    }
    return {"game": "cards", "rules": {"card": cards}, "hand": {}, "board": [LETTERS[:16], LETTERS[16:]]}


EXTREMES = [
    {"game": "lights", "board": ["11" + "0" * 198], "name": NAME, "set": "W" * 200},
    {"game": "lights", "board": ["1", "1"] + ["0"] * 198, "name": "W" * 500, "chapter": "界" * 200},
    {"game": "lights", "board": ["11" + "0" * 30, "1" + "0" * 31] + ["0" * 32] * 30, "name": "OQ " * 200},
    {"game": "lights", "board": ["100"] + ["000"] * 11, "wiring": [{"press": [0, 0], "changes": [[0, 0]]}]},
    deck("card", 0),
    deck("WM" * 12, 6),
    deck("card", 1) | {"board": [LETTERS] * 32},
]
# How far any drawing or text reaches past its panel's frame, in pixels.
OVERFLOW = """return Math.max(...[...document.querySelectorAll(".level")].flatMap((level) => {
  const frame = level.querySelector(".panel").getBoundingClientRect();
  return [...level.querySelectorAll(":scope > :is(g, text)")].map((part) => {
    const box = part.getBoundingClientRect();
    return Math.max(frame.left - box.left, box.right - frame.right,
                    frame.top - box.top, box.bottom - frame.bottom);
  });
}))"""
# Puts a word in each corner of each panel, since a PDF's text is easy to find.
MARK_CORNERS = """document.querySelectorAll(".level").forEach((level, index) => {
  const { width, height } = level.viewBox.baseVal;
  for (const [x, anchor] of [[0, "start"], [width, "end"]])
    for (const y of [5, height - 1])
      level.insertAdjacentHTML("beforeend",
        `<text x="${x}" y="${y}" font-size="5" text-anchor="${anchor}">corner${index}x</text>`);
})"""


def printed_pages(browser, folder, paper):
    """The text of each page, but for any within 5 mm of the paper's edge."""
    options = PrintOptions()
    options.page_width, options.page_height = PAPERS[paper]
    options.shrink_to_fit = False
    (folder / "sheet.pdf").write_bytes(base64.b64decode(browser.print_page(options)))
    width, height = (round(side / 2.54 * 72) - 28 for side in PAPERS[paper])
    command = f"pdftotext -raw -x 14 -y 14 -W {width} -H {height} sheet.pdf -".split()
    return subprocess.check_output(command, cwd=folder, text=True).split("\f")[:-1]


@pytest.mark.parametrize("flags", [[], ["--solutions"]], ids=["plain", "solutions"])
@pytest.mark.parametrize("source", ["mixed", "extremes"])
def test_every_panel_lies_whole_on_one_page(player, browser, levelmill, variants, source, flags):
    inputs = [variants, "--limit", 3] if source == "mixed" else [levelmill.write_levels("l.jsonl", EXTREMES)]
    ids = [level["id"] for level in levelmill.levels(*inputs, "--no-answers")]
    levelmill("export", *inputs, "--format", "print", *flags, "-o", "sheet.html")
    browser.get((levelmill.folder / "sheet.html").as_uri())
    assert browser.execute_script(OVERFLOW) <= 0
    browser.execute_script(MARK_CORNERS)
    for paper in PAPERS:
        pages = printed_pages(browser, levelmill.folder, paper)
        assert len(pages) > 1
        assert all(re.search(r"corner\d+x", page) for page in pages), "a page is blank, or has only a heading"
        for index, level_id in enumerate(ids):
            [page] = [page for page in pages if f"corner{index}x" in page]
            assert page.count(f"corner{index}x") == 4 and level_id in page.replace(" ", ""), (paper, index)
        if source == "extremes":
            assert NAME in "".join(pages[0].split())
