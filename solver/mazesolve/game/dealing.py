"""Random positions that follow from (seed, index) alone, on any machine and in any release.

The generator is SplitMix64, started from `scramble(scramble(seed + GAMMA) + index)`. A deal draws,
in this order:

1. a shuffle of the 34 loose tiles onto the loose squares, row by row, and the spare;
2. a number of quarter turns for each of those places;
3. a shuffle of the 24 cards, dealt in blocks;
4. a free tile for each relic that the mix has no tile of the right shape for.

Only the last step depends on the mix. Tiles are numbered Ts first and corners last, so a small
change of mix changes few tiles, and leaves the relics where they were.
"""

from __future__ import annotations

from mazesolve.errors import MazeError
from mazesolve.game import layout
from mazesolve.game.board import Board
from mazesolve.game.hands import HAND_SIZES, Hand, Player
from mazesolve.game.position import Position
from mazesolve.game.relics import CORNER_RELICS, RELICS, TEE_RELICS, RelicMap
from mazesolve.game.rules import DEFAULT_PRESET, Rules, parse_rules
from mazesolve.game.squares import LOOSE_PLACES, PLACES
from mazesolve.game.tiles import LOOSE_TILES, ROTATIONS, STANDARD_MIX, Mix, Shape

GAMMA = 0x9E3779B97F4A7C15
MULTIPLIERS = (0xBF58476D1CE4E5B9, 0x94D049BB133111EB)
LARGEST_SEED = 2**63 - 1
_WORD = 2**64 - 1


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
    cards: int | None = None,
    mix: str | Mix = STANDARD_MIX,
    rules: str | Rules = DEFAULT_PRESET,
) -> Position:
    """Deal number `index` of `seed`, with every card known.

    `players` is 1 by default, or 4 with `teams`. `cards` is the size of each hand.
    """
    check_seed(seed, index)
    players = (4 if teams else 1) if players is None else players
    sides, cards = hand_sizes(players, teams, cards)
    mix = Mix.parse(str(mix))

    generator = Generator(seed, index)
    numbers = generator.shuffled(LOOSE_TILES)
    quarters = [generator.below(4) for _ in LOOSE_PLACES]
    deck = [RELICS[number] for number in generator.shuffled(len(RELICS))]
    carriers = _relic_carriers(mix, generator)

    shapes = [Shape.TEE] * mix.tees + [Shape.STRAIGHT] * mix.straights
    shapes += [Shape.CORNER] * mix.corners
    tiles = dict(layout.FIXED_TILES)
    for place, number, turns in zip(LOOSE_PLACES, numbers, quarters, strict=True):
        tiles[place] = ROTATIONS[shapes[number]][0].turned(turns)
    loose_relics = {name: LOOSE_PLACES[numbers.index(number)] for name, number in carriers.items()}
    homes = layout.homes()
    return Position(
        board=Board(tuple(tiles[place] for place in PLACES)),
        relics=RelicMap(layout.fixed_relics() | loose_relics),
        players=tuple(
            Player(colour, homes[colour], homes[colour], seat % sides)
            for seat, colour in enumerate(layout.DEFAULT_COLOURS[players])
        ),
        hands=tuple(Hand(tuple(deck[side * cards :][:cards])) for side in range(sides)),
        rules=parse_rules(rules),
    )


def check_seed(seed: int, index: int = 0) -> None:
    for name, value in (("seed", seed), ("index", index)):
        if not 0 <= value <= LARGEST_SEED:
            raise MazeError(f"the {name} is {value}, must be from 0 to {LARGEST_SEED}")


def hand_sizes(players: int, teams: bool, cards: int | None) -> tuple[int, int]:
    """How many hands a game has, and how many cards go in each."""
    if players not in HAND_SIZES:
        raise MazeError(f"a game has 1 to 4 players, not {players}")
    if teams and players != 4:
        raise MazeError(f"teams need 4 players, not {players}")
    sides = 2 if teams else players
    cards = HAND_SIZES[sides] if cards is None else cards
    if not 1 <= cards <= len(RELICS) // sides:
        raise MazeError(
            f"each hand of this game holds 1 to {len(RELICS) // sides} cards, not {cards}"
        )
    return sides, cards


def _relic_carriers(mix: Mix, generator: Generator) -> dict[str, int]:
    """The number of the tile that carries each loose relic."""
    carriers = {name: LOOSE_TILES - 1 - n for n, name in enumerate(CORNER_RELICS[: mix.corners])}
    carriers |= {name: n for n, name in enumerate(TEE_RELICS[: mix.tees])}
    for name in (*CORNER_RELICS, *TEE_RELICS):
        if name not in carriers:
            free = [number for number in range(LOOSE_TILES) if number not in carriers.values()]
            carriers[name] = free[generator.below(len(free))]
    return carriers
