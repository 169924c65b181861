"""How soon the page shows a move: from the tap to the first frame that has it."""

import random
import statistics
import tempfile
from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import Page

import mazesolve
from bench.browser import SIZES, chromium, serving
from bench.measure import heading, report

MOVES_BEFORE, MOVES_TIMED = 60, 40
MOST_MILLISECONDS = 100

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
  document.querySelector(target).dispatchEvent(new MouseEvent("click"));
  return Promise.all(times);
}"""
_PAWNS, _COUNT_OF_SLIDES = "g:has(> [data-pawn])", ".count"


def run() -> None:
    heading(f"The page: {MOVES_TIMED} moves of four players, after {MOVES_BEFORE} in the record")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for size, options in SIZES.items():
            file, chance = Path(folder, f"{size}.yaml"), random.Random(1)
            start = position = mazesolve.deal(seed=1, players=4)
            moves = []
            for _ in range(MOVES_BEFORE):
                moves.append(chance.choice(position.legal_moves()))
                position = position.play(moves[-1])
            record = "".join(f"  - {move}\n" for move in moves)
            file.write_text(f"{mazesolve.dumps(start)}moves:\n{record}", encoding="utf-8")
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
        move = chance.choice([m for m in position.legal_moves() if m.tile == position.board.spare])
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
