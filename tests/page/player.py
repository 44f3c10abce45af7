"""Plays the page as a person would, knowing only what it shows."""
import csv
import io
import json
import time

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait


def moves_of(level):
    """The level's solution as (card letter or None, row, column)."""
    if level["game"] != "cards":
        return [(None, *cell) for cell in level["solution"][1 if "start" in level else 0:]]
    return [(letter, r, c) for r, row in enumerate(level["solution"]) for c, letter in enumerate(row)
            if letter != level["board"][r][c]]


def redrawn(level, symbols):
    """The level's picture with these symbols, by (row, column), in place of its own."""
    return ["".join(symbols.get((r, c), own) for c, own in enumerate(row))
            for r, row in enumerate(level["board"])]


# For scripts that make many clicks in one call to the browser.
HELPERS = """
const find = (selector) => document.querySelector(selector);
const click = (selector) => find(selector).dispatchEvent(new MouseEvent("click"));
"""


class Player:
    def __init__(self, browser, levelmill):
        self.browser = browser
        self.levelmill = levelmill

    def open(self, pack, *arguments, level=None, phone=False):
        self.screen(*((375, 740) if phone else (1360, 860)))
        self.levelmill("export", pack, "--format", "html", "-o", "page.html", *arguments)
        self.browser.get(self.address + (f"#{level['id']}" if level else ""))

    @property
    def address(self):
        return (self.levelmill.folder / "page.html").as_uri()

    def screen(self, width, height):
        phone = width < 800
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": phone})
        self.browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": phone})

    def new_tab(self):
        """Opens the page again in another tab, and stays there."""
        self.browser.switch_to.new_window("tab")
        self.screen(1360, 860)
        self.browser.get(self.address)

    def tab(self, number):
        self.browser.switch_to.window(self.browser.window_handles[number])

    def type_name(self, name, then=Keys.TAB):
        self.find("#player").send_keys(Keys.CONTROL, "a", Keys.NULL, name, then)

    def wait_for(self, condition):
        WebDriverWait(self.browser, 30, 0.05).until(lambda _: condition())

    def open_levels(self, *levels):
        """Opens a page of these levels, and gives them with their ids and results."""
        pack = self.levelmill.pack_of(*levels)
        self.open(pack)
        return self.levelmill.levels(pack)

    def open_cases(self, name):
        """Likewise, for the solvable levels of a file in tests/cases."""
        lines = (self.levelmill.root / "tests/cases" / name).read_text().splitlines()
        return self.open_levels(*(case for case in map(json.loads, lines) if case.get("solvable", True)))

    def go_to(self, level):
        """Opens another level of the page."""
        self.browser.execute_async_script("""
            const [hash, opened] = arguments;
            if (location.hash === hash) return opened();
            addEventListener("hashchange", () => opened(), {once: true});
            location.hash = hash;""", f"#{level['id']}")
        assert self.text("#level-id") == level["id"]

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def each(self, selector, expression="e.textContent"):
        return self.browser.execute_script(
            f"return [...document.querySelectorAll(arguments[0])].map((e) => {expression})", selector)

    def text(self, selector):
        return self.each(selector)[0]

    def figures(self):
        return dict(self.each("#figures div", "[e.firstChild.textContent, e.lastChild.textContent]"))

    def solved(self):
        return self.each("#stage", "e.dataset.state") == ["solved"]

    def cells(self):
        """What a screen reader says of each cell, by (row, column)."""
        found = self.each("#board .cell", "[e.dataset.place, e.ariaLabel]")
        return {tuple(map(int, place.split(","))): label.split(": ", 1)[1] for place, label in found}

    def keys(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def middle_of(self, selector):
        box = self.each(selector, "(e.scrollIntoView({block: 'nearest'}), e.getBoundingClientRect())")[0]
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def hover(self, selector):
        point = self.middle_of(selector)
        self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": "mouseMoved", **point})
        return point

    def mouse(self, selector):
        point = self.hover(selector)
        for kind in "mousePressed", "mouseReleased":
            self.browser.execute_cdp_cmd("Input.dispatchMouseEvent",
                                         {"type": kind, "button": "left", "clickCount": 1, **point})

    def touch(self, selector, hold=0):
        point = self.middle_of(selector)
        start = time.time()  # the events carry their times, so that a slow machine makes no tap a hold
        for kind, points, delay in ("touchStart", [point], 0), ("touchEnd", [], hold):
            time.sleep(delay)
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent",
                                         {"type": kind, "touchPoints": points, "timestamp": start + delay})

    def quick(self, selector):
        """A click with no pointer, for tests of the rules."""
        assert self.each(selector, "e.dispatchEvent(new MouseEvent('click'))")

    @staticmethod
    def cell(row, column):
        return f"#board [data-place='{row},{column}']"

    def play(self, moves, choose=None):
        selectors = []
        for letter, row, column in moves:
            selectors += [f"#hand [data-letter='{letter}']"] if letter else []
            selectors.append(self.cell(row, column))
        if choose:
            for selector in selectors:
                choose(selector)
        else:
            self.browser.execute_script(HELPERS + "arguments[0].forEach(click)", selectors)

    def play_by_keyboard(self, moves):
        places = list(self.cells())
        keys = [Keys.ARROW_DOWN]  # any arrow goes to the board
        at = 0
        for letter, *place in moves:
            steps = places.index(tuple(place)) - at
            at += steps
            keys += [Keys.ARROW_RIGHT] * steps + [Keys.ARROW_LEFT] * -steps
            keys += [letter.lower()] if letter else []
            keys.append(Keys.ENTER)
        self.keys(*keys)

    def hint(self):
        self.quick("#hint")
        return self.text("#message")

    def follow_hints(self):
        """Does as the hints say until the level is solved, and gives their texts."""
        hints = self.browser.execute_script(HELPERS + """
            const hints = [];
            while (find("#stage").dataset.state !== "solved" && hints.length < 300) {
                click("#hint");
                const hint = find("#message").textContent;
                hints.push(hint);
                click(/^Undo/.test(hint) ? "#undo" : /^Press Done/.test(hint) ? "#done" : ".cell:focus");
            }
            return hints;""")
        assert self.solved(), hints[-5:]
        return hints

    def saved_attempts(self):
        """Downloads attempts.csv into the scratch folder, and gives its rows."""
        path = self.levelmill.folder / "attempts.csv"
        path.unlink(missing_ok=True)
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior",
                                     {"behavior": "allow", "downloadPath": str(path.parent)})
        self.mouse("#save")
        deadline = time.monotonic() + 60
        while not (path.exists() and path.stat().st_size) and time.monotonic() < deadline:
            time.sleep(0.05)
        return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))

    def saved(self, *columns):
        return [tuple(row[column] for column in columns) for row in self.saved_attempts()]
