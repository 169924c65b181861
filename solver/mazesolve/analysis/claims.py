"""The facts that a reason is made of. Each can be checked under the rules, and a test does.

A player *has a way* to a tile if it could push and walk there, were it to move on that board.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from mazesolve.engines.choice import CardOdds
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.squares import Square
from mazesolve.game.step import Step

_WORTH_NAMING = 0.2  # a hidden card is named only if it is at least this likely
_STANDS_OUT = 1.1  # it must also be this many times as likely as the next likeliest


class Gain(Enum):
    """What holds of the better move."""

    WINS = auto()  # within `turns` rounds against any defence; 0 is with this very move
    HOLDS_OUT = auto()  # the rivals can force a win in `turns` rounds, and no move delays it more
    MEETS = auto()  # it collects, gets home or reaches the target, on `places`
    CLOSES = auto()  # it leaves the rival `seat` no way to `places`, as some other push would
    HEMS_IN = auto()  # it leaves `seat` a way to under half of the unseen relics
    # In the next two, the ally `seat` has a way to `places` on its next turn after the share
    # `of_better` of all that the rivals can push before then, and that is more than half.
    LINES_UP = auto()  # it has one on the board as the move leaves it, too
    COUNTS_ON = auto()  # it has none there, so a rival's push must open it
    SHORTEST = auto()  # it starts a plan of `turns`, and none is shorter
    STARTS = auto()  # it starts a plan of `turns`


class Flaw(Enum):
    """What holds of the worse move, and not of the better."""

    MISSES_WIN = auto()  # the better wins in `turns`, and no win as fast was found after this one
    LOSES = auto()  # the rivals can force a win in `turns` rounds
    OPENS = auto()  # it leaves the rival `seat` a way to `places`
    FREES = auto()  # it leaves `seat` a way to more unseen relics, which the figures count
    PASSES_UP = auto()  # it does not meet the goal on `places`
    LONGER = auto()  # every plan that starts with it takes at least `turns` more
    # In the next two, the figures are the shares of the next player's pushes after which the
    # ally `seat` has a way to `places`.
    EXPOSES = auto()  # that of the worse move is lower
    MISSES = auto()  # it is lower, and under a quarter
    STRANDS = auto()  # as EXPOSES, for a hidden card: the figures count the unseen relics
    # The next two hold of the reason's two lines, in which the engine plays every seat.
    HASTENS = auto()  # the rival `seat` meets its goal on `places` on its turn number `turns`
    DELAYS = auto()  # the ally `seat` does not meet its goal on `places` by its turn number `turns`
    RATED_LOWER = auto()  # by the search, for nothing that a short line shows


class Claim(NamedTuple):
    kind: Gain | Flaw
    seat: int = 0
    places: tuple[Square, ...] = ()  # of tiles before the move; any one of them will do
    turns: int = 0
    of_worse: float = 0  # a figure after the worse move; each kind says what it counts
    of_better: float = 0  # the same figure after the better move


class Lines(NamedTuple):
    """What follows each of two moves, as far as it shows why one is worse.

    A rival whose card is hidden holds the card that the search supposes, never its real one.
    """

    after_worse: tuple[Step, ...] = ()
    after_better: tuple[Step, ...] = ()


@dataclass(frozen=True, slots=True)
class Reason:
    move: Move
    gains: tuple[Claim, ...]  # the weightiest first
    other: Move | None = None  # what the search compared it with
    flaw: Claim | None = None  # none if the two are about equal
    is_narrow: bool = True  # the other move costs less than half of what a mistake does
    line: tuple[Step, ...] = ()  # what follows the other move, and shows its flaw
    better_line: tuple[Step, ...] = ()  # what follows the move itself instead

    @property
    def telling_line(self) -> tuple[Step, ...]:
        """The line to show if there is room for only one."""
        return self.line or self.better_line


class Suspicion(NamedTuple):
    """The likeliest hidden card of a rival."""

    place: Square
    chance: float

    @property
    def is_probable(self) -> bool:
        return self.chance > 0.5


def suspicions(position: Position, card_odds: CardOdds) -> dict[int, Suspicion]:
    """By seat, the hidden cards that the moves so far point to."""
    if position.rules.free_order:  # a rival is after all its cards at once
        return {}
    likeliest = {seat: [Suspicion(*card) for card in odds[:2]] for seat, odds in card_odds}
    return {
        seat: cards[0]
        for seat, cards in likeliest.items()
        if cards
        and cards[0].chance >= max(_WORTH_NAMING, _STANDS_OUT * sum(c.chance for c in cards[1:]))
    }
