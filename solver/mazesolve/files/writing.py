"""Positions as the text of a position file."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence

from mazesolve.files.schema import AT_LEAST, UNKNOWN
from mazesolve.game import layout
from mazesolve.game.entries import CatchUp, Entry, HintedMove, Move, RulesFix, TableNow
from mazesolve.game.hands import HAND_SIZES, Hand, Player, level_of_bot
from mazesolve.game.position import Position
from mazesolve.game.puzzle import Puzzle, Task
from mazesolve.game.relics import RELICS, standard_name
from mazesolve.game.rules import rules_text
from mazesolve.game.squares import SIZE
from mazesolve.ladder import level_shown

_PLAIN = re.compile(r"[^\W\d_][\w./+-]*(?: [\w./+-]+)*")
_NOT_TEXT = {"true", "false", "yes", "no", "on", "off", "y", "n", "null", "none"}
_RELIC_ORDER = {name: index for index, name in enumerate(RELICS)}


def dumps(position: Position) -> str:
    """The text of a file that holds `position`. `loads` with `open_cards` gives it back."""
    return dumps_record(position)


def dumps_record(
    start: Position,
    entries: Sequence[Entry] = (),
    puzzle: Puzzle | None = None,
    *,
    ascii_only: bool = False,
) -> str:
    """The text of a game record. With `ascii_only`, the board is written in keys."""
    lines = [f"format: {format_of(start, entries, puzzle)}"]
    if start.title:
        lines.append(f"title: {scalar(start.title)}")
    lines += [f"rules: {rules_text(start.rules)}", *["blind: true"] * start.blind]
    lines += _board_lines(start, ascii_only) + _relic_lines(start)
    lines += player_lines(start) + _team_lines(start) + _turn_lines(start)
    if puzzle is not None:
        lines += _puzzle_lines(puzzle)
    if entries:
        lines += ["moves:", *(f"  - {entry_text(entry)}" for entry in entries)]
    text = "\n".join(lines) + "\n"
    # `scalar` has put all that is not ASCII in double quotes, where YAML reads these escapes.
    return text.encode("ascii", "backslashreplace").decode() if ascii_only else text


def format_of(start: Position, entries: Sequence[Entry], puzzle: Puzzle | None = None) -> int:
    """The lowest format that holds the record, so that as many releases as possible open it."""
    kinds = set(map(type, entries))
    has_unknowns = start.last_slide_unknown or start.slides_unknown
    has_seating = start.blind or any(map(seat_keys, start.players))
    is_practice = puzzle is not None and puzzle.task is Task.IMPROVE
    if has_unknowns or has_seating or is_practice or kinds & {HintedMove, TableNow, RulesFix}:
        return 3
    return 2 if start.rules.walk_past or any(issubclass(kind, CatchUp) for kind in kinds) else 1


def scalar(text: str) -> str:
    """`text` as a value that this reader, and any other YAML reader, takes for that text."""
    if _PLAIN.fullmatch(text) and text.isascii() and text.lower() not in _NOT_TEXT:
        return text
    return '"' + "".join(map(_escaped, text)) + '"'


def flow_list(items: Iterable[object]) -> str:
    return f"[{', '.join(scalar(str(item)) for item in items)}]"


def entry_text(entry: Entry) -> str:
    """An entry as an item of a list that has one on each line."""
    text = str(entry)
    is_plain = isinstance(entry, Move) and _PLAIN.fullmatch(text.replace(":", ""))
    if isinstance(entry, HintedMove):
        return f"{{move: {scalar(text)}, hint: true}}"
    return text if is_plain and text.count(":") == 2 and text.isascii() else scalar(text)


def entry_json(entry: Entry) -> str:
    is_hinted = isinstance(entry, HintedMove)
    return json.dumps({"move": str(entry), "hint": True} if is_hinted else str(entry))


def seat_keys(player: Player) -> dict[str, int | str]:
    """The keys that say who plays a seat, as far as they are needed."""
    is_implied = player.level == level_of_bot(player.bot)
    level = None if player.level is None or is_implied else level_shown(player.level)
    keys = {"colour": player.colour, "bot": player.bot, "level": level}
    return {key: value for key, value in keys.items() if value is not None}


def _escaped(char: str) -> str:
    if char in '"\\':
        return "\\" + char
    if char.isprintable():
        return char
    return f"\\u{ord(char):04x}" if ord(char) <= 0xFFFF else f"\\U{ord(char):08x}"


def _board_lines(position: Position, ascii_only: bool) -> list[str]:
    symbols = [tile.key if ascii_only else tile.glyph for tile in position.board.tiles]
    rows = [" ".join(symbols[row * SIZE : (row + 1) * SIZE]) for row in range(SIZE)]
    lines = ["board: |", *(f"  {row}" for row in rows), f"spare: {position.board.spare}"]
    if position.last_slide is not None or position.last_slide_unknown:
        lines.append(f"last_slide: {position.last_slide or UNKNOWN}")
    return lines


def _relic_lines(position: Position) -> list[str]:
    usual, relics = layout.fixed_relics(position.top_left), position.relics
    places = {name: str(place) for name, place in relics.items() if usual.get(name) != place}
    places |= {name: "null" for name in usual if name not in relics}
    # Beside the box's own name for it, another name stays a relic of its own.
    meant = (standard_name(name) for name in relics if name not in RELICS)
    places |= {name: str(relics.get(name, "null")) for name in meant if name}
    names = sorted(places, key=lambda name: (_RELIC_ORDER.get(name, len(RELICS)), name))
    stray = layout.stray_colour({p.name: p.home for p in position.players}, position.top_left)
    is_plain = position.top_left == layout.COLOURS[0] and stray is None
    lines = [] if is_plain else [f"top_left: {position.top_left}"]
    if names:
        lines.append(f"relics: {{{', '.join(f'{scalar(n)}: {places[n]}' for n in names)}}}")
    return lines


def player_lines(position: Position) -> list[str]:
    homes, sides = layout.homes(position.top_left), len(position.hands)
    lines = ["players:"]
    for player in position.players:
        lines.append(f"  - name: {scalar(player.name)}")
        lines += (f"    {key}: {value}" for key, value in seat_keys(player).items())
        if homes.get(player.colour or player.name) != player.home:
            lines.append(f"    home: {player.home}")
        lines.append(f"    at: {player.at}")
        if not position.has_teams:
            lines += _hand_lines(position.hands[player.side], sides)
    return lines


def _team_lines(position: Position) -> list[str]:
    if not position.has_teams:
        return []
    lines = ["teams:"]
    for side, hand in enumerate(position.hands):
        partners = [player.name for player in position.players if player.side == side]
        lines += [f"  - players: {flow_list(partners)}", *_hand_lines(hand, len(position.hands))]
    return lines


def _hand_lines(hand: Hand, sides: int) -> list[str]:
    lines = []
    if hand.cards or not hand.hidden:
        lines.append(f"    cards: {flow_list(hand.cards)}")
    looks_short = sides > 1 and 0 < hand.left < HAND_SIZES[sides] - len(hand.collected)
    if hand.hidden or looks_short:
        lines.append(f"    hidden_cards: {hand.hidden}")
    if hand.collected:
        lines.append(f"    collected: {flow_list(hand.collected)}")
    return lines


def _turn_lines(position: Position) -> list[str]:
    lines = [f"to_move: {scalar(position.mover.name)}"]
    if position.slides_made or position.slides_unknown:
        lines.append(f"slides_made: {AT_LEAST * position.slides_unknown}{position.slides_made}")
    if position.finished_by is not None:
        lines.append(f"finished_by: {scalar(position.players[position.finished_by].name)}")
    return lines


def _puzzle_lines(puzzle: Puzzle) -> list[str]:
    closed = sorted(map(str, puzzle.conditions.without_arrows))
    values = {
        "task": puzzle.task,
        "turns": puzzle.turns,
        "without_arrows": closed and flow_list(closed),
        "no_wrap": puzzle.conditions.no_wrap and "true",
        "tactics": puzzle.tactics and flow_list(puzzle.tactics),
        "unique": puzzle.unique and "true",
        "grade": puzzle.grade,
        "note": puzzle.note and scalar(puzzle.note),
        "played": puzzle.played and scalar(str(puzzle.played)),
        "reason": puzzle.reason and scalar(puzzle.reason),
    }
    lines = ["puzzle:", *(f"  {key}: {value}" for key, value in values.items() if value)]
    if puzzle.solution:
        lines += ["  solution:", *(f"    - {entry_text(move)}" for move in puzzle.solution)]
    if puzzle.answers:
        lines.append(f"  answers: {flow_list(puzzle.answers)}")
    return lines
