"""What the first screen lists: the folder's games, the puzzles, and what a box holds."""

from dataclasses import fields
from functools import cache, lru_cache
from itertools import islice

from mazesolve.errors import MazeError
from mazesolve.game import layout
from mazesolve.game.hands import HAND_SIZES
from mazesolve.game.relics import RELICS
from mazesolve.game.rules import PRESETS, Rules
from mazesolve.game.tiles import ROTATIONS, STANDARD_MIX
from mazesolve.ladder import BOTS
from mazesolve.photo import scanning
from mazesolve.puzzles import shipped
from mazesolve.puzzles.attempt import Status
from mazesolve.session.session import Session
from mazesolve.text.game import result
from mazesolve_web import scenes
from mazesolve_web.folder import Folder, Stored, attempt_name
from mazesolve_web.scenes import Json
from mazesolve_web.state import Viewer, title

MOST_LISTED = 60

_catalogue = cache(shipped.catalogue)


def lobby(folder: Folder) -> Json:
    games = list(islice(folder.games(), MOST_LISTED + 1))
    return {
        "folder": folder.path.name,
        "games": list(map(_listed, games[:MOST_LISTED])),
        "more": len(games) > MOST_LISTED,
        "puzzles": [
            listing.to_dict() | {"state": _state_of(folder, attempt_name(path))}
            for path, listing in zip(shipped.paths(), _catalogue(), strict=True)
        ],
        "box": _box(),
        "photo_advice": None if scanning.is_installed() else scanning.HOW_TO_INSTALL,
    }


@lru_cache(maxsize=4 * MOST_LISTED)
def _listed(stored: Stored) -> Json:
    try:
        session = Session(stored.open())
    except MazeError as error:
        return {"name": stored.name, "error": str(error).replace(str(stored.path), stored.name)}
    game = session.game
    view = Viewer(session, None).sight(game.position)
    return {
        "name": stored.name,
        "title": title(session),
        "scene": scenes.scene(view),
        "slides": view.slides_made,
        "over": view.is_over,
        "standing": result(view) if view.is_over else f"{view.mover.name} to move.",
    }


def _state_of(folder: Folder, attempt: str) -> str | None:
    try:
        stored = folder.read(attempt)
        return str(Status.SOLVED) if folder.is_marked_solved(stored) else _ruling(stored)
    except MazeError:
        return None


@lru_cache(maxsize=4 * MOST_LISTED)
def _ruling(stored: Stored) -> str | None:
    verdict = stored.open().game.verdict
    return None if verdict is None else str(verdict.state)


@cache
def _box() -> Json:
    return {
        "fixed": {str(square): str(tile) for square, tile in layout.FIXED_TILES.items()},
        "shapes": [
            {"name": shape.value, "count": count, "tiles": list(map(str, tiles))}
            for (shape, tiles), count in zip(ROTATIONS.items(), STANDARD_MIX, strict=True)
        ],
        "keys": {tile.key: str(tile) for tiles in ROTATIONS.values() for tile in tiles},
        "layouts": {
            colour: {
                "homes": {name: str(home) for name, home in layout.homes(colour).items()},
                "relics": {str(at): name for name, at in layout.fixed_relics(colour).items()},
            }
            for colour in layout.COLOURS
        },
        "colours": {str(count): colours for count, colours in layout.DEFAULT_COLOURS.items()},
        "hand_sizes": {str(sides): cards for sides, cards in HAND_SIZES.items()},
        "relics": RELICS,
        "presets": {name: _switches(rules) for name, rules in PRESETS.items()},
        "bots": BOTS,
    }


def _switches(rules: Rules) -> dict[str, bool]:
    return {field.name: getattr(rules, field.name) for field in fields(rules) if field.type is bool}
