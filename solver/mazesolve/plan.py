"""What an exact engine knows about the mover's shortest way to a goal."""

from dataclasses import dataclass

from mazesolve.game.entries import Move


@dataclass(frozen=True, slots=True)
class Plan:
    moves: tuple[Move, ...] | None  # the best line found
    lower_bound: int  # no line is shorter
    impossible: bool = False  # true only with a proof
    nodes: int = 0

    @property
    def turns(self) -> int | None:
        return None if self.moves is None else len(self.moves)

    @property
    def proven(self) -> bool:
        return self.turns == self.lower_bound
