"""Replaying what engines return under the readable rules, and seeded positions to ask about."""

import random
from pathlib import Path

from mazesolve import deal
from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.rules import NO_CONDITIONS

DATA = Path(__file__).parent / "data"
ROOT = Path(__file__).parent.parent


def replay(position, line):
    """The position after `line`, played by all the players in turn."""
    for move in line:
        position = position.play(str(move))
    return position


def replay_alone(position, plan, conditions=NO_CONDITIONS):
    """The position after `plan`, played by the mover while nobody else moves."""
    for move in plan:
        turn.check_conditions(position, move, conditions)
        position = turn.play_alone(position, move)
    return position


def random_move(position, chance):
    arrow, tile = chance.choice(turn.pushes(position))
    middle = turn.slid(position, arrow, tile)
    end = chance.choice(sorted(turn.end_squares(middle)))
    choice = turn.collectable(middle, end)
    return Move(arrow, tile, end, chance.choice(choice) if len(choice) > 1 else None)


def midgame(seed, turns=8, **dealing):
    """A deal after some random turns. The game is never over."""
    chance = random.Random(seed)
    position = deal(seed=seed, **dealing)
    for _ in range(turns):
        after = position.play(random_move(position, chance))
        position = position if after.is_over else after
    return position
