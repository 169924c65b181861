"""The ladder of bots, and the one interface that a user's own bot shares with them."""

from collections.abc import Callable
from functools import partial

from mazesolve.errors import MazeError, quoted, suggestion
from mazesolve.game.dealing import check_seed
from mazesolve.game.entries import Move
from mazesolve.game.position import Position

# A bot is called with `position.seen_by(seat)` on its turn, and returns a move or its notation.
Bot = Callable[[Position], Move | str]

SIMPLE_BOTS = ("random", "casual", "greedy", "planner")  # in the order of their compiled numbers
BOTS = (*SIMPLE_BOTS, "best")  # weakest first
DENIALS = ("wrap", "block")  # the tactics that `best` can be made to do without
BEST_NODES = 25_000  # about 10 ms a move


def make_bot(
    name: str, *, seed: int = 0, game: int = 0, nodes: int | None = None, denial: str | None = None
) -> Callable[[Position], Move]:
    """One of `BOTS`. Its move follows from the view, `seed` and `game` alone.

    `nodes` is the budget of `best` for a move, and `denial` one of `DENIALS`.
    """
    check_bot(name, denial)
    check_seed(seed, game)
    if name == "best":
        return partial(_best_move, BEST_NODES if nodes is None else nodes, denial)

    from mazesolve.kernels.bots.games import choose_move
    from mazesolve.kernels.plans.single import new_workspace
    from mazesolve.kernels.state import decode, encode

    work, number = new_workspace(), SIMPLE_BOTS.index(name)

    def simple_move(view: Position) -> Move:
        check_not_over(view)
        return decode(view, choose_move(work, encode(view), number, seed, game, view.slides_made))

    return simple_move


def check_bot(name: str, denial: str | None = None) -> None:
    if name not in BOTS:
        hint = suggestion(name, BOTS) or f"; the bots are {', '.join(BOTS)}"
        raise MazeError(f"no bot {quoted(name)}{hint}")
    if denial is not None and (name != "best" or denial not in DENIALS):
        raise MazeError(f"only best can be denied a tactic, and only {' or '.join(DENIALS)}")


def check_not_over(position: Position) -> None:
    if position.is_over:
        raise MazeError("the game is over, so there is no move to make")


def _best_move(nodes: int, denial: str | None, view: Position) -> Move:
    """The move of `best-move`. Only the search for hidden cards can do without a tactic."""
    from mazesolve.players.hidden import rank_moves
    from mazesolve.search.choice import choose

    check_not_over(view)
    if denial is None:
        return choose(view, nodes=nodes)
    return rank_moves(view, nodes=nodes, denial=denial)[0][0]
