"""Listing the sequences of arrows that finish solitaire in a given number of turns.

A *stage* is a state of the deck, and a *step* is a turn that leads from one stage to another.
A node is a board with, for each stage, the set of squares that the pawn can be on. So the search
branches on pushes, and never on where the pawn stops. It tries them all, so its count is exact,
provided that no shorter line exists.
"""

from mazesolve.game.tiles import CROSSING
from mazesolve.kernels.bitboard import (
    EVERY_SLIDE,
    ROTATIONS,
    SPARE_INDEX,
    Maze,
    carry,
    flood,
    open_arrows,
    push,
    slid,
    slide_at,
    tile_on,
)
from mazesolve.kernels.bits import Ints, lowest
from mazesolve.kernels.jit import inlined, kernel, subroutine
from mazesolve.kernels.records import Records, Struct, dtype_of
from mazesolve.kernels.vectors import WIDTH, nonzero

ARROW_BITS = 4  # a sequence is one integer, with its last arrow lowest
ROWS_PER_TURN = 5 * WIDTH  # a node's children, and room to gather those of one rotation

# A node is a row of the stack: these columns, then where each goal is, then the set of each stage.
NORTH, EAST, SOUTH, WEST, LAST_ARROW, TURNS_LEFT, SEQUENCE, FIRST_GOAL = range(8)
ANYWHERE = -1  # as the goal of a step


class _Step(Struct):
    """The first three are columns of a node. Steps from one source are neighbours."""

    source: int
    goal: int
    target: int
    goals_left: int


class Count(Struct):
    arrows: int  # the set of those that are not closed
    no_wrap: int
    allow_reverse: int
    passable: int  # under `walk_past`: where a goal is met by being within reach
    first_stage: int  # its column
    height: int  # of the stack, whose row 0 holds the node being expanded
    found: int
    nodes: int


STEP, COUNT = dtype_of(_Step), dtype_of(Count)


@kernel
def list_sequences(counts: Records, steps: Records, stack: Ints, found: Ints, nodes: int) -> bool:
    """Expand at most `nodes` more nodes. True once none is left, or `found` is full."""
    count = counts[0]
    stop = count.nodes + nodes
    while count.height > 1 and count.found < len(found):
        if count.nodes == stop:
            return False
        count.nodes += 1
        count.height -= 1
        for column in range(stack.shape[1]):
            stack[0, column] = stack[count.height, column]
        _expand(count, steps, stack, found)
    return True


@inlined
def _expand(count: Count, steps: Records, stack: Ints, found: Ints) -> None:
    arrows = count.arrows & open_arrows(stack[0, LAST_ARROW], count.allow_reverse != 0)
    # A crossing goes first: where that fails, so does every rotation of every tile.
    arrows = _walk(count, steps, stack, CROSSING, arrows)
    tiles = ROTATIONS[tile_on(_maze(stack), SPARE_INDEX)] if arrows else 0
    while tiles:
        tile = lowest(tiles)
        tiles &= tiles - 1
        live, gathered = _walk(count, steps, stack, tile, arrows), count.height
        while live:
            arrow = lowest(live)
            live &= live - 1
            if stack[0, TURNS_LEFT] == 1:
                _note(count, found, stack[0, SEQUENCE] << ARROW_BITS | arrow)
            else:
                _add_child(count, stack, arrow, tile, gathered + arrow)


@subroutine
def _walk(count: Count, steps: Records, stack: Ints, tile: int, arrows: int) -> int:
    """Those of `arrows` after which the game can still end in time.

    The sets of squares after each of them are gathered in the twelve rows above the stack.
    """
    for row in range(count.height, count.height + WIDTH):
        for column in range(count.first_stage, stack.shape[1]):
            stack[row, column] = 0
    mazes = slid(_maze(stack), EVERY_SLIDE, tile)
    may_start = ~(count.no_wrap << EVERY_SLIDE.exit)
    live, flooded, reach = 0, 0, may_start
    for index in range(len(steps)):
        step = steps[index]
        if not stack[0, step.source] or step.goals_left >= stack[0, TURNS_LEFT]:
            continue
        if step.source != flooded:
            flooded = step.source
            reach = flood(mazes, carry(stack[0, flooded] & may_start, EVERY_SLIDE))
        ends = reach if step.goal == ANYWHERE else reach & push(stack[0, step.goal], EVERY_SLIDE)
        working = nonzero(ends) & arrows
        if working and step.goal != ANYWHERE and stack[0, step.goal] & count.passable:
            ends = flood(mazes, ends)
        live |= working
        while working:
            arrow = lowest(working)
            working &= working - 1
            stack[count.height + arrow, step.target] |= ends[arrow]
    return live


@inlined
def _add_child(count: Count, stack: Ints, arrow: int, tile: int, gathered: int) -> None:
    row, slide = count.height, slide_at(arrow)
    count.height += 1
    maze = slid(_maze(stack), slide, tile)
    stack[row, NORTH], stack[row, EAST], stack[row, SOUTH], stack[row, WEST] = maze
    stack[row, LAST_ARROW] = arrow
    stack[row, TURNS_LEFT] = stack[0, TURNS_LEFT] - 1
    stack[row, SEQUENCE] = stack[0, SEQUENCE] << ARROW_BITS | arrow
    for column in range(FIRST_GOAL, count.first_stage):
        stack[row, column] = push(stack[0, column], slide)
    for column in range(count.first_stage, stack.shape[1]):
        stack[row, column] = stack[gathered, column]


@inlined
def _note(count: Count, found: Ints, sequence: int) -> None:
    for index in range(count.found):
        if found[index] == sequence:
            return
    if count.found < len(found):
        found[count.found] = sequence
        count.found += 1


@inlined
def _maze(stack: Ints) -> Maze:
    return Maze(stack[0, NORTH], stack[0, EAST], stack[0, SOUTH], stack[0, WEST])
