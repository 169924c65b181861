"""What a move leaves for the mover's side and for each rival, and the four tactics it can use."""

from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from mazesolve.analysis.options import Option
from mazesolve.engines.odds import MoveTable
from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.squares import SIZE, SPARE, Square, pawn_after, tile_after
from mazesolve.game.tiles import Tile

BLOCK, DUAL_PURPOSE, WRAP, PRE_ALIGN = TAGS = ("block", "dual-purpose", "wrap", "pre-align")

_OFTEN = 1 / 4  # to close a way is a block if at least this share of all pushes leaves it open
# For a hidden card, a block leaves at most this part of what the average push leaves in reach.
_CLEARLY_FEWER = 1 / 2
# How many two-turn ways to the card a move is compared with. Each needs a table of moves.
_COMPARED = 4
_CLEARLY_NEARER = 0.125  # the margin for pre-align, which is 3 of the 24 relics


@dataclass(frozen=True, slots=True)
class Threat:
    """How near a rival is to its goal, were it to move on the board as the move leaves it."""

    seat: int
    is_hidden: bool  # if its card is hidden, the figures are shares of the unseen relics
    near: float  # 1 if its goal is one turn away, 0 if not
    usual: float  # the mean of that over all the mover's pushes
    after_first_try: float  # the same after the move that a person would try first
    would_win: bool  # meeting that goal ends the game

    @property
    def is_blocked(self) -> bool:
        if self.is_hidden:
            return self.usual > 0 and self.near <= _CLEARLY_FEWER * self.usual
        return not self.near and (self.usual >= _OFTEN or self.after_first_try > 0)


@dataclass(frozen=True, slots=True)
class Outlook:
    """What a move does, and what it leaves. If it ends the game, there is no share or threat."""

    meets_goal: bool
    tags: tuple[str, ...]
    near_share: float | None  # of the rivals' pushes, those that leave the next goal a turn away
    threats: tuple[Threat, ...]
    blocks: tuple[Threat, ...]  # the threats that earn the tag

    @property
    def is_guaranteed(self) -> bool:
        return self.near_share == 1


def first_try(table: MoveTable) -> Move | None:
    """What a person tries first: to meet the goal by the shortest walk, or else to end nearest."""
    start = table.position.mover.at

    def walk(move: Move) -> int:
        return _distance(pawn_after(start, move.arrow), move.end)

    def gap(move: Move) -> int:
        return min(_distance(move.end, tile_after(place, move.arrow)) for place in table.goal)

    if meeting := [move for move, met in table.met.items() if met is not None]:
        return min(meeting, key=walk)
    return min(table.met, key=lambda move: (gap(move), walk(move))) if table.goal else None


def _distance(here: Square, there: Square) -> int:
    if there == SPARE:
        return 2 * SIZE
    return abs(here.row - there.row) + abs(here.column - there.column)


def one_move_a_push(table: MoveTable) -> list[Move]:
    """For each arrow and rotation, the move that stays where the push leaves the pawn."""
    start = table.position.mover.at
    stays = (move for move in table.met if move.end == pawn_after(start, move.arrow))
    return list({move[:2]: move for move in stays}.values())


class Tactics:
    """The outlooks of the moves of one table, which share much of the work."""

    def __init__(self, table: MoveTable, fewest_turns: int) -> None:
        """No plan is shorter than `fewest_turns`."""
        self._table = table
        self._fewest_turns = fewest_turns

    def outlook(self, option: Option) -> Outlook:
        table, move = self._table, option.move
        meets_goal, blocks = table.met[move] is not None, self.blocks(move)
        earned = {
            BLOCK: bool(blocks),
            DUAL_PURPOSE: bool(blocks) and (meets_goal or option.turns == self._fewest_turns),
            WRAP: option.needs_wrap,
            PRE_ALIGN: self._pre_aligns(move),
        }
        share = None if self.ends_game(move) else float(table.odds([move], *table.next_ally)[0])
        tags = tuple(tag for tag in TAGS if earned[tag])
        return Outlook(meets_goal, tags, share, self.threats(move), blocks)

    def ends_game(self, move: Move) -> bool:
        position = self._table.position
        return position.hand.left <= 1 and turn.play(position, move).is_over

    def threats(self, move: Move) -> tuple[Threat, ...]:
        """The threat of each rival after `move`, in the order that they play."""
        if self.ends_game(move):
            return ()
        return tuple(by_push[move.arrow, move.tile] for by_push in self._threats_of_rivals)

    def blocks(self, move: Move) -> tuple[Threat, ...]:
        """The threats that `move` blocks. A move that lets the next player win blocks nobody.

        A hidden card counts only for that player: of several rivals, one is nearly always worse
        off by chance, and the board changes before the others move.
        """
        threats = self.threats(move)
        if any(t.would_win and not t.is_hidden and t.near for t in threats[:1]):
            return ()
        return tuple(t for n, t in enumerate(threats) if t.is_blocked and not (n and t.is_hidden))

    @cached_property
    def _threats_of_rivals(self) -> list[dict[tuple[Square, Tile], Threat]]:
        table = self._table
        if not table.rivals:
            return []
        moves, tried = one_move_a_push(table), first_try(table)

        def by_push(seat: int) -> dict[tuple[Square, Tile], Threat]:
            pushes = [(move.arrow, move.tile) for move in moves]
            odds = dict(zip(pushes, table.odds(moves, seat).tolist(), strict=True))
            is_hidden, usual = not table.goal_after(seat, None).places, fmean(odds.values())
            after_first_try = odds[tried.arrow, tried.tile] if tried else 0
            would_win = turn.is_last_goal(table.position, seat)
            return {
                push: Threat(seat, is_hidden, near, usual, after_first_try, would_win)
                for push, near in odds.items()
            }

        return [*map(by_push, table.rivals)]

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
