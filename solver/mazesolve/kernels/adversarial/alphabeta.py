"""Fail-soft alpha-beta on an explicit stack, so that it can pause and go on."""

from typing import Any

from mazesolve.kernels.adversarial.moves import Frame, list_moves, next_move, note_cutoff
from mazesolve.kernels.adversarial.table import key_of
from mazesolve.kernels.adversarial.values import (
    INFINITY,
    WIN,
    Tree,
    card_value,
    has_free_card,
    is_hero,
    meets_goal,
    take_hidden_card,
    value_range,
)
from mazesolve.kernels.compiling import inlined, kernel, subroutine
from mazesolve.kernels.state import NOBODY, State, States, play

Records = Any
_NO_MOVE = 0


@kernel
def search(trees: Records, states: States, frames: Records, table: Records, nodes: int) -> bool:
    """Search `states[0]` to the depth and window in `frames[0]`, for at most `nodes` more nodes.

    The root tries the moves in its frame, or every move if that has none. Once this returns true,
    `frames[0].best` is the value: exact inside the window, and otherwise a bound on the side where
    it fell. Of moves with equal values, `frames[0].best_move` is the one that was tried first.
    """
    tree = trees[0]
    ply, stop = tree.ply, tree.nodes + nodes
    if frames[0].count == 0 and nodes:
        list_moves(states[0], frames[0], _NO_MOVE)
    while tree.nodes < stop:
        frame = frames[ply]
        if frame.tried < frame.count and frame.best < frame.beta:
            tree.nodes += 1
            states[ply + 1] = states[ply]
            _play_next(tree, states[ply + 1], frame, frames[ply + 1])
            ply += 1
            _open(tree, states[ply], frames[ply], table)
        elif ply == 0:
            return True
        else:
            _remember(frame, table)
            ply -= 1
            is_ally = _are_allies(tree, states[ply], states[ply + 1].mover, states[ply].mover)
            _back_up(frames[ply], frame.best if is_ally else -frame.best)
    tree.ply = ply
    return False


@inlined
def _are_allies(tree: Tree, state: State, seat: int, other: int) -> bool:
    return is_hero(tree, state, seat) == is_hero(tree, state, other)


@inlined
def _play_next(tree: Tree, state: State, frame: Frame, child: Frame) -> None:
    """Play the frame's next move on `state`, and give the child what is left of the window."""
    seat = state.mover
    frame.move = next_move(frame)
    is_lucky = has_free_card(tree, state)
    collects = play(state, frame.move) != 0
    if is_lucky and not collects:
        take_hidden_card(state, seat)
    frame.gain = card_value(tree, state, seat, frame.depth) if collects or is_lucky else 0
    child.depth = frame.depth - 1
    if state.finished_by != NOBODY:
        frame.gain += WIN * frame.depth
        child.depth = 0
    alpha, beta = max(frame.alpha, frame.best) - frame.gain, frame.beta - frame.gain
    is_ally = _are_allies(tree, state, seat, state.mover)
    child.alpha, child.beta = (alpha, beta) if is_ally else (-beta, -alpha)


@subroutine
def _open(tree: Tree, state: State, frame: Frame, table: Records) -> None:
    """List the node's moves; or list none, if its value is known well enough without them."""
    frame.tried = frame.count = 0
    low, high = value_range(tree, state, frame.depth)
    remembered = _NO_MOVE
    if frame.depth > 1 and _is_open(frame, low, high):
        frame.key = key_of(state)
        entry = table[frame.key & len(table) - 1]
        if entry.key == frame.key:
            remembered = entry.move
            if entry.depth == frame.depth:
                low, high = max(low, entry.low), min(high, entry.high)

    if not _is_open(frame, low, high):
        frame.best = low if low >= frame.beta else high
    elif frame.depth == 1:
        frame.best = high if has_free_card(tree, state) or meets_goal(state) else low
    else:
        frame.best, frame.beta = -INFINITY, min(frame.beta, high)
        list_moves(state, frame, remembered)


@inlined
def _is_open(frame: Frame, low: int, high: int) -> bool:
    return bool(max(low, frame.alpha) < min(high, frame.beta))


@inlined
def _remember(frame: Frame, table: Records) -> None:
    if frame.count:
        entry = table[frame.key & len(table) - 1]
        entry.key, entry.depth, entry.move = frame.key, frame.depth, frame.best_move
        entry.low = frame.best if frame.best > frame.alpha else -INFINITY
        entry.high = frame.best if frame.best < frame.beta else INFINITY


@inlined
def _back_up(frame: Frame, rest: int) -> None:
    value = frame.gain + rest
    # Values up to alpha are only bounds, so among those the first move stays the likeliest.
    if value > max(frame.best, frame.alpha) or frame.tried == 1:
        frame.best_move = frame.move
    frame.best = max(frame.best, value)
    if value >= frame.beta:
        note_cutoff(frame)
