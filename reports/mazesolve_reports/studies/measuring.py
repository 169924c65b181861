"""The work of one chunk of a balance study, and its rows: pars, reach maps and games.

A chunk has the array `deals`, and one for each contest, by deal and lineup, under its name.
Their fields' names and types are part of the study's format.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazesolve.engines.reach import turns_of_deals
from mazesolve.engines.shortest import pars_of_deals
from mazesolve.game.layout import homes
from mazesolve.game.relics import RELICS
from mazesolve.game.squares import SQUARES
from mazesolve.matches.games import play_games
from mazesolve_reports.runs.chunks import Arrays, Chunk
from mazesolve_reports.studies.design import SOLITAIRE, Contest, Design, Lineup

Rows = NDArray[Any]

TARGETS = (*RELICS, *map(str, SQUARES))
STARTS = SQUARES
NAMED_TARGETS = {relic: relic for relic in RELICS} | {c: str(home) for c, home in homes().items()}
UNFINISHED = -1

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


def finished_under(games: Rows, turns: int) -> Rows:
    under: Rows = (games["winner"] != UNFINISHED) & (games["winner_turns"] < turns)
    return under


def measure(design: Design, chunk: Chunk) -> Arrays:
    arrays = {"deals": _deals(design, chunk)}
    for contest in design.contests:
        games = [_games(design, chunk, contest, lineup) for lineup in contest.lineups]
        arrays[contest.name] = np.stack(games, axis=1)
    return arrays


def _deals(design: Design, chunk: Chunk) -> Rows:
    run, mix, rules = (design.seed, chunk.first, chunk.size), chunk.mix, design.rules
    pars = pars_of_deals(
        *run, mix=mix, cards=design.cards_in(SOLITAIRE), rules=rules, nodes=design.nodes
    )
    rows = np.zeros(chunk.size, DEAL)
    rows["par_lower_bound"], rows["par_proven"] = pars.lower_bound, pars.par == pars.lower_bound
    for start in STARTS:
        found = turns_of_deals(*run, mix=mix, rules=rules, start=start)
        turns = np.hstack([found.relics, found.squares.reshape(chunk.size, -1)])
        rows["reach_turns"] += np.maximum(turns, 1)
        rows["reach_unproven"] += turns == 0
    return rows


def _games(design: Design, chunk: Chunk, contest: Contest, lineup: Lineup) -> Rows:
    mode = contest.mode
    is_bot = [seat % mode.sides == lineup.bot_side for seat in range(mode.seats)]
    played = play_games(
        [contest.bot if here else contest.rival for here in is_bot],
        seed=design.seed,
        first=chunk.first,
        count=chunk.size,
        mix=chunk.mix,
        cards=design.cards_in(mode),
        rules=design.rules,
        teams=mode.has_teams,
        first_seat=lineup.first_seat,
        nodes=design.bot_nodes,
        turn_cap=design.turn_cap,
        denials=[contest.denied if here and contest.denied else None for here in is_bot],
    )
    rows, finished = np.zeros(chunk.size, GAME), ~played["unfinished"]
    rows["first_seat"], rows["bot_side"] = lineup
    rows["winner"] = np.where(finished, played["winner"] % mode.sides, UNFINISHED)
    rows["slides"] = played["slides"]
    rows["winner_turns"] = played["turns"][np.arange(chunk.size), played["winner"]] * finished
    rows["idle_turns"] = played["idle"].sum(axis=1)
    rows["cards_left"][:, : mode.sides] = played["cards_left"][:, : mode.sides]
    return rows
