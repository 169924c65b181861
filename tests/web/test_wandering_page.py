"""Seeded wandering through a game in two tabs, on a bad network. `--wander STEPS` makes it long."""

import json
import random
import re
import shutil
import time
from functools import partial

import pytest

import mazesolve
from mazesolve.files.loading import load_record
from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.squares import SQUARES, Square
from mazesolve.game.tiles import Tile
from mazesolve.session.seating import seated
from mazesolve_web.folder import Folder
from mazesolve_web.open_games import OpenGames
from page_scenes import open_game
from visitor import MISHAPS, PATIENCE

pytestmark = [pytest.mark.browser, pytest.mark.parametrize("size", ["phone"])]

STEPS_A_GAME, BRIEF_STEPS = 30, 15
# All that the page holds, but for the relics that lie on the board for everybody to see.
_CONTENT = """() => {
  const page = document.body.cloneNode(true);
  for (const part of page.querySelectorAll(".sprites, .tile, .targets")) part.remove();
  const labels = [...document.querySelectorAll(".targets *")].map((target) => target.ariaLabel);
  return {
    text: page.innerHTML + JSON.stringify([sessionStorage, localStorage]),
    goals: labels.flatMap((label) => [...label.matchAll(/goal of (\\w+)/g)].map((m) => m[1])),
    tiles: document.querySelector("[data-tiles]").dataset.tiles.split(" "),
    pawns: [...document.querySelectorAll("[data-pawn]")].map((pawn) => pawn.dataset.pawn),
    left: [...document.querySelectorAll(".player small")].map((fact) => fact.textContent),
    question: document.querySelector(".prompt").dataset.question,
    push: JSON.parse(sessionStorage["mazesolve push game.yaml"] ?? "null"),
    replies: replies.splice(0),
  };
}"""
_LOOK_OFTEN = """{
  const slow = setTimeout;
  window.setTimeout = (act, time) => slow(act, time === 1000 ? 200 : time);
  null;
}"""
_IS_AT_REST = """(version) => underWay === 0 && !document.querySelector(".prompt progress") &&
  document.querySelector(".dock[aria-busy=false]")?.dataset.version === version"""


def start_of(kind, seed):
    dealt = mazesolve.deal(seed=seed, players=3 if kind == "with a bot" else 2, cards=3)
    if kind == "entered":
        return dealt.seen_by(0)
    return seated(dealt, ["yellow=greedy"] * (kind == "with a bot"), blind=True)


class Wanderer:
    def __init__(self, tabs, caller, file, chance):
        self.tabs, self.caller, self.file, self.chance = tabs, caller, file, chance
        self.record = load_record(file)
        self.may_see = set()  # the tabs that may have asked for the card since the turn passed
        self.asking = set()  # those that have asked in this step
        self.done = []
        for tab in tabs:  # so that it looks at the file five times a second
            tab.page.add_init_script(_LOOK_OFTEN)
            tab.page.evaluate(_LOOK_OFTEN)
            tab.page.on("request", partial(self.note_request, tab))

    def note_request(self, tab, request):
        """On a busy machine, a tap can be so late that it lands on a new "Show my card"."""
        if '"do":"show"' in (request.post_data or ""):
            self.asking.add(tab)

    # What it does. None of it waits for the page, as a child would not.

    def act(self, tab):
        """Returns whether that may have been an undo."""
        page, chance = tab.page, self.chance
        if chance.random() < 0.3:
            tab.suffer(chance.choice(MISHAPS))
        question = page.locator(".prompt").get_attribute("data-question")
        answers = "dialog button" if page.locator("dialog").count() else ".prompt button"
        usual = {"push": "move", "walk": "square", "goal": "square"}.get(question, "answer")
        kinds = ("arrow", "square", "answer", "tool", "key", "reload", *[usual] * 7)
        kind = "answer" if answers == "dialog button" else chance.choice(kinds)
        self.done.append((self.tabs.index(tab), question, kind))
        if question == "cover" and kind in ("answer", "key"):
            self.may_see.add(tab)
        if kind == "move":
            self.move(tab)
        elif kind == "key":
            tab.hold(key := chance.choice(["u", "u", "y", "b", "r", "Enter", "Escape"]), repeats=3)
            return key in ("u", "Enter")
        elif kind == "reload":
            page.reload()
            page.wait_for_selector(".prompt[data-question]")
            self.may_see.discard(tab)
        else:
            squares = ".targets .lit" if question == "walk" else "[data-square]"
            tools = ".tools button:text-matches('Undo|Redo|Best|Nudge|Fix')"
            targets = {"arrow": "[data-arrow]", "square": squares, "answer": answers, "tool": tools}
            self.tap(tab, targets[kind])
        return kind == "tool" or question == "undo"

    def tap(self, tab, selector):
        spots = tab.page.locator(selector).evaluate_all(
            "(all) => all.map((e) => e.getBoundingClientRect())"
            ".map((box) => [box.x + box.width / 2, box.y + box.height / 2])"
        )
        if spots := [spot for spot in spots if spot[1] < tab.page.viewport_size["height"]]:
            spot = self.chance.choice(spots)
            tab.page.touchscreen.tap(*spot)
            if self.chance.random() < 0.3:
                tab.page.wait_for_timeout(self.chance.choice([0, 100]))
                tab.page.touchscreen.tap(*spot)

    def move(self, tab):
        """One that takes a card if it can, so that games come to an end."""
        position = self.record.position
        moves = [move for move in position.legal_moves() if move.tile == position.board.spare]
        self.chance.shuffle(moves)
        move = min(moves, key=lambda move: position.play(move).hand_of(position.to_move).left)
        self.tap(tab, f"[data-arrow={move.arrow}]")
        self.tap(tab, f"[data-square={move.end}]")

    def step(self):
        tabs = self.chance.choice([self.tabs[:1]] * 4 + [self.tabs[1:], self.tabs])
        self.asking.clear()
        undos = [self.act(tab) for tab in tabs]
        self.settle()
        before, self.record = self.record, load_record(self.file)
        self.check_nothing_is_lost(before.entries, undos)
        saw, was, now = set(self.may_see), before.position, self.record.position
        if (was.to_move, was.slides_made) != (now.to_move, now.slides_made):
            self.may_see.clear()
        asked = self.asking.intersection(tabs)  # a tab that nobody touched must not ask
        saw, self.may_see = saw | asked, self.may_see | asked
        for tab in self.tabs:
            content = tab.page.evaluate(_CONTENT)
            self.check_it_shows_the_file(content)
            if now.blind:
                self.check_the_page_is_blind(content, tab in self.may_see)
                self.check_the_replies_are_blind(content["replies"], was, tab in saw)

    def settle(self):
        deadline = time.monotonic() + PATIENCE / 1000
        while True:
            assert time.monotonic() < deadline, self.done
            version = self.version()
            if all(tab.page.evaluate(_IS_AT_REST, version) for tab in self.tabs):
                if version == self.version():
                    return
            else:
                self.tabs[0].page.wait_for_timeout(50)

    def version(self):
        return self.caller.get("api/status?game=game.yaml").json()["version"]

    # What has to hold after every step.

    def check_nothing_is_lost(self, before, undos):
        def plain(entries):
            return [e._replace(collects=None) if isinstance(e, Move) else e for e in entries]

        def by_people(entries):
            players = self.record.start.players
            turns = [entry for entry in entries if isinstance(entry, Move)]
            return sum(not players[n % len(players)].bot for n in range(len(turns)))

        now = self.record.entries
        assert -sum(undos) <= by_people(now) - by_people(before) <= len(undos), self.done
        if plain(now[: len(before)]) != plain(before):
            assert any(undos), self.done
            if now == before[: len(now)]:  # or else the other tab has gone on from there
                assert plain(self.redone()[: len(before)]) == plain(before), self.done

    def redone(self):
        """The game after every Redo, on a copy of its folder, as after a restart."""
        copy = self.file.parent.with_name("copy")
        shutil.copytree(self.file.parent, copy, dirs_exist_ok=True)
        history = OpenGames(Folder(str(copy))).read(self.file.name).history
        while history.undone:
            history.redo()
        return history.session.game.entries

    def check_it_shows_the_file(self, content):
        position, push = self.record.position, content["push"]
        if push and content["question"] not in ("cover", "moved-on", "claim", "goal"):
            position = turn.slid(position, Square.parse(push["arrow"]), Tile.parse(push["spare"]))
        if content["question"].startswith("line") or (push and content["question"] == "claim"):
            return
        assert content["tiles"] == [str(position.board[square]) for square in SQUARES], self.done
        assert content["pawns"] == [f"{p.name} {p.at}" for p in position.players], self.done
        for fact, hand in zip(content["left"], position.hands, strict=True):
            assert position.is_over or fact.startswith(str(hand.left or "going home")), self.done

    def check_the_page_is_blind(self, content, has_asked):
        position = self.record.position
        # Advice guesses at the rivals' cards, and the routes' tests show that it only guesses.
        text = re.sub(r'<section class="card advice".*?</section>', "", content["text"])
        assert has_asked or text == content["text"] or not position.hand.left, self.done
        assert not named(text, hidden_in(position, has_asked)), self.done
        for name in content["goals"]:
            seat = position.seat_of(name)
            assert not position.hand_of(seat).left or (has_asked and seat == position.viewer)

    def check_the_replies_are_blind(self, replies, was, has_asked):
        now = self.record.position
        hidden = hidden_in(was, has_asked) & hidden_in(now, has_asked)
        for reply in replies:
            told = json.dumps(without_what_is_public(json.loads(reply)))
            assert not named(told, hidden), self.done


def hidden_in(position, has_asked):
    cards = {card for hand in position.hands for card in hand.cards}
    return cards - set(position.playable_cards(position.viewer) if has_asked else ())


def named(text, cards):
    return [
        card for card in cards if re.search(rf"relic-{card}\b|(?<![-=\w]){card}\b(?!\"?>)", text)
    ]


def without_what_is_public(reply):
    if isinstance(reply, list):
        return list(map(without_what_is_public, reply))
    if not isinstance(reply, dict):
        return reply
    public = ("puzzles", "relics", "beliefs", "prospects", "reason", "line")
    return [without_what_is_public(value) for key, value in reply.items() if key not in public]


def pytest_generate_tests(metafunc):
    steps = metafunc.config.getoption("--wander")
    metafunc.parametrize("seed", range(max(1, steps // STEPS_A_GAME)))


@pytest.mark.parametrize("kind", ["between two people", "with a bot", "entered"])
def test_wandering(visitor, caller, folder, kind, seed, request):
    open_game(visitor, folder, mazesolve.dumps(start_of(kind, seed)))
    other = visitor.second_tab()
    other.waits()
    wanderer = Wanderer([visitor, other], caller, folder / "game.yaml", random.Random(seed))
    longest = 0
    for _ in range(STEPS_A_GAME if request.config.getoption("--wander") else BRIEF_STEPS):
        wanderer.step()
        longest = max(longest, len(wanderer.record.entries))
    assert longest > 0, wanderer.done
