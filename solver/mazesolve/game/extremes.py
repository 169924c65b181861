"""The least and the most that a dealt game can come to, so that no interval claims more."""

from collections.abc import Sequence

from mazesolve.game.rules import Rules
from mazesolve.game.scoring import solitaire_score, winner_score


def fewest_turns(rules: Rules, cards: int) -> int:
    """One card a turn, and then one turn to get home."""
    return cards + rules.return_home


def fewest_slides(rules: Rules, hands: Sequence[int]) -> int:
    """The length of a game in which the smallest hand starts and collects in every turn.

    `hands` has the number of cards of each side.
    """
    return (fewest_turns(rules, min(hands)) - 1) * len(hands) + 1


def score_range(rules: Rules, hands: Sequence[int]) -> tuple[int, int]:
    """The lowest and the highest score of any side. An unfinished game scores 0."""
    if len(hands) == 1:
        scores = [solitaire_score(rules, fewest_slides(rules, hands))]
    else:
        scoring = rules.scoring
        scores = [scoring.win, winner_score(rules, 1), scoring.card_left * max(hands)]
    return min(0, *scores), max(0, *scores)
