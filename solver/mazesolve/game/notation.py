"""Reading one entry of a game record: a move, or news from the table."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from mazesolve.errors import MazeError, NotationError, quoted
from mazesolve.game.board import Board
from mazesolve.game.entries import (
    BoardFix,
    CardsLeft,
    Entry,
    Move,
    PawnFix,
    Push,
    RelicFix,
    RulesFix,
    TableNow,
    TileFix,
    TopCard,
    TurnFix,
)
from mazesolve.game.relics import (
    RELICS,
    Card,
    folded,
    is_new_name,
    parse_card,
    parse_shown_card,
    relic_placed,
    standard_name,
)
from mazesolve.game.rules import Rules, parse_rules
from mazesolve.game.squares import (
    LOOSE_PLACES,
    PLACES,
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
_MOST_PARTS = 100  # of a catch-up
_ARROW_AND_CROSSING = re.compile(r"\s*[a-gA-G][1-7][\s:,]*\+")
_CATCH_UP = re.compile(r"\s*catchup\b;?", re.IGNORECASE)
_PART_WORDS = "missed, turn, last, slides, finished, board, pawn, left, took, relic, card"
_BEFORE_A_PART = re.compile(rf";(?=\s*(?:{_PART_WORDS.replace(', ', '|')})\s)", re.IGNORECASE)


def parse_entry(text: str, position: Position) -> Entry:
    """The entry that `text` means in `position`, which supplies the names. It may be illegal."""
    if start := _CATCH_UP.match(text):
        return _parse_table(text[start.end() :], position)
    return _parse_single(text, position)


def _parse_single(text: str, position: Position) -> Entry:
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
            return RelicFix(relic, Square.parse(place))
        case "turn", [_, *_]:
            return _parse_turn(words, position)
        case "rules", [_, *_]:
            return RulesFix(_parse_rules(" ".join(words), position))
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
    "rules": "rules share_tiles=true",
}
KEYWORDS = tuple(_EXAMPLES)


def parse_move(text: str, position: Position) -> Move:
    """A move with colons, commas or spaces between its parts. With no square, the pawn stays."""
    walk, plus, claim = split_claim(text)
    parts = re.findall(r"[^\s:,]+", narrowed(walk))
    if len(parts) not in (2, 3):
        raise NotationError(
            f"{quoted(text)} is not a move; write arrow:openings:square, as in b1:NE:c3"
        )
    arrow, tile = parse_arrow(parts[0]), Tile.parse(parts[1])
    end = parse_board_square(parts[2]) if parts[2:] else pawn_after(position.mover.at, arrow)
    card = parse_shown_card(claim.strip(), position.relics) if plus else None
    return Move(arrow, tile, end, card)


def split_claim(text: str) -> tuple[str, str, str]:
    """A move, its `+` and what that claims. A `+` straight after the arrow is a crossing."""
    text = text.replace("\N{FULLWIDTH PLUS SIGN}", "+")
    crossing = _ARROW_AND_CROSSING.match(narrowed(text))
    start = crossing.end() if crossing else 0
    rest, plus, claim = text[start:].partition("+")
    return text[:start] + rest, plus, claim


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
    slides = _parse_number("the slides", rest.pop()) if rest and rest[-1].isdigit() else None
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
        return TopCard(player, parse_card(" ".join(rest), position.relics))
    name, place = " ".join(rest[:-1]), Square.parse(rest[-1])
    # A place makes any name a relic, unless the name looks like a slip for one of the box's.
    if folded(name) in SQUARE_BY_NAME or not (is_new_name(name) or standard_name(name)):
        return TopCard(player, parse_card(name, position.relics), place)
    return TopCard(player, relic_placed(name, place, position.relics), place)


def _parse_rules(text: str, position: Position) -> Rules:
    try:
        return parse_rules(re.sub(r"scoring: *\{|\}", "", text), position.rules)
    except MazeError as error:
        raise NotationError(str(error)) from None


def _parse_table(text: str, position: Position) -> TableNow:
    """The parts of a catch-up, such as `missed 3; board ...; pawn red f4; left red 7`."""
    parts = [part.strip() for part in _BEFORE_A_PART.split(text, _MOST_PARTS) if part.strip()]
    told: dict[str, Any] = {k: {} for k in ("pawns", "cards_left", "collected", "places", "cards")}
    for part in parts:
        if len(part) > LONGEST_ENTRY:
            raise NotationError(f"{quoted(part)} is too long for a part of a catch-up")
        keyword, *words = part.split()
        match keyword.lower(), words:
            case "missed" | "slides" as word, [count]:
                key = "missed" if word == "missed" else "slides_made"
                told[key] = _parse_number(word, count)
            case "turn" | "finished" as word, [_, *_]:
                told["to_move" if word == "turn" else "finished_by"] = _player_name(words, position)
            case "last", [arrow]:
                told["last_slide"] = parse_arrow(arrow)
            case "board", [_, *_]:
                told["board"] = _parse_whole_board("".join(words), position)
            case "took" | "card" as word, [_, _, *_]:
                _add_card(told["collected" if word == "took" else "cards"], words, position)
            case "pawn" | "left" | "relic", _:
                _add_fix(told, _parse_single(part, position))
            case _:
                raise NotationError(f"cannot read {quoted(part)}; the parts are {_PART_WORDS}")
    return TableNow(**told)


def _parse_number(label: str, text: str) -> int:
    try:
        return parse_integer(label, text, 0)
    except MazeError as error:
        raise NotationError(str(error)) from None


def _parse_whole_board(keys: str, position: Position) -> Board:
    """All fifty tiles, or the loose ones alone."""
    if len(keys) == len(PLACES):
        return Board(tuple(map(Tile.parse, keys)))
    return _parse_board(keys).laid_on(position.board)


def _add_card(by_player: dict[str, tuple[Card, ...]], words: list[str], position: Position) -> None:
    """A dash stands for no card: `took red -` says that red collected none of its known ones."""
    player, rest = _leading_player(words, position, keep=1)
    cards = by_player.setdefault(player, ())
    if rest != ["-"]:
        card = parse_shown_card(" ".join(rest), position.relics)
        by_player[player] = (*cards, card)


def _add_fix(told: dict[str, Any], fix: Entry) -> None:
    match fix:
        case PawnFix(player, square):
            told["pawns"][player] = square
        case CardsLeft(player, count):
            told["cards_left"][player] = count
        case RelicFix(card, place):
            told["places"][card] = place
