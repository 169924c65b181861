"""How soon the page shows a move: from the tap to the first frame that has it."""

import random
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Page

import mazesolve
from bench.browser import SIZES, chromium, serving
from bench.measure import heading, report

MOVES_BEFORE, MOVES_TIMED = 100, 40
MOST_MILLISECONDS = 100

# A walk counts as shown when the pawns are drawn again, which waits for the file to be saved.
_TAP_AND_TIME = """(target) => new Promise((resolve) => {
  const drawn = new MutationObserver(() => {
    drawn.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  });
  drawn.observe(document.querySelector("[data-pawn]").parentNode, { childList: true });
  const start = performance.now();
  document.querySelector(target).dispatchEvent(new MouseEvent("click"));
})"""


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
    times: dict[str, list[float]] = {"a push": [], "a walk, saved": []}
    for _ in range(MOVES_TIMED):
        move = chance.choice([m for m in position.legal_moves() if m.tile == position.board.spare])
        position = position.play(move)
        targets = (f"[data-arrow={move.arrow}]", f"[data-square={move.end}]")
        for taken, target in zip(times.values(), targets, strict=True):
            taken.append(page.evaluate(_TAP_AND_TIME, target))
            page.evaluate("Promise.allSettled(document.getAnimations().map((a) => a.finished))")
            page.wait_for_selector(".dock[aria-busy=false]")
    for what, taken in times.items():
        nearly_all = statistics.quantiles(taken, n=20)[-1]
        value = f"median {statistics.median(taken):.0f} ms, 95% in {nearly_all:.0f} ms"
        target = f"at most {MOST_MILLISECONDS} ms"
        report(f"{what}, {size}", value, target, nearly_all <= MOST_MILLISECONDS)
