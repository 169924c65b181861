"""What a move leaves for the mover's side and for each rival, and the four tactics it can use."""

from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from mazesolve.engines.choice import Candidate
from mazesolve.engines.odds import MoveTable
from mazesolve.engines.plan import Plan
from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.squares import Square
from mazesolve.game.tiles import Tile
from mazesolve.lazy import HasLazyFields, Later, Lazy

# For a hidden card, a block leaves at most this part of what the average slide leaves in reach.
_CLEARLY_FEWER = 1 / 2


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

    @property
    def is_stopped(self) -> bool:
        """Whether the block takes away a way that the rival was likely to have, or would win by."""
        return self.is_blocked and (self.is_hidden or self.would_win or self.usual > 0.5)


@dataclass(frozen=True)
class Outlook(HasLazyFields):
    meets_goal: bool
    is_next_hidden: bool  # the side's goal after the move is a hidden card
    # Of the rivals' pushes, those that leave that goal one turn away.
    near_share: Lazy[float | None] = Lazy()
    threats: Lazy[tuple[Threat, ...]] = Lazy(())  # none, and no share, if the move ends the game

    @property
    def is_guaranteed(self) -> bool:
        return self.near_share == 1

    @property
    def blocks(self) -> list[Threat]:
        """What earns the tag. A move that lets the next player win blocks nobody.

        A hidden card counts only for that player: of several rivals, one is nearly always worse
        off by chance, and the board changes before the others move.
        """
        if any(t.would_win and not t.is_hidden and t.near for t in self.threats[:1]):
            return []
        return [t for n, t in enumerate(self.threats) if t.is_blocked and not (n and t.is_hidden)]


def _threats_by_push(table: MoveTable, seat: int) -> dict[tuple[Square, Tile], Threat]:
    one_a_push = {(move.arrow, move.tile): move for move in table.met}
    odds = table.odds(list(one_a_push.values()), seat)
    is_hidden, usual = not table.goal_after(seat, None).places, float(odds.mean())
    would_win = turn.is_last_goal(table.position, seat)
    return {
        push: Threat(seat, is_hidden, near, usual, would_win)
        for push, near in zip(one_a_push, odds.tolist(), strict=True)
    }


BLOCK, DUAL_PURPOSE, WRAP, PRE_ALIGN = TAGS = ("block", "dual-purpose", "wrap", "pre-align")

_COMPARED = 4  # two-turn ways to the card that a move is compared with; each takes a table of moves
_CLEARLY_NEARER = 0.125  # three relics of a full box


class Tactics:
    """The outlooks and tags of the moves of one table, which share much of the work."""

    def __init__(self, table: MoveTable, shortest: Plan) -> None:
        self._table = table
        self._shortest = shortest

    def outlook(self, move: Move) -> Outlook:
        table, met = self._table, self._table.met[move]
        if table.position.hand.left <= 1 and table.position.play(move).is_over:
            return Outlook(met is not None, False, None)
        is_hidden = not table.goal_after(table.next_ally[0], met).places
        return Outlook(
            met is not None, is_hidden, Later(self._near_share, move), Later(self._threats, move)
        )

    def _near_share(self, move: Move) -> float:
        return float(self._table.odds([move], *self._table.next_ally)[0])

    def _threats(self, move: Move) -> tuple[Threat, ...]:
        return tuple(by_push[move.arrow, move.tile] for by_push in self._threats_of_rivals)

    @cached_property
    def _threats_of_rivals(self) -> list[dict[tuple[Square, Tile], Threat]]:
        return [_threats_by_push(self._table, seat) for seat in self._table.rivals]

    def tags(self, candidate: Candidate) -> tuple[str, ...]:
        outlook = self.outlook(candidate.move)
        blocks = bool(outlook.blocks)
        shortens_way = candidate.plan.turns == self._shortest.lower_bound
        earned = {
            BLOCK: blocks,
            DUAL_PURPOSE: blocks and (outlook.meets_goal or shortens_way),
            WRAP: candidate.needs_wrap,
            PRE_ALIGN: self._pre_aligns(candidate.move),
        }
        return tuple(tag for tag in TAGS if earned[tag])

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
        table, position = self._table, self._table.position
        has_next_goal = position.hand.left + position.rules.return_home > 1
        if not (position.hand.cards and has_next_goal and table.target is None):
            return []
        moves = list(table.met)
        collecting = [move for move in moves if table.met[move] is not None]
        if collecting or table.rivals:
            return collecting
        near = table.odds(moves, position.to_move)
        return [move for move, odds in zip(moves, near, strict=True) if odds]

    @cached_property
    def _usual_readiness(self) -> float:
        table, fastest = self._table, self._fastest
        if table.met[fastest[0]] is not None:
            return float(table.odds(fastest, *table.next_ally_soon).mean())
        return fmean(map(self._readiness, fastest[:: -(-len(fastest) // _COMPARED)]))

    def _readiness(self, move: Move) -> float:
        """The odds that the goal after the card is one turn away, once the card is collected."""
        table, collecting = self._table, [move]
        if table.met[move] is None:
            table = MoveTable(turn.play_alone(table.position, move))
            collecting = [second for second, met in table.met.items() if met is not None]
        return float(table.odds(collecting, *table.next_ally_soon).max())
