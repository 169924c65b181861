"""What a move leaves for the mover's side and for each rival, and the four tactics it can use."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from mazesolve.engines.choice import Planner
from mazesolve.engines.odds import MoveTable
from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.squares import wraps

# For a hidden card, a block leaves at most this part of what the average slide leaves in reach.
_CLEARLY_FEWER = 2 / 3


@dataclass(frozen=True, slots=True)
class Threat:
    """How near a rival is to its goal, were it to move on the board as the move leaves it."""

    seat: int
    is_hidden: bool  # its card is; then the figures are shares of the relics that it may show
    near: float  # 1 if its goal is one turn away, 0 if not
    usual: float  # the mean of that over all the mover's slides
    would_win: bool  # meeting that goal ends the game

    @property
    def is_blocked(self) -> bool:
        limit = _CLEARLY_FEWER * self.usual if self.is_hidden else 0
        return self.usual > 0 and self.near <= limit


@dataclass(frozen=True, slots=True)
class Outlook:
    meets_goal: bool
    is_next_hidden: bool  # the side's goal after the move is a hidden card
    near_share: float | None  # of the rivals' pushes, those that leave that goal one turn away
    threats: tuple[Threat, ...] = ()  # none, and no share, if the move ends the game

    @property
    def is_guaranteed(self) -> bool:
        return self.near_share == 1


def outlooks(survey: MoveTable, moves: Sequence[Move]) -> list[Outlook]:
    ally, slides = survey.next_ally
    shares = survey.odds(moves, ally, slides).tolist()
    threats = [_threats(survey, moves, seat) for seat in survey.rivals]
    found = []
    for move, share, *against in zip(moves, shares, *threats, strict=True):
        met = survey.met[move]
        if survey.position.hand.left <= 1 and survey.position.play(move).is_over:
            found.append(Outlook(met is not None, False, None))
        else:
            is_hidden = not survey.goal_after(ally, met).places
            found.append(Outlook(met is not None, is_hidden, share, tuple(against)))
    return found


def _threats(survey: MoveTable, moves: Sequence[Move], seat: int) -> list[Threat]:
    one_a_push = {(move.arrow, move.tile): move for move in survey.met}
    odds = survey.odds(list(one_a_push.values()), seat)
    near = dict(zip(one_a_push, odds.tolist(), strict=True))
    is_hidden, usual = not survey.goal_after(seat, None).places, float(odds.mean())
    would_win = survey.can_finish(seat)
    return [Threat(seat, is_hidden, near[move[:2]], usual, would_win) for move in moves]


BLOCK, DUAL_PURPOSE, WRAP, PRE_ALIGN = TAGS = ("block", "dual-purpose", "wrap", "pre-align")

_COMPARED = 4  # how many two-turn ways to the card a move is compared with; each takes a survey
_CLEARLY_NEARER = 0.04  # about half a relic, in a share of the unseen ones


class Tactics:
    def __init__(self, survey: MoveTable, planner: Planner) -> None:
        self._survey = survey
        self._planner = planner

    def tags(self, move: Move, outlook: Outlook) -> tuple[str, ...]:
        blocks = any(threat.is_blocked for threat in outlook.threats)
        earned = {
            BLOCK: blocks,
            DUAL_PURPOSE: blocks and (outlook.meets_goal or self._shortens_way(move)),
            WRAP: wraps(self._survey.position.mover.at, move.arrow)
            and self._planner.needs_wrap(move),
            PRE_ALIGN: self._pre_aligns(move),
        }
        return tuple(tag for tag in TAGS if earned[tag])

    def _shortens_way(self, move: Move) -> bool:
        turns = self._planner.starting_with(move).turns
        return turns is not None and turns == self._planner.best.lower_bound

    def _pre_aligns(self, move: Move) -> bool:
        """Whether it is a fastest way to the card, and leaves the next nearer than such ways do."""
        if move not in self._fastest:
            return False
        return self._readiness(move) > self._usual_readiness + _CLEARLY_NEARER

    @cached_property
    def _fastest(self) -> list[Move]:
        """The moves that start a shortest way to the card, if that is near enough to tell.

        That means one turn among rivals, whose slides undo what is prepared earlier, or two alone.
        """
        survey, position = self._survey, self._survey.position
        has_next_goal = position.hand.left + position.rules.return_home > 1
        if not (position.hand.cards and has_next_goal and survey.target is None):
            return []
        moves = list(survey.met)
        collecting = [move for move in moves if survey.met[move] is not None]
        if collecting or survey.rivals:
            return collecting
        near = survey.odds(moves, position.to_move)
        return [move for move, odds in zip(moves, near, strict=True) if odds]

    @cached_property
    def _usual_readiness(self) -> float:
        survey, fastest = self._survey, self._fastest
        if survey.met[fastest[0]] is not None:
            return float(survey.odds(fastest, *self._next_turn(survey)).mean())
        return fmean(map(self._readiness, fastest[:: -(-len(fastest) // _COMPARED)]))

    def _readiness(self, move: Move) -> float:
        """The odds that the goal after the card is one turn away, once the card is collected."""
        survey, collecting = self._survey, [move]
        if survey.met[move] is None:
            survey = MoveTable(turn.play_alone(survey.position, move))
            collecting = [second for second, met in survey.met.items() if met is not None]
        return float(survey.odds(collecting, *self._next_turn(survey)).max())

    @staticmethod
    def _next_turn(survey: MoveTable) -> tuple[int, int]:
        seat, slides = survey.next_ally
        return seat, min(slides, 1)
