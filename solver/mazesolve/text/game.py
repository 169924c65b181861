"""How a game stands, in words: the players, their cards, whose turn it is, and the result."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mazesolve.game.position import Position
from mazesolve.game.relics import Card
from mazesolve.game.squares import Square
from mazesolve.text.goals import place_name
from mazesolve.text.moves import card_in_words
from mazesolve.words import counted, listed

if TYPE_CHECKING:
    from mazesolve.puzzles.attempt import Ruling


def cards_left(position: Position) -> str:
    counts = [f"{side_name(position, n)} {hand.left}" for n, hand in enumerate(position.hands)]
    return f"Cards left: {', '.join(counts)}."


def side_name(position: Position, side: int) -> str:
    return " and ".join(player.name for player in position.players if player.side == side)


def next_turn(view: Position) -> str:
    """What the mover needs to know before typing: its square and its goal."""
    mover, hand = view.mover, view.hand
    goal = ""
    if hand.cards:
        cards = [card_in_words(view, card) for card in view.playable_cards(view.to_move)]
        goal = f" and seeks {listed(cards, 'or')}"
        if later := hand.cards[len(cards) :]:
            goal += f", then {', '.join(_short_card(view, card) for card in later)}"
    elif not hand.left:
        goal = f" and heads home to {mover.home}"
    return f"{mover.name} is on {mover.at}{goal}."


def standing(verdict: Ruling) -> str:
    """How a puzzle stands."""
    headline = {"open": "", "solved": "Solved! ", "failed": "Not solved. "}[verdict.state]
    return headline + verdict.reason


def slides_so_far(position: Position) -> str:
    return "at least " * position.slides_unknown + counted(position.slides_made, "slide")


def score_in_words(score: int | None) -> str:
    return "unknown" if score is None else str(score)


def result(position: Position) -> str:
    slides = slides_so_far(position)
    if position.winner is None:
        most = position.rules.slide_limit - 1
        return f"Finished in {slides}, and a win takes {most} or fewer."
    return f"{_winners(position)} {'win' if position.has_teams else 'wins'} after {slides}."


def _winners(position: Position) -> str:
    if position.winner is None:
        return "nobody"
    return side_name(position, position.players[position.seat_of(position.winner)].side)


def _short_card(position: Position, card: Card) -> str:
    return f"{card} ({position.place_of(card)})" if isinstance(card, str) else str(card)


def whereabouts(position: Position, seat: int) -> str:
    player = position.players[seat]
    relic = position.relics.name_on(player.at)
    where = f"on {player.at}{f' ({relic})' if relic else ''}, home {player.home}"
    return f"{where}; {_cards(position, seat)}"


def collected(position: Position, seat: int) -> list[str]:
    return [
        card if isinstance(card, str) else position.relics.name_on(card) or "unnamed"
        for card in position.hand_of(seat).collected
    ]


def _cards(position: Position, seat: int) -> str:
    players, hand = position.players, position.hand_of(seat)
    partners = [player for player in players[:seat] if player.side == players[seat].side]
    if partners:
        return f"shares the cards of {partners[0].name}"
    if not hand.cards:
        return counted(hand.hidden, "hidden card") if hand.hidden else "no cards left"
    known = [_listed_card(position, card) for card in hand.cards]
    return "seeks " + ", ".join(known) + (f" and {hand.hidden} hidden" if hand.hidden else "")


def _listed_card(position: Position, card: Card) -> str:
    if isinstance(card, Square):
        return f"the relic on {place_name(card)}"
    return _short_card(position, card)


def state_of_play(position: Position) -> str:
    slides = slides_so_far(position)
    if position.is_over:
        points = position.scores().items()
        scores = listed([f"{name} {score_in_words(score)}" for name, score in points])
        if position.winner is None and None in position.scores().values():
            return f"The game is over after {slides}. Scores: {scores}."
        won = f"{_winners(position)} {'have' if position.has_teams else 'has'} won"
        return f"The game is over after {slides}, and {won}. Scores: {scores}."
    facts = [f"To move: {position.mover.name}."]
    if position.last_slide is not None or position.last_slide_unknown:
        facts.append(f"Last push: {position.last_slide or 'unknown'}.")
    if position.slides_made:
        facts.append(f"So far: {slides}.")
    return " ".join(facts)
