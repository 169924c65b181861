"""Points at the end of a game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mazesolve.game.rules import Rules
from mazesolve.typed import LARGEST_NUMBER

if TYPE_CHECKING:
    from mazesolve.game.position import Position


def solitaire_score(rules: Rules, slides: int) -> int:
    return rules.scoring.unused_slide * max(0, rules.slide_limit - slides)


def winner_score(rules: Rules, own_turns: int) -> int:
    scoring = rules.scoring
    return scoring.win + (scoring.bonus if own_turns < scoring.bonus_under else 0)


def missed_limit(position: Position) -> bool:
    return position.is_solitaire and position.slides_made >= position.rules.slide_limit


def must_miss_limit(position: Position) -> bool:
    """Whether a solitaire has too few slides left for its cards, at one a turn."""
    turns = position.hand.left + position.rules.return_home
    return position.is_solitaire and position.slides_made + turns >= position.rules.slide_limit


def turns_taken(position: Position, seat: int) -> int:
    """How many of the slides so far were made by `seat`, counting back from the mover."""
    count = len(position.players)
    slides_since = (position.to_move - 1 - seat) % count
    return (position.slides_made - slides_since + count - 1) // count


def scores(position: Position) -> dict[str, int | None]:
    if position.finished_by is None:
        return {player.name: 0 for player in position.players}
    rules = position.rules
    by_side: list[int | None] = [rules.scoring.card_left * hand.left for hand in position.hands]
    score = solitaire_score if position.is_solitaire else winner_score
    points = score(rules, turns_taken(position, position.finished_by))
    # With uncounted turns, the score is known only if no number of them could change it.
    is_known = not position.slides_unknown or points == score(rules, LARGEST_NUMBER)
    by_side[position.players[position.finished_by].side] = points if is_known else None
    return {player.name: by_side[player.side] for player in position.players}
