"""From the nodes of one position to its record: the start, the moves and any puzzle."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import partial, reduce
from itertools import combinations

from mazesolve.errors import FileError, MazeError, quoted
from mazesolve.files import migration
from mazesolve.files.board import read_board
from mazesolve.files.keys import weighty_key
from mazesolve.files.moves import read_moves
from mazesolve.files.nodes import Node, optional
from mazesolve.files.players import (
    lists_fixed_relics,
    read_colour,
    read_players,
    read_relics,
    read_seat,
)
from mazesolve.files.puzzle_block import read_puzzle
from mazesolve.files.schema import (
    AT_LEAST,
    FORMAT,
    POSITION_KEYS,
    REQUIRED_KEYS,
    UNKNOWN,
)
from mazesolve.game import layout
from mazesolve.game.entries import Entry, Turn
from mazesolve.game.layout import COLOURS
from mazesolve.game.position import Position
from mazesolve.game.puzzle import Puzzle
from mazesolve.game.relics import folded
from mazesolve.game.rules import POINTS, SETTINGS, Rules, parse_rules, with_setting
from mazesolve.game.squares import CORNERS, parse_arrow
from mazesolve.typed import squeezed
from mazesolve.words import counted


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    file: str
    line: int  # where the position starts
    start: Position
    entries: tuple[Entry, ...]
    position: Position  # after the entries
    warnings: tuple[str, ...] = ()  # each begins with its file and line
    puzzle: Puzzle | None = None
    # For `editing`: the values as they were read, and the start without any `migration`.
    root: Node | None = field(default=None, compare=False, repr=False)
    stated_start: Position | None = field(default=None, compare=False, repr=False)

    def after_moves(self, count: int | None) -> Record:
        """The record up to where move `count + 1` was played, with the news until then."""
        if count is None:
            return self
        turns = [index for index, entry in enumerate(self.entries) if isinstance(entry, Turn)]
        if not 0 <= count <= len(turns):
            raise MazeError(
                f"the record has {counted(len(turns), 'move')}, so there is no move {count}"
            )
        entries = self.entries[: (*turns, None)[count]]
        return replace(self, entries=entries, position=reduce(Position.play, entries, self.start))

    def view(self, move: int | None = None, *, open_cards: bool = False) -> Position:
        """The position after all moves, or after the first `move`, as it may be shown.

        In a blind game that is what its viewer could see, unless that card is still a secret.
        """
        then, now = self.after_moves(move).position, self.position
        if open_cards or not now.blind:
            return then
        left = now.hand_of(then.viewer).left
        is_still_held = left and (now.rules.free_order or left == then.hand_of(then.viewer).left)
        return then.seen_by(now.viewer if is_still_held else then.viewer)


def read_record(root: Node) -> Record:
    root.label = "the position"
    is_old = _read_format(root) <= migration.LAST_FORMAT_WITH_COMMENTS
    fields = root.fields(POSITION_KEYS, REQUIRED_KEYS)
    file = root.source.file
    warnings = [
        str(FileError(str(doubt), file, line)) for line, doubt in root.source.doubts.items()
    ]
    stated = _read_position(fields, warnings)
    start = migration.seated(stated, root.source) if is_old else stated
    moves, puzzle = fields.get("moves"), optional(fields, "puzzle")
    entries, position = ((), start) if moves is None else read_moves(moves, start, is_old)
    return Record(
        file=file,
        line=root.line,
        start=start,
        entries=entries,
        position=position,
        warnings=tuple(warnings),
        puzzle=read_puzzle(puzzle, start) if puzzle else None,
        root=root,
        stated_start=stated,
    )


def _read_format(root: Node) -> int:
    """The format is read first, since a later format may have keys that are unknown here."""
    for key, value in root.pairs("a mapping with board, spare and players"):
        if squeezed(key.text()) == "format" and not value.is_blank:
            value.label = "format"
            if (number := value.integer(1)) > FORMAT:
                raise value.error(
                    f"the file is in format {number}, and this release reads format {FORMAT}; "
                    "upgrade mazesolve to open it"
                )
            return number
    return 1


def _read_position(fields: dict[str, Node], warnings: list[str]) -> Position:
    rules, blind, title = optional(fields, "rules"), optional(fields, "blind"), fields.get("title")
    top_left = read_colour(optional(fields, "top_left")) or COLOURS[0]
    board = read_board(fields["board"], fields["spare"], warnings)
    relics = read_relics(optional(fields, "relics"), top_left, warnings)
    teams = optional(fields, "teams")
    players, hands = read_players(fields["players"], teams, top_left, relics, warnings)
    position = Position(
        board=board,
        relics=relics,
        players=players,
        hands=hands,
        rules=_read_rules(rules) if rules else Rules(),
        blind=blind.boolean() if blind else False,
        top_left=top_left,
        title=_read_title(title) if title and not title.is_blank else "",
    )
    position = _with_slides(
        position, optional(fields, "last_slide"), optional(fields, "slides_made")
    )
    warnings += map(fields["players"].warning, _crowding(position))
    if not optional(fields, "top_left"):
        warnings += map(fields["players"].warning, _turning(position, optional(fields, "relics")))
    if seat := _seat(fields.get("to_move"), position):
        position = replace(position, to_move=seat)
    return _finished(fields["finished_by"], position) if "finished_by" in fields else position


def _read_title(node: Node) -> str:
    """A title may go on in the lines below, and must not swallow a key that is indented."""
    for row in range(node.start.row + 1, node.end.row + 1):
        if not node.is_quoted and (key := weighty_key(node.source.lines[row].strip())):
            raise node.source.error(f'this is part of the title; write "{key}:" in line', row)
    return node.text()


def _with_slides(position: Position, last: Node | None, count: Node | None) -> Position:
    """Either may be `unknown` after missed turns, and the count may be `at least 8`."""
    if last and last.text("an arrow, such as b1").lower() == UNKNOWN:
        position = replace(position, last_slide_unknown=True)
    elif last:
        position = replace(position, last_slide=last.parse(parse_arrow))
    if count is None:
        return position
    text = count.text("a whole number").lower()
    number = "0" if text == UNKNOWN else text.removeprefix(AT_LEAST)
    return replace(
        position, slides_made=count.part(number).integer(), slides_unknown=number != text
    )


def _read_rules(node: Node) -> Rules:
    if not node.is_mapping:
        return node.parse(parse_rules, "a preset's name, or a mapping")
    given = node.fields((*SETTINGS, "scoring"))
    for key, points in given.pop("scoring").fields(POINTS).items() if "scoring" in given else ():
        if given.setdefault(key, points) is not points:
            raise given[key].error(f'the key "{key}" is repeated, in and beside scoring')
    rules = Rules()
    for key in sorted(given, key=SETTINGS.index):
        rules = given[key].parse(partial(with_setting, rules, key), "a single value")
    return rules


def _crowding(position: Position) -> list[str]:
    """A warning if two pawns share a tile that they may not: a square or the rules are wrong."""
    pairs = () if position.rules.share_tiles else combinations(position.players, 2)
    return [
        f"{quoted(one.name)} and {quoted(other.name)} are both on {one.at}; "
        'pawns share a tile only on a corner, or with "rules: labyrinth"'
        for one, other in pairs
        if one.at == other.at and one.at not in CORNERS
    ][:1]


def _turning(position: Position, listed: Node | None) -> list[str]:
    """A warning if the board may be turned. It is not certain, since boxes differ in colours."""
    homes = {player.name: player.home for player in position.players}
    stray = layout.stray_colour(homes, position.top_left)
    if stray is None or (listed and lists_fixed_relics(listed)):
        return []
    choices = ", ".join(f"{colour} for {n}" for n, colour in layout.turnings_by_relic().items())
    likely = next(c for c in COLOURS if layout.homes(c)[folded(stray)] == homes[stray])
    return [
        f"{quoted(stray)} has its home on {homes[stray]}, but the fixed relics are placed as if "
        f'red had a1; if the board is turned, add "top_left: {likely}" (go by the relic on '
        f"c1: {choices})"
    ]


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
    try:
        return position.ended_by(seat)
    except MazeError as error:
        raise node.error(str(error)) from None
