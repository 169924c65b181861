"""What the prompt says of a game: each entry in words, the cards left, and the ledger."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mazesolve.game import scoring, unseen
from mazesolve.game.entries import CardsLeft, Entry, Move, PawnFix, TileFix, TopCard
from mazesolve.game.position import Position
from mazesolve.game.relics import Card
from mazesolve.game.squares import SPARE, Square
from mazesolve.game.step import tell
from mazesolve.game.tiles import Tile
from mazesolve.words import counted, listed
from mazesolve_cli import console
from mazesolve_cli.table.keypad import DIGIT_OF
from mazesolve_cli.text.players import names_column
from mazesolve_cli.text.wording import columns, padded, paragraph

if TYPE_CHECKING:
    from mazesolve.puzzles.holding import Verdict


def entry_in_words(before: Position, entry: Entry) -> str:
    match entry:
        case Move():
            return _move_in_words(before, entry)
        case TopCard():
            return _card_in_words(before, entry)
        case CardsLeft(player, count):
            return f"{player} has {counted(count, 'card')} left."
        case TileFix(place, tile):
            return f"The {place if place == SPARE else f'tile on {place}'} is {_tile(tile)}."
        case PawnFix(player, square):
            return f"{player} stands on {square}."


def _move_in_words(before: Position, move: Move) -> str:
    step = tell(before, move)
    deeds = [f"pushes {_tile(move.tile)} in at {move.arrow}"]
    if step.seat in step.wrapped:
        deeds.append("wraps round")
    deeds.append(f"walks to {move.end}" if len(step.route) > 1 else f"stays on {move.end}")
    deeds += [event for event in step.events if event != "wraps round"]
    sentence = f"{before.mover.name} {listed(deeds)}."
    for seat in set(step.wrapped) - {step.seat}:
        sentence += f" {step.name_of(seat)} is pushed round to {move.arrow}."
    return sentence


def _card_in_words(before: Position, news: TopCard) -> str:
    after, seat = before.play(news), before.seat_of(news.player)
    old, new = before.hand_of(seat), after.hand_of(seat)
    places = set(map(after.place_of, new.cards))
    gone = [card for card in old.cards if before.place_of(card) not in places]
    instead = f", not {_card(before, gone[0])}" if gone else ""
    return f"{news.player} seeks {_card(after, news.card)}{instead}."


def reminders(before: Position, move: Move, card_holder: str) -> list[str]:
    """What the user may have seen after a move. A bare `card` would go to `card_holder`."""
    step = tell(before, move)
    name, hand = before.mover.name, step.after.hand_of(step.seat)
    if hand.cards or not hand.hidden:
        return []
    if before.hand.cards:
        lead = "card" if name == card_holder else f"card {name}"
        return [f'Type the next card of {name} as "{lead}" and its name or its square.']
    relic = step.after.relics.name_on(move.end)
    if step.collected is None and relic and move.end in unseen.unseen_relics(step.after):
        return [f'If {name} has collected the {relic}, type "+".']
    return []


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
        cards = [_card(view, card) for card in view.playable_cards(view.to_move)]
        goal = f" and seeks {listed(cards, 'or')}"
        if later := hand.cards[len(cards) :]:
            goal += f", then {', '.join(_short_card(view, card) for card in later)}"
    elif not hand.left:
        goal = f" and heads home to {mover.home}"
    return f"{mover.name} is on {mover.at}{goal}."


def spare_keys(position: Position) -> str:
    turnings = sorted(f"{DIGIT_OF[tile]} {_glyph(tile)}" for tile in position.board.spare.rotations)
    return f"Spare: {', '.join(turnings)}."


def standing(verdict: Verdict) -> str:
    """How a puzzle stands."""
    headline = {"open": "", "solved": "Solved! ", "failed": "Not solved. "}[verdict.state]
    return headline + verdict.reason


def ledger(position: Position) -> str:
    """Turns, relics and scores, and who has won."""
    names = names_column(position)
    width = max(columns(names[0]), len("Player"))
    lines = [f"{padded('Player', width)}  Turns  Relics  Left  Score  Collected"]
    for seat, player in enumerate(position.players):
        hand = position.hand_of(seat)
        turns, score = scoring.turns_taken(position, seat), position.scores()[player.name]
        figures = f"{turns:7}{len(hand.collected):8}{hand.left:6}{score:7}  "
        relics = ", ".join(_collected(position, card) for card in hand.collected)
        lines.append(paragraph(relics, lead=padded(names[seat], width) + figures))
    return "\n".join([*lines, paragraph(result(position))])


def result(position: Position) -> str:
    slides = counted(position.slides_made, "slide")
    if position.winner is None:
        most = position.rules.slide_limit - 1
        return f"Finished in {slides}, and a win takes {most} or fewer."
    winners = side_name(position, position.players[position.seat_of(position.winner)].side)
    return f"{winners} {'win' if position.has_teams else 'wins'} after {slides}."


def _card(position: Position, card: Card) -> str:
    place = position.relics.get(card) if isinstance(card, str) else card
    assert place is not None  # a card in a hand always has a place
    return f"the {position.relics.name_on(place) or 'relic'} on {_place(place)}"


def _short_card(position: Position, card: Card) -> str:
    return f"{card} ({position.place_of(card)})" if isinstance(card, str) else str(card)


def _collected(position: Position, card: Card) -> str:
    return card if isinstance(card, str) else position.relics.name_on(card) or "unnamed"


def _place(place: Square) -> str:
    return "the spare" if place == SPARE else str(place)


def _tile(tile: Tile) -> str:
    return f"{tile.glyph} ({tile})" if console.has_box_characters() else str(tile)


def _glyph(tile: Tile) -> str:
    return tile.glyph if console.has_box_characters() else f"({tile})"
