"""Moves in words: one for somebody who holds the tile, or a whole line as a table."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.squares import COLUMN_LETTERS, Square
from mazesolve.game.step import Step, tell, tell_line
from mazesolve.game.tiles import EAST, NORTH, SOUTH, WEST, Tile
from mazesolve.words import listed
from mazesolve_cli import console
from mazesolve_cli.text.maze import SIDE_OF_STEP, heading
from mazesolve_cli.text.players import names_column
from mazesolve_cli.text.wording import clipped, columns, padded, paragraph

_EDGES = {NORTH: "top", EAST: "right", SOUTH: "bottom", WEST: "left"}
_DIRECTIONS = {NORTH: "up", EAST: "right", SOUTH: "down", WEST: "left"}


def move_in_words(position: Position, move: Move) -> str:
    """Numbered steps: turn the tile, push it in, walk, and what comes of it."""
    step = tell(position, move)
    sentences = [_turning(move.tile), _pushing(step), _walking(step), _outcome(step)]
    return "\n".join(
        paragraph(sentence, lead=f"{number}. ")
        for number, sentence in enumerate(filter(None, sentences), start=1)
    )


def line_table(position: Position, moves: Sequence[Move], *, alone: bool = False) -> str:
    """A row for each move. With `alone`, the mover makes them all while nobody else plays."""
    steps = tell_line(position, moves, alone=alone)
    names = [] if alone or position.is_solitaire else names_column(position)
    notations = [clipped(str(move), 24) for move in moves]
    width = max(map(columns, notations), default=0)
    rows = []
    for number, (step, notation) in enumerate(zip(steps, notations, strict=True), start=1):
        cells = [f"{number:3}", *names[step.seat : step.seat + 1], padded(notation, width)]
        if console.has_box_characters():
            cells.append(step.move.tile.glyph)
        rows.append(paragraph(", ".join(step.events), lead="  ".join(cells) + "  "))
    return "\n".join(rows)


def _turning(tile: Tile) -> str:
    edges = listed([edge for side, edge in _EDGES.items() if tile & side])
    glyph = f" {tile.glyph}" if console.has_box_characters() else ""
    return f"Turn the spare so that it is open at the {edges} ({tile}{glyph})."


def _pushing(step: Step) -> str:
    arrow = step.move.arrow
    towards = heading(arrow)
    is_column = towards in (NORTH, SOUTH)
    lane = f"column {COLUMN_LETTERS[arrow.column]}" if is_column else f"row {arrow.row + 1}"
    edge = _EDGES[Tile(towards).turned(2)]
    sentence = (
        f"Push it in at {arrow}, from the {edge}, so that {lane} moves {_DIRECTIONS[towards]}."
    )
    for seat in step.wrapped:
        whose = "Your pawn" if seat == step.seat else f"The pawn of {step.name_of(seat)}"
        sentence += f" {whose} is pushed off, and goes onto {arrow}."
    return sentence


def _walking(step: Step) -> str:
    start, end = step.route[0], step.route[-1]
    if start == end:
        return f"Stay on {end}."
    return f"Walk from {start} to {end}: {_directions(step.route)}."


def _directions(route: Sequence[Square]) -> str:
    stretches = groupby(SIDE_OF_STEP[there - here] for here, there in pairwise(route))
    return ", ".join(f"{_DIRECTIONS[side]} {len(list(steps))}" for side, steps in stretches)


def _outcome(step: Step) -> str:
    sentences = []
    if step.prize is not None:
        sentences.append(f"That collects {step.prize}.")
        if step.prize_place not in (None, step.move.end):
            sentences.append(f"A pawn bars {step.prize_place}, so a way there is enough.")
    if step.after.is_over:
        sentences.append(f"That {'wins' if step.after.winner else 'ends'} the game.")
    return " ".join(sentences)
