"""Playing a match or a league: its games, their records, and the result."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from mazesolve.budget import Interrupted
from mazesolve.engines.bots import RESULT
from mazesolve.errors import printable
from mazesolve.files import atomic
from mazesolve.files.outputs import MATCH_GAMES, check_output
from mazesolve.files.writing import dumps_record
from mazesolve.game import extremes
from mazesolve.game.dealing import parse_cards
from mazesolve.game.layout import STANDARD_LAYOUT, Layout
from mazesolve.game.position import Position
from mazesolve.game.rules import DEFAULT_PRESET, Rules, parse_rules
from mazesolve.game.tiles import STANDARD_MIX, Mix
from mazesolve.ladder import BOTS
from mazesolve.matches import programs, ratings
from mazesolve.matches.bots import Bot
from mazesolve.matches.games import TURN_CAP, Table
from mazesolve.matches.programs import MOVE_SECONDS
from mazesolve.matches.ratings import Rating
from mazesolve.matches.referee import RefereedGame
from mazesolve.matches.schedule import Schedule, TableTask, name_of
from mazesolve.matches.standings import MatchResult, SeatedGames, Standing, Totals


def match(
    bots: Sequence[str | Bot],
    *,
    games: int | None = None,
    seed: int = 0,
    players: int | None = None,
    teams: bool = False,
    cards: int | str | Sequence[int] | None = None,
    hands: str | Sequence[int] | None = None,
    mix: str | Mix = STANDARD_MIX,
    layout: str | Layout = STANDARD_LAYOUT,
    rules: str | Rules = DEFAULT_PRESET,
    nodes: int | None = None,
    move_seconds: float = MOVE_SECONDS,
    turn_cap: int = TURN_CAP,
    save: str | os.PathLike[str] | None = None,
    force: bool = False,
) -> MatchResult:
    """Play bots: names of the ladder, "file.py:name", "module:name", "exec:COMMAND" or functions.

    One bot plays solitaire. With `teams`, two bots play two seats each, or four sit in order. More
    bots than `players` play a league, and get ratings. `games` is 100, or so many for each bot of
    a league. `hands` has a number of cards for each bot or team, which stays with it in every seat.
    `nodes` is the budget of `best` for a move, and `move_seconds` that of a program. Each forfeit
    is told in a warning. `save` is a file for the records of the games; without `force`, it may
    replace only the games of an earlier match.
    """
    if save is not None and not force:
        check_output(save, MATCH_GAMES, advice="force=True replaces it")
    setup = Table(
        bots=(),
        seed=seed,
        mix=Mix.parse(str(mix)),
        layout=Layout.parse(str(layout)),
        cards=parse_cards(cards),
        rules=parse_rules(rules),
        teams=teams,
        nodes=nodes,
        turn_cap=turn_cap,
    )
    schedule = Schedule(
        bots=programs.split_bots(bots) if isinstance(bots, str) else tuple(bots),
        setup=setup,
        games=games,
        players=players,
        hands=parse_cards(hands),
        move_seconds=move_seconds,
        save=save,
    )
    return run(schedule)


class Part(NamedTuple):
    task: TableTask
    seatings: list[SeatedGames]
    records: dict[int, str]  # by the number of the game
    forfeits: list[str]  # a line for each


Mapper = Callable[[Callable[[TableTask], Part], Iterable[TableTask]], Iterable[Part]]


def run(
    schedule: Schedule,
    each: Mapper = map,
    advance: Callable[[int], None] = lambda games: None,
    tell: Callable[[str], None] = warnings.warn,
) -> MatchResult:
    """`each` is a `map`, perhaps a parallel one, and `tell` takes the line about a forfeit.

    Ctrl-C raises `Interrupted`, with the deals that every table has played, after saving them.
    """
    totals, parts, is_interrupted = None, list[Part](), False
    with nullcontext() if schedule.save is None else atomic.replacing(schedule.save) as file:
        try:
            for part in each(partial(play, schedule), schedule.tasks()):
                for line in part.forfeits:
                    tell(line)
                advance(sum(len(seating.rows) for seating in part.seatings))
                parts.append(part)
                if len(parts) == schedule.table_count:
                    more = _totals_of(schedule, parts)
                    if file is not None:
                        file.write(_records_in(parts).encode(errors="backslashreplace"))
                    totals, parts = more if totals is None else totals + more, []
        except KeyboardInterrupt:
            if totals is None:
                raise
            is_interrupted = True
    assert totals is not None
    if is_interrupted:
        raise Interrupted(_result_of(schedule, totals))
    return _result_of(schedule, totals)


def play(schedule: Schedule, task: TableTask) -> Part:
    part, entrant_count = Part(task, [], {}, []), len(schedule.names)
    loaded = {place: schedule.loaded(schedule.bots[place]) for place in task.lineup}
    for rotation in range(schedule.rotations):
        order = task.lineup[rotation:] + task.lineup[:rotation]
        places = [order[seat % len(order)] for seat in range(schedule.seats)]
        entrants = tuple(place % entrant_count for place in places[: schedule.sides])
        hands = None if schedule.hands is None else tuple(schedule.hands_dealt[n] for n in entrants)
        table = replace(
            schedule.setup,
            bots=tuple(loaded[place] for place in places),
            cards=hands or schedule.setup.cards,
            seating=task.number * schedule.rotations + rotation,
            is_lenient=schedule.is_league,
        )
        deals = schedule.deals_of(table, task)
        forfeited = np.zeros((len(deals), schedule.sides), np.bool_)
        if table.is_compiled and schedule.save is None:
            rows = table.results(deals.start, len(deals))
        else:
            rows = np.zeros(len(deals), RESULT)
            for row, deal in enumerate(deals):
                game = _referee(schedule, table, places, deal, part)
                rows[row] = game.row
                forfeited[row, [forfeit.seat % schedule.sides for forfeit in game.forfeits]] = True
        part.seatings.append(SeatedGames(entrants, rows, forfeited))
    return part


def _referee(
    schedule: Schedule, table: Table, places: Sequence[int], deal: int, part: Part
) -> RefereedGame:
    """Play one game, and add its forfeits and its record to `part`."""
    start, number = table.start(deal), schedule.number_of(table, deal)
    game = table.referee(start, deal)
    names = [name_of(schedule.bots[place]) for place in places]
    for seat, slide, reason in game.forfeits:
        line = f"{names[seat]} forfeits game {number} on slide {slide}: {reason}"
        part.forfeits.append(printable(line))
    if schedule.save is not None:
        title = f"Game {number}, deal {deal} of seed {table.seed}: {_seated(start, names, game)}"
        # A file may name only our own bots, since opening one must never run anybody's code.
        seats = zip(start.players, table.bots, strict=True)
        start = start.with_bots({player.name: str(bot) for player, bot in seats if bot in BOTS})
        part.records[number] = dumps_record(replace(start, title=title), game.moves)
    return game


def _totals_of(schedule: Schedule, parts: Sequence[Part]) -> Totals:
    seatings = [seating for part in parts for seating in part.seatings]
    return Totals.of(seatings, parts[0].task.deals, len(schedule.names), schedule.setup.rules)


def _result_of(schedule: Schedule, totals: Totals) -> MatchResult:
    rules, hands = schedule.setup.rules, sorted(schedule.hands_dealt)
    # A league can seat its smallest hands together, and its largest.
    smallest, largest = hands[: schedule.sides], hands[-schedule.sides :]
    scores = [*extremes.score_range(rules, smallest), *extremes.score_range(rules, largest)]
    standings = (
        Standing(
            name=name,
            games=won.count,
            wins=won.total,
            forfeits=int(forfeits),
            share=won.share(),
            score=points.mean().within(min(scores), max(scores)),
            rating=rating,
        )
        for name, won, points, forfeits, rating in zip(
            schedule.names,
            totals.won,
            totals.points,
            totals.forfeits,
            _ratings_of(schedule, totals),
            strict=True,
        )
    )
    fewest = extremes.fewest_slides(rules, smallest)
    slides = totals.lengths.mean().within(fewest, schedule.setup.turn_cap)
    unfinished = totals.unfinished.total
    return MatchResult(tuple(standings), totals.games, totals.deals, unfinished, slides)


def _ratings_of(schedule: Schedule, totals: Totals) -> Sequence[Rating | None]:
    if not schedule.is_league or schedule.sides == 1:
        return [None] * len(schedule.names)
    has_levels = bool(schedule.anchors) and schedule.is_printed_game
    return [
        Rating(elo, ratings.level_at(elo.value, schedule.ladder) if has_levels else None)
        for elo in ratings.fit_elo(totals.wins_over, schedule.sides, schedule.anchors)
    ]


def _seated(start: Position, names: Sequence[str], game: RefereedGame) -> str:
    notes = {seat: f" (forfeits on slide {slide})" for seat, slide, _ in game.forfeits}
    return ", ".join(
        f"{player.name} is {names[seat]}{notes.get(seat, '')}"
        for seat, player in enumerate(start.players)
    )


def _records_in(parts: Sequence[Part]) -> str:
    records = sorted(record for part in parts for record in part.records.items())
    return "".join(f"---\n{text}" for _, text in records)
