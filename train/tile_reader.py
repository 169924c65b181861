"""Train the network of `mazesolve.photo.network` on made-up photos, and write its weights.

`make tile-reader` runs it. No real picture is used. The artwork is random, and none of the named
styles that the tests and `make bench` measure on is among it. The shipped weights come from two
short runs, the second with `--further --photos 700 --steps 1600`, so a fresh run gives others.
"""

import argparse
import colorsys
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy, smooth_l1_loss

from artwork import PAINTS, Style, clouds
from mazesolve.game.layout import COLOURS
from mazesolve.game.squares import ARROWS, CORNERS, LANES, PLACES, SIZE, SPARE, SQUARES
from mazesolve.game.tiles import BOXED_TILES
from mazesolve.photo import network
from mazesolve.photo.grid import OUTLINE, Array, Grid, Picture, perspective, transformed
from mazesolve.photo.network import NO_COLOUR, NO_TILE, TILE_SIZE
from snapshots import Scene, snapshot, with_glare, with_shadow

Random = np.random.Generator

BATCH = 20
WEIGHTS = Path(network.__file__).with_name("weights.npz")
FIRST_SEED = 1_000_000  # far from the seeds of the tests
WINDOW = 5  # an example is this many squares across
KEPT_SIZE, KEPT_MARGIN = 24, 3  # photos are kept straightened
UNSURE = -100  # the label that `cross_entropy` passes over


@dataclass
class Table:
    """A straightened photo, and the tiles in it: the squares' first, and then the spare."""

    pixels: Array
    centres: Array
    degrees: Array
    labels: Array  # for each tile: which it is, its pawn and its home


def random_style(rng: Random) -> Style:
    def colour(least: float, most: float, saturation: float) -> tuple[float, ...]:
        hue = rng.normal(0.09, 0.04) % 1 if rng.random() < 0.5 else rng.random()
        return colorsys.hsv_to_rgb(hue, rng.uniform(0, saturation), rng.uniform(least, most))

    wall, floor = colour(40, 230, 0.85), colour(170, 255, 0.4)
    if rng.random() < 0.2:
        wall, floor = colour(110, 250, 0.7), colour(10, 120, 0.8)
    if abs(np.mean(wall) - np.mean(floor)) < 35:
        return random_style(rng)
    pattern = str(rng.choice(["stones", "bricks", "leaves", "flat"], p=[0.45, 0.25, 0.15, 0.15]))
    paints = {
        name: tuple(np.clip(rng.normal(paint, 14) * rng.uniform(0.45, 1.25), 0, 255))
        for name, paint in PAINTS.items()
    }
    return Style(
        wall,
        floor,
        backing=colour(10, 110 if rng.random() < 0.7 else 255, 0.8),
        pattern=pattern,
        mortar=rng.uniform(0.15, 0.8) if rng.random() < 0.8 else rng.uniform(1.1, 1.5),
        variety=rng.uniform(0.05, 0.35),
        corridor=rng.uniform(0.28, 0.6),
        rounding=rng.uniform(0.02, 0.25),
        outline=min(1, rng.uniform(0.3, 1.3)),
        stone=rng.uniform(0.7, 1.6),
        stains=max(0, rng.uniform(-0.02, 0.08)),
        relic=rng.uniform(0.25, 0.42),
        home=rng.uniform(0.12, 0.3),
        pawn=rng.uniform(0.7, 1.6),
        gap=int(rng.choice([0, 0, 0, 2, 2, 4])),
        paints=paints,
    )


def random_scene(rng: Random) -> Scene:
    """Any tile anywhere, so that the network cannot guess. Some are missing or in mid-slide."""
    scene = Scene.random(rng)
    missing = rng.choice([0, 0.05, 0.6], p=[0.85, 0.12, 0.03])
    scene.tiles = tuple(
        None
        if place != SPARE and rng.random() < missing
        else BOXED_TILES[rng.integers(len(BOXED_TILES))]
        for place in PLACES
    )
    homes = zip(COLOURS, rng.permutation(4), strict=True)
    scene.homes = {CORNERS[index]: colour for colour, index in homes if rng.random() < 0.85}
    # Four homes and four pawns a photo would be too few to learn from.
    scene.homes |= {SQUARES[n]: COLOURS[rng.integers(4)] for n in rng.integers(SPARE, size=3)}
    scene.pawns |= {SQUARES[n]: COLOURS[rng.integers(4)] for n in rng.integers(SPARE, size=4)}
    scene.pawns |= {home: colour for home, colour in scene.homes.items() if rng.random() < 0.15}
    if rng.random() < 0.2:
        lane = LANES[ARROWS[rng.integers(len(ARROWS))]]
        push = (scene.centre_of(lane[-1]) - scene.centre_of(lane[0])) / 6 * rng.uniform(0.05, 0.6)
        scene.nudges |= dict.fromkeys(lane, push)
    return scene


def random_table(seed: int) -> Table:
    rng = np.random.default_rng([seed, 1])
    scene = random_scene(rng)
    photo = snapshot(
        seed, scene, style=random_style(rng), easy=rng.random() < 0.25, size=(640, 480)
    )
    pawns = {square: COLOURS.index(colour) for square, colour in scene.pawns.items()}
    homes = {square: COLOURS.index(colour) for square, colour in scene.homes.items()}
    labels = [
        (BOXED_TILES.index(tile), pawns.get(place, NO_COLOUR), homes.get(place, NO_COLOUR))
        if tile
        else (NO_TILE, UNSURE, NO_COLOUR)
        for place, tile in zip(PLACES, scene.tiles, strict=True)
    ]
    spare_centre, spare_degrees = photo.spare_pose or (np.array([99, 99]), 0)
    return Table(
        Picture(photo.pixels).from_above(Grid(photo.corners), KEPT_SIZE, KEPT_MARGIN),
        np.array([*map(scene.centre_of, SQUARES), spare_centre]),
        np.array([0] * len(SQUARES) + [spare_degrees]),
        np.array(labels),
    )


def random_example(rng: Random, table: Table) -> tuple[Array, Array, Array]:
    """A window on the table, a little out of true: its features, labels and offsets."""
    centre, degrees, scale = rng.integers(1, SIZE - 1, 2) + 0.5, 0.0, 1.0
    luck = rng.random()
    if luck < 0.1 and table.centres[SPARE].max() < 99:
        centre, degrees = table.centres[SPARE], table.degrees[SPARE] + rng.normal(0, 3)
    elif luck < 0.14:  # where a search might go astray
        centre, degrees = rng.uniform(-2, SIZE + 2, 2), rng.uniform(0, 360)
        scale = rng.choice([0.55, 1, 1.7])
    elif luck < 0.18:
        centre = rng.integers(-1, SIZE + 1, 2) + 0.5
    elif luck < 0.5:
        centre = rng.choice([1.5, SIZE - 1.5], 2)
    quarters = int(rng.integers(4))
    angle = np.radians(degrees + 90 * quarters)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    frame = OUTLINE / SIZE * WINDOW
    slack = rng.choice([0.03, 0.08, 0.2])
    outline = (frame - WINDOW / 2) @ turn * scale + centre + rng.normal(0, slack, (4, 2))
    warp = perspective((outline + KEPT_MARGIN) * KEPT_SIZE - 0.5, frame * 2 * TILE_SIZE - 0.5)
    side = WINDOW * TILE_SIZE
    view = cv2.warpPerspective(table.pixels, warp, (2 * side,) * 2, borderValue=(110, 110, 110))
    view = spoiled(rng, cv2.resize(view, (side, side), interpolation=cv2.INTER_AREA))
    centres = transformed(table.centres, perspective(outline, frame))
    twists = table.degrees - np.degrees(angle)
    labels, offsets = labelled(table, centres, twists)
    if scale != 1:
        labels[:] = NO_TILE, UNSURE, UNSURE
    return network.features(view), labels, offsets


def labelled(table: Table, centres: Array, twists: Array) -> tuple[Array, Array]:
    """Each square takes the labels of the nearest tile, if that lies true enough."""
    middles = np.indices((WINDOW, WINDOW))[::-1].reshape(2, -1).T + 0.5
    nearest = abs(centres - middles[:, None]).max(axis=2).argmin(axis=1)
    offsets = centres[nearest] - middles
    quarters = np.rint(twists[nearest] / 90).astype(int)
    error = np.maximum(abs(offsets).max(axis=1), abs(twists[nearest] - 90 * quarters) / 50)
    labels = table.labels[nearest]
    labels[:, 0] = [
        label if label == NO_TILE else BOXED_TILES.index(BOXED_TILES[label].turned(int(turn)))
        for label, turn in zip(labels[:, 0], quarters, strict=True)
    ]
    labels[error > 0.27] = UNSURE
    labels[error > 0.36, 0] = NO_TILE
    return labels, offsets.astype(np.float32)


def spoiled(rng: Random, view: Array) -> Array:
    """More of what cameras, lamps, hands and apps do to a picture."""
    side = len(view)
    if rng.random() < 0.12:  # a highlighted region
        tinted = view * rng.uniform(0.65, 1, 3)
        view = np.where(clouds(rng, side, side, 25)[..., None] > 0.3, tinted, view).astype(np.uint8)
    if rng.random() < 0.15:  # an arrow or a route
        points = rng.integers(0, side, (rng.integers(2, 5), 2)).astype(np.int32)
        if rng.random() < 0.5:
            points = points // TILE_SIZE * TILE_SIZE + TILE_SIZE // 2
            points[1:, 0] = points[1, 0]
            points[0, 1] = points[1, 1]
        cv2.polylines(view, [points], False, rng.integers(0, 256, 3).tolist(), rng.integers(1, 3))
    if rng.random() < 0.15:  # a finger or a card, which teaches doubt
        box = rng.uniform(0, side, 2).tolist(), rng.uniform(4, 30, 2).tolist(), rng.uniform(0, 180)
        colour = rng.uniform(60, 255) * rng.uniform(0.6, 1, 3)
        cv2.fillConvexPoly(view, cv2.boxPoints(box).astype(np.int32), colour.tolist())
    for spoil in (with_shadow, with_glare):
        if rng.random() < 0.2:
            view = spoil(rng, view, (OUTLINE - 1) * TILE_SIZE)
    if rng.random() < 0.4:  # blurred or sharpened
        soft = cv2.GaussianBlur(view, (0, 0), rng.uniform(0.5, 1.1), sigmaY=rng.uniform(0.5, 1.1))
        view = soft if rng.random() < 0.5 else cv2.addWeighted(view, 2.2, soft, -1.2, 0)
    saturation = rng.uniform(0.6, 1.3)
    colours = (np.eye(3) * saturation + (1 - saturation) / 3) * rng.uniform(0.85, 1.15, (3, 1))
    colours *= rng.uniform(0.7, 1.25)
    curve = 255 * np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.25))
    view = cv2.LUT(cv2.transform(view, colours), curve.astype(np.uint8))
    if rng.random() < 0.3:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(50, 95))]
        view = cv2.imdecode(cv2.imencode(".jpg", view, quality)[1], cv2.IMREAD_COLOR)
    return view


def new_model() -> nn.Sequential:
    layers, inputs = [], network.INPUTS
    for width, stride, channels in network.LAYERS:
        convolution = nn.Conv2d(inputs, channels, width, stride, padding=1, bias=False)
        layers += [convolution, nn.BatchNorm2d(channels), nn.ReLU()]
        inputs = channels
    return nn.Sequential(*layers, nn.Conv2d(inputs, sum(network.OUTPUTS), 1))


@torch.no_grad()
def load(model: nn.Sequential, views: torch.Tensor) -> None:
    """Undo `save`, with each normalisation set to leave these views' signal as it was."""
    with np.load(WEIGHTS) as stored:
        arrays = {name: torch.from_numpy(stored[name]).float() for name in stored}
    for layer in range(len(network.LAYERS)):
        convolution, normalisation = model[3 * layer], model[3 * layer + 1]
        kernel = arrays[f"kernel{layer}"].permute(3, 2, 0, 1)
        sizes = kernel.flatten(1).norm(dim=1) + 1e-6
        convolution.weight.copy_(kernel / sizes[:, None, None, None])
        spread, mean = torch.std_mean(model[: 3 * layer + 1](views), dim=(0, 2, 3))
        normalisation.weight.copy_(spread * sizes)
        normalisation.bias.copy_(mean * sizes + arrays[f"bias{layer}"])
    model[-1].weight.copy_(arrays["kernel"].T[:, :, None, None])
    model[-1].bias.copy_(arrays["bias"])


def random_batch(rng: Random, tables: list[Table], size: int) -> tuple[torch.Tensor, ...]:
    examples = [random_example(rng, tables[n]) for n in rng.integers(len(tables), size=size)]
    views, *truth = (torch.from_numpy(np.stack(part)) for part in zip(*examples, strict=True))
    return views.permute(0, 3, 1, 2), *truth


def loss_of(outputs: torch.Tensor, labels: torch.Tensor, offsets: torch.Tensor) -> torch.Tensor:
    *classes, guesses = outputs.permute(0, 2, 3, 1).flatten(0, 2).split(network.OUTPUTS, dim=1)
    labels, offsets = labels.flatten(0, 1), offsets.flatten(0, 1)
    is_tile = (labels[:, 0] != UNSURE) & (labels[:, 0] != NO_TILE)
    loss = 3 * smooth_l1_loss(guesses[is_tile], offsets[is_tile], beta=0.05)
    for scores, truth in zip(classes, labels.T, strict=True):
        loss = loss + cross_entropy(scores, truth)
    return loss


def train(model: nn.Sequential, tables: list[Table], steps: int) -> None:
    rng = np.random.default_rng(0)
    model.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, steps, pct_start=0.05)
    losses = []
    for step in range(1, steps + 1):
        views, labels, offsets = random_batch(rng, tables, BATCH)
        loss = loss_of(model(views), labels, offsets)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 200 == 0:
            print(f"step {step} of {steps}: loss {np.mean(losses[-200:]):.3f}", flush=True)


def save(model: nn.Sequential) -> None:
    """Fold each normalisation into its convolution, and store in the order that NumPy wants."""
    model.eval()
    arrays = {"kernel": model[-1].weight[:, :, 0, 0].T, "bias": model[-1].bias}
    for layer in range(len(network.LAYERS)):
        fused = nn.utils.fuse_conv_bn_eval(model[3 * layer], model[3 * layer + 1])
        arrays[f"kernel{layer}"] = fused.weight.permute(2, 3, 1, 0)
        arrays[f"bias{layer}"] = fused.bias
    halves = {name: array.detach().half().contiguous().numpy() for name, array in arrays.items()}
    np.savez_compressed(WEIGHTS, **halves)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=3000)
    parser.add_argument("--steps", type=int, default=10_000)
    parser.add_argument("--further", action="store_true", help="start from the present weights")
    options = parser.parse_args()
    torch.manual_seed(0)
    model = new_model()
    tables = [random_table(FIRST_SEED + n) for n in range(options.photos)]
    if options.further:
        load(model, random_batch(np.random.default_rng(1), tables, 5 * BATCH)[0])
    train(model, tables, options.steps)
    save(model)


if __name__ == "__main__":
    main()
