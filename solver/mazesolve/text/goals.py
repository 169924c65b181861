"""One name for each goal, player and chance, so that an answer calls a thing by no other."""

from collections.abc import Sequence

from mazesolve.game.layout import COLOURS
from mazesolve.game.position import Position
from mazesolve.game.squares import SPARE, Square
from mazesolve.words import listed

HOME = "home"


def percent(share: float) -> str:
    """Only a certainty is 0% or 100%."""
    return f"{share if share in (0, 1) else min(max(share, 0.01), 0.99):.0%}"


def estimate(rating: float) -> str:
    """A chance to win. Only a proven win or loss is 100% or 0%."""
    return f"{round(rating if rating in (0, 100) else min(max(rating, 1), 99))}%"


def roughly(rating: float) -> str:
    return "under 1%" if rating < 0.5 else "over 99%" if rating >= 99.5 else f"about {rating:.0f}%"


def opening(text: str) -> str:
    """`text` at the start of a sentence. Of the players' names, only a colour is ours to spell."""
    return text[0].upper() + text[1:] if text.partition(" ")[0] in COLOURS else text


def place_name(place: Square) -> str:
    return "the spare" if place == SPARE else str(place)


def goal_name(
    position: Position, seat: int, places: Sequence[Square], target: Square | None = None
) -> str:
    """An unnamed relic goes by its owner if it has one, since pushes change its square."""
    player = position.players[seat]
    is_ours = player.side == position.mover.side
    name = position.relics.name_on(places[0])
    if len(places) == 1 and name is not None:
        return f"the {name}"
    if is_ours and places[0] == target:
        return "the target"
    if places[0] == player.home:
        return HOME
    if not is_ours and len(places) == 1 and not position.goal_of(seat):
        return f"the relic now on {place_name(places[0])}"
    if not is_ours:
        return "their relic" if len(places) == 1 else "one of their relics"
    if len(places) > 1:
        return "one of your relics"
    return "your relic" if places[0] in position.goal_of(seat) else "your next relic"


def way_to(goal: str) -> str:
    return "way home" if goal == HOME else f"way to {goal}"


def reaching(goal: str) -> str:
    return "get home" if goal == HOME else f"reach {goal}"


def plan_goal(position: Position, target: Square | None) -> str | None:
    """What the mover's plan is for; None if its card is hidden."""
    hand, places = position.hand, position.goal_of(position.to_move)
    if target is not None or (places and not position.is_solitaire):
        return goal_name(position, position.to_move, places if target is None else [target], target)
    if not hand.cards:
        return None if hand.hidden else HOME
    is_one = len(hand.cards) == 1
    cards = goal_name(position, 0, places) if is_one else f"all {len(hand.cards)} relics"
    return listed([cards, HOME]) if position.rules.return_home and not hand.hidden else cards
