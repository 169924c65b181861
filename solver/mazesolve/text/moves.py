"""Moves in words: what to do for somebody who holds the tile, or what a player has done.

With `glyphs=False`, a tile is described in words, for the page or a screen without box characters.
"""

from collections.abc import Sequence
from itertools import groupby, pairwise

from mazesolve.game.entries import (
    BoardFix,
    CardsLeft,
    Entry,
    Move,
    PawnFix,
    Push,
    RelicFix,
    RulesFix,
    TableNow,
    TileFix,
    TopCard,
    TurnFix,
)
from mazesolve.game.position import Position
from mazesolve.game.relics import Card
from mazesolve.game.squares import COLUMN_LETTERS, SPARE, Square, heading, side_of_step
from mazesolve.game.step import UNNAMED, Step, tell
from mazesolve.game.tiles import EAST, NORTH, SOUTH, WEST, Tile
from mazesolve.text.goals import opening, place_name
from mazesolve.text.news import change_in_words
from mazesolve.words import counted, listed

_EDGES = {NORTH: "top", EAST: "right", SOUTH: "bottom", WEST: "left"}
_DIRECTIONS = {NORTH: "up", EAST: "right", SOUTH: "down", WEST: "left"}


def instructions(position: Position, move: Move, *, glyphs: bool = True) -> list[str]:
    """Turn the tile, push it in, walk, and what comes of it."""
    step = tell(position, move)
    steps = (_turning(move.tile, glyphs), _pushing(step), _walking(step), _outcome(step))
    return list(filter(None, steps))


def open_sides(tile: Tile) -> str:
    """As in "top and left"."""
    return listed([edge for side, edge in _EDGES.items() if tile & side])


def _turning(tile: Tile, glyphs: bool) -> str:
    if len(tile.rotations) == 1:
        return ""
    code = f" ({tile} {tile.glyph})" if glyphs else ""
    return f"Turn the spare so that it is open at the {open_sides(tile)}{code}."


def short_move(position: Position, move: Move) -> str:
    """One sentence that tells the move from every other."""
    step = tell(position, move)
    deeds = [f"Push at {_arrow_and_tile(move)}", _walk_or_stay(step, "")]
    deeds += [f"take {step.prize}"] * (step.prize is not None)
    return f"{', '.join(deeds[:-1])}, and {deeds[-1]}."


def step_in_words(step: Step) -> str:
    """A step of a line, as a caption for its board."""
    return opening(_move_in_words(step.before, step.move, glyphs=False))


def _arrow_and_tile(move: Move | Push) -> str:
    if len(move.tile.rotations) == 1:
        return str(move.arrow)
    return f"{move.arrow} with the spare open at the {open_sides(move.tile)}"


def _walk_or_stay(step: Step, ending: str) -> str:
    verb = f"walk{ending} to" if len(step.route) > 1 else f"stay{ending} on"
    return f"{verb} {step.move.end}"


def nudge(move: Move) -> str:
    """The first step of a hint."""
    return f"Look at {_lane(move.arrow)}."


def only_the_push(position: Position, move: Move) -> str:
    """The second step of a hint, which leaves the walk to be found."""
    step = tell(position, move)
    push = f"{_turning(move.tile, False)} {_pushing(step)}".lstrip()
    return f"{push} Where is the best place to be then?"


def _lane(arrow: Square) -> str:
    is_column = heading(arrow) in (NORTH, SOUTH)
    return f"column {COLUMN_LETTERS[arrow.column]}" if is_column else f"row {arrow.row + 1}"


def _pushing(step: Step) -> str:
    arrow = step.move.arrow
    towards = heading(arrow)
    lane = _lane(arrow)
    spare = "it" if len(step.move.tile.rotations) > 1 else "the spare"
    edge = _EDGES[Tile(towards).turned(2)]
    sentence = (
        f"Push {spare} in at {arrow}, from the {edge}, so that {lane} moves {_DIRECTIONS[towards]}."
    )
    for seat in step.wrapped:
        whose = "Your pawn" if seat == step.seat else f"{opening(step.name_of(seat))}'s pawn"
        sentence += f" {whose} is pushed off, and goes onto {arrow}."
    return sentence


def _walking(step: Step) -> str:
    start, end = step.route[0], step.route[-1]
    if start == end:
        return f"Stay on {end}."
    return f"Walk from {start} to {end}: {_directions(step.route)}."


def _directions(route: Sequence[Square]) -> str:
    stretches = groupby(side_of_step(here, there) for here, there in pairwise(route))
    return ", ".join(f"{_DIRECTIONS[side]} {len(list(steps))}" for side, steps in stretches)


def _outcome(step: Step) -> str:
    sentences = []
    if step.prize is not None:
        sentences.append(f"That collects {'your relic' if step.prize == UNNAMED else step.prize}.")
        if step.barred_by is not None:
            place = step.prize_place
            sentences.append(f"With {step.barred_by} standing on {place}, a path there is enough.")
        elif step.prize_place not in (None, step.move.end):
            sentences.append(f"A path to {step.prize_place} is enough.")
    if step.after.is_over:
        sentences.append(f"That {'wins' if step.after.winner else 'ends'} the game.")
    return " ".join(sentences)


def entry_in_words(before: Position, entry: Entry, *, glyphs: bool = True) -> str:
    match entry:
        case Move():
            return _move_in_words(before, entry, glyphs)
        case TopCard():
            return _top_card(before, entry)
        case CardsLeft(player, count):
            return f"{player} has {counted(count, 'card')} left."
        case TileFix(place, tile):
            which = place if place == SPARE else f"tile on {place}"
            return f"The {which} is {_tile(tile, glyphs)}."
        case PawnFix(player, square):
            return f"{player} stands on {square}."
        case RulesFix() | TableNow():
            return change_in_words(entry)
        case _:
            return _catching_up(before, entry, glyphs)


def _catching_up(
    before: Position, entry: Push | BoardFix | RelicFix | TurnFix, glyphs: bool
) -> str:
    match entry:
        case Push():
            return f"{before.mover.name} {_pushes(entry, glyphs)}."
        case BoardFix():
            return "The board is up to date."
        case RelicFix(card, place):
            return (
                f"The {card if isinstance(card, str) else 'relic'} is on {place_name(place)} now."
            )
        case TurnFix(player, last_slide):
            after = "" if last_slide is None else f", after a push at {last_slide}"
            return f"{player} is to move{after}."


def _move_in_words(before: Position, move: Move, glyphs: bool) -> str:
    step = tell(before, move)
    deeds = [_pushes(move, glyphs)]
    if step.seat in step.wrapped:
        deeds.append("wraps round")
    deeds.append(_walk_or_stay(step, "s"))
    deeds += [event for event in step.events if event != "wraps round"]
    # The open sides are a list of their own, which a comma has to close.
    told = listed(deeds) if glyphs else f"{', '.join(deeds[:-1])}, and {deeds[-1]}"
    sentence = f"{before.mover.name} {told}."
    for seat in set(step.wrapped) - {step.seat}:
        sentence += f" {opening(step.name_of(seat))} is pushed round to {move.arrow}."
    return sentence


def _pushes(move: Move | Push, glyphs: bool) -> str:
    if glyphs:
        return f"pushes {_tile(move.tile, glyphs)} in at {move.arrow}"
    return f"pushes at {_arrow_and_tile(move)}"


def _top_card(before: Position, news: TopCard) -> str:
    after, seat = before.play(news), before.seat_of(news.player)
    old, new = before.hand_of(seat), after.hand_of(seat)
    places = set(map(after.place_of, new.cards))
    gone = [card for card in old.cards if before.place_of(card) not in places]
    instead = f", not {card_in_words(before, gone[0])}" if gone else ""
    return f"{news.player} seeks {card_in_words(after, news.card)}{instead}."


def card_in_words(position: Position, card: Card) -> str:
    place = position.place_of(card)
    return f"the {position.relics.name_on(place) or 'relic'} on {place_name(place)}"


def _tile(tile: Tile, glyphs: bool) -> str:
    return f"{tile.glyph} ({tile})" if glyphs else f"open at the {open_sides(tile)}"
