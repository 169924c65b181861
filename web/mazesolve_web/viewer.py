"""The one place that decides whose card a screen may be sent."""

from dataclasses import dataclass

from mazesolve.errors import MazeError
from mazesolve.game.position import Position
from mazesolve.session.following import face_down
from mazesolve.session.session import Session


@dataclass(frozen=True, slots=True)
class Viewer:
    """Whoever is at a screen: the next person to move. Rivals who share one ask for their card."""

    session: Session
    has_asked: bool = False  # whether it has asked to see the card since the turn last passed

    @property
    def seat(self) -> int:
        return self.session.game.position.viewer

    @property
    def sees_all(self) -> bool:
        return not self.session.game.position.blind

    @property
    def is_shared(self) -> bool:
        position = self.session.game.position
        return len({position.players[seat].side for seat in position.people()}) > 1

    @property
    def is_covered(self) -> bool:
        has_card = bool(self.session.game.position.hand_of(self.seat).cards)
        return self.is_shared and not self.sees_all and has_card and not self.has_asked

    def sight(self, position: Position) -> Position:
        """`position`, which may be an earlier one, with only the cards for this screen."""
        if self.sees_all:
            return position
        return face_down(position) if self.is_covered else position.seen_by(self.seat)

    @property
    def view(self) -> Position:
        return self.sight(self.session.game.position)

    def view_to_move(self) -> Position:
        """The view that advice is given on."""
        self.session.check_may_move()
        if self.is_covered:
            raise MazeError("the card is covered, so show it first")
        return self.view
