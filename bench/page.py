"""How soon the page shows a move, and what one costs the server late in a long game."""

import random
import statistics
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import httpx
from playwright.sync_api import Page

import mazesolve
from bench.browser import SIZES, chromium, serving
from bench.measure import heading, report
from mazesolve.game import turn

MOVES_BEFORE, MOVES_TIMED = 60, 40
MOST_MILLISECONDS = 100
EARLY, LATE, MOST_RATIO = 200, 2000, 3

# For each of some elements, the time from a tap to the end of the first frame that changes it.
_TAP_AND_TIME = """([target, watched]) => {
  const start = performance.now();
  const times = watched.map((selector) => new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`${target} changed nothing`)), 60_000);
    const drawn = new MutationObserver(() => {
      drawn.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    drawn.observe(document.querySelector(selector), { childList: true });
  }));
  const element = document.querySelector(target);
  const { x, y, width, height } = element.getBoundingClientRect();
  const spot = { clientX: x + width / 2, clientY: y + height / 2 };
  element.dispatchEvent(new MouseEvent("click", spot));
  return Promise.all(times);
}"""
_PAWNS, _COUNT_OF_SLIDES = "g:has(> [data-pawn])", ".count"


def run() -> None:
    _long_game()
    _taps()


def _random_game(file: Path, length: int, chance: random.Random) -> mazesolve.Position:
    """Write a game of four that is still going on after `length` moves."""
    start = position = mazesolve.deal(seed=1, players=4)
    moves = []
    for _ in range(length):
        moves.append(_idle_move(position, chance))
        position = position.play(moves[-1])
    record = "".join(f"  - {move}\n" for move in moves)
    file.write_text(f"{mazesolve.dumps(start)}moves:\n{record}", encoding="utf-8")
    return position


def _idle_move(position: mazesolve.Position, chance: random.Random) -> mazesolve.Move:
    """Any move with the spare as it lies, but not the one that would end the game."""
    while True:
        arrow, spare = chance.choice(position.open_arrows), position.board.spare
        end = chance.choice(sorted(turn.end_squares(turn.slid(position, arrow, spare))))
        if not turn.play(position, move := mazesolve.Move(arrow, spare, end)).is_over:
            return move


def _long_game() -> None:
    """The two games take turns, so that a busy machine slows both alike."""
    heading(f"The page's server: the CPU time of a move, median of {MOVES_TIMED}")
    chance = random.Random(1)
    times: dict[int, list[float]] = {EARLY: [], LATE: []}
    with tempfile.TemporaryDirectory() as folder:
        positions = {n: _random_game(Path(folder, f"{n}.yaml"), n, chance) for n in times}
        with serving(Path(folder)) as server, httpx.Client(trust_env=False, timeout=None) as page:
            page.get(server.addresses[0])
            api = f"{server.addresses[0].partition('?')[0]}api"
            versions = {n: page.get(f"{api}/games/{n}.yaml").json()["version"] for n in times}
            hint = {"do": "hint", "nodes": 1, "version": versions[EARLY]}
            page.post(f"{api}/search/{EARLY}.yaml", json=hint)  # so that nothing is compiling
            for length in [*times] * MOVES_TIMED:
                move = _idle_move(positions[length], chance)
                positions[length] = positions[length].play(move)
                body = {"do": "enter", "entry": str(move), "version": versions[length]}
                before = time.process_time()
                reply = page.post(f"{api}/games/{length}.yaml", json=body)
                times[length].append(1000 * (time.process_time() - before))
                versions[length] = reply.raise_for_status().json()["version"]
    early, late = (statistics.median(taken) for taken in times.values())
    figure = f"{late / early:.2f} times ({late:.1f} ms and {early:.1f} ms)"
    what = f"at move {LATE:,} against move {EARLY}"
    report(what, figure, f"at most {MOST_RATIO} times", late <= MOST_RATIO * early)


def _taps() -> None:
    heading(f"The page: {MOVES_TIMED} moves of four players, after {MOVES_BEFORE} in the record")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for size, options in SIZES.items():
            file, chance = Path(folder, f"{size}.yaml"), random.Random(1)
            position = _random_game(file, MOVES_BEFORE, chance)
            with serving(file) as server:
                page = browser.new_page(**options)
                page.goto(server.addresses[0])
                page.get_by_role("button", name="Nudge").click()  # so that nothing is compiling
                page.get_by_text("Look at").first.wait_for(timeout=0)
                _time_moves(size, page, position, chance)
                page.close()


def _time_moves(size: str, page: Page, position: mazesolve.Position, chance: random.Random) -> None:
    times = []
    for _ in range(MOVES_TIMED):
        move = _idle_move(position, chance)
        position = position.play(move)
        push = page.evaluate(_TAP_AND_TIME, [f"[data-arrow={move.arrow}]", [_PAWNS]])
        page.evaluate("Promise.allSettled(document.getAnimations().map((a) => a.finished))")
        walk = page.evaluate(
            _TAP_AND_TIME, [f"[data-square={move.end}]", [_PAWNS, _COUNT_OF_SLIDES]]
        )
        page.wait_for_selector(".dock[aria-busy=false]")
        times.append(push + walk)
    pushes, walks, saves = zip(*times, strict=True)
    for what, taken in (("a push shows", pushes), ("a walk shows", walks)):
        is_met = _nearly_all(taken) <= MOST_MILLISECONDS
        report(f"{what}, {size}", _spread(taken), f"at most {MOST_MILLISECONDS} ms", is_met)
    report(f"saved, with the next turn ready, {size}", _spread(saves))


def _nearly_all(times: Sequence[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]


def _spread(times: Sequence[float]) -> str:
    return f"median {statistics.median(times):.0f} ms, 95% in {_nearly_all(times):.0f} ms"
