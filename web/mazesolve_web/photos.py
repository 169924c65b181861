"""A photo of the table, read in memory. Nothing of it is kept."""

import base64
import io

from PIL.Image import Image

from mazesolve.game.squares import SPARE, SQUARES
from mazesolve.game.tiles import ROTATIONS
from mazesolve.photo.scanning import NoBoardError, Scan, scan, upright
from mazesolve_web.scenes import Json

MOST_BYTES = 40_000_000


def read_photo(picture: bytes, corners: str | None) -> Json:
    """Without a board in it, the picture still comes back, so that its corners can be placed."""
    try:
        reading, advice = _reading(scan(picture, corners=corners)), None
    except NoBoardError as error:
        reading, advice = None, str(error)
    small, size = upright(picture)
    return {"reading": reading, "advice": advice, "picture": _address(small), "size": size}


def _reading(found: Scan) -> Json:
    tiles = dict(zip(SQUARES, found.tiles, strict=True))
    tiles[SPARE] = ROTATIONS[found.likely_spare][0]
    doubtful = [*found.doubtful, *[SPARE] * (found.spare is None)]
    return {
        "tiles": {str(place): str(tile) for place, tile in tiles.items()},
        "doubtful": list(map(str, doubtful)),
        "corners": found.corners,
        "homes": {colour: str(square) for colour, square in found.homes.items()},
        "likely_homes": {colour: str(square) for colour, square in found.likely_homes.items()},
        "players": found.players,
        "pawns": {colour: str(square) for colour, square in found.pawns.items()},
        "straightened": _address(found.straightened),
    }


def _address(image: Image) -> str:
    """The picture itself as an address, since the server has no copy to point at."""
    encoded = io.BytesIO()
    image.save(encoded, "jpeg", quality=80)
    return f"data:image/jpeg;base64,{base64.b64encode(encoded.getvalue()).decode()}"
