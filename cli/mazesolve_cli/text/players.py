"""The players of a position in words: where they stand, what they hold, and who is to move."""

from mazesolve.game.position import Position
from mazesolve.game.relics import Card
from mazesolve.game.squares import SPARE, Square
from mazesolve.words import counted, listed
from mazesolve_cli.text.wording import clipped, columns, padded, paragraph

LONGEST_NAME = 20


def names_column(position: Position) -> list[str]:
    """The players' names, all as wide as one another."""
    names = [clipped(player.name, LONGEST_NAME) for player in position.players]
    return [padded(name, max(map(columns, names))) for name in names]


def describe_players(position: Position) -> str:
    lines = []
    for seat, name in enumerate(names_column(position)):
        player = position.players[seat]
        relic = position.relics.name_on(player.at)
        where = f"on {player.at}{f' ({relic})' if relic else ''}, home {player.home}"
        lines.append(paragraph(f"{where}; {_cards(position, seat)}", lead=f"{name}  "))
    return "\n".join([*lines, paragraph(_state(position))])


def _cards(position: Position, seat: int) -> str:
    players, hand = position.players, position.hand_of(seat)
    partners = [player for player in players[:seat] if player.side == players[seat].side]
    if partners:
        return f"shares the cards of {partners[0].name}"
    if not hand.cards:
        return counted(hand.hidden, "hidden card") if hand.hidden else "no cards left"
    known = [_card(position, card) for card in hand.cards]
    return "seeks " + ", ".join(known) + (f" and {hand.hidden} hidden" if hand.hidden else "")


def _card(position: Position, card: Card) -> str:
    place = position.place_of(card)
    if isinstance(card, Square):
        return "the relic on the spare" if place == SPARE else f"the relic on {place}"
    return f"{card} ({place})"


def _state(position: Position) -> str:
    slides = counted(position.slides_made, "slide")
    if position.is_over:
        scores = listed([f"{name} {score}" for name, score in position.scores().items()])
        result = "nobody has won" if position.winner is None else f"{position.winner} has won"
        return f"The game is over after {slides}, and {result}. Scores: {scores}."
    facts = [f"To move: {position.mover.name}."]
    if position.last_slide is not None:
        facts.append(f"Last slide: {position.last_slide}.")
    if position.slides_made:
        facts.append(f"So far: {slides}.")
    return " ".join(facts)
