"""What a search against rivals looks for, and what it has found out about one move."""

from dataclasses import dataclass
from enum import Enum, auto

from mazesolve.game.entries import Move


class Aim(Enum):
    CARDS = auto()  # the fastest win, or else the greatest lead in cards
    WIN = auto()  # the fastest win that holds whatever the hidden cards are
    SURVIVAL = auto()  # to put off any loss that holds whatever the hidden cards are


@dataclass(frozen=True, slots=True)
class Verdict:
    """Everything here is proven. A *ply* is one turn of one player, and the move is the first."""

    move: Move
    depth: int = 0  # how many plies were searched in full
    win_ply: int | None = None  # the side searched for wins by then against any defence
    loss_ply: int | None = None  # the rivals can win by then, if they all work together
    lead: float = 0  # the cards that it gains on them by the horizon; sooner counts a little more
    replies: tuple[Move, ...] = ()  # the expected play after the move
