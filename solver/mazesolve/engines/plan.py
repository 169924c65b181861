"""What a plan has to do, and what an exact engine knows about the shortest one.

A goal is a tile, named by the place where it lies now.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from mazesolve.errors import MazeError, quoted
from mazesolve.game import turn
from mazesolve.game.board import Board
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.relics import parse_card
from mazesolve.game.rules import Conditions
from mazesolve.game.squares import ARROWS, LANES, PLACES, SPARE, Square, tile_after, wraps
from mazesolve.game.tiles import CROSSING, Tile


@dataclass(frozen=True, slots=True)
class Plan:
    moves: tuple[Move, ...] | None  # the best line found
    lower_bound: int  # no line is shorter
    impossible: bool = False  # true only with a proof
    nodes: int = 0

    @property
    def turns(self) -> int | None:
        return None if self.moves is None else len(self.moves)

    @property
    def proven(self) -> bool:
        return self.turns == self.lower_bound


class Goals(NamedTuple):
    """Meet `needed` of the `pooled` tiles in any order, then the `ordered` ones: one a turn."""

    pooled: tuple[Square, ...] = ()
    ordered: tuple[Square, ...] = ()
    needed: int = 0
    aside: bool = False  # they are no part of the game, which must not end on the way

    @property
    def total(self) -> int:
        return self.needed + len(self.ordered)

    def only_first(self, count: int) -> Goals:
        needed = min(self.needed, count)
        return self._replace(ordered=self.ordered[: count - needed], needed=needed)

    def after(self, position: Position, move: Move) -> Goals:
        """What is left to do once `move` is played."""
        middle = turn.slid(position, move.arrow, move.tile)
        touched = turn.touched_squares(middle, move.end)
        if self.aside:  # a target is a place to go to, even under `walk_past`
            touched &= turn.barred_squares(middle) | {move.end}
        if move.collects in middle.hand.cards and self.needed and not self.aside:
            touched &= {middle.place_of(move.collects)}
        pooled = [tile_after(place, move.arrow) for place in self.pooled]
        ordered = tuple(tile_after(place, move.arrow) for place in self.ordered)
        met = touched.intersection(pooled if self.needed else ordered[:1])
        if met and self.needed:
            pooled.remove(min(met))
            return Goals(tuple(pooled), ordered, self.needed - 1, self.aside)
        return Goals(tuple(pooled), ordered[len(met) :], self.needed, self.aside)


def next_goal(position: Position) -> Goals | None:
    """The mover's top card, any of its cards under `free_order`, or home. None if it is hidden."""
    places = position.goal_of(position.to_move)
    if len(places) > 1:
        return Goals(pooled=places, needed=1)
    return Goals(ordered=places) if places else None


def all_goals(position: Position) -> Goals:
    """Every listed card of the mover, and home if no card is hidden."""
    if position.is_over:
        return Goals()
    hand, rules = position.hand, position.rules
    cards = tuple(map(position.place_of, hand.cards))
    home = (position.mover.home,) if rules.return_home and not hand.hidden else ()
    return Goals(cards, home, len(cards)) if rules.free_order else Goals(ordered=cards + home)


def tile_goal(place: Square) -> Goals:
    return Goals(ordered=(place,), aside=True)


def target_place(position: Position, target: str) -> Square:
    """The place of a relic, or else the square, that a user names."""
    card = parse_card(target, position.relics)
    if isinstance(card, str) and card not in position.relics:
        raise MazeError(
            f"the position does not say where {quoted(card)} is; "
            "list it under relics, or give its square"
        )
    return position.place_of(card)


def first_arrows(position: Position, conditions: Conditions) -> list[Square]:
    """The arrows that the rules and `conditions` leave the mover."""
    return [
        arrow
        for arrow in position.open_arrows
        if arrow not in conditions.without_arrows
        and not (conditions.no_wrap and wraps(position.mover.at, arrow))
    ]


def places_not_walled_off(position: Position, conditions: Conditions) -> set[Square]:
    """The mover can never get to any other place, nor to the tile that is on one now."""
    import networkx as nx

    if not first_arrows(position, conditions):
        return set()
    # Be generous: whatever can slide is a crossing, and leads to all else that can.
    lanes = (LANES[arrow] for arrow in ARROWS if arrow not in conditions.without_arrows)
    sliding = {SPARE}.union(*lanes)
    tiles = (Tile(CROSSING) if place in sliding else position.board[place] for place in PLACES)
    graph = Board(tuple(tiles)).corridors()
    nx.add_path(graph, sorted(sliding))
    return set(nx.node_connected_component(graph, position.mover.at))
