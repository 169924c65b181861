"""A whole game in one record, and its one compiled turn: push, flood, bar, collect, win.

A `State` is an element of an array of `STATE`. Kernels get it by reference, `play` changes it in
place, and `states[1] = states[0]` copies it. A move is one integer, from `packed`.

Every known card has a *number*: how many cards its hand holds when that card is on top. Bit k of
that number is stored at the card's relic in `numbers[k]`, so that it rides with the tile.
"""

from typing import Annotated

import numpy as np

from mazesolve.game import turn, unseen
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.squares import ARROWS, SPARE
from mazesolve.game.tiles import Tile
from mazesolve.kernels.bitboard import (
    BOARD,
    CORNERS,
    INDEX_OF,
    NO_ARROW,
    PLACE_AT,
    ROTATIONS,
    SPARE_INDEX,
    Bits,
    Maze,
    bits_of,
    carry,
    flood,
    maze_of,
    open_arrows,
    push,
    slid,
    slide_at,
    tile_on,
)
from mazesolve.kernels.bits import Ints
from mazesolve.kernels.jit import inlined, subroutine
from mazesolve.kernels.records import Records, Struct, dtype_of

MOST_SEATS = 4
NUMBER_BITS = 6
NOBODY = -1
_SWITCHES = ("share_tiles", "free_order", "return_home", "allow_reverse", "walk_past")


class HoldsMaze(Struct):
    north: int
    east: int
    south: int
    west: int


class State(HoldsMaze):
    cards: Annotated[Ints, MOST_SEATS]  # by side: the relics of its known cards
    numbers: Annotated[Ints, NUMBER_BITS]
    unseen: int  # the places whose relic a hidden card may show
    pawns: Annotated[Ints, MOST_SEATS]  # by seat: one bit, or 0 for an empty seat
    left: Annotated[Ints, MOST_SEATS]  # by side: its cards, known and hidden
    mover: int
    last_arrow: int
    finished_by: int  # a seat, or NOBODY
    # The rest never changes during a game.
    homes: Annotated[Ints, MOST_SEATS]  # by seat, like `pawns`
    sides: Annotated[Ints, MOST_SEATS]  # by seat; NOBODY for an empty one
    seats: int
    share_tiles: bool
    free_order: bool
    return_home: bool
    allow_reverse: bool
    walk_past: bool


STATE = dtype_of(State)
States = Records


def encode(position: Position, count: int = 1) -> States:
    """An array of `count` states, of which the first is `position`."""
    players, hands = position.players, position.hands
    cards, numbers = _cards_and_numbers(position)
    is_hidden = any(hand.hidden for hand in hands)
    fields = {
        **maze_of(position.board)._asdict(),
        "cards": _padded(cards),
        "numbers": numbers,
        "unseen": bits_of(unseen.unseen_relics(position)) if is_hidden else 0,
        "pawns": _padded([1 << INDEX_OF[player.at] for player in players]),
        "left": _padded([hand.left for hand in hands]),
        "mover": position.to_move,
        "last_arrow": last_arrow_of(position),
        "finished_by": NOBODY if position.finished_by is None else position.finished_by,
        "homes": _padded([1 << INDEX_OF[player.home] for player in players]),
        "sides": _padded([player.side for player in players], NOBODY),
        "seats": len(players),
        **{switch: getattr(position.rules, switch) for switch in _SWITCHES},
    }
    states = np.zeros(count, STATE)
    # All at once, which is far faster than field by field.
    states[0] = tuple([fields[name] for name in STATE.names or ()])
    return states


def _cards_and_numbers(position: Position) -> tuple[list[int], list[int]]:
    cards, numbers = [0] * len(position.hands), [0] * NUMBER_BITS
    for side, hand in enumerate(position.hands):
        for depth, card in enumerate(hand.cards):
            relic, number = 1 << INDEX_OF[position.place_of(card)], hand.left - depth
            cards[side] |= relic
            for bit in range(NUMBER_BITS):
                numbers[bit] |= relic * (number >> bit & 1)
    return cards, numbers


def _padded(values: list[int], filler: int = 0) -> list[int]:
    return values + [filler] * (MOST_SEATS - len(values))


def last_arrow_of(position: Position) -> int:
    return NO_ARROW if position.last_slide is None else ARROWS.index(position.last_slide)


def decode(position: Position, move: int) -> Move:
    """A compiled move of `position`. It names its card only where the rules leave a choice."""
    arrow, tile, end, card = unpacked(int(move))
    plain = Move(ARROWS[arrow], Tile(tile), PLACE_AT[end])
    if not position.rules.free_order or not _may_have_choice(position):
        return plain
    return turn.naming_card(turn.slid(position, plain.arrow, plain.tile), plain, PLACE_AT[card])


def _may_have_choice(position: Position) -> bool:
    """A choice of cards needs `walk_past`, or a push that leaves another pawn on a relic."""
    if position.rules.walk_past:
        return True
    others = {player.at for player in position.players if player is not position.mover}
    places = set(position.goal_of(position.to_move))
    return bool(others) and (SPARE in places or not places.isdisjoint(others))


def encode_move(position: Position, move: Move) -> int:
    """The compiled form of a legal move of `position`."""
    place = move.end
    if move.collects is not None:
        middle = turn.slid(position, move.arrow, move.tile)
        card = unseen.as_held(middle, move.collects)
        place = middle.place_of(card) if card in middle.hand.cards else move.end
    return packed(ARROWS.index(move.arrow), int(move.tile), INDEX_OF[move.end], INDEX_OF[place])


@inlined
def packed(arrow: int, tile: int, end: int, card: int) -> int:
    """A move; never 0. `card` is the index of the relic to prefer, if the walk touches several."""
    return arrow | tile << 4 | end << 8 | card << 16


@inlined
def unpacked(move: int) -> tuple[int, int, int, int]:
    return move & 15, move >> 4 & 15, move >> 8 & 63, move >> 16 & 63


@inlined
def maze_in(record: HoldsMaze) -> Maze:
    return Maze(record.north, record.east, record.south, record.west)


@inlined
def arrows_in(state: State) -> int:
    """The set of arrows that the mover may use."""
    return open_arrows(state.last_arrow, state.allow_reverse)


@inlined
def rotations_of(maze: Maze) -> int:
    """The set of ways that the spare can lie, with bit t standing for tile t."""
    ways: int = ROTATIONS[tile_on(maze, SPARE_INDEX)]
    return ways


@inlined
def barred_squares(others: int, share_tiles: bool) -> int:
    """Corners never move, so the result can be carried through pushes like the pawns."""
    return 0 if share_tiles else others & ~CORNERS


@inlined
def end_squares(reach: Bits, start: Bits, barred: Bits) -> Bits:
    return reach & ~barred | start


@inlined
def passable_squares(barred: int, walk_past: bool) -> int:
    """Where a relic is collected by being within reach. It is carried like `barred`."""
    return BOARD & ~CORNERS if walk_past else barred


@inlined
def touched_squares(reach: Bits, end: Bits, passable: Bits) -> Bits:
    """Where a walk to `end` can collect: there, and on any passable square within reach."""
    return reach & passable | end


@inlined
def other_pawns(state: State, seat: int) -> int:
    others = 0
    for other in range(MOST_SEATS):
        others |= 0 if other == seat else state.pawns[other]
    return others


@inlined
def barred_for(state: State, seat: int) -> int:
    """The squares that the other pawns bar to `seat`."""
    return barred_squares(other_pawns(state, seat), state.share_tiles)


@inlined
def passable_for(state: State, seat: int) -> int:
    return passable_squares(barred_for(state, seat), state.walk_past)


@inlined
def held_relics(state: State) -> int:
    """The relics of all the known cards."""
    return int(state.cards[0] | state.cards[1] | state.cards[2] | state.cards[3])


@inlined
def numbered(state: State, side: int, number: int) -> int:
    """The relic of the card that is on top when `side` holds `number` cards; 0 if hidden."""
    relic: int = state.cards[side]
    for bit in range(NUMBER_BITS):
        relic &= state.numbers[bit] ^ (number >> bit & 1) - 1
    return relic


@subroutine
def goal_of(state: State, seat: int) -> int:
    """The relics that `seat` may collect next, or its home; 0 if its card is hidden."""
    side = state.sides[seat]
    left = state.left[side]
    goal: int = state.cards[side] if state.free_order else numbered(state, side, left)
    return goal if left else int(state.homes[seat])


@subroutine
def make_slide(state: State, arrow: int, tile: int) -> None:
    """The first half of a turn."""
    slide = slide_at(arrow)
    state.north, state.east, state.south, state.west = slid(maze_in(state), slide, tile)
    for seat in range(MOST_SEATS):
        state.cards[seat] = push(state.cards[seat], slide)
        state.pawns[seat] = carry(state.pawns[seat], slide)
    for bit in range(NUMBER_BITS):
        state.numbers[bit] = push(state.numbers[bit], slide)
    state.unseen = push(state.unseen, slide)
    state.last_arrow = arrow


@subroutine
def make_walk(state: State, reach: int, end: int, card: int) -> int:
    """The second half: walk within `reach` to the index `end`. Returns the relic taken, or 0."""
    seat = state.mover
    side = state.sides[seat]
    state.pawns[seat] = 1 << end
    state.mover = seat + 1 if seat + 1 < state.seats else 0
    if state.left[side] == 0:
        if winning_ends(state, seat) >> end & 1:
            state.finished_by = seat
        return 0
    choice = goal_of(state, seat) & touched_squares(reach, 1 << end, passable_for(state, seat))
    taken: int = choice & 1 << card or choice & -choice
    if taken:
        state.cards[side] ^= taken
        count_card(state, seat)
    return taken


@inlined
def turns_to_win(state: State, side: int) -> int:
    """The fewest turns in which `side` can win: one for each card, and one for home."""
    turns: int = state.left[side] + state.return_home
    return turns


@inlined
def count_card(state: State, seat: int) -> None:
    """`seat` has taken a card, known or hidden. Unless it must get home, the last one wins."""
    state.left[state.sides[seat]] -= 1
    if not turns_to_win(state, state.sides[seat]):
        state.finished_by = seat


@inlined
def winning_ends(state: State, seat: int) -> int:
    """Where `seat`, with no cards left, wins by ending: at home, unless its partner is away."""
    partner = seat ^ 2
    is_team = state.sides[partner] == state.sides[seat]
    home: int = 0 if is_team and state.pawns[partner] != state.homes[partner] else state.homes[seat]
    return home if state.return_home else BOARD


@subroutine
def play(state: State, move: int) -> int:
    """Play a legal move. Returns the relic that it collects, or 0. A hidden card is never taken."""
    arrow, tile, end, card = unpacked(move)
    make_slide(state, arrow, tile)
    seat, reach = state.mover, 0
    if goal_of(state, seat) & passable_for(state, seat):  # or else only the end counts
        reach = flood(maze_in(state), state.pawns[seat])
    return make_walk(state, reach, end, card)
