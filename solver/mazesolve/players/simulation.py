"""Many games between bots, a row of `RESULT` for each.

Games among the simple bots run compiled. Any other game is refereed under the readable rules,
where a simple bot makes the very moves that it would have made compiled.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from mazesolve.errors import MazeError
from mazesolve.game.dealing import check_seed, deal
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.rules import Rules
from mazesolve.game.tiles import STANDARD_MIX, Mix
from mazesolve.kernels.bots import games
from mazesolve.kernels.bots.games import RESULT, Results
from mazesolve.kernels.dealing import new_deal_array
from mazesolve.kernels.plans.single import new_workspace
from mazesolve.kernels.state import States, encode
from mazesolve.players.bots import SIMPLE_BOTS, Bot, make_bot
from mazesolve.players.refereeing import referee

__all__ = ["RESULT", "TURN_CAP", "Table", "play_games", "play_position"]

TURN_CAP = 1000  # slides, of all players together
_GAMES_A_CALL = 500  # a running kernel does not see Ctrl-C


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    """Who sits where, and what they play. Game i is played on deal i of `seed`."""

    bots: tuple[str | Bot, ...]  # by seat
    seed: int = 0
    mix: Mix = STANDARD_MIX
    cards: int | None = None
    rules: Rules = field(default_factory=Rules)
    teams: bool = False
    first_seat: int = 0
    nodes: int | None = None
    turn_cap: int = TURN_CAP
    denials: tuple[str | None, ...] = ()  # by seat; empty for none

    def __post_init__(self) -> None:
        if not 0 <= self.first_seat < max(1, len(self.bots)):
            raise MazeError(f"{len(self.bots)} players have no seat {self.first_seat}")
        if len(self.denials) not in (0, len(self.bots)):
            raise MazeError("give a denial, or None, for each seat")

    @property
    def is_compiled(self) -> bool:
        return all(bot in SIMPLE_BOTS for bot in self.bots) and not any(self.denials)

    def start(self, game: int) -> Position:
        dealt = deal(
            seed=self.seed,
            index=game,
            players=len(self.bots),
            teams=self.teams,
            cards=self.cards,
            mix=self.mix,
            rules=self.rules,
        )
        return replace(dealt, to_move=self.first_seat)

    def results(self, first: int, count: int) -> Results:
        check_seed(self.seed, first)
        check_seed(self.seed, first + count)
        results = np.zeros(count, RESULT)
        if not self.is_compiled:
            for game in range(first, first + count):
                results[game - first] = self.play(self.start(game), game)[0]
            return results
        blank = _blank_state(len(self.bots), self.teams, self.cards, self.rules)
        for done in range(0, count, _GAMES_A_CALL):
            part = results[done : done + _GAMES_A_CALL]
            states = blank.repeat(len(part))
            states["mover"] = self.first_seat
            games.deal_games(states, self.seed, first + done, self.mix, new_deal_array())
            self.run_compiled(states, first + done, part)
        return results

    def play(self, position: Position, game: int) -> tuple[Results, list[Move]]:
        """Referee one game. Returns its row and its moves."""
        denials = self.denials or (None,) * len(self.bots)
        bots = [
            make_bot(bot, seed=self.seed, game=game, nodes=self.nodes, denial=denial)
            if isinstance(bot, str)
            else bot
            for bot, denial in zip(self.bots, denials, strict=True)
        ]
        return referee(position, bots, self.turn_cap)

    def run_compiled(self, states: States, first: int, results: Results) -> None:
        numbers = np.array([SIMPLE_BOTS.index(str(bot)) for bot in self.bots], np.int64)
        games.play_games(new_workspace(), states, numbers, self.seed, first, self.turn_cap, results)


@lru_cache(maxsize=64)
def _blank_state(players: int, teams: bool, cards: int | None, rules: Rules) -> States:
    """The pawns, hand sizes and switches, which all the deals of a table share."""
    return encode(deal(players=players, teams=teams, cards=cards, rules=rules))


def play_games(
    bots: Sequence[str | Bot],
    *,
    seed: int = 0,
    first: int = 0,
    count: int,
    mix: Mix = STANDARD_MIX,
    cards: int | None = None,
    rules: Rules | None = None,
    teams: bool = False,
    first_seat: int = 0,
    nodes: int | None = None,
    turn_cap: int = TURN_CAP,
    denials: Sequence[str | None] = (),
) -> Results:
    """Play `count` deals from number `first` on. A row depends on its own deal only."""
    table = Table(
        bots=tuple(bots),
        seed=seed,
        mix=mix,
        cards=cards,
        rules=rules or Rules(),
        teams=teams,
        first_seat=first_seat,
        nodes=nodes,
        turn_cap=turn_cap,
        denials=tuple(denials),
    )
    return table.results(first, count)


def play_position(
    position: Position,
    bots: Sequence[str | Bot],
    *,
    seed: int = 0,
    index: int = 0,
    nodes: int | None = None,
    turn_cap: int = TURN_CAP,
) -> Results:
    """Play `position` to its end. The row counts only the slides from here on."""
    if any(hand.hidden for hand in position.hands):
        raise MazeError("bots can finish a game only if the position lists all its cards")
    if len(bots) != len(position.players):
        raise MazeError(f"{len(position.players)} players need as many bots, not {len(bots)}")
    check_seed(seed, index)
    table = Table(bots=tuple(bots), seed=seed, nodes=nodes, turn_cap=turn_cap)
    if not table.is_compiled:
        return table.play(position, index)[0]
    results = np.zeros(1, RESULT)
    table.run_compiled(encode(position), index, results)
    return results[0]
