"""The tables that the network learns from: who sits down, what is known of them, and the deal."""

import numpy as np

from mazesolve.engines.evaluation import MODES, world_of
from mazesolve.game.dealing import deal
from mazesolve.game.layout import STANDARD_LAYOUT, Layout
from mazesolve.game.rules import Rules
from mazesolve.game.tiles import LOOSE_TILES, STANDARD_MIX, TILES, Mix
from mazesolve.kernels.traits import FAMILY, KIND_COUNT, LADDER, STAKES
from mazesolve.kernels.turn import MOST_SEATS
from train.network import Array

_BEST = len(LADDER) - 1  # its kind

_TOLD = np.eye(KIND_COUNT)  # by kind: the prior of a player whose level is said
_CLUB = FAMILY * STAKES  # mostly strong players
_CLUB /= _CLUB.sum()
# A table's share of seats that are a club's, and how often such a table comes. A close duel is
# the hardest game to judge.
_CLUB_SHARES, _HOW_OFTEN, _HOW_OFTEN_IN_DUELS = (0, 0.5, 1), (0.45, 0.2, 0.35), (0.3, 0.1, 0.6)
_LEVEL_SAID, _ENGINE_SEATED = 0.25, 0.65
_SWITCHED_ON = {"share_tiles": 0.25, "free_order": 0.05, "allow_reverse": 0.06, "walk_past": 0.08}
_NO_WAY_HOME, _OPEN_CARDS, _OTHER_MIX, _OTHER_LAYOUT = 0.07, 0.14, 0.12, 0.04


def sides_of(mode: int) -> int:
    return 2 if MODES[mode] == "teams" else mode + 2


def draw_players(mode: int, generator: np.random.Generator) -> tuple[Array, Array]:
    """By seat: the prior over kinds that the table starts from, and the kind that it really is.

    Each kind is drawn from its prior, so that what the moves tell about it is true.
    """
    how_often = _HOW_OFTEN_IN_DUELS if MODES[mode] == "two" else _HOW_OFTEN
    club_share, priors = generator.choice(_CLUB_SHARES, p=how_often), []
    for _ in range(MOST_SEATS):
        prior = _CLUB if generator.random() < club_share else FAMILY
        if generator.random() < _LEVEL_SAID:
            levels = prior[: len(LADDER)]
            prior = _TOLD[generator.choice(len(LADDER), p=levels / levels.sum())]
        priors.append(prior)
    if generator.random() < _ENGINE_SEATED:  # the search takes its own seat for `best`
        priors[generator.integers(_players_of(mode))] = _TOLD[_BEST]
    return np.array(priors), np.array([generator.choice(KIND_COUNT, p=row) for row in priors])


def draw_world(mode: int, generator: np.random.Generator) -> Array:
    """Mostly the printed game. Short hands come often, since the end is the hardest to judge."""
    sides = sides_of(mode)
    switches = {name: bool(generator.random() < share) for name, share in _SWITCHED_ON.items()}
    size = min(24 // sides, generator.integers(1, 36 // sides))
    shorter = generator.choice([0, 1, 2, size // 2, size], sides, p=[0.7, 0.1, 0.08, 0.08, 0.04])
    position = deal(
        seed=int(generator.integers(2**31)),
        players=_players_of(mode),
        teams=MODES[mode] == "teams",
        cards=np.maximum(1, size - shorter).tolist(),
        rules=Rules(return_home=bool(generator.random() > _NO_WAY_HOME), **switches),
        mix=_draw_mix(generator) if generator.random() < _OTHER_MIX else STANDARD_MIX,
        layout=_draw_layout(generator) if generator.random() < _OTHER_LAYOUT else STANDARD_LAYOUT,
    )
    worlds = world_of(position)
    worlds["is_open"] = generator.random() < _OPEN_CARDS
    return worlds


def _players_of(mode: int) -> int:
    return min(mode + 2, MOST_SEATS)


def _draw_mix(generator: np.random.Generator) -> Mix:
    """Half of them have crossings and dead ends."""
    weights = [2, 2.5, 1, 0.7, 0.7] if generator.random() < 0.5 else [2, 2.5, 1]
    return Mix(*generator.multinomial(LOOSE_TILES, generator.dirichlet(weights)).tolist())


def _draw_layout(generator: np.random.Generator) -> Layout:
    """A few of the fixed tiles are others. A game that cannot end then stops at its turn cap."""
    return Layout(
        TILES[generator.integers(len(TILES))] if generator.random() < 0.2 else tile
        for tile in STANDARD_LAYOUT
    )
