"""Replaying what engines return under the readable rules, and seeded positions to ask about."""

import random
from dataclasses import replace
from pathlib import Path

from mazesolve import Position, deal
from mazesolve.game import turn
from mazesolve.game.board import Board
from mazesolve.game.entries import Move
from mazesolve.game.hands import Hand
from mazesolve.game.layout import FIXED_TILES, fixed_relics
from mazesolve.game.relics import RelicMap, parse_card
from mazesolve.game.rules import NO_CONDITIONS
from mazesolve.game.squares import SQUARES, parse_squares
from mazesolve.game.tiles import Tile

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"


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


def built(rows=None, spare="NE", pawns="a1", cards=((),), hidden=0, teams=False, **fields):
    """A position with one tile a character. By default every loose tile is a straight, east-west.

    `pawns` are the squares of the default colours, and `cards` holds a tuple for each hand.
    """
    fixed = [FIXED_TILES.get(square, Tile.parse("-")) for square in SQUARES]
    typed = "".join(rows.split()) if rows else "." * len(SQUARES)
    tiles = [fixed[n] if symbol == "." else Tile.parse(symbol) for n, symbol in enumerate(typed)]
    squares = parse_squares(pawns)
    players = deal(players=len(squares), teams=teams).players
    return Position(
        board=Board((*tiles, Tile.parse(spare))),
        relics=RelicMap(fixed_relics()),
        players=tuple(replace(player, at=at) for player, at in zip(players, squares, strict=True)),
        hands=tuple(Hand(tuple(map(parse_card, hand)), hidden) for hand in cards),
        **fields,
    )
