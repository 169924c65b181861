"""The question that one model answers."""

from __future__ import annotations

from dataclasses import dataclass

from mazesolve.game.position import Position
from mazesolve.game.rules import Conditions
from mazesolve.game.squares import Square


@dataclass(frozen=True, slots=True)
class Task:
    """From `position`, collect `cards` of the cards, and then go home if `home` is set."""

    position: Position
    conditions: Conditions
    cards: int
    home: bool

    @staticmethod
    def whole_deck(position: Position, conditions: Conditions) -> Task:
        return Task(position, conditions, position.hand.left, position.rules.return_home)

    @staticmethod
    def next_goal(position: Position, conditions: Conditions) -> Task:
        if position.hand.left:
            return Task(position, conditions, cards=1, home=False)
        return Task.whole_deck(position, conditions)

    @property
    def places(self) -> list[Square]:
        """Where the relic of each card starts."""
        return [self.position.place_of(card) for card in self.position.hand.cards]

    @property
    def fewest_turns(self) -> int:
        """Each card takes a turn of its own, and so does home."""
        return max(1, self.cards + self.home)

    def chances(self, horizon: int) -> list[range]:
        """For each card that can matter, the turns on which it can be taken, counted from 1."""
        slack = horizon - self.fewest_turns
        if self.position.rules.free_order:
            return [range(1, self.cards + slack + 1)] * self.position.hand.left
        return [range(number, number + slack + 1) for number in range(1, self.cards + 1)]
