"""Who plays whom in a match, on which deals, and in which seats.

Each deal is played once for each rotation of the bots round the table. With more bots than seats
the match is a league, in which every choice of bots for a table plays each deal.
"""

from __future__ import annotations

import math
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

from mazesolve.budget import check_budget
from mazesolve.errors import MazeError
from mazesolve.files.schema import MOST_ENTRIES
from mazesolve.game.dealing import Cards, Generator, check_seed, hand_sizes
from mazesolve.game.hands import HAND_SIZES
from mazesolve.game.layout import STANDARD_LAYOUT
from mazesolve.game.rules import Rules
from mazesolve.game.tiles import BOXED_MIXES
from mazesolve.ladder import SIMPLE_BOTS, check_bot
from mazesolve.matches import programs, ratings
from mazesolve.matches.bots import Bot, load_bot
from mazesolve.matches.games import Table
from mazesolve.matches.programs import MOVE_SECONDS, Program
from mazesolve.words import counted

GAMES = 100  # in a league, so many for each bot
MOST_BOTS = 24
_MOST_GAMES = 10**9
# The deals of one task: for the simple bots, with a level among them, and with any other bot.
_SIMPLE_DEALS, _LEVEL_DEALS, _REFEREED_DEALS = 2000, 25, 2
_MOST_GAMES_HELD = 50_000  # a league keeps its games until every table has played their deals


class TableTask(NamedTuple):
    """One table's games on some deals, in all its rotations."""

    number: int  # of the table, in a league
    lineup: tuple[int, ...]  # places in `Schedule.bots`, as they sit for the first rotation
    deals: range


@dataclass(frozen=True, kw_only=True)
class Schedule:
    """An *entrant* has a row in the standings. It is a bot, or a team of two different bots."""

    bots: tuple[str | Bot, ...]
    setup: Table  # what is played. Its seats are empty
    games: int | None = None
    players: int | None = None
    hands: Cards = None  # by entrant
    move_seconds: float = MOVE_SECONDS
    save: str | os.PathLike[str] | None = None

    def __post_init__(self) -> None:
        self._check_seats()
        self._check_limits()
        self._check_hands()
        for bot in self.bots:
            self.loaded(bot)

    def _check_seats(self) -> None:
        bots, teams = len(self.bots), self.setup.teams
        if self.players is None and teams and bots not in (2, 4):
            raise MazeError(f"teams need 2 bots, one a team, or 4, not {bots}")
        if self.players is None and bots > max(HAND_SIZES):
            advice = "for a league, give the number of players in a game, such as 2"
            raise MazeError(f"a game has 1 to 4 players, not {bots}; {advice}")
        hand_sizes(self.seats, teams, self.setup.cards)
        if bots < self.sides:
            raise MazeError(f"{self.seats} players need at least {self.sides} bots, not {bots}")
        if bots > MOST_BOTS:
            raise MazeError(f"a league has at most {MOST_BOTS} bots, not {bots}")

    def _check_limits(self) -> None:
        if self.games is not None and not 1 <= self.games <= _MOST_GAMES:
            raise MazeError(f"a match has 1 to {_MOST_GAMES:,} games, not {self.games}")
        if not 1 <= (cap := self.setup.turn_cap) <= MOST_ENTRIES:
            raise MazeError(f"the turn cap is {cap}, must be from 1 to {MOST_ENTRIES}")
        if not 0 < self.move_seconds <= programs.MOST_MOVE_SECONDS:
            limits = f"above 0 and at most {programs.MOST_MOVE_SECONDS:,}"
            raise MazeError(f"the seconds for a move must be {limits}, not {self.move_seconds}")
        check_seed(self.setup.seed)
        check_budget(self.setup.nodes)

    def _check_hands(self) -> None:
        if self.hands is None:
            return
        if self.setup.cards is not None:
            raise MazeError("give cards, which go by seat, or hands, which go by bot, but not both")
        hands, entrants = self.hands_dealt, len(self.names)
        if len(hands) != entrants:
            each = counted(entrants, "team" if self.setup.teams else "bot")
            raise MazeError(f"give one hand for each of the {each}, not {len(hands)} in all")
        hand_sizes(self.seats, self.setup.teams, tuple(sorted(hands)[-self.sides :]))

    @property
    def seats(self) -> int:
        if self.players is not None:
            return self.players
        return 4 if self.setup.teams else len(self.bots)

    @property
    def sides(self) -> int:
        return 2 if self.setup.teams else self.seats

    @property
    def is_league(self) -> bool:
        return len(self.bots) not in (self.seats, self.sides)

    @property
    def is_compiled(self) -> bool:
        return replace(self.setup, bots=self.bots).is_compiled and self.save is None

    @property
    def names(self) -> list[str]:
        """Of the entrants."""
        names = [name_of(bot) for bot in self.bots]
        if self.setup.teams and len(names) == self.seats:
            names = ["+".join(names[side::2]) for side in range(2)]
        return [
            f"{name} #{names[: number + 1].count(name)}" if names.count(name) > 1 else name
            for number, name in enumerate(names)
        ]

    @property
    def total_games(self) -> int:
        """A league rounds up to whole deals, so that all its bots meet equally often."""
        if not self.is_league:
            return self.games or GAMES
        deals = math.ceil((self.games or GAMES * len(self.bots)) / self.games_a_deal)
        return deals * self.games_a_deal

    @property
    def anchors(self) -> dict[int, int]:
        """The fixed rating of each bot that is a level, by its place."""
        return ratings.anchors_of(
            [bot if isinstance(bot, str) else "" for bot in self.bots], self.ladder
        )

    @property
    def is_printed_game(self) -> bool:
        """Whether it is as good as the game in which the anchors were measured."""
        setup, usual = self.setup, Rules()
        rules = replace(setup.rules, share_tiles=usual.share_tiles, scoring=usual.scoring)
        has_full_hands = set(self.hands_dealt) == {HAND_SIZES[self.sides]}
        has_boxed_tiles = setup.mix in BOXED_MIXES and setup.layout == STANDARD_LAYOUT
        return rules == usual and has_full_hands and has_boxed_tiles

    @property
    def ladder(self) -> Sequence[int]:
        return ratings.ANCHORS[self.seats, self.sides]

    @property
    def hands_dealt(self) -> tuple[int, ...]:
        """By entrant if `hands` are given, and otherwise by side."""
        if self.hands is None:
            return hand_sizes(self.seats, self.setup.teams, self.setup.cards)
        return self.hands if isinstance(self.hands, tuple) else (self.hands,)

    @property
    def rotations(self) -> int:
        """Also the number of bots at a table."""
        return self.sides if self.is_league else len(self.bots)

    @property
    def table_count(self) -> int:
        return math.comb(len(self.bots), self.rotations)

    @property
    def games_a_deal(self) -> int:
        return self.table_count * self.rotations

    def tasks(self) -> Iterator[TableTask]:
        """Every table in turn plays the same deals, and then all go on to the next ones."""
        count, size = math.ceil(self.total_games / self.games_a_deal), self._deals_a_task
        for first in range(0, count, size):
            deals = range(first, min(first + size, count))
            draws = Generator(self.setup.seed, -1 - first)
            for number, lineup in enumerate(combinations(range(len(self.bots)), self.rotations)):
                if self._draws_orders:
                    lineup = tuple(lineup[place] for place in draws.shuffled(len(lineup)))
                yield TableTask(number, lineup, deals)

    @property
    def _draws_orders(self) -> bool:
        """Playing after a weak rival helps, so a league draws the order round each table.

        It does so for each deal, which lets the intervals allow for the luck of these draws.
        """
        return self.is_league and self.rotations > 2

    @property
    def _deals_a_task(self) -> int:
        if self._draws_orders:
            return 1
        if not self.is_compiled:
            return _REFEREED_DEALS
        deals = _SIMPLE_DEALS if all(bot in SIMPLE_BOTS for bot in self.bots) else _LEVEL_DEALS
        return min(deals, _MOST_GAMES_HELD // self.games_a_deal)

    def deals_of(self, table: Table, task: TableTask) -> range:
        """Those of `task`, without the last if the match ends before this seating plays it."""
        count = math.ceil((self.total_games - table.seating) / self.games_a_deal)
        return range(task.deals.start, min(task.deals.stop, count))

    def number_of(self, table: Table, deal: int) -> int:
        """Games are numbered from 1: by deal, then by table, and then by rotation."""
        return deal * self.games_a_deal + table.seating + 1

    def loaded(self, bot: str | Bot) -> str | Bot | Program:
        if isinstance(bot, str) and bot.startswith(programs.PREFIX):
            return Program.parse(bot, self.move_seconds)
        if isinstance(bot, str) and (":" in bot or bot.endswith(".py")):
            return load_bot(bot)
        if not callable(bot):
            check_bot(str(bot))
        return bot


def name_of(bot: str | Bot) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)
