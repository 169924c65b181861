"""How well the engine plays among rivals, and how well it knows its chances.

`python -m bench.strength [NAME ...]` plays all the games, in about an hour of processor time.
`make bench` plays a tenth of them. Nothing was tuned on this seed, and nothing may be.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import mazesolve
from bench.opponents import Engine, Seated
from mazesolve.matches.games import TURN_CAP

SEED = 2027
NODES = 25_000  # about 12 ms a move


class Pairing(NamedTuple):
    label: str
    rival: Callable[[], Seated]
    games: int
    least_share: float = 0
    players: int = 2
    teams: bool = False
    is_open: bool = False
    nodes: int = NODES


class Game(NamedTuple):
    seat: int  # of the engine
    winner: int | None  # a side
    cards_left: list[int]  # by side
    ratings: list[tuple[int, float, list[int]]]  # a side, its rating, and the cards then left
    seconds: list[float]  # this and the next are by seat
    turns: list[int]


def play(pairing: Pairing, numbers: Sequence[int], seed: int = SEED) -> list[Game]:
    """Each deal is played once from each side."""
    sides = 2 if pairing.teams else pairing.players
    engine, rivals = Engine(pairing.nodes), [pairing.rival() for _ in range(sides - 1)]

    def game(number: int) -> Game:
        index, seat = divmod(number, sides)
        deal = {"seed": seed, "index": index, "players": pairing.players, "teams": pairing.teams}
        return _referee(deal, [*rivals[:seat], engine, *rivals[seat:]], seat, pairing.is_open)

    game(numbers[0])  # loads the kernels
    return [*map(game, numbers)]


def _referee(deal: dict, sides: list[Seated], seat: int, is_open: bool) -> Game:
    position, ratings, turns = mazesolve.deal(**deal), [], [0] * len(sides)
    for player in sides:
        player.seconds = 0
        player.sit(deal, position.seen_by(0))
    while not position.is_over and position.slides_made < TURN_CAP:
        side, held = position.mover.side, position.hand.left
        move = sides[side].move(position if is_open else position.seen_by(position.to_move))
        position, turns[side] = position.play(move), turns[side] + 1
        hand = position.hands[side]
        for player in sides:
            player.see(move, hand.collected[-1] if hand.left < held else None)
        if isinstance(sides[side], Engine):
            ratings.append((side, sides[side].rating / 100, [hand.left for hand in position.hands]))
    winner = position.players[position.finished_by].side if position.is_over else None
    left = [hand.left for hand in position.hands]
    return Game(seat, winner, left, ratings, [player.seconds for player in sides], turns)
