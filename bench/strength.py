"""How often the engine wins among simulated people, against rival.cpp, and against itself.

`python -m bench.strength [NAME ...]` plays all the games, in about 40 minutes on two cores. A name
such as `rival2=500` plays only so many.
`make bench` stops each match once its interval is clear of the target, or after a fifth of them.
"""

import shutil
import sys
from collections.abc import Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial

import mazesolve
from bench.baseline import SKIPPED
from bench.measure import heading, report
from bench.opponents import Bot, Engine, Rival
from bench.tables import SEED, DealPlayed, Pairing, alike, family, looks, share_of
from mazesolve.budget import cores
from mazesolve.engines.rivals import MOVE_NODES

MOST_SLIDES, SOLITAIRE_GAMES = 14.9, 2000
# A mean of about 12 ms a move. A larger table has more moves to read, and less time to search.
NODES, DUEL_NODES = 50_000, 115_000
_BRIEF_PART = 5

_ENGINE, _DUELLIST = partial(Engine, NODES), partial(Engine, DUEL_NODES)
_RIVALS_1, _RIVALS_2 = (partial(alike, partial(Rival, level)) for level in (1, 2))
_TENTH = partial(alike, partial(Engine, MOVE_NODES // 10))
PAIRINGS = {
    "people4": Pairing("among three simulated people", _ENGINE, family, 600, 0.75, players=4),
    "people3": Pairing("among two simulated people", _ENGINE, family, 600, 0.88, players=3),
    "level8": Pairing("level8 among three of them", partial(Bot, "level8"), family, 2000, 0.55, 4),
    "rival2": Pairing("against the rival's level 2", _DUELLIST, _RIVALS_2, 1000, 0.64),
    "rival3": Pairing("against two of its level 1", _ENGINE, _RIVALS_1, 600, 0.65, players=3),
    "rival4": Pairing("against three of its level 1", _ENGINE, _RIVALS_1, 600, 0.36, players=4),
    "tenth": Pairing(
        "the default budget against a tenth", partial(Engine, None), _TENTH, 1000, 0.54
    ),
}


def run(names: Sequence[str] = (*PAIRINGS, "solitaire"), *, is_brief: bool = True) -> None:
    heading(f"The strength of best_move, on deals of seed {SEED}")
    with ProcessPoolExecutor(cores()) as pool:
        for name, _, games in (each.partition("=") for each in names):
            if name == "solitaire":
                _report_solitaire(SOLITAIRE_GAMES // _BRIEF_PART if is_brief else SOLITAIRE_GAMES)
            elif name.startswith("rival") and not shutil.which("g++"):
                report(PAIRINGS[name].label, SKIPPED)
            else:
                pairing = PAIRINGS[name]
                _report_match(pool, pairing._replace(games=int(games or pairing.games)), is_brief)


def _report_match(pool: Executor, pairing: Pairing, may_stop: bool) -> None:
    if may_stop:
        pairing = pairing._replace(games=pairing.games // _BRIEF_PART)
    for played in looks(pool, pairing):
        share = share_of(pairing, played, may_stop=may_stop)
        is_clear = not share.low < pairing.least_share < share.high
        if may_stop and is_clear:
            break
    is_met = share.value >= pairing.least_share if is_clear or not may_stop else None
    value = f"{share.value:.1%} ({share.low:.1%} to {share.high:.1%})"
    report(pairing.label, value, f"at least {pairing.least_share:.0%}", is_met)
    sums = DealPlayed(*map(sum, zip(*played, strict=True)))
    own, theirs = sums.own_seconds / sums.own_turns, sums.others_seconds / sums.others_turns
    games = f"{sums.unfinished} of {share.n:,} unfinished"
    report("  ms a move, against theirs", f"{1000 * own:.1f}, {1000 * theirs:.1f}; {games}")


def _report_solitaire(games: int) -> None:
    result = mazesolve.match([lambda view: mazesolve.best_move(view).move], games=games, seed=SEED)
    mean = result.slides
    value = f"{mean.value:.2f} ({mean.low:.2f} to {mean.high:.2f})"
    is_met = mean.value <= MOST_SLIDES and not result.unfinished
    report("solitaire with hidden cards, slides", value, f"at most {MOST_SLIDES}", is_met)


if __name__ == "__main__":
    run(sys.argv[1:] or (*PAIRINGS, "solitaire"), is_brief=False)
