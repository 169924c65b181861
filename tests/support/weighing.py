"""Running the kernels among rivals on one position, to see what they hold."""

from mazesolve.engines.evaluation import workspace_for
from mazesolve.engines.reading import read_world, reading_of
from mazesolve.kernels.search import TO_FORESEE, TO_READ, list_open_moves
from mazesolve.kernels.turn import decode


def listed(position, is_short=False):
    """The workspace and the world, once the moves and replies are listed; and those moves."""
    works, worlds = workspace_for(position), read_world(position, reading_of(position))
    list_open_moves(works, worlds, TO_FORESEE if is_short else TO_READ, False)
    moves = works["moves"][0]
    return works, worlds, [decode(position, code) for code in moves["code"][: moves["count"]]]
