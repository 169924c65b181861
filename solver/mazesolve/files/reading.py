"""From the nodes of one position to its record."""

from dataclasses import replace
from itertools import combinations

from mazesolve.errors import quoted
from mazesolve.files.board_block import read_board
from mazesolve.files.cards_block import read_relics
from mazesolve.files.keys import FORMAT, POSITION_KEYS, REQUIRED_KEYS, squeezed
from mazesolve.files.moves_block import read_moves
from mazesolve.files.nodes import Node
from mazesolve.files.players_block import read_players, read_seat
from mazesolve.files.record import Record
from mazesolve.files.rule_text import read_rules
from mazesolve.game.layout import COLOURS
from mazesolve.game.position import Position
from mazesolve.game.rules import Rules
from mazesolve.game.squares import CORNERS, parse_arrow


def read_record(root: Node) -> Record:
    root.label = "the position"
    _check_format(root)
    fields = root.fields(POSITION_KEYS, REQUIRED_KEYS)
    warnings: list[str] = []
    start = _read_position(fields, warnings)
    entries, position = read_moves(fields["moves"], start) if "moves" in fields else ((), start)
    puzzle = None
    if node := _given(fields, "puzzle"):
        from mazesolve.files.puzzle_block import read_puzzle

        puzzle = read_puzzle(node, start)
    return Record(
        file=root.file,
        line=root.line or 1,
        start=start,
        entries=entries,
        position=position,
        warnings=tuple(warnings),
        puzzle=puzzle,
    )


def _check_format(root: Node) -> None:
    """This comes first, since a later format may have keys that are unknown here."""
    for key, value in root.pairs("a mapping with board, spare and players"):
        if squeezed(key.text()) == "format" and not value.is_blank:
            value.label = "format"
            if (number := value.integer(1)) > FORMAT:
                raise value.error(
                    f"the file is in format {number}, and this release reads format {FORMAT}; "
                    "upgrade mazesolve to open it"
                )


def _given(fields: dict[str, Node], key: str) -> Node | None:
    """The value of an optional key. To leave it empty is to leave it out."""
    node = fields.get(key)
    return None if node is None or node.is_none or node.value == [] else node


def _read_position(fields: dict[str, Node], warnings: list[str]) -> Position:
    rules, last_slide = _given(fields, "rules"), _given(fields, "last_slide")
    slides_made, title = _given(fields, "slides_made"), fields.get("title")
    top_left = _read_colour(_given(fields, "top_left"))
    board = read_board(fields["board"], fields["spare"], warnings)
    relics = read_relics(_given(fields, "relics"), top_left, warnings)
    teams = _given(fields, "teams")
    players, hands = read_players(fields["players"], teams, top_left, relics, warnings)
    position = Position(
        board=board,
        relics=relics,
        players=players,
        hands=hands,
        rules=read_rules(rules) if rules else Rules(),
        last_slide=last_slide.parse(parse_arrow, "an arrow, such as b1") if last_slide else None,
        slides_made=slides_made.integer() if slides_made else 0,
        top_left=top_left,
        title=title.text() if title and not title.is_blank else "",
    )
    warnings += map(fields["players"].warning, _crowding(position))
    if seat := _seat(fields.get("to_move"), position):
        position = replace(position, to_move=seat)
    return _finished(fields["finished_by"], position) if "finished_by" in fields else position


def _crowding(position: Position) -> list[str]:
    """No game gets here, so a square or the rule set is wrong."""
    pairs = () if position.rules.share_tiles else combinations(position.players, 2)
    return [
        f"{quoted(one.name)} and {quoted(other.name)} are both on {one.at}; "
        'pawns share a tile only on a corner, or with "rules: labyrinth"'
        for one, other in pairs
        if one.at == other.at and one.at not in CORNERS
    ][:1]


def _read_colour(node: Node | None) -> str:
    if node is None:
        return COLOURS[0]
    colour = node.text("a colour").strip().lower()
    if colour not in COLOURS:
        raise node.mismatch(f"one of {', '.join(COLOURS)}")
    return colour


def _seat(node: Node | None, position: Position) -> int | None:
    if node is None:
        return None
    names = [player.name.lower() for player in position.players]
    if node.is_none and node.text().lower() not in names:  # a player may be called None
        return None
    return read_seat(node, position.players)


def _finished(node: Node, position: Position) -> Position:
    seat = _seat(node, position)
    if seat is None:
        return position
    name, side = quoted(position.players[seat].name), position.players[seat].side
    if position.hand_of(seat).left:
        raise node.error(f'{name} cannot have finished with cards left; that needs "cards: []"')
    for player in position.players:
        if position.rules.return_home and player.side == side and player.at != player.home:
            away = f"{quoted(player.name)} is on {player.at}, not at home on {player.home}"
            raise node.error(f"{name} cannot have finished while {away}")
    return replace(position, finished_by=seat)
