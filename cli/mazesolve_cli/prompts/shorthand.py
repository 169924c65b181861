"""The short forms that the prompt takes on top of the notation of a file."""

import re

from mazesolve.errors import NotationError, quoted, suggestion
from mazesolve.game import notation, turn, unseen
from mazesolve.game.entries import Entry, Move, TopCard
from mazesolve.game.notation import KEYWORDS
from mazesolve.game.position import Position
from mazesolve.game.relics import Card, folded, parse_card, relic_placed, standard_name
from mazesolve.game.squares import CORNERS, SQUARE_BY_NAME, Square
from mazesolve.words import listed

_WITHOUT_GAPS = re.compile(r"([a-g][1-7])([^\s:,]+?)([a-g][1-7])?", re.IGNORECASE)
_WITH_A_RELIC = re.compile(r"(.+[\s:,][a-g][1-7])\s+([^\W\d_]{2}.*)", re.IGNORECASE)


def is_entry(line: str) -> bool:
    """Whether `line` is meant as a move or as news, however badly it is typed."""
    return line.split()[0].lower() in (*KEYWORDS, "spare") or bool(re.match("[a-zA-Z][0-9]", line))


def read_entry(line: str, position: Position, card_holder: str) -> Entry:
    """The entry that `line` means. A `card` that names no player is one of `card_holder`."""
    keyword, *words = line.split()
    if keyword.lower() == "spare":  # as in `enter`
        return notation.parse_entry(f"tile {line}", position)
    if keyword.lower() not in KEYWORDS:
        return read_move(line, position)
    if keyword.lower() == "card" and words and not _starts_with_a_player(words, position):
        return _read_card(words, position, card_holder)
    return notation.parse_entry(line, position)


def _read_card(words: list[str], position: Position, holder: str) -> Entry:
    """Only a known relic will do, or a slip in a player's name would be taken for a new one."""
    has_place = len(words) > 1 and words[-1].lower() in SQUARE_BY_NAME
    name = " ".join(words[: len(words) - has_place])
    try:
        card = parse_card(name, position.relics)
    except NotationError:
        if len(words) > 1 + has_place and suggestion(words[0], (p.name for p in position.players)):
            position.seat_of(words[0])  # raises, with the name that was meant
        raise
    place = Square.parse(words[-1]) if has_place else None
    if place is not None and isinstance(card, str):
        card = relic_placed(name, place, position.relics)
    return TopCard(holder, card, place)


def read_move(line: str, position: Position) -> Move:
    """Also `b17c3`, a relic without its `+`, and a bare `+` for the relic that is reached."""
    walk, plus, claim = (part.strip() for part in notation.split_claim(line))
    if not plus and (named := _WITH_A_RELIC.fullmatch(walk)):
        walk, claim = named.groups()
    if packed := _WITHOUT_GAPS.fullmatch(walk):
        walk = " ".join(filter(None, packed.groups()))
    if len(re.findall(r"[^\s:,]+", walk)) not in (2, 3):
        raise NotationError(
            f'{quoted(line)} is not a move; type arrow, tile and square, as in "b1 7 c3"'
        )
    move = notation.parse_move(f"{walk}+{claim}" if claim else walk, position)
    return move._replace(collects=_reached(position, move)) if plus and not claim else move


def advice_on_a_relic(line: str) -> str:
    """The end of a message, if `line` starts with a relic: it may be a card, or be collected."""
    word = line.split()[0]
    if not standard_name(word):
        return ""
    return f'; type {quoted(f"card {line}")} for a card, or "+{word}" if it was just collected'


def _starts_with_a_player(words: list[str], position: Position) -> bool:
    names = {folded(player.name) for player in position.players}
    return any(folded(" ".join(words[:count])) in names for count in range(1, len(words) + 1))


def _reached(position: Position, move: Move) -> Card | None:
    middle = turn.slid(position, move.arrow, move.tile)
    if turn.collectable(middle, move.end):
        return None  # a known card needs no claim
    places = turn.touched_squares(middle, move.end).intersection(unseen.unseen_relics(middle))
    if move.end in places and (relic := middle.relics.name_on(move.end)):
        return relic
    if len(places) > 1 and not position.rules.walk_past:
        options = listed([f"+{middle.relics.name_on(at) or at}" for at in sorted(places)], "or")
        raise NotationError(f"it may be a relic under another pawn; say which: {options}")
    if len(places) == 1:
        return middle.relics.name_on(min(places)) or min(places)
    if move.end not in places and (places or move.end in CORNERS):
        raise NotationError(f"name what it collects, or its square, as in {move}+owl")
    return middle.relics.name_on(move.end) or move.end
