"""A position that is as hard as can be to lay out, for the tests of text and of pictures."""

import random
from dataclasses import replace

from mazesolve.game.hands import Hand
from mazesolve.game.relics import RelicMap
from referee import midgame, random_move

NAMES = (
    "Wolfgang Amadeus Maximilian von und zu Hohenzollern",
    "$x^2$ and $\\frac{",
    "山田太郎" * 12 + " Zoë",
    "\x1b[31m\n" + "W" * 60,
)
RELIC = "the $5 golden 燭台 of doom and $\x07 despair"


def crowded():
    """Four pawns with the names above, all on the relic that the mover seeks."""
    position = midgame(5, players=4, rules="labyrinth")
    top, *rest = position.hand.cards
    relics = {RELIC if name == top else name: at for name, at in position.relics.items()}
    players = zip(position.players, NAMES, strict=True)
    return replace(
        position.with_hand(0, Hand((RELIC, *rest))),
        title="A title in $dollars$ \x1b[2J 迷路 " * 12,
        relics=RelicMap(relics),
        players=tuple(replace(player, name=name, at=relics[RELIC]) for player, name in players),
    )


def random_line(position, length):
    chance, line = random.Random(1), []
    for _ in range(length):
        line.append(random_move(position, chance))
        position = position.play(line[-1])
    return line
