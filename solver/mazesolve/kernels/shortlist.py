"""The half of its moves that a player who foresees has any reason to weigh.

What a push does to the others is the same wherever the walk ends. So of its walks, only those count
that meet a goal, or that are the best preparation for one. The search's forecast differs by some
0.02 cards when the rest are left out.
"""

from mazesolve.kernels.floats import Floats, floats_in, greater, only, positive, store_floats
from mazesolve.kernels.inputs import distances
from mazesolve.kernels.jit import inlined, subroutine
from mazesolve.kernels.listing import MoveList
from mazesolve.kernels.replies import Replies, row_of_move
from mazesolve.kernels.turn import unpacked
from mazesolve.kernels.vectors import store_vector, vector_in

_WAYS_A_SQUARE = 0.25  # a square nearer the goal is worth this many replies that leave it near
_HOPELESS = -100.0


@subroutine
def shorten(moves: MoveList, replies: Replies, goals: int) -> None:
    """Keep the listed moves that serve any of the places in `goals`."""
    distant = goals
    for move in range(moves.count):
        distant &= ~moves.touched[move]
    distant = distant or goals  # so that every push keeps a walk
    kept = first = 0
    while first < moves.count:
        best, last = only(-1, _HOPELESS), first
        while last < moves.count and moves.push[last] == moves.push[first]:
            best, last = greater(best, _promise(moves, replies, last)), last + 1
        for move in range(first, last):
            is_beaten = positive(best - _promise(moves, replies, move))
            if moves.touched[move] & goals | distant & ~is_beaten:
                _put(moves, replies, move, kept)
                kept += 1
        first = last
    moves.count = kept


@inlined
def _promise(moves: MoveList, replies: Replies, move: int) -> Floats:
    """By place: how well the move prepares for a goal that is there."""
    ways = floats_in(replies.ways[row_of_move(move)])
    arrow, _, end, _ = unpacked(moves.code[move])
    return ways - distances(arrow, end) * _WAYS_A_SQUARE


@inlined
def _put(moves: MoveList, replies: Replies, move: int, place: int) -> None:
    moves.code[place], moves.push[place] = moves.code[move], moves.push[move]
    moves.touched[place] = moves.touched[move]
    source, row = row_of_move(move), row_of_move(place)
    store_floats(replies.ways[row], floats_in(replies.ways[source]))
    store_vector(replies.near[row], vector_in(replies.near[source]))
