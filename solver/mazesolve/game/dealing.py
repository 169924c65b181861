"""Random positions that follow from (seed, index) alone, on any machine and in any release.

The generator is SplitMix64, started from `scramble(scramble(seed + GAMMA) + index)`. A deal draws,
in this order:

1. a shuffle of the 34 loose tiles onto the loose squares, row by row, and the spare;
2. a number of quarter turns for each of those places;
3. a shuffle of the 24 cards, dealt in blocks (see `_hands`);
4. a free tile for each relic that the mix has no tile of the right shape for.

Only the last step depends on the mix, and none on the layout. Tiles are numbered Ts first and
corners last, so a small change of mix changes few tiles, and leaves the relics where they were.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate

from mazesolve.errors import MazeError, NotationError, quoted
from mazesolve.game.board import Board
from mazesolve.game.hands import HAND_SIZES, Hand, Player
from mazesolve.game.layout import DEFAULT_COLOURS, STANDARD_LAYOUT, Layout, fixed_relics, homes
from mazesolve.game.position import Position
from mazesolve.game.relics import CORNER_RELICS, RELICS, TEE_RELICS, RelicMap
from mazesolve.game.rules import DEFAULT_PRESET, Rules, parse_rules
from mazesolve.game.squares import LOOSE_PLACES, PLACES
from mazesolve.game.tiles import LOOSE_TILES, ROTATIONS, STANDARD_MIX, Mix, Shape
from mazesolve.typed import narrowed
from mazesolve.words import counted

GAMMA = 0x9E3779B97F4A7C15
MULTIPLIERS = (0xBF58476D1CE4E5B9, 0x94D049BB133111EB)
LARGEST_SEED = 2**63 - 1
NUMBERED_SHAPES = (Shape.TEE, Shape.CROSSING, Shape.STRAIGHT, Shape.DEAD_END, Shape.CORNER)
_WORD = 2**64 - 1

Cards = int | tuple[int, ...] | None  # for every hand, or for each side; None for full hands


def scramble(value: int) -> int:
    value &= _WORD
    value = (value ^ value >> 30) * MULTIPLIERS[0] & _WORD
    value = (value ^ value >> 27) * MULTIPLIERS[1] & _WORD
    return value ^ value >> 31


class Generator:
    def __init__(self, seed: int, index: int) -> None:
        self._state = scramble(scramble(seed + GAMMA) + index)

    def below(self, bound: int) -> int:
        self._state += GAMMA
        return (scramble(self._state) >> 32) * bound >> 32

    def shuffled(self, count: int) -> list[int]:
        """The numbers below `count`, by a Fisher-Yates shuffle from the top."""
        numbers = list(range(count))
        for last in range(count - 1, 0, -1):
            other = self.below(last + 1)
            numbers[last], numbers[other] = numbers[other], numbers[last]
        return numbers


def deal(
    *,
    seed: int = 0,
    index: int = 0,
    players: int | None = None,
    teams: bool = False,
    cards: int | str | Sequence[int] | None = None,
    mix: str | Mix = STANDARD_MIX,
    layout: str | Layout = STANDARD_LAYOUT,
    rules: str | Rules = DEFAULT_PRESET,
) -> Position:
    """Deal number `index` of `seed`, with every card known.

    `cards` is the size of every hand, or of each side's in turn order, as (6, 5) or "6/5".
    `players` is by default 4 with `teams`, or else one for each size in `cards`.
    `mix` counts the loose tiles of each shape, and `layout` gives the keys of the fixed ones.
    """
    check_seed(seed, index)
    cards = parse_cards(cards)
    if players is None:
        players = 4 if teams else len(cards) if isinstance(cards, tuple) else 1
    sizes = hand_sizes(players, teams, cards)
    mix = Mix.parse(str(mix))

    generator = Generator(seed, index)
    numbers = generator.shuffled(LOOSE_TILES)
    quarters = [generator.below(4) for _ in LOOSE_PLACES]
    deck = [RELICS[number] for number in generator.shuffled(len(RELICS))]
    carriers = _relic_carriers(mix, generator)

    counts = dict(zip(Shape, mix, strict=True))
    shapes = [shape for shape in NUMBERED_SHAPES for _ in range(counts[shape])]
    tiles = Layout.parse(str(layout)).by_square()
    for place, number, turns in zip(LOOSE_PLACES, numbers, quarters, strict=True):
        tiles[place] = ROTATIONS[shapes[number]][0].turned(turns)
    loose_relics = {name: LOOSE_PLACES[numbers.index(number)] for name, number in carriers.items()}
    corners = homes()
    return Position(
        board=Board(tuple(tiles[place] for place in PLACES)),
        relics=RelicMap(fixed_relics() | loose_relics),
        players=tuple(
            Player(colour, corners[colour], corners[colour], seat % len(sizes))
            for seat, colour in enumerate(DEFAULT_COLOURS[players])
        ),
        hands=_hands(deck, sizes),
        rules=parse_rules(rules),
    )


def check_seed(seed: int, index: int = 0) -> None:
    for name, value in (("seed", seed), ("index", index)):
        if not 0 <= value <= LARGEST_SEED:
            raise MazeError(f"the {name} is {value}, must be from 0 to {LARGEST_SEED}")


def parse_cards(cards: int | str | Sequence[int] | None, *, least: int = 1) -> Cards:
    """6 from "6", and (6, 5, 5, 5) from "6/5/5/5" or from a list."""
    if cards is None:
        return None
    text = cards_text(cards)
    parts = re.split("[/,]", narrowed(text))
    if not all(re.fullmatch(r"\s*[+-]?\d{1,9}\s*", part) for part in parts):
        raise NotationError(
            f"{quoted(text)} is not a number of cards, or one for each side as in 6/5/5/5"
        )
    sizes = tuple(map(int, parts))
    if wrong := [size for size in sizes if not least <= size <= len(RELICS)]:
        raise MazeError(f"a hand holds {least} to {len(RELICS)} cards, not {wrong[0]}")
    return sizes if len(sizes) > 1 else sizes[0]


def cards_text(cards: int | str | Sequence[int]) -> str:
    """What `parse_cards` reads."""
    if isinstance(cards, Iterable) and not isinstance(cards, str):
        return "/".join(map(str, cards))
    return str(cards)


def hand_sizes(players: int, teams: bool, cards: Cards) -> tuple[int, ...]:
    """How many cards each side gets."""
    if players not in HAND_SIZES:
        raise MazeError(f"a game has 1 to 4 players, not {players}")
    if teams and players != 4:
        raise MazeError(f"teams need 4 players, not {players}")
    sides = 2 if teams else players
    if isinstance(cards, tuple):
        if len(cards) != sides:
            has = f"{sides} teams" if teams else counted(sides, "player")
            raise MazeError(f"{cards_text(cards)} is {len(cards)} hands, but the game has {has}")
        if sum(cards) > len(RELICS):
            total = f"{sum(cards)} cards, but there are only {len(RELICS)}"
            raise MazeError(f"{cards_text(cards)} is {total}")
        return cards
    cards = HAND_SIZES[sides] if cards is None else cards
    if not 1 <= cards <= len(RELICS) // sides:
        raise MazeError(
            f"each hand of this game holds 1 to {len(RELICS) // sides} cards, not {cards}"
        )
    return (cards,) * sides


def _hands(deck: Sequence[str], sizes: tuple[int, ...]) -> tuple[Hand, ...]:
    """Each side takes the top of a block as long as the largest hand, if the deck allows.

    So 6/5/5/5 is the deal of 6 each without some last cards, and the two can be compared in pairs.
    """
    blocks = sizes if max(sizes) * len(sizes) > len(deck) else (max(sizes),) * len(sizes)
    starts = accumulate(blocks[:-1], initial=0)
    return tuple(Hand(tuple(deck[s:][:size])) for s, size in zip(starts, sizes, strict=True))


def _relic_carriers(mix: Mix, generator: Generator) -> dict[str, int]:
    """The number of the tile that carries each loose relic."""
    carriers = {name: LOOSE_TILES - 1 - n for n, name in enumerate(CORNER_RELICS[: mix.corners])}
    carriers |= {name: n for n, name in enumerate(TEE_RELICS[: mix.tees])}
    for name in (*CORNER_RELICS, *TEE_RELICS):
        if name not in carriers:
            free = [number for number in range(LOOSE_TILES) if number not in carriers.values()]
            carriers[name] = free[generator.below(len(free))]
    return carriers
