"""Every move of a position, and the odds that each leaves a player's goal one turn away."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazesolve.game import turn, unseen
from mazesolve.game.entries import Move
from mazesolve.game.hands import rivals_of
from mazesolve.game.position import Position
from mazesolve.game.squares import ARROWS, PLACES, SQUARES, Square, tile_after
from mazesolve.game.tiles import Tile
from mazesolve.kernels import bitboard
from mazesolve.kernels.bitboard import (
    INDEX_OF,
    Maze,
    Slide,
    bits_of,
    carry,
    flood,
    neighbours,
    places_in,
    push,
    pushed,
    with_tile,
)
from mazesolve.kernels.odds import ANY_GOAL, TOTAL, tally_near
from mazesolve.kernels.turn import (
    States,
    barred_squares,
    encode,
    encode_move,
    end_squares,
    passable_squares,
    touched_squares,
)

Odds = NDArray[np.float64]

_SLIDES = {arrow: Slide(*map(int, bitboard.slide_at(n))) for n, arrow in enumerate(ARROWS)}


@cache
def _moves_by_end(arrow: Square, tile: Tile) -> dict[Square, Move]:
    return {end: Move(arrow, tile, end) for end in SQUARES}


_squares_in = lru_cache(maxsize=1 << 12)(places_in)


def _reaches(maze: Maze, slide: Slide, start: int, tiles: Sequence[Tile]) -> list[int]:
    """Where the pawn can walk after a push, for each way that the spare can lie."""
    after = pushed(maze, slide)
    apart = flood(with_tile(after, slide.entry, 0), start)
    if not neighbours(apart) >> slide.entry & 1:
        return [apart] * len(tiles)
    return [flood(with_tile(after, slide.entry, int(tile)), apart) for tile in tiles]


class Goal(NamedTuple):
    places: tuple[Square, ...]  # any one of them will do; none if the card is hidden
    chances: Mapping[Square, float] = {}  # for a hidden card: that each place has an unseen relic


class MoveTable:
    """All places here are those of tiles before the move. A `target` replaces the mover's cards."""

    def __init__(self, position: Position, target: Square | None = None) -> None:
        self.position = position
        self.target = target
        self.goal = position.goal_of(position.to_move) if target is None else (target,)

    @cached_property
    def _states(self) -> States:
        return encode(self.position)

    @cached_property
    def met(self) -> dict[Move, Square | None]:
        """Each legal move, with the goal that it meets. This is `legal_moves`, on bitboards."""
        position = self.position
        maze = bitboard.maze_of(position.board)
        others = [
            player.at for seat, player in enumerate(position.players) if seat != position.to_move
        ]
        barred_now = barred_squares(bits_of(others), position.rules.share_tiles)
        pawn, tiles = 1 << INDEX_OF[position.mover.at], position.board.spare.rotations
        met: dict[Move, Square | None] = {}
        for arrow in position.open_arrows:
            slide = _SLIDES[arrow]
            start, barred = carry(pawn, slide), carry(barred_now, slide)
            goals = push(self._wanted, slide)
            passable = passable_squares(barred, position.rules.walk_past)
            for tile, reach in zip(tiles, _reaches(maze, slide, start, tiles), strict=True):
                ends = _squares_in(end_squares(reach, start, barred))
                moves = map(_moves_by_end(arrow, tile).__getitem__, ends)
                if not reach & goals:
                    met |= dict.fromkeys(moves)
                    continue
                for move in moves:
                    end = 1 << INDEX_OF[move.end]
                    if touched := touched_squares(reach, end, passable) & goals:
                        met |= self._claims(move, touched, touched_squares(reach, end, barred))
                    else:
                        met[move] = None
        return met

    @cached_property
    def _wanted(self) -> int:
        return bits_of({*self.goal, *self.position.goal_of(self.position.to_move)})

    def _claims(self, move: Move, touched: int, visited: int) -> dict[Move, Square | None]:
        """`move`, or one for each card if it touches several, with the goal that it meets.

        A target has to be `visited`, which `walk_past` does not help with.
        """
        position = self.position

        def is_in(squares: int, place: Square) -> bool:
            return bool(squares >> INDEX_OF[tile_after(place, move.arrow)] & 1)

        meeting = touched if self.target is None else visited
        goal = next((place for place in self.goal if is_in(meeting, place)), None)
        cards = position.playable_cards(position.to_move)
        cards = tuple(card for card in cards if is_in(touched, position.place_of(card)))
        if len(cards) < 2:
            return {move: goal}
        return {
            move._replace(
                collects=card if isinstance(card, str) else tile_after(card, move.arrow)
            ): (position.place_of(card) if self.target is None else goal)
            for card in cards
        }

    @cached_property
    def rivals(self) -> list[int]:
        return rivals_of(self.position.players, self.position.to_move)

    @property
    def next_ally_soon(self) -> tuple[int, int]:
        """`next_ally`, but counting only the first push, which is far cheaper."""
        seat, slides = self.next_ally
        return seat, min(slides, 1)

    @property
    def next_ally(self) -> tuple[int, int]:
        """The seat that next moves for the mover's side, and how many pushes come before that."""
        position = self.position
        if position.has_teams:
            return position.to_move ^ 2, 1
        return position.to_move, len(position.players) - 1

    @cached_property
    def unseen(self) -> dict[Square, float]:
        return unseen.unseen_relics(self.position)

    def as_listed(self, move: Move) -> Move:
        """A legal move as `met` has it: naming its card only where there is a choice."""
        if move in self.met:
            return move
        after = self.position.play(move)  # refuses an illegal move
        twins = [other for other in self.met if other[:3] == move[:3]]
        return next((twin for twin in twins if self.position.play(twin) == after), twins[0])

    def kind(self, move: Move) -> tuple[Square, Square | None]:
        """Moves of one kind differ in no way that is worth a line of its own."""
        return move.arrow, self.met[move]

    def goal_after(self, seat: int, met: Square | None) -> Goal:
        """What `seat` seeks after a move that meets the goal `met`, or none."""
        position, hand = self.position, self.position.hand_of(seat)
        is_ally = position.players[seat].side == position.mover.side
        if is_ally and self.target is not None and met is None:
            return Goal(self.goal)
        places = tuple(map(position.place_of, hand.cards))
        is_free = position.rules.free_order
        if is_ally and met in (places if is_free else places[:1]):
            places = tuple(place for place in places if place != met)
        if hand.hidden and (not places or (is_free and not is_ally)):
            return Goal((), self.unseen | dict.fromkeys(places, 1.0))
        return Goal((places if is_free else places[:1]) or (position.players[seat].home,))

    def ways(self, moves: Sequence[Move], seat: int) -> list[set[Square]]:
        """For each move, the places of the tiles that it leaves one turn from `seat`."""
        tallies = np.zeros((len(moves), 64), np.int64)
        codes = np.array([encode_move(self.position, move) for move in moves], np.int64)
        tally_near(self._states, codes, np.zeros_like(codes), seat, 0, tallies)
        return [{place for place in PLACES if row[INDEX_OF[place]]} for row in tallies.tolist()]

    def odds(self, moves: Sequence[Move], seat: int, slides: int = 0) -> Odds:
        """For each move, how often the goal of `seat` is one turn away after `slides` more pushes.

        All pushes count alike, and so do all the relics that a hidden card can show.
        """
        mets = [self.met[move] for move in moves]
        goals = {met: self.goal_after(seat, met) for met in set(mets)}
        bits = {met: bits_of(goal.places) for met, goal in goals.items()}
        weights = {met: _column_weights(goal) for met, goal in goals.items()}
        tallies = np.zeros((len(moves), 64), np.int64)
        codes = np.array([encode_move(self.position, move) for move in moves], np.int64)
        wanted = np.array([bits[met] for met in mets], np.int64)
        tally_near(self._states, codes, wanted, seat, slides, tallies)
        hits = (tallies * np.array([weights[met] for met in mets])).sum(axis=1)
        odds: Odds = (hits / tallies[:, TOTAL]).round(9)  # so that a certainty is exactly 1
        return odds


def _column_weights(goal: Goal) -> Odds:
    weights = np.zeros(64)
    weights[ANY_GOAL] = 1
    total = sum(goal.chances.values())
    for place, chance in goal.chances.items():
        weights[INDEX_OF[place]] = chance / total
    return weights


# In turns gained for the mover's side.
_GOAL_MET = 1.5
_RIVALS_NEAR = 0.008  # lost if all can meet their goals; beside a target they only break a tie
_RIVAL_WINS = 100.0


def by_estimate(table: MoveTable) -> list[Move]:
    """Every move, best first."""
    moves = list(table.met)
    values = table.odds(moves, *table.next_ally_soon)
    values += [_GOAL_MET * (table.met[move] is not None) for move in moves]
    for rival in table.rivals:
        is_urgent = rival == table.rivals[0] and turn.is_last_goal(table.position, rival)
        weight = _RIVAL_WINS if is_urgent else _RIVALS_NEAR / len(table.rivals)
        values -= weight * table.odds(moves, rival)
    return [moves[number] for number in (-values).argsort(kind="stable")]
