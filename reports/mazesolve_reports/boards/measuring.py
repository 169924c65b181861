"""The measures of `stats`: on a chunk of seeded deals, and on single positions.

Their names and types are part of the format of a saved run. A search that found no line has
NO_LINE, and one that proved there is none has NO_LINE as its lower bound too.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from mazesolve.budget import Budget
from mazesolve.engines.plan import next_goal
from mazesolve.engines.shortest import PAR_NODES, pars_of_deals, shortest_plan
from mazesolve.errors import MazeError
from mazesolve.game.board import Board
from mazesolve.game.dealing import deal
from mazesolve.game.position import Position
from mazesolve.game.rules import Rules
from mazesolve.matches.games import play_games, play_position
from mazesolve_reports.boards.survey import STRUCTURE, Survey
from mazesolve_reports.mixes.rows import solitaire_scores
from mazesolve_reports.runs.chunks import Arrays, Chunk

NO_LINE = -1

Row = dict[str, Any]


def measure_deals(survey: Survey, chunk: Chunk) -> Arrays:
    arrays: Arrays = {}
    if "par" in survey.measures:
        arrays |= _searched("par", survey, chunk, survey.cards, survey.rules)
    if "first-relic" in survey.measures and survey.rules.free_order:
        arrays |= stacked([_first_relic(survey, position) for position in _dealt(survey, chunk)])
    elif "first-relic" in survey.measures:  # the par of a game that ends at its one card
        arrays |= _searched(
            "first_relic", survey, chunk, 1, replace(survey.rules, return_home=False)
        )
    if "structure" in survey.measures:
        arrays |= stacked([_structure(position.board) for position in _dealt(survey, chunk)])
    for bot in survey.bots:
        games = play_games(
            [bot],
            seed=survey.seed,
            first=chunk.first,
            count=chunk.size,
            mix=chunk.mix,
            cards=survey.cards,
            rules=survey.rules,
            nodes=survey.bot_nodes,
            turn_cap=survey.turn_cap,
        )
        arrays |= _outcome(bot, survey.rules, games["slides"], ~games["unfinished"])
    return arrays


def measure_position(survey: Survey, position: Position, number: int) -> Row:
    """`number` seeds the bots' choices, as the index of a deal does."""
    row: Row = {}
    if "par" in survey.measures:
        from mazesolve import par  # seeded deals start sooner without it

        answer = par(position, nodes=survey.nodes)
        row |= _bounds("par", answer.par, answer.lower_bound, answer.impossible)
    if "first-relic" in survey.measures:
        row |= _first_relic(survey, position)
    if "structure" in survey.measures:
        row |= _structure(position.board)
    for bot in survey.bots:
        row |= _played(survey, position, number, bot)
    return row


def stacked(rows: Sequence[Row]) -> Arrays:
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}


def _dealt(survey: Survey, chunk: Chunk) -> Iterator[Position]:
    for index in chunk.indexes:
        yield deal(
            seed=survey.seed, index=index, cards=survey.cards, mix=chunk.mix, rules=survey.rules
        )


def _searched(name: str, survey: Survey, chunk: Chunk, cards: int | None, rules: Rules) -> Arrays:
    run = (survey.seed, chunk.first, chunk.size)
    pars = pars_of_deals(*run, mix=chunk.mix, cards=cards, rules=rules, nodes=survey.nodes)
    return {name: pars.par, f"{name}_lower_bound": pars.lower_bound}


def _bounds(name: str, turns: int | None, lower_bound: int, impossible: bool) -> Row:
    return {
        name: NO_LINE if turns is None else turns,
        f"{name}_lower_bound": NO_LINE if impossible else lower_bound,
    }


def _first_relic(survey: Survey, position: Position) -> Row:
    goal = next_goal(position)
    if goal is None or not position.hand.left:
        raise MazeError("the player to move shows no card, so there is no first relic")
    plan = shortest_plan(position, goal, Budget(survey.nodes, None, default_nodes=PAR_NODES))
    return _bounds("first_relic", plan.turns, plan.lower_bound, plan.impossible)


def _structure(board: Board) -> Row:
    """A dead end is a square joined to one other. Loops are those of a cycle basis."""
    import networkx as nx

    corridors = board.corridors()
    regions = [len(region) for region in nx.connected_components(corridors)]
    degrees = [degree for _, degree in corridors.degree]
    loops = sum(degrees) // 2 - len(degrees) + len(regions)
    return dict(zip(STRUCTURE, (len(regions), max(regions), degrees.count(1), loops), strict=True))


def _played(survey: Survey, position: Position, number: int, bot: str) -> Row:
    if not position.is_solitaire:
        raise MazeError(f"the bots play solitaire, and this has {len(position.players)} players")
    game = play_position(
        position,
        [bot],
        seed=survey.seed,
        index=number,
        nodes=survey.bot_nodes,
        turn_cap=survey.turn_cap,
    )
    return _outcome(bot, position.rules, position.slides_made + game["slides"], ~game["unfinished"])


def _outcome(bot: str, rules: Rules, slides: Any, finished: Any) -> Row:
    return {
        f"{bot}_slides": slides,
        f"{bot}_score": solitaire_scores(rules, slides, finished),
        f"{bot}_under_limit": finished & (slides < rules.slide_limit),
        f"{bot}_finished": finished,
    }
