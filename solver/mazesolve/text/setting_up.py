"""The words for setting a game up: levels, rules, and what looks wrong with a board."""

from mazesolve.game.board import Board
from mazesolve.game.layout import FIXED_TILES
from mazesolve.game.tiles import BOXED_MIXES, Mix, Shape
from mazesolve.words import counted, listed

# Whom each level plays like, from level 1 to the best.
LEVELS_IN_WORDS = (
    "A young child",
    "A child",
    "A beginner",
    "A family player",
    "A regular player",
    "A keen player",
    "An expert",
    "A master",
    "Follows the hints",
)

RULES_IN_WORDS = {
    "maze-puzzle": "Maze Puzzle",
    "labyrinth": "Labyrinth",
    "share_tiles": "Pawns may share any tile",
    "free_order": "Collect the cards in any order",
    "return_home": "Get home after the last card",
    "allow_reverse": "A push may be undone at once",
    "walk_past": "Collect by walking past",
}


def board_doubts(board: Board) -> list[str]:
    """What looks like a slip in a board that was copied from a real one."""
    doubts = [
        f"The fixed tile on {square} is not as it is in the box."
        for square, tile in FIXED_TILES.items()
        if board[square] != tile
    ]
    nearest = min((_gaps(board.mix, boxed) for boxed in BOXED_MIXES), key=_size)
    words = [
        f"{counted(abs(gap), shape.value)} {'more' if gap > 0 else 'fewer'}"
        for shape, gap in nearest.items()
    ]
    return doubts + [f"That is {listed(words)} than the box has."] * bool(words)


def _gaps(mix: Mix, boxed: Mix) -> dict[Shape, int]:
    counts = zip(Shape, mix, boxed, strict=True)
    return {shape: count - in_box for shape, count, in_box in counts if count != in_box}


def _size(gaps: dict[Shape, int]) -> int:
    return sum(map(abs, gaps.values()))
