"""Games between measured players, and paired matches that stop when the answer is clear."""

import random
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import permutations
from typing import NamedTuple

import mazesolve
from bench import people
from bench.opponents import Person, Seated
from mazesolve import Move, Position
from mazesolve.budget import cores
from mazesolve.intervals import RISK, Estimate, Tally, anytime_risk
from mazesolve.matches.games import TURN_CAP

SEED = 2028  # nothing was tuned on its deals, and nothing may be

Seating = Callable[[int, int], list[Seated]]  # from a deal's number and a count: so many players
_DEALS_A_LOOK = 10  # for each core


class Turn(NamedTuple):
    view: Position
    move: Move
    rating: float | None


class Game(NamedTuple):
    turns: list[Turn]
    end: Position

    @property
    def winner(self) -> int | None:
        """A side."""
        finisher = self.end.finished_by
        return None if finisher is None else self.end.players[finisher].side


def family(deal: int, count: int) -> list[Seated]:
    """Simulated people. The deals take them in rotation, and in every order."""
    orders = list(permutations(people.FAMILY))
    order = orders[deal % len(orders)]
    return [Person(order[seat % len(order)]) for seat in range(count)]


def alike(player: Callable[[], Seated], deal: int, count: int) -> list[Seated]:
    return [player() for _ in range(count)]


def referee(start: Position, sides: Sequence[Seated], seed: str, is_open: bool = False) -> Game:
    position, turns, seeds = start, [], random.Random(seed)
    for player in sides:
        player.sit(start.seen_by(0), seeds.getrandbits(31))
    while not position.is_over and position.slides_made < TURN_CAP:
        side, held = position.mover.side, position.hand.left
        view = position if is_open else position.seen_by(position.to_move)
        move = sides[side].move(view)
        turns.append(Turn(view, move, sides[side].rating))
        position = position.play(move)
        hand = position.hands[side]
        for player in sides:
            player.see(move, hand.collected[-1] if hand.left < held else None)
    return Game(turns, position)


class Pairing(NamedTuple):
    """One player against the others of a table. Each deal is played once from each side."""

    label: str
    player: Callable[[], Seated]
    others: Seating
    games: int
    least_share: float
    players: int = 2
    teams: bool = False
    is_open: bool = False

    @property
    def sides(self) -> int:
        return 2 if self.teams else self.players


class DealPlayed(NamedTuple):
    wins: int
    unfinished: int
    own_seconds: float
    own_turns: int
    others_seconds: float
    others_turns: int


def play_deal(pairing: Pairing, seed: int, deal: int) -> DealPlayed:
    start = mazesolve.deal(seed=seed, index=deal, players=pairing.players, teams=pairing.teams)
    _load_kernels()
    rows = []
    for side in range(pairing.sides):
        player, others = pairing.player(), pairing.others(deal, pairing.sides - 1)
        seated = [*others[len(others) - side :], player, *others[: len(others) - side]]
        game = referee(start, seated, f"{seed} {deal} {side}", pairing.is_open)
        own_turns = sum(turn.view.mover.side == side for turn in game.turns)
        theirs = sum(other.seconds for other in others), len(game.turns) - own_turns
        rows.append((game.winner == side, game.winner is None, player.seconds, own_turns, *theirs))
    return DealPlayed(*map(sum, zip(*rows, strict=True)))


def _load_kernels() -> None:
    start = mazesolve.deal(players=2, cards=1)
    mazesolve.best_move(start.play(start.legal_moves()[0]), nodes=1)


def looks(pool: Executor, pairing: Pairing, seed: int = SEED) -> Iterator[list[DealPlayed]]:
    """All the deals so far, again and again, until the pairing's games are played."""
    deals, played, step = range(pairing.games // pairing.sides), [], _DEALS_A_LOOK * cores()
    for first in deals[::step]:
        played += pool.map(partial(play_deal, pairing, seed), deals[first : first + step])
        yield played


def share_of(pairing: Pairing, played: list[DealPlayed], *, may_stop: bool) -> Estimate:
    """If the results `may_stop` the match, the interval is one that holds at every look."""
    risk = anytime_risk(RISK, len(played)) if may_stop else RISK
    return Tally.of([deal.wins for deal in played], pairing.sides).share(risk=risk)
