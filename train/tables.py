"""The tables that the network learns from: who sits down, what is known of them, and the deal."""

import numpy as np

from mazesolve.engines.evaluation import MODES, world_of
from mazesolve.game.dealing import deal
from mazesolve.game.layout import STANDARD_LAYOUT, Layout
from mazesolve.game.rules import Rules
from mazesolve.game.tiles import LOOSE_TILES, STANDARD_MIX, TILES, Mix
from mazesolve.kernels.floats import LANES
from mazesolve.kernels.traits import BEST_KIND, DANGER, FAMILY, KIND_COUNT, KINDS, LADDER, Traits
from mazesolve.kernels.turn import MOST_SEATS
from train.network import Array

_TOLD = np.eye(KIND_COUNT)  # by kind: the prior of a player whose level is said
_CLUB = FAMILY * DANGER  # mostly strong players
_CLUB /= _CLUB.sum()
# A table's share of seats that are a club's, and how often such a table comes. A close duel is
# the hardest game to judge.
_CLUB_SHARES, _HOW_OFTEN, _HOW_OFTEN_IN_DUELS = (0, 0.5, 1), (0.7, 0.12, 0.18), (0.45, 0.05, 0.5)
_ENGINE_SEATED = (0.35, 0.65, 0.85)  # by the club's share
# Two of a family are its weakest and its strongest. With larger families than these, the ratings
# would be too sure by over 4 points between two levels that are drawn at random.
_FAMILY_SIZES = 3, 4
# At so many tables, so many players' levels are said. Often the asker's own is not, and with few
# such games the network is too sure of them.
_LEVELS_ASKED, _LEVEL_SAID = 0.5, 0.6
# So many deals have the whole pack. Of the others, so many are like the printed game's last turns,
# where the few relics that are left tell much about the cards.
_WHOLE_HANDS, _REST_COLLECTED = 0.4, 0.75
_SWITCHED_ON = {"share_tiles": 0.15, "free_order": 0.05, "allow_reverse": 0.06, "walk_past": 0.08}
_NO_WAY_HOME, _OPEN_CARDS, _OTHER_MIX, _OTHER_LAYOUT = 0.07, 0.14, 0.12, 0.04


def sides_of(mode: int) -> int:
    return 2 if MODES[mode] == "teams" else mode + 2


def draw_players(mode: int, generator: np.random.Generator) -> tuple[Array, Array]:
    """By seat: the prior over kinds that the table starts from, and the kind that it really is.

    Each kind is drawn from its prior, so that what the moves tell about it is true. But two of a
    family are often a grown-up and a child, which no prior for one seat can say.
    """
    how_often = _HOW_OFTEN_IN_DUELS if MODES[mode] == "two" else _HOW_OFTEN
    table, priors = generator.choice(len(how_often), p=how_often), []
    said_share = _LEVEL_SAID * (generator.random() < _LEVELS_ASKED)
    for _ in range(MOST_SEATS):
        prior = _CLUB if generator.random() < _CLUB_SHARES[table] else FAMILY
        if generator.random() < said_share:
            levels = prior[: len(LADDER)]
            prior = _TOLD[generator.choice(len(LADDER), p=levels / levels.sum())]
        priors.append(prior)
    if generator.random() < _ENGINE_SEATED[table]:  # the search takes its own seat for `best`
        priors[generator.integers(_players_of(mode))] = _TOLD[BEST_KIND]
    kinds = np.array([generator.choice(KIND_COUNT, p=row) for row in priors])
    if MODES[mode] == "two" and all(prior is FAMILY for prior in priors[:2]):
        members = generator.choice(KIND_COUNT, generator.choice(_FAMILY_SIZES), p=FAMILY)
        weakest, *_, strongest = sorted(members, key=_strength)
        kinds[:2] = generator.permutation([weakest, strongest])
    return np.array(priors), kinds


def _strength(kind: int) -> float:
    """Roughly."""
    traits = Traits(*KINDS[kind])
    return traits.sight + traits.plans / 3 + traits.foresees - traits.wanders


def draw_world(mode: int, generator: np.random.Generator) -> Array:
    """Mostly the printed game. Short hands come often, since the end is the hardest to judge."""
    sides = sides_of(mode)
    switches = {name: bool(generator.random() < share) for name, share in _SWITCHED_ON.items()}
    size = 24 // sides if generator.random() < _WHOLE_HANDS else generator.integers(1, 24 // sides)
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
    if generator.random() < _REST_COLLECTED:
        held = np.bitwise_or.reduce(worlds["state"]["cards"][0])
        worlds["relics"] *= held >> np.arange(LANES) & 1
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
