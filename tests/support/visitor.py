"""A person at the page, with a finger or a mouse."""

import math
import time

from playwright.sync_api import expect

import mazesolve
from bench.browser import SIZES

PATIENCE = 120_000  # milliseconds; a first search has to compile
DOUBLE_TAP = 0.5  # seconds; a second tap on the same spot within them may be ignored

# The page gives a reply four seconds. After a mishap that makes it wait, it gets one.
_HURRY = """{
  const slow = setInterval;
  window.setInterval = (act, time) => slow(act, mishap?.startsWith("hung") ? time / 4 : time);
}"""
# A bad network. `mishap` is what befalls the next POST, and `replies` gets all that arrives.
_NETWORK = """{
  const realFetch = fetch, wait = (time) => new Promise((resolve) => setTimeout(resolve, time));
  const broken = () => Promise.reject(new TypeError("the connection broke"));
  const never = ({ signal }) => new Promise((_, fail) => signal.addEventListener("abort", fail));
  const mishaps = {
    "lost request": () => broken(),
    "lost reply": (send) => send().then(broken),
    "hung request": (send, message) => never(message),
    "hung reply": (send, message) => (send(), never(message)),
    "late request": (send) => (wait(150).then(send), broken()),
    "late reply": (send) => send().then((reply) => wait(400).then(() => reply)),
    "repeated": (send) => (send(), send()),
  };
  Object.assign(window, { mishap: null, replies: [], underWay: 0 });
  window.fetch = (address, message) => {
    if (!address.startsWith("/api/") || address.startsWith("/api/status"))
      return realFetch(address, message);
    const send = async (signal) => {
      underWay += 1;
      try {
        const reply = await realFetch(address, { ...message, signal });
        const text = await reply.text();
        replies.push(text);
        return new Response(text, reply);
      } finally {
        underWay -= 1;
      }
    };
    if (message.method !== "POST" || !mishap) return send(message.signal);
    const befall = mishaps[mishap];
    mishap = null;
    return befall(() => send(), message);
  };
}"""
MISHAPS = (
    *("lost request", "lost reply", "hung request", "hung reply"),
    *("late request", "late reply", "repeated"),
)
_OUT_OF_SIGHT = """() => [...document.querySelectorAll(
  ".stage .board, .prompt .asked, .prompt :is(button, a, select, input)")]
  .filter((part) => part.checkVisibility())
  .filter((part) => part.getBoundingClientRect().bottom + scrollY > innerHeight + 0.5)
  .map((part) => part.ariaLabel || part.textContent)"""


def window(browser, size, **options):
    """Opening one takes longer than most tests, so they share it, each with a tab of its own."""
    expect.set_options(timeout=PATIENCE)
    context = browser.new_context(**{"reduced_motion": "reduce"} | SIZES[size] | options)
    context.set_default_timeout(PATIENCE)
    context.add_init_script(_HURRY + _NETWORK)
    context.new_page()  # it keeps the window open
    return context


class Visitor:
    def __init__(self, context, size, faults=None):
        self.size, self.has_touch = size, SIZES[size].get("has_touch", False)
        self.context, self.page = context, context.new_page()
        self.faults = [] if faults is None else faults
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note)
        self._last_tap = (0, 0), 0

    def _note(self, line):
        """A refusal and a lost reply are in the console too, and are not the page's fault."""
        is_expected = any(words in line.text for words in ("status of 4", "net::ERR_"))
        if line.type == "error" and not is_expected:
            self.faults.append(line.text)

    def second_tab(self):
        other = Visitor(self.context, self.size, self.faults)
        other.page.goto(self.page.url)
        return other

    def suffer(self, mishap):
        self.page.evaluate("(next) => { mishap = next }", mishap)

    def spot_of(self, target):
        """Where to tap it, once that would not be the second half of a double tap."""
        box = None
        while box is None:  # it may be drawn anew at any moment
            box = target.evaluate(
                "(e) => (e.scrollIntoView({block: 'nearest'}), e.isConnected ? "
                "e.getBoundingClientRect().toJSON() : null)"
            )
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        last_spot, last_time = self._last_tap
        if math.dist(spot, last_spot) < 22:
            self.page.wait_for_timeout(1000 * max(0, last_time + DOUBLE_TAP - time.monotonic()))
        return spot

    def touch(self, target):
        spot = self.spot_of(target)
        (target.tap if self.has_touch else target.click)()
        self._last_tap = spot, time.monotonic()

    def double_tap(self, target, between=lambda: None):
        """However long `between` takes, the page is told that the taps came 0.2 seconds apart."""
        x, y = spot = self.spot_of(target)
        mouse, start = self.context.new_cdp_session(self.page), time.time()
        for delay, then in ((0, between), (0.2, mouse.detach)):
            for kind in ("mousePressed", "mouseReleased"):
                click = {"x": x, "y": y, "button": "left", "clickCount": 1}
                mouse.send(
                    "Input.dispatchMouseEvent", {"type": kind, "timestamp": start + delay, **click}
                )
            then()
        self._last_tap = spot, time.monotonic()

    def hold(self, key, repeats=8):
        for _ in range(1 + repeats):
            self.page.keyboard.down(key)
        self.page.keyboard.up(key)

    def control(self, name, exact=True):
        """A button or a link, by what a screen reader calls it."""
        scope = self.page.locator("dialog" if self.page.locator("dialog").count() else "body")
        button, link = (scope.get_by_role(r, name=name, exact=exact) for r in ("button", "link"))
        return button.or_(link).first

    def press(self, name, exact=True):
        self.touch(self.control(name, exact))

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

    def is_asked(self, key):
        """Wait for that question, and see that it fits on the screen with its board and answers."""
        expect(self.page.locator(".prompt")).to_have_attribute("data-question", key)
        assert not (below := self.page.evaluate(_OUT_OF_SIGHT)), below

    def question(self):
        self.waits()
        return self.page.locator(".prompt").get_attribute("data-question")

    def answer(self, key, name):
        self.is_asked(key)
        self.press(name)

    def point(self, key, square):
        self.is_asked(key)
        self.tap(square)

    def focused(self):
        return self.page.evaluate(
            "(document.activeElement.ariaLabel ?? document.activeElement.innerText)"
        )

    def open(self, name, screen="game"):
        self.page.evaluate(
            "([screen, name]) => { location.hash = `${screen}/${encodeURIComponent(name)}` }",
            [screen, name],
        )
        if screen == "game":
            self.waits()

    def waits(self):
        """Until the move is saved and shown, and the bots have answered."""
        self.page.wait_for_selector(".dock[aria-busy=false]")

    def push_for(self, move):
        self.waits()
        spare = self.page.locator("button[name=spare]")
        for _ in range(3):
            if spare.get_attribute("data-openings") != str(move.tile):
                self.touch(spare)
        self.push(move.arrow)

    def move(self, move):
        self.push_for(move)
        self.tap(move.end)
        self.waits()

    def game_file(self, folder):
        self.waits()
        return folder / self.page.evaluate("decodeURIComponent(location.hash.split('/')[1])")

    def position(self, folder):
        return mazesolve.load(self.game_file(folder), open_cards=True)

    def is_too_wide(self):
        return (
            self.page.evaluate("document.documentElement.scrollWidth")
            > self.page.viewport_size["width"]
        )

    def lay(self, tile):
        self.touch(self.page.locator(f".palette [name={tile!s}]"))

    def tiles(self):
        """What the board shows on each square, row by row."""
        return self.page.locator(".board[data-tiles]").get_attribute("data-tiles").split()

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
