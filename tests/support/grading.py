"""Grading the picture reader against the truth, for the tests and for `make bench`."""

from dataclasses import dataclass

import numpy as np

from mazesolve import scan
from mazesolve.game.squares import SIZE, SPARE, SQUARES
from mazesolve.game.tiles import Tile
from mazesolve.photo.scanning import NoBoardError
from snapshots import snapshot, swapped

MEASURING_SEEDS = range(60_000, 60_308)  # 44 of each style. Tune on others, or these mean nothing.
HIDDEN = "?"  # in a labelled row, a tile that cannot be seen


@dataclass
class Tally:
    """A board that is not found counts as one whose tiles are all wrong and all marked."""

    boards: int = 0
    missed: int = 0
    exact: int = 0
    misleading: int = 0  # boards with a wrong tile that is not marked
    tiles: int = 0
    wrong: int = 0
    unmarked: int = 0  # of the wrong tiles
    marked: int = 0

    def read(self, picture, rows, corners):
        """Scan a picture whose rows and corners are known. None if no board is found."""
        truth = {
            sq: Tile.parse(g) for sq, g in zip(SQUARES, "".join(rows), strict=True) if g != HIDDEN
        }
        try:
            found = scan(picture)
        except NoBoardError:
            found, wrong, marked = None, set(truth), set(truth)
        else:
            for _ in range(_quarters_off(found, corners)):
                truth = {_turned_left(square): tile.turned(3) for square, tile in truth.items()}
            wrong = {square for square, tile in truth.items() if found.tiles[square] != tile}
            marked = set(found.doubtful) & set(truth)
        self.boards += 1
        self.missed += found is None
        self.exact += not wrong
        self.misleading += bool(wrong - marked)
        self.tiles += len(truth)
        self.wrong += len(wrong)
        self.unmarked += len(wrong - marked)
        self.marked += len(marked)
        return found


def _turned_left(square):
    return SQUARES[(SIZE - 1 - square.column) * SIZE + square.row]


@dataclass
class Findings:
    """Of the spares, the homes or the pawns in some pictures: how many are read, and how."""

    shown: int = 0
    right: int = 0
    wrong: int = 0

    def count(self, read, truth, is_shown=True):
        self.shown += is_shown
        self.right += is_shown and read == truth
        self.wrong += read is not None and read != truth


def read_made_up_photos(seeds):
    """The tally of the tiles, and the findings of the rest by name."""
    tally, rest = Tally(), {name: Findings() for name in ("spares", "homes", "pawns")}
    for photo in map(snapshot, seeds):
        scene = photo.scene
        found = tally.read(photo.encoded(), scene.board, photo.corners)
        if found is None:
            continue
        homes, pawns = swapped(scene.homes), swapped(scene.pawns)
        for _ in range(_quarters_off(found, photo.corners)):
            homes, pawns = ({c: _turned_left(at[c]) for c in at} for at in (homes, pawns))
        rest["spares"].count(found.spare, scene.tiles[SPARE].shape, bool(photo.spare_pose))
        for colour in homes:
            rest["homes"].count(found.homes.get(colour), homes[colour])
        for colour in {*pawns, *found.pawns}:
            rest["pawns"].count(found.pawns.get(colour), pawns.get(colour), colour in pawns)
    return tally, rest


def _quarters_off(found, corners):
    """Any corner may be taken for a1, so the truth has to be turned to the reader's choice."""
    return np.linalg.norm(np.subtract(corners, found.corners[0]), axis=1).argmin()
