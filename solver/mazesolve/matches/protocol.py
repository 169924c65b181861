"""What a bot that is a program is told. Each message is made from its player's view alone."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from mazesolve.engines.stepping import move_texts
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.relics import Card
from mazesolve.game.squares import PLACES, SIZE, tile_after
from mazesolve.game.tiles import TILES

Message = dict[str, Any]

# A message has a hundred of these names, and `str` would take most of its time.
_PLACE_NAME = {place: str(place) for place in PLACES}
_TILE_NAME = {tile: str(tile) for tile in TILES}


class PlayedTurn(NamedTuple):
    """A turn as the whole table saw it. A card that is collected is turned face up."""

    player: str
    move: Move
    collected: Card | None


class Ending(NamedTuple):
    winning_side: int | None
    forfeited: Collection[int]  # seats


def question(view: Position, played: Sequence[PlayedTurn], seconds: float) -> Message:
    """Asks the mover for its move. `played` has the turns since its last message."""
    goal = view.goal_of(view.to_move)
    return _table(view, view.to_move, played) | {
        "goal": [_PLACE_NAME[place] for place in goal],
        "goal_after": {
            _PLACE_NAME[arrow]: [_PLACE_NAME[tile_after(place, arrow)] for place in goal]
            for arrow in view.open_arrows
        },
        "seconds": seconds,
        "moves": move_texts(view),
    }


def farewell(view: Position, seat: int, played: Sequence[PlayedTurn], ending: Ending) -> Message:
    """Tells `seat` how its game ended."""
    return _table(view, seat, played) | {
        "winners": [player.name for player in view.players if player.side == ending.winning_side],
        "forfeited": [view.players[other].name for other in ending.forfeited],
    }


def _table(view: Position, seat: int, played: Sequence[PlayedTurn]) -> Message:
    *tiles, spare = (_TILE_NAME[tile] for tile in view.board.tiles)
    return {
        "you": view.players[seat].name,
        "board": [tiles[first : first + SIZE] for first in range(0, len(tiles), SIZE)],
        "spare": spare,
        "relics": {name: _PLACE_NAME[view.relics[name]] for name in view.relics},
        "players": [
            {
                "name": player.name,
                "side": player.side,
                "home": _PLACE_NAME[player.home],
                "at": _PLACE_NAME[player.at],
                "cards_left": view.hands[player.side].left,
                "collected": view.hands[player.side].collected,
            }
            for player in view.players
        ],
        "cards": view.playable_cards(seat),
        "last_slide": None if view.last_slide is None else _PLACE_NAME[view.last_slide],
        "slides_made": view.slides_made,
        "played": [turn._asdict() | {"move": str(turn.move)} for turn in played],
        "rules": view.rules,
    }
