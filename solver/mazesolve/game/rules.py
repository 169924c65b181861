"""The rule switches, the two presets, and the side conditions of a task."""

from dataclasses import dataclass

from mazesolve.errors import MazeError, quoted, suggestion
from mazesolve.game.squares import Square


@dataclass(frozen=True, slots=True, kw_only=True)
class Scoring:
    win: int = 1000
    card_left: int = -100
    bonus: int = 250
    bonus_under: int = 15
    unused_slide: int = 100


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The switches of a game. The defaults are the `maze-puzzle` preset."""

    share_tiles: bool = False
    free_order: bool = False
    return_home: bool = True
    allow_reverse: bool = False
    slide_limit: int = 30
    scoring: Scoring = Scoring()


DEFAULT_PRESET = "maze-puzzle"
PRESETS = {DEFAULT_PRESET: Rules(), "labyrinth": Rules(share_tiles=True)}


def preset(name: str) -> Rules:
    key = "-".join(name.casefold().replace("_", " ").split())
    if key not in PRESETS:
        hint = suggestion(name, PRESETS) or f"; the presets are {' and '.join(PRESETS)}"
        raise MazeError(f"no rule set {quoted(name)}{hint}")
    return PRESETS[key]


@dataclass(frozen=True, slots=True, kw_only=True)
class Conditions:
    """What a task denies the mover, on top of the rules."""

    without_arrows: frozenset[Square] = frozenset()
    no_wrap: bool = False  # the mover's slide may not push its own pawn off the board


NO_CONDITIONS = Conditions()
