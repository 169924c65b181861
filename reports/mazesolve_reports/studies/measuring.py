"""The work of one chunk of a balance study, and its rows: pars, reach maps and games.

A chunk has the array `deals`, and one for each contest that it played, by deal and lineup, under
the contest's name. A contest among equal rivals also has its races, from chunk format 2 on. The
names and types of their fields are part of the study's format.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazesolve.engines.bots import Results
from mazesolve.engines.reach import turns_from_starts
from mazesolve.engines.shortest import pars_of_deals
from mazesolve.game.layout import homes
from mazesolve.game.relics import RELICS
from mazesolve.game.squares import SQUARES
from mazesolve.matches.games import play_games
from mazesolve_reports.runs.chunks import Arrays, Chunk
from mazesolve_reports.studies.design import SOLITAIRE, Contest, Design, Lineup
from mazesolve_reports.studies.variants import Variant

Rows = NDArray[Any]

TARGETS = (*RELICS, *map(str, SQUARES))
STARTS = SQUARES
NAMED_TARGETS = {relic: relic for relic in RELICS} | {c: str(home) for c, home in homes().items()}
UNFINISHED = -1
IMPOSSIBLE = -1  # as the lower bound of a deal that is proven to have no par

DEAL = np.dtype(
    [
        ("par_lower_bound", "<i2"),
        ("par_proven", "?"),
        # For each of TARGETS, summed over STARTS. An unproven way counts as one turn.
        ("reach_turns", "<i2", len(TARGETS)),
        ("reach_unproven", "i1", len(TARGETS)),
    ]
)
GAME = np.dtype(
    [
        ("first_seat", "i1"),
        ("bot_side", "i1"),
        ("winner", "i1"),  # a side, or UNFINISHED
        ("slides", "<i4"),
        ("winner_turns", "<i4"),  # of the player whose turn ended the game
        ("idle_turns", "<i4"),  # that collected nothing, with cards still in hand
        ("cards_left", "i1", 4),  # by side
    ]
)
RACE = np.dtype([("lead_changes", "<i4"), ("behind", "i1", 4)])  # as in the bots' RESULT


def race_name(contest: Contest) -> str:
    return f"{contest.name}_race"


def finished_under(games: Rows, turns: int) -> Rows:
    under: Rows = (games["winner"] != UNFINISHED) & (games["winner_turns"] < turns)
    return under


def blank_chunk(design: Design) -> Arrays:
    """The arrays of one deal, full of zeros."""
    arrays = {"deals": np.zeros(1, DEAL)} if design.has_deal_figures else {}
    for contest in design.contests:
        arrays[contest.name] = np.zeros((1, contest.mode.sides), GAME)
        if contest.is_race:
            arrays[race_name(contest)] = np.zeros((1, contest.mode.sides), RACE)
    return arrays


def measure(design: Design, contests: Sequence[Contest], chunk: Chunk) -> Arrays:
    return measure_variant(design, contests, design.by_key[chunk.variant], chunk)


def measure_variant(
    design: Design, contests: Sequence[Contest], variant: Variant, chunk: Chunk
) -> Arrays:
    arrays = {"deals": _deals(design, variant, chunk)} if design.has_deal_figures else {}
    for contest in contests:
        played = np.stack(
            [_play(design, variant, chunk, contest, lineup) for lineup in contest.lineups], axis=1
        )
        arrays[contest.name] = _games(contest, played)
        if contest.is_race:
            arrays[race_name(contest)] = played[["lead_changes", "behind"]].astype(RACE)
    return arrays


def _deals(design: Design, variant: Variant, chunk: Chunk) -> Rows:
    run = (design.seed, chunk.first, chunk.size)
    game: dict[str, Any] = {"mix": variant.mix, "layout": variant.layout, "rules": variant.rules}
    (cards,) = design.hands(variant, SOLITAIRE)
    pars = pars_of_deals(*run, cards=cards, nodes=design.nodes, **game)
    rows = np.zeros(chunk.size, DEAL)
    rows["par_lower_bound"], rows["par_proven"] = pars.lower_bound, pars.par == pars.lower_bound
    squares, relics = zip(*turns_from_starts(*run, STARTS, **game), strict=True)
    turns = np.dstack([relics, np.reshape(squares, (len(STARTS), chunk.size, -1))])
    rows["reach_turns"] = np.maximum(turns, 1).sum(axis=0)
    rows["reach_unproven"] = (turns == 0).sum(axis=0)
    return rows


def _play(
    design: Design, variant: Variant, chunk: Chunk, contest: Contest, lineup: Lineup
) -> Results:
    mode, hands = contest.mode, design.hands(variant, contest.mode)
    is_bot = [seat % mode.sides == lineup.bot_side for seat in range(mode.seats)]
    return play_games(
        [contest.bot if here else contest.rival for here in is_bot],
        seed=design.seed,
        first=chunk.first,
        count=chunk.size,
        mix=variant.mix,
        layout=variant.layout,
        # A hand goes with the place in the order, whichever corner starts.
        cards=tuple(hands[side - lineup.first_seat] for side in range(mode.sides)),
        rules=variant.rules,
        teams=mode.has_teams,
        first_seat=lineup.first_seat,
        nodes=design.bot_nodes,
        turn_cap=design.turn_cap,
        denials=[contest.denied if here and contest.denied else None for here in is_bot],
    )


def _games(contest: Contest, played: Results) -> Rows:
    sides, finished = contest.mode.sides, ~played["unfinished"]
    winner_turns = np.take_along_axis(played["turns"], played["winner"][..., None], -1)
    rows = np.zeros(played.shape, GAME)
    rows["first_seat"], rows["bot_side"] = zip(*contest.lineups, strict=True)
    rows["winner"] = np.where(finished, played["winner"] % sides, UNFINISHED)
    rows["slides"] = played["slides"]
    rows["winner_turns"] = winner_turns[..., 0] * finished
    rows["idle_turns"] = played["idle"].sum(axis=-1)
    rows["cards_left"][..., :sides] = played["cards_left"][..., :sides]
    return rows
