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
    lines = [
        *_comment("Read from a picture." + doubts * bool(scan.doubtful)),
        "board: |",
        *("  " + " ".join(symbols[row * SIZE : (row + 1) * SIZE]) for row in range(SIZE)),
        f"spare: {scan.likely_spare.value}" + _unless(scan.spare, "not seen; a guess from the mix"),
        *_comment(
            "The picture does not tell which way round the board lies. Go by the relic on c1: "
            "red for the book, yellow the skull, blue the helmet, green the ring."
        ),
        f"# top_left: {scan.top_left or layout.COLOURS[0]}",
        "# last_slide: b1  # where the last tile went in",
        *_comment(
            "Check who plays and where they stand, and put the next to move first. "
            "Add your card by its name or its square, as in cards: [b6], and count in "
            "hidden_cards the others that each player has left."
        ),
        "players:",
    ]
    for colour in scan.players:
        home = scan.likely_homes[colour]
        keys = f"name: {colour}, home: {home}, at: {scan.pawns.get(colour, home)}"
        seen = {"home": scan.homes, "pawn": scan.pawns}
        unseen = " and ".join(what for what, found in seen.items() if colour not in found)
        line = f"  - {{{keys}, hidden_cards: {HAND_SIZES[len(scan.players)]}}}"
        lines.append(line + _unless(not unseen, f"{unseen} not seen"))
    return "\n".join(lines) + "\n"


def _comment(text: str) -> list[str]:
    return wrap(text, _WIDTH, initial_indent="# ", subsequent_indent="# ")


def _unless(is_seen: object, remark: str) -> str:
    return "" if is_seen else f"  # {remark}"
