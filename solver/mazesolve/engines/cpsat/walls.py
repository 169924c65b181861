"""The proof that a game cannot be finished, which no fixed number of turns can give."""

from itertools import pairwise

import networkx as nx

from mazesolve.engines.cpsat.task import Task
from mazesolve.engines.cpsat.variables import STEPS
from mazesolve.game.squares import ARROWS, LANES, SPARE, Square


def is_walled_off(task: Task) -> bool:
    """Whether a goal is out of reach even if every tile that can move is open on all sides."""
    position, closed = task.position, task.conditions.without_arrows
    if closed.issuperset(position.open_arrows):
        return True
    lanes = [LANES[arrow] for arrow in ARROWS if arrow not in closed]
    movable = {SPARE}.union(*lanes)

    def may_open(square: Square, side: int) -> bool:
        return square in movable or bool(position.board[square] & side)

    ways = nx.Graph(step for step, sides in STEPS.items() if all(map(may_open, step, sides)))
    ways.add_edges_from(ride for lane in lanes for ride in pairwise(lane))
    ways.add_node(position.mover.at)
    reach = nx.node_connected_component(ways, position.mover.at)
    if reach & movable:
        reach |= movable  # any of these tiles may be brought to the pawn
    return not reach.issuperset(task.places + [position.mover.home] * task.home)
