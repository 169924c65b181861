"""Solitaire: all the shortest lines to the listed cards, and what each leaves within reach.

A depth-first search that never branches on where a wasted turn ends. Its pawn is a set of squares,
and the walks are recovered from the end of the line.
"""

import numpy as np

from mazesolve.kernels.ahead import push_parts, pushes_at, pushes_to
from mazesolve.kernels.bitboard import carry, flood, slide_at
from mazesolve.kernels.bits import lowest
from mazesolve.kernels.compiling import inlined, kernel
from mazesolve.kernels.hidden.world import (
    LONGEST_LINE,
    Mind,
    Records,
    arrows_for,
    chance_to_meet,
    reach_of,
    slide_world,
)
from mazesolve.kernels.state import NOBODY, goal_of, make_walk, maze_in, packed

STEP = np.dtype(
    [
        ("slack", np.int64),  # the turns that may yet be wasted
        ("pushes", np.int64),  # those still to try
        ("push", np.int64),  # the one in hand,
        ("goals", np.int64),  # the goals still to try after it,
        ("wasted", np.int64),  # and where it may end without one, until that is tried
    ]
)


@kernel
def shortest_lines(
    minds: Records, worlds: Records, steps: Records, goals: int, most_nodes: int, options: Records
) -> int:
    """Write shortest lines that meet `goals` goals, and count them. Exact, but may miss some."""
    mind, found = minds[0], 0
    for turns in range(goals, LONGEST_LINE + 1):
        steps[0].slack = turns - goals
        turn, is_new = 0, True
        while turn >= 0 and mind.nodes < most_nodes and found < len(options):
            if turn == turns:
                _write_line(mind, worlds, steps, turns, options[found])
                found, is_new = found + 1, False
            else:
                is_new = _next_child(mind, worlds, steps, turn, is_new)
            turn += 1 if is_new else -1
        if found:
            break
    return found


@inlined
def _next_child(mind: Mind, worlds: Records, steps: Records, turn: int, is_new: bool) -> bool:
    """Put the next way to play `turn` in the world after it, if there is one."""
    world, child, step = worlds[turn], worlds[turn + 1], steps[turn]
    if is_new:
        step.pushes = pushes_at(maze_in(world), arrows_for(mind, world, 0))
        step.goals = step.wasted = 0
        if not step.slack:
            step.pushes &= pushes_to(maze_in(world), world.pawns[0], goal_of(world, 0))
            mind.nodes += 4
    is_next_push = not step.goals and not step.wasted
    if is_next_push:
        if not step.pushes:
            return False
        step.push, step.pushes = lowest(step.pushes), step.pushes & step.pushes - 1
    worlds[turn + 1] = world
    arrow, tile = push_parts(maze_in(world), step.push)
    slide_world(child, arrow, tile)
    reach = flood(maze_in(child), child.pawns[0])
    mind.nodes += 1
    if is_next_push:
        step.goals = reach & goal_of(child, 0)
        step.wasted = reach & ~step.goals if step.slack else 0
    if step.goals:
        make_walk(child, reach, lowest(step.goals), lowest(step.goals))
        step.goals &= step.goals - 1
        steps[turn + 1].slack = step.slack
    else:
        child.pawns[0], step.wasted = step.wasted, 0
        steps[turn + 1].slack = step.slack - 1
    return True


@inlined
def _write_line(mind: Mind, worlds: Records, steps: Records, turns: int, option: Records) -> None:
    last = worlds[turns]
    is_over = last.finished_by != NOBODY
    option.value = 0.0 if is_over else chance_to_meet(last, 0, reach_of(mind, last, 0)) - 1
    ends = last.pawns[0]
    for turn in range(turns - 1, -1, -1):
        arrow, tile = push_parts(maze_in(worlds[turn]), steps[turn].push)
        end = lowest(ends)
        option.line[turn] = packed(arrow, tile, end, end)
        starts = carry(flood(maze_in(worlds[turn + 1]), 1 << end), slide_at(arrow ^ 1))
        ends = starts & worlds[turn].pawns[0]
