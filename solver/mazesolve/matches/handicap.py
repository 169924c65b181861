"""How many cards each player should take, so that unequal players have equal chances.

The search plays some hands, guesses the chances of all the others from those it has played, and
goes on with the hands that look fairest. Its answer is then measured on deals that it has not seen.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazesolve.budget import cores
from mazesolve.errors import MazeError, NotationError
from mazesolve.game.dealing import check_seed
from mazesolve.game.hands import HAND_SIZES
from mazesolve.game.layout import STANDARD_LAYOUT, Layout
from mazesolve.game.relics import RELICS
from mazesolve.game.rules import DEFAULT_PRESET, Rules, parse_rules
from mazesolve.game.tiles import STANDARD_MIX, Mix
from mazesolve.intervals import Estimate, Tally
from mazesolve.ladder import BEST_LEVEL, BOTS, LEVELS, parse_level
from mazesolve.matches.games import Table

GAMES = 1600  # they give a share to about 2.5 points
GAMES_WITH_BEST = 200  # the bot `best` is a hundred times slower than a level
FAIR_MARGIN = 0.05  # hands are fair if every share is this near to an equal one

_MOST_GAMES = 10**7
_ROUNDS = (1, 1, 2, 2, 3, 3, 4, 4)  # the search divides its games in these proportions
_DEALS_A_TASK = 25
# A first guess at what a card is worth, which the games correct: a player's odds fall with this
# power of the turns that its hand needs. It is a rough value, read from duels.
_ODDS_POWER = 3.5
_GUESS_ERROR = 0.3  # of a guessed share, for each unit of the logarithm of those turns
# The game should stay as long as the printed one. So each card by which the largest hand differs
# from a full one has to make the game this much fairer.
_COST_OF_A_CARD = 0.015
_SURELY_FAIR = 0.03  # FAIR_MARGIN, less room for the luck of the search

Hands = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Handicap:
    """The hands, and how often each player wins with them. All are in the order given."""

    bots: tuple[str, ...]
    cards: Hands
    chances: tuple[Estimate, ...]  # with 95% intervals, over all the seats

    @property
    def shares(self) -> tuple[float, ...]:
        return tuple(chance.value for chance in self.chances)

    @property
    def games(self) -> int:
        return self.chances[0].n

    @property
    def is_fair(self) -> bool:
        return all(abs(share - 1 / len(self.bots)) <= FAIR_MARGIN for share in self.shares)

    def to_dict(self) -> dict[str, Any]:
        return {
            "bots": list(self.bots),
            "cards": list(self.cards),
            "shares": list(self.shares),
            "intervals": [[chance.low, chance.high] for chance in self.chances],
            "fair": self.is_fair,
            "games": self.games,
        }


def handicap(
    levels: str | Sequence[int | str],
    *,
    games: int | None = None,
    seed: int = 0,
    mix: str | Mix = STANDARD_MIX,
    layout: str | Layout = STANDARD_LAYOUT,
    rules: str | Rules = DEFAULT_PRESET,
    jobs: int | None = None,
    advance: Callable[[int], None] = lambda games: None,
) -> Handicap:
    """The hands that give two to four players, such as "level2,level5" or [2, 5], equal chances.

    The search plays about `games` games, and as many more measure its answer. The players take
    turns to start. `advance` hears of each number of games played.
    """
    bots = bots_of(levels)
    games = default_games(bots) if games is None else games
    if not 1 <= games <= _MOST_GAMES:
        raise MazeError(f"a handicap takes 1 to {_MOST_GAMES:,} games, not {games}")
    if jobs is not None and jobs < 1:
        raise MazeError(f"jobs must be at least 1, not {jobs}")
    check_seed(seed)
    table = Table(
        bots=bots,
        seed=seed,
        mix=Mix.parse(str(mix)),
        layout=Layout.parse(str(layout)),
        rules=parse_rules(rules),
    )
    deals = -(-games // len(bots))
    workers = (jobs or cores()) if table.is_compiled else 1  # only kernels run side by side
    with ThreadPoolExecutor(workers) as threads:
        trials = _Trials(table, threads, advance)
        hands = _search(trials, bots, deals)
        chances = tuple(Tally.of(wins, len(bots)).share() for wins in trials.play(hands, deals))
    return Handicap(bots, hands, chances)


def bots_of(levels: str | Sequence[int | str]) -> tuple[str, ...]:
    """The bot that stands for each player. A player is a level, or the name of any bot."""
    given = levels.split(",") if isinstance(levels, str) else levels
    if not 2 <= len(given) <= max(HAND_SIZES):
        raise NotationError(
            f"a handicap is for 2 to 4 players, as in level2,level5, not for {len(given)}"
        )
    return tuple(map(_bot_of, given))


def default_games(bots: Sequence[str]) -> int:
    return GAMES_WITH_BEST if "best" in bots else GAMES


def _bot_of(level: int | str) -> str:
    if (name := str(level).strip().lower()) in BOTS:
        return name
    number = parse_level(level)
    return "best" if number == BEST_LEVEL else LEVELS[number - 1]


def _allowed_hands(bots: Sequence[str]) -> NDArray[np.int64]:
    """A row for each way to share out the deck, in which equal players hold equal hands."""
    kinds = list(dict.fromkeys(bots))
    sizes = np.array(list(product(range(1, len(RELICS)), repeat=len(kinds))))
    hands = sizes[:, [kinds.index(bot) for bot in bots]]
    allowed: NDArray[np.int64] = hands[hands.sum(axis=1) <= len(RELICS)]
    # The luck of a few games must not give a higher level the smaller hand.
    ladder = (*LEVELS, "best")
    ranked = sorted((ladder.index(bot), at) for at, bot in enumerate(bots) if bot in ladder)
    is_rising = np.diff(allowed[:, [at for _, at in ranked]]) >= 0
    return allowed[is_rising.all(axis=1)]


class _Trials:
    """Plays hands on ever new deals, and keeps each player's wins with them."""

    def __init__(self, table: Table, threads: Executor, advance: Callable[[int], None]) -> None:
        self.wins: dict[Hands, NDArray[np.int64]] = {}
        self._table, self._threads, self._advance = table, threads, advance
        self._next_deal = 0

    def play(self, hands: Hands, count: int) -> NDArray[np.int64]:
        """The wins by player and deal. Each deal is played once for each rotation of the seats."""
        deals = range(self._next_deal, self._next_deal + count)
        self._next_deal = deals.stop
        size = min(_DEALS_A_TASK if self._table.is_compiled else 1, -(-count // 2))
        tasks = [deals[start : start + size] for start in range(0, count, size)]
        parts = []
        for part in self._threads.map(lambda task: self._wins_on(hands, task), tasks):
            parts.append(part)
            self._advance(part.size)
        wins = np.hstack(parts)
        self.wins[hands] = self.wins.get(hands, 0) + wins.sum(axis=1)
        return wins

    def _wins_on(self, hands: Hands, deals: range) -> NDArray[np.int64]:
        bots, players = self._table.bots, len(hands)
        wins = np.zeros((players, len(deals)), np.int64)
        for turn in range(players):
            seated = replace(
                self._table,
                bots=bots[turn:] + bots[:turn],
                cards=hands[turn:] + hands[:turn],
                seating=turn,
            )
            games = seated.results(deals.start, len(deals))
            finished = np.flatnonzero(~games["unfinished"])
            wins[(games["winner"][finished] + turn) % players, finished] += 1
        return wins


def _search(trials: _Trials, bots: Sequence[str], deals: int) -> Hands:
    hands: Hands = (HAND_SIZES[len(bots)],) * len(bots)
    if len(set(bots)) == 1:
        return hands
    allowed = _allowed_hands(bots)
    for part in _ROUNDS:
        trials.play(hands, max(1, deals * part // sum(_ROUNDS)))
        hands = _fairest(allowed, trials.wins)
    return _fairest(np.array(list(trials.wins)), trials.wins)  # only hands that were played


def _fairest(allowed: NDArray[np.int64], wins: dict[Hands, NDArray[np.int64]]) -> Hands:
    players = allowed.shape[1]
    unfairness = np.abs(_guessed_shares(allowed, wins) - 1 / players).max(axis=1)
    oddness = np.abs(allowed.max(axis=1) - HAND_SIZES[players])
    # Beyond the margin, fairness counts for far more than a usual hand.
    excess = np.maximum(0, unfairness - _SURELY_FAIR)
    cost = unfairness + 2 * excess + _COST_OF_A_CARD * oddness
    return tuple(allowed[np.argmin(cost)].tolist())


def _guessed_shares(
    allowed: NDArray[np.int64], wins: dict[Hands, NDArray[np.int64]]
) -> NDArray[np.float64]:
    """Each played hand gives a guess, which weighs more for more games and for being nearer."""
    total, weights = np.zeros(allowed.shape), np.zeros((len(allowed), 1))
    for hands, won in wins.items():
        steps = np.log((allowed + 1) / (np.array(hands) + 1))
        odds = (won + 0.5) * np.exp(-_ODDS_POWER * steps)  # the half keeps "never" from being final
        variance = 0.25 / (won.sum() + 1) + _GUESS_ERROR**2 * (steps**2).sum(axis=1, keepdims=True)
        total += odds / odds.sum(axis=1, keepdims=True) / variance
        weights += 1 / variance
    return total / weights
