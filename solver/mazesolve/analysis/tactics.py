"""The four tactics that a move can use."""

from functools import cached_property
from statistics import fmean

from mazesolve.analysis.outlook import Outlook
from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.squares import wraps
from mazesolve.search.planner import Planner
from mazesolve.search.survey import Survey

BLOCK, DUAL_PURPOSE, WRAP, PRE_ALIGN = TAGS = ("block", "dual-purpose", "wrap", "pre-align")

_COMPARED = 4  # how many two-turn ways to the card a move is compared with; each takes a survey
_CLEARLY_NEARER = 0.04  # about half a relic, in a share of the unseen ones


class Tactics:
    def __init__(self, survey: Survey, planner: Planner) -> None:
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
            survey = Survey(turn.play_alone(survey.position, move))
            collecting = [second for second, met in survey.met.items() if met is not None]
        return float(survey.odds(collecting, *self._next_turn(survey)).max())

    @staticmethod
    def _next_turn(survey: Survey) -> tuple[int, int]:
        seat, slides = survey.next_ally
        return seat, min(slides, 1)
