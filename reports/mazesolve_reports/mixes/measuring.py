"""The work of one chunk of a balance study: pars, reach maps and games."""

import numpy as np

from mazesolve.engines.reach import turns_of_deals
from mazesolve.engines.shortest import pars_of_deals
from mazesolve.matches.games import play_games
from mazesolve_reports.mixes.contests import SOLITAIRE, Contest, Seating
from mazesolve_reports.mixes.design import Design
from mazesolve_reports.mixes.rows import DEAL, GAME, STARTS, UNFINISHED, Rows
from mazesolve_reports.runs.chunks import Arrays, Chunk


def measure(design: Design, chunk: Chunk) -> Arrays:
    arrays = {"deals": _deals(design, chunk)}
    for contest in design.contests:
        games = [_games(design, chunk, contest, seating) for seating in contest.seatings]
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


def _games(design: Design, chunk: Chunk, contest: Contest, seating: Seating) -> Rows:
    mode = contest.mode
    is_bot = [seat % mode.sides == seating.bot_side for seat in range(mode.seats)]
    played = play_games(
        [contest.bot if here else contest.rival for here in is_bot],
        seed=design.seed,
        first=chunk.first,
        count=chunk.size,
        mix=chunk.mix,
        cards=design.cards_in(mode),
        rules=design.rules,
        teams=mode.has_teams,
        first_seat=seating.first_seat,
        nodes=design.bot_nodes,
        turn_cap=design.turn_cap,
        denials=[contest.denied if here and contest.denied else None for here in is_bot],
    )
    rows, finished = np.zeros(chunk.size, GAME), ~played["unfinished"]
    rows["first_seat"], rows["bot_side"] = seating
    rows["winner"] = np.where(finished, played["winner"] % mode.sides, UNFINISHED)
    rows["slides"] = played["slides"]
    rows["winner_turns"] = played["turns"][np.arange(chunk.size), played["winner"]] * finished
    rows["idle_turns"] = played["idle"].sum(axis=1)
    rows["cards_left"][:, : mode.sides] = played["cards_left"][:, : mode.sides]
    return rows
