"""What `stats` can measure, on a chunk of seeded deals and on single positions.

The columns' names and types are part of the format of a saved run. A search that found no line has
NO_LINE, and one that proved there is none has NO_LINE as its lower bound too.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mazesolve.budget import Budget
from mazesolve.engines.plan import next_goal
from mazesolve.engines.shortest import PAR_NODES, pars_of_deals, shortest_plan
from mazesolve.errors import MazeError
from mazesolve.game.board import Board
from mazesolve.game.dealing import deal, hand_sizes, parse_cards
from mazesolve.game.extremes import fewest_slides, score_range
from mazesolve.game.layout import STANDARD_LAYOUT, Layout
from mazesolve.game.position import Position
from mazesolve.game.rules import DEFAULT_PRESET, Rules, parse_rules
from mazesolve.game.squares import SQUARES
from mazesolve.game.tiles import STANDARD_MIX, Mix
from mazesolve.ladder import BOTS
from mazesolve.matches.games import TURN_CAP, play_games, play_position
from mazesolve_reports.runs.chunks import Arrays, Chunk
from mazesolve_reports.runs.settings import (
    DEFAULT_BOTS,
    Settings,
    chosen,
    solitaire_scores,
    stored_game,
)

MEASURES = ("par", "first-relic", "structure", "bots")
STRUCTURE = ("components", "largest_region", "dead_ends", "loops")
BOUNDED = {"par": "par", "first-relic": "first_relic"}  # the searches, and their columns

_SLOW_CORNERS = 24  # from here on a par takes milliseconds


@dataclass(frozen=True, kw_only=True)
class StatsSettings(Settings):
    cards: int | None
    mix: Mix
    measures: tuple[str, ...]

    @staticmethod
    def of(
        *,
        measures: str | Iterable[str] = "par",
        bots: str | Iterable[str] | None = None,
        deals: int = 1000,
        seed: int = 0,
        mix: str | Mix = STANDARD_MIX,
        layout: str | Layout = STANDARD_LAYOUT,
        cards: int | str | None = None,
        rules: str | Rules = DEFAULT_PRESET,
        nodes: int | None = None,
        bot_nodes: int | None = None,
        turn_cap: int | None = None,
    ) -> StatsSettings:
        """Naming `bots` adds their measure."""
        asked = {*chosen(measures, (*MEASURES, "all"), "measure"), *["bots"] * (bots is not None)}
        names = tuple(name for name in MEASURES if asked & {name, "all"})
        playing = chosen(DEFAULT_BOTS if bots is None else bots, BOTS, "bot")
        (hand,) = hand_sizes(1, False, parse_cards(cards))
        return StatsSettings(
            deals=deals,
            seed=seed,
            cards=None if cards is None else hand,
            rules=parse_rules(rules),
            bots=playing if "bots" in names else (),
            nodes=nodes,
            bot_nodes=bot_nodes,
            turn_cap=TURN_CAP if turn_cap is None else turn_cap,
            mix=Mix.parse(str(mix)),
            layout=Layout.parse(str(layout)),
            measures=names,
        )

    def possible(self, column: str, *, is_dealt: bool) -> tuple[float, float]:
        """The least and the most that a column can hold. A file has its own cards and rules."""
        if column in STRUCTURE:
            return int(column in STRUCTURE[:2]), len(SQUARES)
        hands = hand_sizes(1, False, self.cards)
        if not is_dealt:
            return 0, math.inf
        if column.endswith("_score"):
            return score_range(self.rules, hands)
        fewest = 1 if column == "first_relic" else fewest_slides(self.rules, hands)
        return fewest, self.turn_cap if column.endswith("_slides") else math.inf

    @property
    def is_compiled(self) -> bool:
        """Whether its seeded deals are measured without Python."""
        by_position = {"structure", *["first-relic"] * self.rules.free_order}
        return self.has_compiled_bots and by_position.isdisjoint(self.measures)

    @property
    def chunk_deals(self) -> int:
        """Enough that handing out a chunk costs little, and few enough that progress shows."""
        if not self.has_compiled_bots:
            return 10
        return 2500 if self.is_compiled and self.mix.corners < _SLOW_CORNERS else 100

    def deal_flags(self) -> Iterator[str]:
        if self.mix != STANDARD_MIX:
            yield f"--mix {self.mix}"
        yield from super().deal_flags()

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"mix": str(self.mix), "measures": self.measures}

    @staticmethod
    def from_dict(stored: Mapping[str, Any]) -> StatsSettings:
        parsed = {
            **stored_game(stored),
            "bots": tuple(stored["bots"]),
            "mix": Mix.parse(str(stored["mix"])),
            "measures": tuple(stored["measures"]),
        }
        return StatsSettings(**{**stored, **parsed})


NO_LINE = -1

Row = dict[str, Any]


def measure_deals(settings: StatsSettings, chunk: Chunk) -> Arrays:
    arrays: Arrays = {}
    if "par" in settings.measures:
        arrays |= _searched("par", settings, chunk, settings.cards, settings.rules)
    if "first-relic" in settings.measures and settings.rules.free_order:
        arrays |= stacked(
            [_first_relic(settings, position) for position in _dealt(settings, chunk)]
        )
    elif "first-relic" in settings.measures:  # the par of a game that ends at its one card
        arrays |= _searched(
            "first_relic", settings, chunk, 1, replace(settings.rules, return_home=False)
        )
    if "structure" in settings.measures:
        arrays |= stacked([_structure(position.board) for position in _dealt(settings, chunk)])
    for bot in settings.bots:
        games = play_games(
            [bot],
            seed=settings.seed,
            first=chunk.first,
            count=chunk.size,
            mix=settings.mix,
            layout=settings.layout,
            cards=settings.cards,
            rules=settings.rules,
            nodes=settings.bot_nodes,
            turn_cap=settings.turn_cap,
        )
        arrays |= _outcome(bot, settings.rules, games["slides"], ~games["unfinished"])
    return arrays


def measure_position(settings: StatsSettings, position: Position, number: int) -> Row:
    """`number` seeds the bots' choices, as the index of a deal does."""
    row: Row = {}
    if "par" in settings.measures:
        from mazesolve import par  # seeded deals start sooner without it

        answer = par(position, nodes=settings.nodes)
        row |= _bounds("par", answer.par, answer.lower_bound, answer.impossible)
    if "first-relic" in settings.measures:
        row |= _first_relic(settings, position)
    if "structure" in settings.measures:
        row |= _structure(position.board)
    for bot in settings.bots:
        row |= _played(settings, position, number, bot)
    return row


def stacked(rows: Sequence[Row]) -> Arrays:
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}


def _dealt(settings: StatsSettings, chunk: Chunk) -> Iterator[Position]:
    for index in chunk.indexes:
        yield deal(
            seed=settings.seed,
            index=index,
            cards=settings.cards,
            mix=settings.mix,
            layout=settings.layout,
            rules=settings.rules,
        )


def _searched(
    name: str, settings: StatsSettings, chunk: Chunk, cards: int | None, rules: Rules
) -> Arrays:
    run = (settings.seed, chunk.first, chunk.size)
    pars = pars_of_deals(
        *run,
        mix=settings.mix,
        layout=settings.layout,
        cards=cards,
        rules=rules,
        nodes=settings.nodes,
    )
    return {name: pars.par, f"{name}_lower_bound": pars.lower_bound}


def _bounds(name: str, turns: int | None, lower_bound: int, impossible: bool) -> Row:
    return {
        name: NO_LINE if turns is None else turns,
        f"{name}_lower_bound": NO_LINE if impossible else lower_bound,
    }


def _first_relic(settings: StatsSettings, position: Position) -> Row:
    goal = next_goal(position)
    if goal is None or not position.hand.left:
        raise MazeError("the player to move shows no card, so there is no first relic")
    plan = shortest_plan(position, goal, Budget(settings.nodes, None, default_nodes=PAR_NODES))
    return _bounds("first_relic", plan.turns, plan.lower_bound, plan.impossible)


def _structure(board: Board) -> Row:
    """A dead end is a square joined to one other. Loops are those of a cycle basis."""
    import networkx as nx

    corridors = board.corridors()
    regions = [len(region) for region in nx.connected_components(corridors)]
    degrees = [degree for _, degree in corridors.degree]
    loops = sum(degrees) // 2 - len(degrees) + len(regions)
    return dict(zip(STRUCTURE, (len(regions), max(regions), degrees.count(1), loops), strict=True))


def _played(settings: StatsSettings, position: Position, number: int, bot: str) -> Row:
    if not position.is_solitaire:
        raise MazeError(f"the bots play solitaire, and this has {len(position.players)} players")
    game = play_position(
        position,
        [bot],
        seed=settings.seed,
        index=number,
        nodes=settings.bot_nodes,
        turn_cap=settings.turn_cap,
    )
    return _outcome(bot, position.rules, position.slides_made + game["slides"], ~game["unfinished"])


def _outcome(bot: str, rules: Rules, slides: Any, finished: Any) -> Row:
    return {
        f"{bot}_slides": slides,
        f"{bot}_score": solitaire_scores(rules, slides, finished),
        f"{bot}_under_limit": finished & (slides < rules.slide_limit),
        f"{bot}_finished": finished,
    }
