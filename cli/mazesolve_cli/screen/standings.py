"""The result of a match, for people."""

import math

from mazesolve.intervals import Estimate
from mazesolve.matches.match import Match, MatchResult, Standing
from mazesolve.words import counted
from mazesolve_cli.screen.fitting import clipped, paragraph, table

_LONGEST_NAME = 22


def describe(result: MatchResult, match: Match) -> str:
    setup = match.table
    games = counted(result.games, "game")
    deals = f"{counted(result.deals, 'deal')} of seed {setup.seed}"
    if len(result.standings) == 1:
        limit = counted(setup.rules.slide_limit, "slide")
        opening = f"Solitaire, {deals}. A win is to get home in under {limit}."
    else:
        mode = "Two teams" if setup.teams else f"{len(setup.bots)} players"
        opening = f"{mode}, {games} on {deals}, with the seats rotated."
    lines = [paragraph(opening), "", *_table(result), "", _length(result)]
    lines.append(f"Unfinished after {counted(setup.turn_cap, 'slide')}: {result.unfinished:,}")
    if match.save is not None:
        lines.append(f"Saved to {clipped(str(match.save), 70)}")
    return "\n".join(lines)


def _table(result: MatchResult) -> list[str]:
    rows = [("Bot", "Wins", "Share", "95% interval", "Score", "95% interval")]
    rows += [_row(standing) for standing in result.standings]
    return table([(*row, "") for row in rows], right=range(1, 6))


def _row(standing: Standing) -> tuple[str, str, str, str, str, str]:
    share, score = standing.share, standing.score
    return (
        clipped(standing.name, _LONGEST_NAME),
        f"{standing.wins:,}",
        f"{share.value:.1%}",
        _interval(share, ".1%"),
        f"{score.value:z,.0f}",
        _interval(score, "z,.0f"),
    )


def _length(result: MatchResult) -> str:
    slides = result.slides
    if not slides.n:
        return "No game was finished."
    interval = "" if math.isnan(slides.low) else f" ({_interval(slides, '.2f')})"
    return f"Slides in a finished game: {slides.value:.2f}{interval}"


def _interval(estimate: Estimate, form: str) -> str:
    return "-" if math.isnan(estimate.low) else f"{estimate.low:{form}} to {estimate.high:{form}}"
