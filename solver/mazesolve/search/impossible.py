"""The proof that a goal can never be met, however long the game."""

from mazesolve.game.board import Board
from mazesolve.game.position import Position
from mazesolve.game.rules import Conditions
from mazesolve.game.squares import ARROWS, LANES, PLACES, SPARE, wraps
from mazesolve.game.tiles import CROSSROADS, Tile
from mazesolve.search.goals import Goals


def is_impossible(position: Position, goals: Goals, conditions: Conditions) -> bool:
    """True only with a proof: there is no slide to make, or a goal is walled off for good."""
    import networkx as nx

    arrows = set(ARROWS) - conditions.without_arrows
    pawn = position.mover.at
    first_arrows = arrows.intersection(position.open_arrows)
    if all(conditions.no_wrap and wraps(pawn, arrow) for arrow in first_arrows):
        return True

    # Be generous: whatever can slide is open on all sides, and leads to all else that can.
    sliding = {SPARE}.union(*(LANES[arrow] for arrow in arrows))
    tiles = (Tile(CROSSROADS) if place in sliding else position.board[place] for place in PLACES)
    graph = Board(tuple(tiles)).corridors()
    nx.add_path(graph, sorted(sliding))
    region = nx.node_connected_component(graph, pawn)
    return len(region.intersection(goals.pooled)) < goals.needed or not region >= {*goals.ordered}
