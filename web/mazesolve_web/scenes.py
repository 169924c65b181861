"""Boards and moves as the page draws them. The page itself knows no rules."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

import networkx as nx

from mazesolve.errors import IllegalMoveError
from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.relics import Card
from mazesolve.game.rules import Conditions, Rules
from mazesolve.game.squares import ARROWS, PLACES, Square
from mazesolve.game.step import colour_of, initials, tell
from mazesolve.text.moves import entry_in_words, short_move

Json = dict[str, Any]
Sight = Callable[[Position], Position]  # hides the cards that the viewer may not see


def scene(view: Position) -> Json:
    pointed_at = (c for h in view.hands for c in (*h.cards, *h.collected) if not isinstance(c, str))
    relics = dict.fromkeys(pointed_at, "") | {place: name for name, place in view.relics.items()}
    taken = (place_of(view, card) for hand in view.hands for card in hand.collected)
    return {
        "tiles": {str(place): str(view.board[place]) for place in PLACES},
        "relics": {str(place): name for place, name in relics.items()},
        "taken": [place for place in taken if place],
        "pawns": [_pawn(view, seat) for seat in range(len(view.players))],
    }


def _pawn(view: Position, seat: int) -> Json:
    player = view.players[seat]
    return {
        "name": player.name,
        "colour": colour_of(view, seat),
        "initial": initials(view)[seat],
        "at": str(player.at),
        "home": str(player.home),
        "goals": [] if view.is_over else list(map(str, view.goal_of(seat))),
    }


def place_of(view: Position, card: Card) -> str | None:
    place = view.relics.get(card) if isinstance(card, str) else card
    return None if place is None else str(place)


def card(view: Position, held: Card) -> Json:
    name = held if isinstance(held, str) else view.relics.name_on(held)
    return {"card": str(held), "relic": name or "", "place": place_of(view, held)}


def step(before: Position, move: Move, sight: Sight = lambda position: position) -> Json:
    """A move, with the board between its push and its walk."""
    told = tell(before, move)
    return {
        "move": str(move),
        "seat": told.seat,
        "arrow": str(move.arrow),
        "tile": str(move.tile),
        "middle": scene(sight(told.middle)),
        "route": list(map(str, told.route)),
        "prize": None if told.collected is None else card(told.after, told.collected),
        "words": entry_in_words(before, move, glyphs=False),
        "caption": short_move(before, move),
    }


def switches(rules: Rules) -> dict[str, bool]:
    return {field.name: getattr(rules, field.name) for field in fields(rules) if field.type is bool}


def pushes(view: Position, conditions: Conditions) -> Json:
    """For each arrow, why it is closed, or the board after it and the walks of each rotation."""
    return {str(arrow): _push(view, arrow, conditions) for arrow in ARROWS}


def _push(view: Position, arrow: Square, conditions: Conditions) -> Json:
    move = Move(arrow, view.board.spare, view.mover.at)
    try:
        turn.check_slide(view, move)
        turn.check_conditions(view, move, conditions)
    except IllegalMoveError as error:
        return {"closed": error.reason, "rule": error.rule}
    middles = {tile: turn.slid(view, arrow, tile) for tile in view.board.spare.rotations}
    return {
        "middle": scene(middles[view.board.spare]),
        "walks": {str(tile): _walks(middle) for tile, middle in middles.items()},
    }


def _walks(middle: Position) -> Json:
    """Each square where the walk may end: the route there, and the cards to choose among."""
    routes = nx.single_source_shortest_path(middle.board.corridors(), middle.mover.at)

    def walk(end: Square) -> Json:
        cards = turn.collectable(middle, end) if middle.rules.free_order else []
        return {"route": list(map(str, routes[end])), "cards": [card(middle, c) for c in cards]}

    return {str(end): walk(end) for end in sorted(turn.end_squares(middle))}
