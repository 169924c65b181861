"""What the first screen lists: the folder's games, the puzzles, and what a box holds."""

import string
from contextlib import suppress
from functools import cache, lru_cache
from itertools import islice

import msgspec

from mazesolve.errors import FileError, MazeError, printable
from mazesolve.game import layout
from mazesolve.game.hands import HAND_SIZES
from mazesolve.game.relics import RELICS
from mazesolve.game.rules import PRESETS
from mazesolve.game.tiles import ROTATIONS, STANDARD_MIX, Tile
from mazesolve.ladder import BOTS, level_shown
from mazesolve.photo import scanning
from mazesolve.session.following import face_down
from mazesolve.text.game import result
from mazesolve.text.setting_up import LEVELS_IN_WORDS, RULES_IN_WORDS
from mazesolve_web import puzzle_lists, scenes
from mazesolve_web.folder import LAST_DEAL, PUT_AWAY, Folder, Stored, label_of
from mazesolve_web.refusals import in_words
from mazesolve_web.scenes import Json
from mazesolve_web.state import title

USUALLY_LISTED = 60
_MOST_REMEMBERED = 1000


def lobby(folder: Folder, count: int, *, put_away: bool) -> Json:
    files = folder.files(PUT_AWAY if put_away else "")
    return {
        "folder": printable(folder.path.name),
        "games": [
            {"name": name, "label": label_of(name), "changed": changed} | _listed(folder, name)
            for name, changed in islice(files.items(), min(count, len(files)))
        ],
        "more": len(files) > count,
        "put_away": len(folder.files(PUT_AWAY)),
        "last_deal": _last_deal(folder),
        "puzzles": puzzle_lists.shipped_list(folder),
        "box": _box(),
        "photo_advice": None if scanning.is_installed() else scanning.HOW_TO_INSTALL,
    }


def _listed(folder: Folder, name: str) -> Json:
    if puzzles := puzzle_lists.series(folder, name):
        return {"puzzles": len(puzzles)}
    try:
        return _summary(folder.read(name))
    except MazeError as error:
        return _refused(error)


@lru_cache(maxsize=_MOST_REMEMBERED)
def _summary(stored: Stored) -> Json:
    try:
        game = stored.open().game
    except MazeError as error:
        return _refused(error)
    view = face_down(game.position)
    return {
        "title": title(game),
        "scene": scenes.scene(view),
        "players": [{"bot": p.bot, "left": view.hands[p.side].left} for p in view.players],
        "slides": view.slides_made,
        "over": view.is_over,
        "standing": result(view) if view.is_over else f"{view.mover.name} to move.",
    }


def _refused(error: MazeError) -> Json:
    if isinstance(error, FileError):  # the list has its name already
        error = MazeError(f"line {error.line}: {error.message}" if error.line else error.message)
    return {"error": in_words(error)}


def _last_deal(folder: Folder) -> Json | None:
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(folder.note(LAST_DEAL), type=Json)
    return None


@cache
def _box() -> Json:
    keys = [*string.digits, *(tile.key for tiles in ROTATIONS.values() for tile in tiles)]
    return {
        "fixed": {str(square): str(tile) for square, tile in layout.FIXED_TILES.items()},
        "shapes": [
            {"name": shape.value, "count": count, "tiles": list(map(str, tiles))}
            for (shape, tiles), count in zip(ROTATIONS.items(), STANDARD_MIX, strict=True)
        ],
        "keys": {key: str(Tile.parse(key)) for key in keys},
        "orientations": {
            colour: {"relics": {str(at): name for name, at in layout.fixed_relics(colour).items()}}
            for colour in layout.COLOURS
        },
        "colours": {str(count): colours for count, colours in layout.DEFAULT_COLOURS.items()},
        "hand_sizes": {str(sides): cards for sides, cards in HAND_SIZES.items()},
        "relics": RELICS,
        "presets": {name: scenes.switches(rules) for name, rules in PRESETS.items()},
        "words": RULES_IN_WORDS,
        "bots": BOTS,
        "levels": {str(level_shown(n)): words for n, words in enumerate(LEVELS_IN_WORDS, start=1)},
        "mix": str(STANDARD_MIX),
        "layout": str(layout.STANDARD_LAYOUT),
    }
