"""A person at the page, with a finger or a mouse."""

from playwright.sync_api import expect

import mazesolve
from bench.browser import SIZES

PATIENCE = 120_000  # milliseconds; a first search has to compile


class Visitor:
    def __init__(self, browser, size, **options):
        expect.set_options(timeout=PATIENCE)
        self.has_touch = SIZES[size].get("has_touch", False)
        self.context = browser.new_context(**{"reduced_motion": "reduce"} | SIZES[size] | options)
        self.context.set_default_timeout(PATIENCE)
        self.faults, self.requests = [], []
        self.context.on("weberror", lambda error: self.faults.append(str(error.error)))
        self.context.on("console", lambda line: line.type == "error" and self._note(line))
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.page = self.context.new_page()

    def _note(self, line):
        self.faults.append(line.text)

    def touch(self, target):
        (target.tap if self.has_touch else target.click)()

    def press(self, name, exact=True):
        """A button or a link, by what a screen reader calls it."""
        button, link = (
            self.page.get_by_role(r, name=name, exact=exact) for r in ("button", "link")
        )
        self.touch(button.or_(link).first)

    def tap(self, square):
        self.touch(self.page.locator(f"[data-square={square}]"))

    def push(self, arrow):
        self.touch(self.page.locator(f"[data-arrow={arrow}]"))

    def choose(self, name, value):
        self.page.get_by_label(name, exact=True).select_option(value)

    def sees(self, words):
        expect(
            self.page.locator("#screen, #notices, dialog").get_by_text(words).first
        ).to_be_visible()

    def waits(self):
        """Until the move is saved and shown, and the bots have answered."""
        self.page.wait_for_selector(".dock[aria-busy=false]")

    def move(self, move):
        self.waits()
        spare = self.page.locator("button[name=spare]")
        for _ in range(3):
            if spare.get_attribute("data-openings") != str(move.tile):
                self.touch(spare)
        self.push(move.arrow)
        self.tap(move.end)
        self.waits()

    def game_file(self, folder):
        self.waits()
        return folder / self.page.evaluate("decodeURIComponent(location.hash.split('/')[1])")

    def position(self, folder):
        return mazesolve.load(self.game_file(folder))

    def is_too_wide(self):
        return (
            self.page.evaluate("document.documentElement.scrollWidth")
            > self.page.viewport_size["width"]
        )

    def lay(self, tile):
        self.touch(self.page.locator(f".palette [name={tile!s}]"))

    def draft(self):
        """The squares of the board that is being entered."""
        tiles = self.page.evaluate("JSON.parse(sessionStorage['mazesolve-tiles']).tiles")
        return {place: tile for place, tile in tiles.items() if place != "spare"}

    def pawns(self):
        return [pawn.get_attribute("data-pawn") for pawn in self.page.locator("[data-pawn]").all()]

    def drag(self, target, x, y):
        box = target.bounding_box()
        start = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        if self.has_touch:
            finger = self.context.new_cdp_session(self.page)
            for kind, points in (("Start", [start]), ("Move", [{"x": x, "y": y}]), ("End", [])):
                finger.send(
                    "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
                )
                if kind == "Move":  # lifted at speed it is a fling, which swallows the next tap
                    self.page.wait_for_timeout(200)
        else:
            self.page.mouse.move(**start)
            self.page.mouse.down()
            self.page.mouse.move(x, y)
            self.page.mouse.up()
