"""Seeded small endgames, and a naive minimax on the readable rules to judge them."""

import random
from dataclasses import replace

from mazesolve import deal
from mazesolve.game import turn
from mazesolve.game.hands import Hand
from mazesolve.game.rules import Rules
from mazesolve.game.squares import ARROWS, SQUARES

MODES = {
    "two": {"players": 2},
    "three": {"players": 3},
    "four": {"players": 4},
    "teams": {"teams": True},
}
RULES = [
    Rules(),
    Rules(share_tiles=True, allow_reverse=True),
    Rules(free_order=True),
    Rules(return_home=False),
    Rules(walk_past=True),
    Rules(walk_past=True, free_order=True),
]


def endgame(seed, *, most_cards=1, **dealing):
    """A deal with few cards left, and every pawn near its home."""
    chance = random.Random(seed)
    position = deal(seed=seed, cards=3, **dealing)
    hands = tuple(Hand(hand.cards[: chance.randint(0, most_cards)]) for hand in position.hands)
    if not position.rules.return_home:
        hands = tuple(Hand(hand.cards[: chance.randint(1, 2)]) for hand in position.hands)
    for seat, player in enumerate(position.players):
        taken = {other.at for other in position.players}
        near = [s for s in SQUARES if 0 < _distance(s, player.home) <= 4 and s not in taken]
        position = position.with_pawn(seat, chance.choice(near))
    to_move = chance.randrange(len(position.players))
    return replace(position, hands=hands, to_move=to_move, last_slide=chance.choice(ARROWS))


def _distance(a, b):
    return abs(a.row - b.row) + abs(a.column - b.column)


def can_force(position, sides, plies):
    """Whether one of `sides` wins within `plies`, if they play together and the others resist."""
    if position.is_over:
        return position.players[position.finished_by].side in sides
    if not _has_time(position, sides, plies):
        return False
    moves = turn.legal_moves(position)
    if plies == 1 and position.rules.return_home:
        moves = (move for move in moves if move.end == position.mover.home)
    outcomes = (can_force(position.play(move), sides, plies - 1) for move in moves)
    return any(outcomes) if position.mover.side in sides else all(outcomes)


def _has_time(position, sides, plies):
    """Every card takes a turn, and so does the way home."""
    players = position.players
    turns = [players[(position.to_move + ply) % len(players)].side for ply in range(plies)]
    home = position.rules.return_home
    return any(turns.count(side) >= max(1, position.hands[side].left + home) for side in sides)


def rival_sides(position):
    return set(range(len(position.hands))) - {position.mover.side}
