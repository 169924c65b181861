"""The answer of `handicap`, for a parent."""

import click

from mazesolve.matches.handicap import FAIR_MARGIN, Handicap
from mazesolve.words import counted, listed
from mazesolve_cli.screen.fitting import paragraph, table
from mazesolve_reports.numbers import percent_range


def describe(answer: Handicap) -> str:
    rows = [("Player", "Cards", "Wins", "95% interval", "")]
    rows += [
        (bot, str(cards), f"{chance.value:.0%}", percent_range(chance), "")
        for bot, cards, chance in zip(answer.bots, answer.cards, answer.chances, strict=True)
    ]
    method = (
        f"The wins are of {counted(answer.games, 'game')} between bots of these levels, "
        "who take turns to start. If one of you keeps winning, give that player a card more."
    )
    return "\n".join(
        [
            click.style(paragraph(_advice(answer)), bold=True),
            *["", *table(rows, right=(1, 2, 3)), ""],
            paragraph(_doubt(answer) + method),
        ]
    )


def _advice(answer: Handicap) -> str:
    if len(set(answer.cards)) == 1:
        return f"Give every player {counted(answer.cards[0], 'card')}."
    hands = dict(zip(answer.bots, answer.cards, strict=True))
    gifts = [
        f"{counted(cards, 'card')} to {'each ' * (answer.bots.count(bot) > 1)}{bot}"
        for bot, cards in hands.items()
    ]
    return f"Give {listed(gifts)}."


def _doubt(answer: Handicap) -> str:
    if answer.is_fair:
        return ""
    return (
        f"These hands come nearest, but not every player is within {100 * FAIR_MARGIN:g} points "
        "of an equal share. "
    )
