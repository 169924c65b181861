"""The result of a match or a league, for people."""

import math
import re
from collections.abc import Sequence

from mazesolve.intervals import Estimate
from mazesolve.ladder import LEVELS
from mazesolve.matches.schedule import Schedule
from mazesolve.matches.standings import MatchResult, Standing
from mazesolve.words import counted, listed
from mazesolve_cli.screen.fitting import clipped, paragraph, table

_LONGEST_NAME, _LONGEST_RATED_NAME = 22, 34


def describe(result: MatchResult, schedule: Schedule) -> str:
    is_rated = result.standings[0].rating is not None
    figures = _ratings(result, schedule) if is_rated else _scores(result)
    lines = [paragraph(_opening(result, schedule)), "", *figures, "", _length(result)]
    cap = counted(schedule.setup.turn_cap, "slide")
    lines.append(f"Unfinished after {cap}: {result.unfinished:,}")
    lines += [
        paragraph(f"{standing.name} forfeited {counted(standing.forfeits, 'game')}.")
        for standing in result.standings
        if standing.forfeits
    ]
    if schedule.save is not None:
        lines.append(f"Saved to {clipped(str(schedule.save), 70)}")
    return "\n".join(lines)


def _opening(result: MatchResult, schedule: Schedule) -> str:
    setup = schedule.setup
    deals = f"{counted(result.deals, 'deal')} of seed {setup.seed}"
    if schedule.seats == 1:
        limit = counted(setup.rules.slide_limit, "slide")
        return f"Solitaire, {deals}. A win is to get home in under {limit}."
    mode = "two teams" if setup.teams else f"{schedule.seats} players"
    if schedule.is_league:
        mode = f"a league of {len(result.standings)} bots in games of {mode}"
    return (
        f"{mode.capitalize()}, {counted(result.games, 'game')} on {deals}, with the seats rotated."
    )


def _scores(result: MatchResult) -> list[str]:
    rows = [
        (
            _name(standing, _LONGEST_NAME),
            f"{standing.wins:,}",
            f"{standing.share.value:.1%}",
            _interval(standing.share, ".1%"),
            f"{standing.score.value:z,.0f}",
            _interval(standing.score, "z,.0f"),
        )
        for standing in result.standings
    ]
    return _table([("Bot", "Wins", "Share", "95% interval", "Score", "95% interval"), *rows])


def _ratings(result: MatchResult, schedule: Schedule) -> list[str]:
    rated = [(standing, standing.rating) for standing in result.standings if standing.rating]
    rows = [("Bot", "Elo", "95% interval", "Share", "Plays like")]
    rows += [
        (
            _name(standing, _LONGEST_RATED_NAME),
            f"{rating.elo.value:z.0f}",
            _interval(rating.elo, "z.0f"),
            f"{standing.share.value:.1%}",
            _level(rating.level),
        )
        for standing, rating in sorted(rated, key=lambda pair: -pair[1].elo.value)
    ]
    has_levels = rated[0][1].level is not None
    notes = " ".join([_scale(schedule), *_one_sided(result.standings)])
    return [*_table(rows if has_levels else [row[:-1] for row in rows]), "", paragraph(notes)]


def _level(level: float | None) -> str:
    if level is None:
        return ""
    if round(level) < 1:
        return "below level 1"
    return f"level {round(level)}" if round(level) <= len(LEVELS) else f"above level {len(LEVELS)}"


def _scale(schedule: Schedule) -> str:
    if not schedule.anchors:
        return "The ratings are centred on 0. Add a level to put them on the levels' scale."
    if not schedule.is_printed_game:
        return "This is not the printed game, so compare these ratings only with each other."
    return "The levels fix the scale, so these ratings compare with those of other leagues."


def _one_sided(standings: Sequence[Standing]) -> list[str]:
    names = [standing.name for standing in standings if standing.wins in (0, standing.games)]
    warning = "A bot that wins no game, or all of them, may be much further off than its rating"
    return [f"{warning}: {listed(names)}."] if names else []


def _table(rows: Sequence[Sequence[str]]) -> list[str]:
    return table([(*row, "") for row in rows], right=range(1, len(rows[0])))


def _name(standing: Standing, most: int) -> str:
    """A long name keeps its end, where the commands and the paths of two bots differ."""
    name = standing.name
    if len(name) > most:
        name = "..." + re.sub(r"^[^ /]*(?=[ /]\D)", "", name[3 - most :])
    return clipped(name, most)


def _length(result: MatchResult) -> str:
    slides = result.slides
    if not slides.n:
        return "No game was played to its end."
    interval = "" if math.isnan(slides.low) else f" ({_interval(slides, '.2f')})"
    return f"Slides in a finished game: {slides.value:.2f}{interval}"


def _interval(estimate: Estimate, form: str) -> str:
    return "-" if math.isnan(estimate.low) else f"{estimate.low:{form}} to {estimate.high:{form}}"
