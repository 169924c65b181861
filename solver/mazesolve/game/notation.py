"""Reading one entry of a game record: a move, or news from the table."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from mazesolve.errors import NotationError, quoted
from mazesolve.game.entries import (
    BoardFix,
    CardsLeft,
    Entry,
    Move,
    PawnFix,
    Push,
    RelicFix,
    TileFix,
    TopCard,
    TurnFix,
)
from mazesolve.game.relics import (
    RELICS,
    Card,
    as_placed,
    folded,
    is_new_name,
    parse_card,
    parse_shown_card,
    relic_on,
)
from mazesolve.game.squares import (
    LOOSE_PLACES,
    SQUARE_BY_NAME,
    Square,
    parse_arrow,
    parse_board_square,
    pawn_after,
)
from mazesolve.game.tiles import Tile
from mazesolve.typed import narrowed, parse_integer

if TYPE_CHECKING:
    from mazesolve.game.position import Position

LONGEST_ENTRY = 300


def parse_entry(text: str, position: Position) -> Entry:
    """The entry that `text` means in `position`, which supplies the names. It may be illegal."""
    if len(text) > LONGEST_ENTRY:
        raise NotationError(f"{quoted(text)} is too long for a move")
    keyword, *words = text.split() or [""]
    match keyword.lower(), words:
        case "card", [_, _, *_]:
            return _parse_top_card(words, position)
        case "left", [*name, count] if name:
            return CardsLeft(_player_name(name, position), _parse_count(count))
        case "tile", [place, tile]:
            return TileFix(Square.parse(place), Tile.parse(tile))
        case "pawn", [*name, square] if name:
            return PawnFix(_player_name(name, position), parse_board_square(square))
        case "push", [arrow, tile]:
            return Push(parse_arrow(arrow), Tile.parse(tile))
        case "board", [_, *_]:
            return _parse_board("".join(words))
        case "relic", [*name, place] if name:
            relic = parse_shown_card(" ".join(name), position.relics)
            return RelicFix(as_placed(relic, position.relics), Square.parse(place))
        case "turn", [_, *_]:
            return _parse_turn(words, position)
        case word, _ if word in _EXAMPLES:
            raise NotationError(f'cannot read {quoted(text)}; write it like "{_EXAMPLES[word]}"')
    return parse_move(text, position)


_EXAMPLES = {
    "card": "card red dragon a6",
    "left": "left yellow 3",
    "tile": "tile b3 SW",
    "pawn": "pawn blue g5",
    "push": "push b1 NE",
    "board": "board -|1 4-777|9 361 11||4|| 78| 72|3733 |-7 4",
    "relic": "relic dragon a6",
    "turn": "turn blue b1 24",
}
KEYWORDS = tuple(_EXAMPLES)


def parse_move(text: str, position: Position) -> Move:
    """A move with colons, commas or spaces between its parts. With no square, the pawn stays."""
    walk, plus, claim = text.replace("\N{FULLWIDTH PLUS SIGN}", "+").partition("+")
    parts = re.findall(r"[^\s:,]+", narrowed(walk))
    if len(parts) not in (2, 3):
        raise NotationError(
            f"{quoted(text)} is not a move; write arrow:openings:square, as in b1:NE:c3"
        )
    arrow, tile = parse_arrow(parts[0]), Tile.parse(parts[1])
    end = parse_board_square(parts[2]) if parts[2:] else pawn_after(position.mover.at, arrow)
    card = _parse_claim(claim.strip(), position, arrow, end) if plus else None
    return Move(arrow, tile, end, card)


def _parse_claim(text: str, position: Position, arrow: Square, end: Square) -> Card:
    there = relic_on(end, text, position.relics.after(arrow))
    return there or parse_shown_card(text, position.relics)


def _player_name(words: list[str], position: Position) -> str:
    return position.players[position.seat_of(" ".join(words))].name


def _parse_count(text: str) -> int:
    if not re.fullmatch("[0-9]{1,2}", text) or int(text) > len(RELICS):
        raise NotationError(f"{quoted(text)} is not a number of cards, 0 to {len(RELICS)}")
    return int(text)


def _parse_board(keys: str) -> BoardFix:
    if len(keys) != len(LOOSE_PLACES):
        raise NotationError(
            f"a board needs {len(LOOSE_PLACES)} keys, the loose tiles row by row and then the "
            f"spare, not {len(keys)}"
        )
    return BoardFix(tuple(map(Tile.parse, keys)))


def _parse_turn(words: list[str], position: Position) -> TurnFix:
    player, rest = _leading_player(words, position)
    slides = parse_integer("the slides", rest.pop(), 0) if rest and rest[-1].isdigit() else None
    return TurnFix(player, parse_arrow(" ".join(rest)) if rest else None, slides)


def _leading_player(words: list[str], position: Position, keep: int = 0) -> tuple[str, list[str]]:
    """A name, and at least `keep` more words. Names may hold spaces, so the longest wins."""
    names = {folded(player.name) for player in position.players}
    splits = [n for n in range(1, len(words) + 1 - keep) if folded(" ".join(words[:n])) in names]
    split = max(splits, default=1)
    return _player_name(words[:split], position), words[split:]


def _parse_top_card(words: list[str], position: Position) -> TopCard:
    player, rest = _leading_player(words, position, keep=1)
    if len(rest) == 1 or folded(rest[-1]) not in SQUARE_BY_NAME:
        card = parse_card(" ".join(rest), position.relics)
        return TopCard(player, as_placed(card, position.relics))
    name, place = " ".join(rest[:-1]), Square.parse(rest[-1])
    # A place makes any name a relic, unless the name looks like a slip for one of the box's.
    names = (name, *position.relics) if is_new_name(name) else tuple(position.relics)
    return TopCard(player, relic_on(place, name, position.relics) or parse_card(name, names), place)
