"""From the nodes of one position to its record: the start, the moves and any puzzle."""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial, reduce
from itertools import combinations
from typing import TypeVar

from mazesolve.errors import MazeError, quoted, suggestion
from mazesolve.files.board import read_board
from mazesolve.files.nodes import Node
from mazesolve.files.players import lists_fixed_relics, read_players, read_relics, read_seat
from mazesolve.files.schema import FORMAT, MOST_ENTRIES, POSITION_KEYS, REQUIRED_KEYS
from mazesolve.game import layout
from mazesolve.game.entries import Entry, HintedMove, Move, Turn
from mazesolve.game.layout import COLOURS
from mazesolve.game.notation import parse_entry
from mazesolve.game.position import Position
from mazesolve.game.puzzle import MOST_TURNS, Difficulty, Puzzle, Tactic, Task, check_fit
from mazesolve.game.relics import RelicMap, folded
from mazesolve.game.rules import POINTS, SETTINGS, Conditions, Rules, parse_rules, with_setting
from mazesolve.game.squares import CORNERS, Square, parse_arrow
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


def read_record(root: Node, hinted: Container[int] = ()) -> Record:
    """`hinted` has the lines whose moves a hint gave."""
    root.label = "the position"
    _check_format(root)
    fields = root.fields(POSITION_KEYS, REQUIRED_KEYS)
    warnings: list[str] = []
    start = _read_position(fields, warnings)
    moves = fields.get("moves")
    entries, position = ((), start) if moves is None else _read_moves(moves, start, hinted)
    puzzle = _given(fields, "puzzle")
    return Record(
        file=root.file,
        line=root.line,
        start=start,
        entries=entries,
        position=position,
        warnings=tuple(warnings),
        puzzle=_read_puzzle(puzzle, start) if puzzle else None,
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
        rules=_read_rules(rules) if rules else Rules(),
        last_slide=last_slide.parse(parse_arrow, "an arrow, such as b1") if last_slide else None,
        slides_made=slides_made.integer() if slides_made else 0,
        top_left=top_left,
        title=title.text() if title and not title.is_blank else "",
    )
    warnings += map(fields["players"].warning, _crowding(position))
    if not _given(fields, "top_left"):
        warnings += map(fields["players"].warning, _turning(position, _given(fields, "relics")))
    if seat := _seat(fields.get("to_move"), position):
        position = replace(position, to_move=seat)
    return _finished(fields["finished_by"], position) if "finished_by" in fields else position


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
    beside = Square.parse("c1")
    choices = ", ".join(
        f"{colour} for {RelicMap(layout.fixed_relics(colour)).name_on(beside)}"
        for colour in COLOURS
    )
    likely = next(c for c in COLOURS if layout.homes(c)[folded(stray)] == homes[stray])
    return [
        f"{quoted(stray)} has its home on {homes[stray]}, but the fixed relics are placed as if "
        f'red had a1; if the board is turned, add "top_left: {likely}" (go by the relic on '
        f"{beside}: {choices})"
    ]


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


def _read_moves(
    node: Node, start: Position, hinted: Container[int] = ()
) -> tuple[tuple[Entry, ...], Position]:
    """The entries of a list of moves, and the position after them."""
    items = _entry_nodes(node)
    if len(items) > MOST_ENTRIES:
        raise node.error(f"{node.label} has {len(items):,} entries; the limit is {MOST_ENTRIES:,}")
    entries, position = [], start
    for item in items:
        entry, position = item.parse(partial(_played, position), _A_MOVE)
        is_hinted = item.line in hinted
        entries.append(HintedMove(*entry) if is_hinted and isinstance(entry, Move) else entry)
    return tuple(entries), position


def _entry_nodes(node: Node) -> list[Node]:
    """A node for each entry. Several moves may share a line."""
    nodes: list[Node] = []
    for item in node.items():
        text = item.text(_A_MOVE)
        nodes += map(item.part, [text] if item.is_quoted and text else split_moves(text))
    return nodes


def split_moves(line: str) -> list[str]:
    """The entries of a line such as `b1:NE:c3 d7:NS:a1`."""
    return [entry for part in _BEFORE_A_MOVE.split(line) if (entry := part.strip(" ,;"))]


def _played(position: Position, text: str) -> tuple[Entry, Position]:
    entry = parse_entry(text, position)
    return entry, position.play(entry)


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
        return tuple(item.parse(partial(_first_move, start), _A_MOVE) for item in nodes)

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
    entry, _ = _played(start, text)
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
    entries, _ = _read_moves(node, start)
    moves = []
    for item, entry in zip(_entry_nodes(node), entries, strict=True):
        if not isinstance(entry, Move):
            raise item.error(f"a solution holds only moves, not {quoted(str(entry))}")
        moves.append(entry)
    return tuple(moves)
