"""`mazesolve.env`, which can be imported without the extra that it needs."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING

from mazesolve.errors import MazeError
from mazesolve.game.dealing import deal, parse_cards
from mazesolve.game.layout import STANDARD_LAYOUT, Layout
from mazesolve.game.rules import DEFAULT_PRESET, Rules
from mazesolve.game.tiles import STANDARD_MIX, Mix

if TYPE_CHECKING:
    from mazesolve.learning.environment import Environment


def env(
    *,
    players: int | None = None,
    teams: bool = False,
    cards: int | str | Sequence[int] | None = None,
    mix: str | Mix = STANDARD_MIX,
    layout: str | Layout = STANDARD_LAYOUT,
    rules: str | Rules = DEFAULT_PRESET,
    render_mode: str | None = None,
) -> Environment:
    """A PettingZoo AEC environment. The game is as for `deal`, but has two players by default.

    `render_mode` is "ansi", "rgb_array", or "human", which prints the board after each turn.
    """
    if find_spec("pettingzoo") is None:
        raise MazeError("the environment needs the extra \"env\": pip install 'mazesolve[env]'")

    from mazesolve.learning.environment import Environment

    cards = parse_cards(cards)
    if players is None and not teams and not isinstance(cards, tuple):
        players = 2
    dealer = partial(
        deal, players=players, teams=teams, cards=cards, mix=mix, layout=layout, rules=rules
    )
    return Environment(dealer, render_mode)
