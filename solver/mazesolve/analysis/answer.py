"""The answer of `best_move`, and its JSON."""

from dataclasses import dataclass
from typing import Any

from mazesolve.analysis.outlook import Outlook, Threat
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.squares import Square


@dataclass(frozen=True, slots=True, kw_only=True)
class Option:
    """A move with its figures."""

    move: Move
    turns: int | None  # of the shortest plan found that starts with it
    tags: tuple[str, ...]
    outlook: Outlook
    forced_win_in: int | None = None  # the mover's own turns
    forced_loss_in: int | None = None  # the rounds, this one included, until a rival's proven win
    rating: float | None = None  # an estimate from 0 to 100, among rivals with hidden cards
    depth: int = 0  # how many turns, of all players, were searched in full

    def to_dict(self, position: Position) -> dict[str, Any]:
        outlook = self.outlook
        return {
            "move": str(self.move),
            "turns": self.turns,
            "tags": list(self.tags),
            "meets_goal": outlook.meets_goal,
            "near_share": None if outlook.near_share is None else round(outlook.near_share, 6),
            "guaranteed": outlook.is_guaranteed,
            "rivals": [_threat_dict(position, threat) for threat in outlook.threats],
            "forced_win_in": self.forced_win_in,
            "forced_loss_in": self.forced_loss_in,
            "rating": None if self.rating is None else round(self.rating, 1),
            "depth": self.depth,
        }


def _threat_dict(position: Position, threat: Threat) -> dict[str, Any]:
    return {
        "name": position.players[threat.seat].name,
        "card_hidden": threat.is_hidden,
        "near": round(threat.near, 6),
        "usual": round(threat.usual, 6),
        "blocked": threat.is_blocked,
    }


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    """The best move and why. Once the game is over, there is no move and every line is empty."""

    position: Position  # as it was searched: with `blind`, as the mover sees it
    target: Square | None = None
    best: Option | None = None
    alternatives: tuple[Option, ...] = ()
    line: tuple[Move, ...] = ()  # the move and the expected play after it, of all players
    plan: tuple[Move, ...] = ()  # the mover's shortest way if nobody else played
    lower_bound: int = 0  # no plan is shorter
    impossible: bool = False  # it is proven that there is no plan
    unseen_near: tuple[float, float] | None = None  # hidden solitaire, after the plan: near, of all

    @property
    def move(self) -> Move | None:
        return self.best.move if self.best else None

    @property
    def turns(self) -> int | None:
        return len(self.plan) or None

    @property
    def proven(self) -> bool:
        """Whether no plan is shorter. This says nothing of the rivals' replies."""
        return self.turns == self.lower_bound

    @property
    def forced_win_in(self) -> int | None:
        return self.best.forced_win_in if self.best else None

    @property
    def tags(self) -> tuple[str, ...]:
        return self.best.tags if self.best else ()

    def to_dict(self) -> dict[str, Any]:
        unseen = None
        if self.unseen_near is not None:
            unseen = {"near": round(self.unseen_near[0], 2), "of": round(self.unseen_near[1], 2)}
        return {
            "move": None if self.move is None else str(self.move),
            "line": list(map(str, self.line)),
            "plan": list(map(str, self.plan)),
            "turns": self.turns,
            "lower_bound": self.lower_bound,
            "proven": self.proven,
            "impossible": self.impossible,
            "forced_win_in": self.forced_win_in,
            "tags": list(self.tags),
            "unseen_relics": unseen,
            "best": self.best and self.best.to_dict(self.position),
            "alternatives": [option.to_dict(self.position) for option in self.alternatives],
        }
