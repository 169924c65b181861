"""Made-up photos of a game on a table, with the truth about each.

`snapshot(seed)` has perspective, clutter, pawns, lamp light, shadow, glare, blur and noise.
`snapshot(seed, easy=True)` is a gentle one, and `snapshot(seed, Scene.of(position))` is of a game.
"""

import io
from dataclasses import dataclass, field

import cv2
import numpy as np
from PIL import Image

from artwork import PIXELS, STYLES, TileSet, clouds, doodle, varied
from mazesolve import deal
from mazesolve.game import layout
from mazesolve.game.squares import CORNERS, LOOSE_PLACES, SIZE, SPARE, SQUARES

GRID = np.float32([[0, 0], [SIZE, 0], [SIZE, SIZE], [0, SIZE]])  # the table is measured in tiles
REACH = 4  # how much table is drawn round the grid


@dataclass
class Scene:
    """What is on the table."""

    tiles: tuple  # the 49 squares, with None for an empty one, and then the spare
    homes: dict  # a square's colour
    pawns: dict
    nudges: dict = field(default_factory=dict)  # how far a square's tile is out of place

    @staticmethod
    def of(position):
        homes = swapped(layout.homes(position.top_left))
        pawns = {player.at: homes[player.home] for player in position.players}
        return Scene(position.board.tiles, homes, pawns)

    @staticmethod
    def random(rng):
        mix = "13/15/6" if rng.random() < 0.15 else "12/16/6"
        tiles = deal(seed=int(rng.integers(1_000_000)), mix=mix).board.tiles
        homes = swapped(layout.homes(str(rng.choice(layout.COLOURS))))
        colours = map(str, rng.permutation(layout.COLOURS)[: rng.integers(2, 5)])
        squares = [SQUARES[number] for number in rng.permutation(len(SQUARES))]
        play = rng.uniform(0, 0.035)  # loose tiles never lie quite true
        nudges = {place: rng.normal(0, play, 2) for place in LOOSE_PLACES}
        return Scene(tiles, homes, dict(zip(squares, colours, strict=False)), nudges)

    @property
    def board(self):
        glyphs = "".join(tile.glyph for tile in self.tiles[:SPARE])
        return tuple(glyphs[start : start + SIZE] for start in range(0, len(glyphs), SIZE))

    def centre_of(self, square):
        return np.array([square.column, square.row]) + 0.5 + self.nudges.get(square, 0)


@dataclass
class Snapshot:
    pixels: np.ndarray
    scene: Scene
    corners: np.ndarray  # of a1, g1, g7 and a7, in pixels
    spare_pose: tuple | None  # its centre and clockwise turn, or None if it is out of the picture

    def encoded(self, format="JPEG", **options):
        file = io.BytesIO()
        Image.fromarray(self.pixels).save(file, format, **options)
        return file.getvalue()


def swapped(mapping):
    return {value: key for key, value in mapping.items()}


def snapshot(seed, scene=None, *, style=None, easy=False, size=(800, 600)):
    """`style` is a `Style` or the name of one. By default they take turns."""
    rng = np.random.default_rng(seed)
    style = style or list(STYLES)[seed % len(STYLES)]
    style = varied(STYLES[style], rng) if isinstance(style, str) else style
    scene = scene or Scene.random(rng)
    camera = Camera(rng, size, easy)
    pixels = _table(rng, size)
    spare_centre = np.array([SIZE + 1.2, 3.5]) if easy else _beside_the_board(rng, 1.1, 2.2)
    spare_pose = spare_centre, rng.uniform(0, 360)
    camera.shoot(_things_on_the_table(rng, scene, style, spare_pose, easy), pixels)
    _stand_pawns(rng, pixels, camera, scene, style)
    corners = camera.project(GRID)
    if not easy:
        pixels = _through_a_lens(rng, _in_poor_light(rng, pixels, corners))
    spare_outline = camera.project(spare_centre + (GRID / SIZE - 0.5))
    spare_shows = (spare_outline > 0).all() and (spare_outline < size).all()
    return Snapshot(pixels, scene, corners, spare_pose if spare_shows else None)


class Camera:
    """A pinhole above the table, tilted and turned, with the whole grid in its frame."""

    def __init__(self, rng, size, easy):
        # The fixed tiles look the same after a quarter turn, so these are all the turns there are.
        turn = np.radians(rng.uniform(-8, 8) if easy else rng.uniform(-44, 44))
        tilt = np.radians(rng.uniform(5, 15) if easy else rng.uniform(0, 50))
        about_axis, about_horizon = np.array([0, 0, turn]), np.array([-tilt, 0, 0])
        self.rotation = cv2.Rodrigues(about_horizon)[0] @ cv2.Rodrigues(about_axis)[0]
        self.distance = SIZE * rng.uniform(1.3, 2.8)
        self.zoom, self.offset = 1.0, np.zeros(2)
        outline = self.project(GRID)
        fill = 0.7 if easy else rng.uniform(0.55, 0.97)
        self.zoom = fill * (size / np.ptp(outline, axis=0)).min()
        slack = size - self.zoom * np.ptp(outline, axis=0)
        share = 0.5 if easy else rng.uniform(0.15, 0.85, 2)
        self.offset = slack * share - self.zoom * outline.min(axis=0)

    def project(self, points, height=0.0):
        centred = np.c_[np.asarray(points) - SIZE / 2, np.full(len(points), -height)]
        seen = centred @ self.rotation.T + (0, 0, self.distance)
        return np.float32(seen[:, :2] / seen[:, 2:] * self.zoom + self.offset)

    def shoot(self, layer, pixels):
        """Lay what is drawn on `layer` over the table in `pixels`."""
        warp = cv2.getPerspectiveTransform((GRID + REACH) * PIXELS - 0.5, self.project(GRID) - 0.5)
        seen = cv2.warpPerspective(layer, warp, pixels.shape[1::-1])
        cv2.copyTo(cv2.cvtColor(seen, cv2.COLOR_RGBA2RGB), np.uint8(seen[..., 3] > 200), pixels)


def _table(rng, size):
    """Wood, cloth or checks."""
    width, height = size[0] // 2, size[1] // 2
    shades = cv2.resize(clouds(rng, height, width // rng.choice([1, 20]), 3), (width, height))
    shades = 1 + rng.uniform(0.02, 0.15) * shades
    if rng.random() < 0.2:
        y, x = np.indices((height, width)) // rng.integers(8, 30) % 2
        shades *= 1 - 0.2 * (x + y)
    colour = rng.uniform(40, 230) * rng.uniform(0.55, 1.1, 3)
    return cv2.resize(np.clip(shades[..., None] * colour, 0, 255).astype(np.uint8), size)


def _things_on_the_table(rng, scene, style, spare_pose, easy):
    """The board, its spare and some cards, on a clear layer."""
    side = (SIZE + 2 * REACH) * PIXELS
    layer = np.zeros((side, side, 4), np.uint8)
    for _ in range(0 if easy else rng.integers(0, 9)):
        _lay(layer, *_card(rng), _beside_the_board(rng, 1.2, 2.6), rng.uniform(0, 360))
    rim = round((REACH - rng.uniform(0.1, 0.45)) * PIXELS)
    cv2.rectangle(layer, (rim, rim), (side - rim, side - rim), (*style.backing, 255), -1)
    tiles = TileSet(style, rng)
    for square, tile in zip(SQUARES, scene.tiles, strict=False):
        has_relic = square not in CORNERS and (square.is_fixed or rng.random() < 0.36)
        if tile:
            face = tiles.face(tile, has_relic, scene.homes.get(square))
            _lay(layer, *face, scene.centre_of(square))
    _lay(layer, *tiles.face(scene.tiles[SPARE], rng.random() < 0.36), *spare_pose)
    return layer


def _beside_the_board(rng, nearest, farthest):
    across = rng.choice([-1, 1]) * (SIZE / 2 + rng.uniform(nearest, farthest))
    return SIZE / 2 + rng.permutation([across, rng.uniform(-SIZE / 2, SIZE / 2)])


def _card(rng):
    face = np.full((PIXELS * 3 // 2, PIXELS, 3), rng.integers(170, 256, 3), np.uint8)
    cv2.rectangle(face, (2, 2), (PIXELS - 3, len(face) - 3), rng.integers(0, 200, 3).tolist(), 3)
    doodle(face, rng, np.array([PIXELS / 2, len(face) / 2]), PIXELS / 3)
    return face, np.ones(face.shape[:2], bool)


def _lay(layer, face, outline, centre, degrees=0):
    piece = np.dstack([face, np.uint8(outline) * 255])
    if degrees:
        turn = cv2.getRotationMatrix2D((face.shape[1] / 2, len(face) / 2), -degrees, 1)
        turn[:, 2] += PIXELS - face.shape[1] / 2, PIXELS - len(face) / 2
        piece = cv2.warpAffine(piece, turn, (2 * PIXELS, 2 * PIXELS))
    x, y = np.rint((centre + REACH) * PIXELS - len(piece) / 2).astype(int)
    np.copyto(layer[y : y + len(piece), x : x + len(piece)], piece, where=piece[..., 3:] > 200)


def _stand_pawns(rng, pixels, camera, scene, style):
    """Pegs or cones, some with a knob. They hide what is behind them."""
    height, foot = rng.uniform(0.55, 1.0) * style.pawn, rng.uniform(0.16, 0.22)
    neck, has_knob = foot * rng.uniform(0.4, 1.0), rng.random() < 0.3
    angles = np.linspace(0, 2 * np.pi, 16)
    ring = np.c_[np.cos(angles), np.sin(angles)]
    shadow = rng.normal(0, 0.35, 2) * height
    for square, colour in sorted(scene.pawns.items()):
        centre = scene.centre_of(square) + rng.normal(0, 0.05, 2)
        patch = camera.project(np.r_[centre + ring * foot, centre + shadow + ring * neck])
        shaded = cv2.fillConvexPoly(np.zeros(pixels.shape[:2], np.uint8), _hull(patch), 1)
        cv2.copyTo(cv2.convertScaleAbs(pixels, alpha=0.65), shaded, pixels)
        for width, shade in ((1.0, 0.7), (0.75, 0.88), (0.4, 1.0)):
            paint = [channel * shade for channel in style.paints[colour]]
            bottom = camera.project(centre + ring * foot * width)
            top = camera.project(centre + ring * neck * width, height)
            cv2.fillConvexPoly(pixels, _hull(np.r_[bottom, top]), paint, cv2.LINE_AA)
            if has_knob:
                radius = round(np.ptp(bottom[:, 0]) * 0.4)
                cv2.circle(pixels, top.mean(axis=0).astype(int), radius, paint, -1, cv2.LINE_AA)


def _hull(points):
    return cv2.convexHull(np.rint(points).astype(np.int32))


def _in_poor_light(rng, pixels, corners):
    height, width = pixels.shape[:2]
    warmth = rng.uniform(-0.1, 0.35)
    lamp = rng.uniform(0.6, 1.1) * np.array([1, 1 - warmth / 2.5, 1 - warmth])
    unevenness = np.exp(0.12 * clouds(rng, height, width, width / 2))
    pixels = _dimmed(cv2.transform(pixels, np.diag(lamp)), unevenness)
    if rng.random() < 0.5:
        pixels = with_shadow(rng, pixels, corners)
    return with_glare(rng, pixels, corners) if rng.random() < 0.5 else pixels


def with_shadow(rng, pixels, corners):
    """The hard shadow of an arm or a phone across the grid. It takes 35% to 65% of the light."""
    tile = _tile_size(corners)
    size = tile * rng.uniform(1.5, 7), tile * rng.uniform(4, 14)
    outline = cv2.boxPoints((_point_on(rng, corners).tolist(), size, rng.uniform(0, 180)))
    shade = np.ones(pixels.shape[:2], np.float32)
    cv2.fillConvexPoly(shade, outline.astype(np.int32), rng.uniform(0.35, 0.65))
    edge = 1 + 2 * int(tile * rng.uniform(0.01, 0.15))
    return _dimmed(pixels, cv2.blur(shade, (edge, edge)))


def with_glare(rng, pixels, corners):
    """A lamp's reflection, two to four tiles across. Its middle is 50% to 90% white."""
    centre, spread = _point_on(rng, corners), _tile_size(corners) * rng.uniform(0.5, 1.1, 2)
    across, down = (
        np.exp(-0.5 * ((np.arange(length) - centre[axis]) / spread[axis]) ** 2).astype(np.float32)
        for axis, length in enumerate(pixels.shape[1::-1])
    )
    return 255 - _dimmed(255 - pixels, 1 - rng.uniform(0.5, 0.9) * np.outer(down, across))


def with_tilt(rng, pixels, corners):
    """The picture as if leant back by 20 to 35 degrees, about any axis, and its corners."""
    size = np.array(pixels.shape[1::-1])
    axis = rng.uniform(0, 2 * np.pi)
    lean = np.radians(rng.uniform(20, 35)) * np.array([np.cos(axis), np.sin(axis), 0])
    frame = GRID / SIZE * size
    seen = np.c_[frame - size / 2, np.zeros(4)] @ cv2.Rodrigues(lean)[0].T
    seen = seen[:, :2] / (1 + seen[:, 2:] / (2 * size.max()))
    warp = cv2.getPerspectiveTransform(np.float32(frame), np.float32(seen - seen.min(axis=0)))
    new_size = np.ptp(seen, axis=0).astype(int).tolist()
    tilted = cv2.warpPerspective(pixels, warp, new_size, borderValue=(90, 80, 70))
    return tilted, cv2.perspectiveTransform(np.float32([corners]), warp)[0]


def _through_a_lens(rng, pixels):
    pixels = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.4, 1.8))
    noise = rng.standard_normal(pixels.shape[:2], np.float32) * rng.uniform(1, 9)
    return cv2.add(pixels, cv2.merge([noise, noise[::-1], noise]), dtype=cv2.CV_8U)


def _dimmed(pixels, shares):
    return cv2.multiply(pixels, cv2.merge([np.float32(shares)] * 3), dtype=cv2.CV_8U)


def _tile_size(corners):
    return np.sqrt(cv2.contourArea(np.float32(corners))) / SIZE


def _point_on(rng, corners):
    across, down = rng.uniform(0.1, 0.9, 2)
    top, bottom = (corners[a] + across * (corners[b] - corners[a]) for a, b in ((0, 1), (3, 2)))
    return top + down * (bottom - top)
