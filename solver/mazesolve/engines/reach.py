"""What the mover can reach while nobody else plays, from the kernels of `kernels.reach`."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazesolve.budget import Budget
from mazesolve.engines.plan import first_arrows, places_not_walled_off
from mazesolve.game import dealing, turn
from mazesolve.game.layout import STANDARD_LAYOUT, Layout
from mazesolve.game.position import Position
from mazesolve.game.relics import RELICS
from mazesolve.game.rules import NO_CONDITIONS, Conditions, Rules
from mazesolve.game.squares import ARROWS, CORNERS, SIZE, SQUARES, Square
from mazesolve.game.tiles import Mix
from mazesolve.kernels import reach
from mazesolve.kernels.bitboard import (
    BOARD,
    INDEXES,
    LOOSE,
    NO_ARROW,
    arrow_bits,
    bits_of,
    ever_in_reach,
    maze_of,
)
from mazesolve.kernels.dealing import new_deal_array
from mazesolve.kernels.turn import last_arrow_of

REACH_NODES = 20_000_000
_NODES_A_SLICE = 1_000_000
_DEALS_A_SLICE = 256
_SQUARE_INDEXES = INDEXES[: len(SQUARES)]


class Turns(NamedTuple):
    """The fewest turns, or None where there is no way or none was found."""

    squares: tuple[int | None, ...]  # to end on each square
    tiles: tuple[int | None, ...]  # to collect from the tile now on each place
    unknown_beyond: int | None  # if the budget ran out, what is missing takes more turns than this


class DealTurns(NamedTuple):
    """The fewest turns, a row for each deal. 0 stands where there is no way, or none was found."""

    squares: NDArray[np.int8]  # [deal, row, column]
    relics: NDArray[np.int8]  # [deal, index into RELICS]


def fewest_turns(
    position: Position, budget: Budget, conditions: Conditions = NO_CONDITIONS
) -> Turns:
    searches = _search_from(position)
    search = searches[0]
    possible = ever_in_reach(maze_of(position.board), bits_of([position.mover.at]))
    if conditions.without_arrows:
        possible &= bits_of(places_not_walled_off(position, conditions))
    search["closed"] = arrow_bits(conditions.without_arrows)
    search["no_wrap"], search["tiles"] = conditions.no_wrap, possible
    for_ever_barred = bits_of(turn.barred_squares(position) - {position.mover.at}) & ~LOOSE
    search["squares"] = possible & BOARD & ~for_ever_barred

    reach.find_turns(searches, 1)  # compiles it, and maps the first turn whatever the budget
    budget.restart_clock()
    while search["squares"] | search["tiles"] and search["exhausted"] < reach.MOST_TURNS:
        nodes = budget.next_slice(_NODES_A_SLICE)
        if not nodes:
            break
        reach.find_turns(searches, budget.spent + nodes)
        budget.spent = int(search["nodes"])
    return Turns(
        tuple(turns or None for turns in search["square_turns"][_SQUARE_INDEXES].tolist()),
        tuple(turns or None for turns in search["tile_turns"][INDEXES].tolist()),
        int(search["exhausted"]) if search["squares"] | search["tiles"] else None,
    )


def turns_of_deals(
    seed: int,
    first: int,
    count: int,
    *,
    mix: Mix,
    layout: Layout = STANDARD_LAYOUT,
    rules: Rules,
    start: Square = CORNERS[0],
    nodes: int = REACH_NODES,
) -> DealTurns:
    """The turns maps of `count` deals from index `first`, for a lone pawn on `start`."""
    (turns,) = turns_from_starts(
        seed, first, count, [start], mix=mix, layout=layout, rules=rules, nodes=nodes
    )
    return turns


def turns_from_starts(
    seed: int,
    first: int,
    count: int,
    starts: Iterable[Square],
    *,
    mix: Mix,
    layout: Layout = STANDARD_LAYOUT,
    rules: Rules,
    nodes: int = REACH_NODES,
) -> Iterator[DealTurns]:
    """The same for each of `starts`, with the deals dealt once."""
    dealing.check_seed(seed, first + max(count - 1, 0))
    walkers = np.zeros((count, len(reach.Walker._fields)), np.int64)
    relics = np.zeros((count, len(RELICS)), np.int64)
    reach.deal_searches(seed, first, mix, new_deal_array(layout), walkers, relics)
    tiles, rows = (1 << relics).sum(axis=1), np.arange(_DEALS_A_SLICE)[:, np.newaxis]
    fixed_tiles = maze_of(dealing.deal(layout=layout).board)
    for start in starts:
        possible = ever_in_reach(fixed_tiles, bits_of([start]))
        walkers[:, reach.Walker._fields.index("region")] = bits_of([start])
        result = DealTurns(np.zeros((count, SIZE, SIZE), np.int8), np.zeros(relics.shape, np.int8))
        for done in range(0, count, _DEALS_A_SLICE):
            size = min(_DEALS_A_SLICE, count - done)
            searches, part = np.zeros(size, reach.SEARCH), slice(done, done + size)
            searches["start"], searches["allow_reverse"] = walkers[part], rules.allow_reverse
            searches["arrows"][:, 0] = NO_ARROW
            searches["squares"], searches["tiles"] = BOARD & possible, tiles[part] & possible
            reach.find_turns(searches, nodes)
            result.squares[part] = searches["square_turns"].reshape(size, 8, 8)[:, :SIZE, :SIZE]
            result.relics[part] = searches["tile_turns"][rows[:size], relics[part]]
        yield result


def ways_by_arrow(
    position: Position, conditions: Conditions = NO_CONDITIONS
) -> dict[Square, tuple[int, ...]]:
    """For each open arrow: how many rotations let the mover end on each square."""
    ends = np.zeros((len(ARROWS), 16), np.int64)
    reach.fill_ends(_walker(position), ends)
    ways = (ends[:, :, np.newaxis] >> _SQUARE_INDEXES & 1).sum(axis=1).tolist()
    return {arrow: tuple(ways[ARROWS.index(arrow)]) for arrow in first_arrows(position, conditions)}


def collects_now(position: Position, places: Iterable[Square]) -> bool:
    """Whether some move gets the mover to the tile now on one of `places`."""
    searches = _search_from(position)
    searches["tiles"] = bits_of(places)
    reach.find_turns(searches, 1)  # the first node is the whole first turn
    return bool(searches["tile_turns"].any())


def harmless_pushes(middle: Position, ends: frozenset[Square]) -> dict[Square, int]:
    """For each end of the mover's walk, how many next pushes leave its goal one turn away."""
    walker, last = _walker(middle), last_arrow_of(middle)
    goal = bits_of(middle.goal_of(middle.to_move))
    relics, home = (goal, 0) if middle.hand.left else (0, goal)
    return {
        end: reach.count_harmless(
            walker._replace(region=bits_of([end])), relics, home, last, middle.rules.allow_reverse
        )
        for end in sorted(ends)
    }


def _search_from(position: Position) -> reach.Searches:
    """An array of one search, which seeks nothing yet."""
    searches = np.zeros(1, reach.SEARCH)
    searches["start"] = _walker(position)
    searches["arrows"][:, 0] = last_arrow_of(position)
    searches["allow_reverse"] = position.rules.allow_reverse
    return searches


def _walker(position: Position) -> reach.Walker:
    pawn, barred = bits_of([position.mover.at]), bits_of(turn.barred_squares(position))
    return reach.Walker(*maze_of(position.board), pawn, barred)
