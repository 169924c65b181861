"""Many games between bots, a row of `RESULT` for each.

Games among `COMPILED_BOTS` run in a kernel. Any other game is refereed under the readable rules,
where each of those bots makes the very moves that it would have made in the kernel.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from mazesolve.engines.bots import RESULT, Results, finish_game, play_deals
from mazesolve.errors import MazeError
from mazesolve.game.dealing import LARGEST_SEED, Cards, check_seed, deal, scramble
from mazesolve.game.entries import Move
from mazesolve.game.layout import STANDARD_LAYOUT, Layout
from mazesolve.game.position import Position
from mazesolve.game.rules import Rules
from mazesolve.game.tiles import STANDARD_MIX, Mix
from mazesolve.ladder import COMPILED_BOTS
from mazesolve.matches.bots import Bot, make_bot
from mazesolve.matches.programs import Program
from mazesolve.matches.referee import Referee, RefereedGame

TURN_CAP = 1000  # slides, of all players together


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    """Who sits where, and what they play. Game i is played on deal i of `seed`."""

    bots: tuple[str | Bot | Program, ...]  # by seat
    seed: int = 0
    mix: Mix = STANDARD_MIX
    layout: Layout = STANDARD_LAYOUT
    cards: Cards = None
    rules: Rules = field(default_factory=Rules)
    teams: bool = False
    first_seat: int = 0
    nodes: int | None = None
    turn_cap: int = TURN_CAP
    denials: tuple[str | None, ...] = ()  # by seat; empty for none
    seating: int = 0  # it gives the bots other random choices when a deal is played again
    is_lenient: bool = False  # a Python bot at fault then forfeits its game instead of raising

    def __post_init__(self) -> None:
        if not 0 <= self.first_seat < max(1, len(self.bots)):
            raise MazeError(f"{len(self.bots)} players have no seat {self.first_seat}")
        if len(self.denials) not in (0, len(self.bots)):
            raise MazeError("give a denial, or None, for each seat")

    @property
    def is_compiled(self) -> bool:
        return all(bot in COMPILED_BOTS for bot in self.bots) and not any(self.denials)

    @property
    def draws(self) -> int:
        """The seed of the bots' choices. For the first seating it is `seed` itself."""
        return self.seed ^ scramble(self.seating) & LARGEST_SEED

    def start(self, game: int) -> Position:
        dealt = deal(
            seed=self.seed,
            index=game,
            players=len(self.bots),
            teams=self.teams,
            cards=self.cards,
            mix=self.mix,
            layout=self.layout,
            rules=self.rules,
        )
        return replace(dealt, to_move=self.first_seat)

    def results(self, first: int, count: int) -> Results:
        check_seed(self.seed, first)
        check_seed(self.seed, first + count)
        games = range(first, first + count)
        if self.is_compiled:
            like = _first_deal(len(self.bots), self.teams, self.cards, self.layout, self.rules)
            like, names = replace(like, to_move=self.first_seat), list(map(str, self.bots))
            return play_deals(like, self.mix, names, self.seed, games, self.turn_cap, self.draws)
        return np.array([self.play(self.start(game), game)[0] for game in games], RESULT)

    def play(self, position: Position, game: int) -> tuple[Results, list[Move]]:
        """The row and the moves of one refereed game."""
        return self.referee(position, game)[:2]

    def referee(self, position: Position, game: int) -> RefereedGame:
        denials = self.denials or (None,) * len(self.bots)
        bots = [
            make_bot(bot, seed=self.draws, game=game, nodes=self.nodes, denial=denial)
            if isinstance(bot, str)
            else bot
            for bot, denial in zip(self.bots, denials, strict=True)
        ]
        stand_in = make_bot("random", seed=self.draws, game=game)
        return Referee(position, stand_in, is_lenient=self.is_lenient).play(bots, self.turn_cap)


@lru_cache(maxsize=64)
def _first_deal(players: int, teams: bool, cards: Cards, layout: Layout, rules: Rules) -> Position:
    return deal(players=players, teams=teams, cards=cards, layout=layout, rules=rules)


def play_games(
    bots: Sequence[str | Bot],
    *,
    seed: int = 0,
    first: int = 0,
    count: int,
    mix: Mix = STANDARD_MIX,
    layout: Layout = STANDARD_LAYOUT,
    cards: Cards = None,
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
        layout=layout,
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
    return finish_game(position, list(map(str, bots)), seed, index, turn_cap)
