"""From the nodes of one position to its record: the start, the moves and any puzzle."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial, reduce
from itertools import combinations
from typing import TypeVar

from mazesolve.errors import MazeError, quoted, suggestion
from mazesolve.files import migration
from mazesolve.files.board import read_board
from mazesolve.files.keys import weighty_key
from mazesolve.files.nodes import Node, optional
from mazesolve.files.players import (
    lists_fixed_relics,
    read_colour,
    read_players,
    read_relics,
    read_seat,
)
from mazesolve.files.schema import (
    AT_LEAST,
    FORMAT,
    MOST_ENTRIES,
    MOVE_KEYS,
    POSITION_KEYS,
    REQUIRED_KEYS,
    UNKNOWN,
)
from mazesolve.game import layout
from mazesolve.game.entries import Entry, HintedMove, Move, Turn
from mazesolve.game.layout import COLOURS
from mazesolve.game.notation import parse_entry
from mazesolve.game.position import Position
from mazesolve.game.puzzle import MOST_TURNS, Difficulty, Puzzle, Tactic, Task, check_fit
from mazesolve.game.relics import folded
from mazesolve.game.rules import POINTS, SETTINGS, Conditions, Rules, parse_rules, with_setting
from mazesolve.game.squares import CORNERS, parse_arrow
from mazesolve.typed import squeezed
from mazesolve.words import counted

Word = TypeVar("Word", bound=StrEnum)

_PUZZLE_KEYS = (
    *("task", "turns", "without_arrows", "no_wrap"),
    *("tactics", "unique", "grade", "note", "solution"),
    *("answers", "played", "reason"),
)
_A_MOVE = "a move, such as b1:NE:c3"
_BEFORE_A_MOVE = re.compile(r"(?<=[\s,;])(?=[a-g][1-7]:[^\s:,])", re.IGNORECASE)


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    file: str
    line: int  # where the position starts
    start: Position
    entries: tuple[Entry, ...]
    position: Position  # after the entries
    warnings: tuple[str, ...] = ()  # each begins with its file and line
    puzzle: Puzzle | None = None
    # For `editing`: the values as they were read, and whether comments stood in for keys.
    root: Node | None = field(default=None, compare=False, repr=False)
    is_migrated: bool = field(default=False, compare=False, repr=False)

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


def read_record(root: Node, seating_comment: tuple[int, str] | None = None) -> Record:
    """`seating_comment` is a line number and that line, for `migration`."""
    root.label = "the position"
    is_old = _read_format(root) <= migration.LAST_FORMAT_WITH_COMMENTS
    fields = root.fields(POSITION_KEYS, REQUIRED_KEYS)
    warnings: list[str] = []
    start = _read_position(fields, warnings)
    if is_old and seating_comment:
        start = migration.seated(start, seating_comment[1], root.source.file, seating_comment[0])
    moves, puzzle = fields.get("moves"), optional(fields, "puzzle")
    entries, position = ((), start) if moves is None else _read_moves(moves, start, is_old)
    has_marks = any(isinstance(entry, HintedMove) for entry in entries)
    return Record(
        file=root.source.file,
        line=root.line,
        start=start,
        entries=entries,
        position=position,
        warnings=tuple(warnings),
        puzzle=_read_puzzle(puzzle, start) if puzzle else None,
        root=root,
        is_migrated=is_old and bool(seating_comment or has_marks),
    )


def _read_format(root: Node) -> int:
    """This comes first, since a later format may have keys that are unknown here."""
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
    """No game gets here, so a square or the rule set is wrong."""
    pairs = () if position.rules.share_tiles else combinations(position.players, 2)
    return [
        f"{quoted(one.name)} and {quoted(other.name)} are both on {one.at}; "
        'pawns share a tile only on a corner, or with "rules: labyrinth"'
        for one, other in pairs
        if one.at == other.at and one.at not in CORNERS
    ][:1]


def _turning(position: Position, listed: Node | None) -> list[str]:
    """Boxes differ in which colour has which corner, so the homes only raise the question."""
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


def _read_moves(node: Node, start: Position, is_old: bool) -> tuple[tuple[Entry, ...], Position]:
    """The entries of a list of moves, and the position after them."""
    items = _entry_nodes(node)
    if len(items) > MOST_ENTRIES:
        raise node.error(f"{node.label} has {len(items):,} entries; the limit is {MOST_ENTRIES:,}")
    entries: list[Entry] = []
    position = start
    for item, is_hinted in items:
        entry = item.parse(partial(parse_entry, position=position), _A_MOVE)
        if isinstance(entry, Move) and (is_hinted or (is_old and migration.is_hinted(item))):
            entry = HintedMove(*entry)
        if is_old and (repair := migration.entry_before(entry, position, entries)):
            entries.append(repair)
            position = position.play(repair)
        try:
            position = position.play(entry)
        except MazeError as error:
            raise item.error(str(error)) from None
        entries.append(entry)
    return tuple(entries), position


def _entry_nodes(node: Node) -> list[tuple[Node, bool]]:
    """A node for each entry, and whether a hint gave it. Several moves may share a line."""
    nodes = []
    for item in node.items():
        fields = item.fields(MOVE_KEYS, required=["move"]) if item.is_mapping else {"move": item}
        move, hint = fields["move"], optional(fields, "hint")
        text = move.text(_A_MOVE)
        parts = [text] if move.is_quoted and text else split_moves(text)
        nodes += [(move.part(part), bool(hint and hint.boolean())) for part in parts]
    return nodes


def split_moves(line: str) -> list[str]:
    """The entries of a line such as `b1:NE:c3 d7:NS:a1`."""
    return [entry for part in _BEFORE_A_MOVE.split(line) if (entry := part.strip(" ,;"))]


def _read_puzzle(node: Node, start: Position) -> Puzzle:
    """The block as it is written. `puzzles.checking` tests whether its claims are true."""
    fields = node.fields(_PUZZLE_KEYS, required=("task",))
    task = _word(fields["task"], Task, "task")
    given = {key: value for key, value in fields.items() if not value.is_blank}
    if "turns" not in given and not task.is_one_move:
        raise node.error(f'the task {task} needs "turns"')

    def items(key: str) -> list[Node]:
        return given[key].items() if key in given else []

    def switch(key: str) -> bool:
        return key in given and given[key].boolean()

    def first_moves(key: str) -> tuple[Move, ...]:
        nodes = _entry_nodes(given[key]) if key in given else []
        return tuple(item.parse(partial(_first_move, start), _A_MOVE) for item, _ in nodes)

    closed = frozenset(item.parse(parse_arrow, "an arrow") for item in items("without_arrows"))
    puzzle = Puzzle(
        task=task,
        turns=given["turns"].integer(1, MOST_TURNS) if "turns" in given else 1,
        conditions=Conditions(without_arrows=closed, no_wrap=switch("no_wrap")),
        tactics=tuple(dict.fromkeys(_word(item, Tactic, "tactic") for item in items("tactics"))),
        unique=switch("unique"),
        grade=_word(given["grade"], Difficulty, "grade") if "grade" in given else None,
        note=given["note"].text().strip() if "note" in given else "",
        solution=_read_solution(given["solution"], start) if "solution" in given else (),
        answers=first_moves("answers"),
        played=given["played"].parse(partial(_first_move, start), _A_MOVE)
        if "played" in given
        else None,
        reason=given["reason"].text().strip() if "reason" in given else "",
    )
    try:
        check_fit(puzzle, start)
    except MazeError as error:
        raise node.error(str(error)) from None
    return puzzle


def _first_move(start: Position, text: str) -> Move:
    entry = parse_entry(text, start)
    start.play(entry)  # refuses an illegal one
    if not isinstance(entry, Move):
        raise MazeError(f"{quoted(text)} is not {_A_MOVE}")
    return entry


def _word(node: Node, words: type[Word], kind: str) -> Word:
    """The task, tactic or grade that `node` names."""
    text = node.parse(str, f"one of {', '.join(words)}")
    for word in words:
        if squeezed(word) == squeezed(text):
            return word
    hint = suggestion(text, words) or f"; the {kind}s are {', '.join(words)}"
    raise node.error(f"no {kind} {quoted(text)}{hint}")


def _read_solution(node: Node, start: Position) -> tuple[Move, ...]:
    entries, _ = _read_moves(node, start, is_old=False)
    moves = []
    for (item, _), entry in zip(_entry_nodes(node), entries, strict=True):
        if not isinstance(entry, Move):
            raise item.error(f"a solution holds only moves, not {quoted(str(entry))}")
        moves.append(entry)
    return tuple(moves)
