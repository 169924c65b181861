"""What happens in a move, and how the pawns are told apart: the facts behind text and pictures."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from mazesolve.game import layout, turn
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.relics import Card, folded
from mazesolve.game.squares import Square, wraps

UNNAMED = "a relic"  # not by its square, which would give it a new name after every push


@dataclass(frozen=True, slots=True)
class Step:
    """A legal move, with the positions before it, between its push and its walk, and after it."""

    before: Position
    move: Move
    middle: Position
    after: Position

    @property
    def seat(self) -> int:
        return self.before.to_move

    def name_of(self, seat: int) -> str:
        return self.before.players[seat].name

    @property
    def route(self) -> tuple[Square, ...]:
        return self.middle.board.route(self.middle.mover.at, self.move.end)

    @property
    def wrapped(self) -> list[int]:
        """The seats whose pawns are pushed off the board."""
        players = enumerate(self.before.players)
        return [seat for seat, player in players if wraps(player.at, self.move.arrow)]

    @property
    def collected(self) -> Card | None:
        hand = self.after.hand_of(self.seat)
        return hand.collected[-1] if hand.left < self.before.hand.left else None

    @property
    def prize(self) -> str | None:
        """What the move collects, in words."""
        card = self.collected
        if card is None:
            return None
        name = card if isinstance(card, str) else self.after.relics.name_on(card)
        return UNNAMED if name is None else f"the {name}"

    @property
    def prize_place(self) -> Square | None:
        card = self.collected
        return self.after.relics.get(card) if isinstance(card, str) else card

    @property
    def barred_by(self) -> str | None:
        """Whose pawn stands on the relic that the move collects, and so keeps the mover off it."""
        place = self.prize_place
        in_the_way = (p.name for p in self.after.players if p.at == place != self.move.end)
        return next(in_the_way, None)

    @property
    def events(self) -> list[str]:
        """What is worth saying of the move, in a few words each."""
        events = ["wraps round"] if self.seat in self.wrapped else []
        if self.prize is not None:
            bar = f" ({self.barred_by} is in the way, so a path there is enough)"
            events.append(f"collects {self.prize}{bar if self.barred_by else ''}")
        elif self.before.hand.left == 0 and self.move.end == self.before.mover.home:
            events.append("reaches home")
        if self.after.is_over:
            events.append("wins" if self.after.winner else "finishes")
        return events


def tell(position: Position, move: Move) -> Step:
    after = turn.play(position, move)
    return Step(position, move, turn.slid(position, move.arrow, move.tile), after)


def tell_line(position: Position, moves: Iterable[Move], *, alone: bool = False) -> list[Step]:
    """The steps of a line. With `alone`, the mover makes them all while nobody else plays."""
    steps = []
    for move in moves:
        step = tell(position, move)
        position = replace(step.after, to_move=step.seat) if alone else step.after
        steps.append(step)
    return steps


def initials(position: Position) -> str:
    """A capital for each seat: the first of its name, or A to D if those would not do."""
    letters = "".join(player.name[:1] for player in position.players).upper()
    count = len(position.players)
    is_clear = (
        letters.isascii() and letters.isalpha() and len(set(letters)) == len(letters) == count
    )
    return letters if is_clear else "ABCD"[:count]


def colour_of(position: Position, seat: int) -> str:
    """The colour of a pawn: the one that its key or name gives, its home's, or a free one."""
    by_home = {home: colour for colour, home in layout.homes(position.top_left).items()}
    stated = [player.colour or folded(player.name) for player in position.players]
    free = [colour for colour in layout.COLOURS if colour not in stated]
    for player, colour in zip(position.players[: seat + 1], stated, strict=False):
        if colour not in layout.COLOURS:
            colour = by_home[player.home] if by_home.get(player.home) in free else free[0]
            free.remove(colour)
    return colour
