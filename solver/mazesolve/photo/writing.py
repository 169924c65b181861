"""A scan as a position file that loads as it is, with comments that say what to complete."""

from __future__ import annotations

from textwrap import wrap

from mazesolve.game import layout
from mazesolve.game.hands import HAND_SIZES
from mazesolve.game.squares import SIZE
from mazesolve.photo.scanning import Scan

_WIDTH = 80


def position_file(scan: Scan, *, ascii_only: bool = False) -> str:
    symbols = [tile.key if ascii_only else tile.glyph for tile in scan.tiles]
    doubts = f" Check these doubtful tiles: {' '.join(map(str, scan.doubtful))}."
    top_left = scan.top_left or layout.COLOURS[0]
    lines = [
        *_comment("Read from a picture." + doubts * bool(scan.doubtful)),
        "board: |",
        *("  " + " ".join(symbols[row * SIZE : (row + 1) * SIZE]) for row in range(SIZE)),
        f"spare: {scan.likely_spare.value}" + _unless(scan.spare, "not seen; a guess from the mix"),
        f"top_left: {top_left}" + _unless(scan.top_left, "not seen; the colour of the home on a1"),
        "# last_slide: b1  # where the last tile went in",
        *_comment(
            "Check who plays and where they stand, and put the next to move first. "
            "Add your card by its name or its square, as in cards: [b6], and count in "
            "hidden_cards the others that each player has left."
        ),
        "players:",
    ]
    usual = layout.homes(top_left)
    for colour in scan.players:
        home = scan.homes.get(colour, usual[colour])
        keys = [f"name: {colour}", f"at: {scan.pawns.get(colour, home)}"]
        keys += [f"home: {home}"] * (home != usual[colour])
        keys.append(f"hidden_cards: {HAND_SIZES[len(scan.players)]}")
        lines.append(f"  - {{{', '.join(keys)}}}" + _unless(colour in scan.pawns, "not seen"))
    return "\n".join(lines) + "\n"


def _comment(text: str) -> list[str]:
    return wrap(text, _WIDTH, initial_indent="# ", subsequent_indent="# ")


def _unless(is_seen: object, remark: str) -> str:
    return "" if is_seen else f"  # {remark}"
