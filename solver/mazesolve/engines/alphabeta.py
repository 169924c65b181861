"""Iterative deepening over the alpha-beta kernel: what holds against any play of the rivals."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from mazesolve.budget import Budget, Interrupted
from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.kernels.alphabeta import (
    DEEPEST,
    ENTRY,
    FRAME,
    INFINITY,
    MOVE_BITS,
    TREE,
    search,
)
from mazesolve.kernels.turn import STATE, decode, encode, encode_move


class Aim(Enum):
    WIN = auto()  # the fastest win that holds whatever the hidden cards are
    SURVIVAL = auto()  # to put off any loss that holds whatever the hidden cards are


@dataclass(frozen=True, slots=True)
class Proof:
    """Everything here is proven. A *ply* is one turn of one player, and the move is the first."""

    move: Move
    depth: int = 0  # how many plies were searched in full
    win_ply: int | None = None  # the side searched for wins by then against any defence
    loss_ply: int | None = None  # the rivals can win by then, if they all work together


_TABLE_ENTRIES = 1 << 16
_BRIEF_ENTRIES, _BRIEF_DEPTH = 1 << 11, 9  # clearing the full room takes milliseconds
_SLICE = 100_000  # nodes between two looks at the clock, and at Ctrl-C
_NODES_A_SECOND = 500_000  # on a slow machine; it sizes slices and the table when time is short


class AlphaBeta:
    """A search for the mover of `position`, the *hero*, there or later, against all others."""

    def __init__(self, position: Position, aim: Aim, seconds: float | None = None) -> None:
        self._aim = aim
        self._hero = position.mover.side
        self._trees = np.zeros(1, TREE)
        is_brief = seconds is not None and seconds * _NODES_A_SECOND < _TABLE_ENTRIES
        self._deepest = _BRIEF_DEPTH if is_brief else DEEPEST
        self._frames = np.zeros(self._deepest + 1, FRAME)
        self._table = np.zeros(_BRIEF_ENTRIES if is_brief else _TABLE_ENTRIES, ENTRY)
        self._trees["hero"] = self._hero
        self._trees["lucky"] = ~(1 << self._hero) if aim is Aim.WIN else 1 << self._hero
        # Compile the kernel now, before any clock runs.
        search(self._trees, np.zeros(1, STATE), self._frames, self._table, 0)

    def best_of(
        self, position: Position, budget: Budget, moves: Sequence[Move], most: int
    ) -> Proof:
        """`deepen`, for those who have their moves unpacked."""
        return self.deepen(position, budget, [encode_move(position, m) for m in moves], most)

    def deepen(
        self,
        position: Position,
        budget: Budget,
        codes: Sequence[int] = (),
        most: int | None = None,
    ) -> Proof:
        """The best of the packed moves, or of all, at the greatest depth that the budget completes.

        Of equal moves it takes the first. Ctrl-C raises `Interrupted` with the proof so far.
        """
        proof = Proof(decode(position, codes[0]) if codes else next(turn.legal_moves(position)))
        try:
            for depth in range(1, min(DEEPEST if most is None else most, self._deepest) + 1):
                deeper = self._best(position, budget, depth, codes)
                if deeper is None:
                    break
                proof = deeper
                if proof.win_ply or proof.loss_ply:
                    break
        except KeyboardInterrupt:
            raise Interrupted(proof) from None
        return proof

    def replies(self, position: Position, proof: Proof, budget: Budget) -> tuple[Move, ...]:
        """The best play of every side after the move, as far as its end is proven."""
        replies = []
        position = position.play(proof.move)
        for depth in range(proof.depth - 1, 0, -1):
            if position.is_over:
                break
            reply = self._best(position, budget, depth, ())
            if reply is None:
                break
            replies.append(reply.move)
            position = position.play(reply.move)
        return tuple(replies)

    def _best(
        self, position: Position, budget: Budget, depth: int, codes: Sequence[int]
    ) -> Proof | None:
        """The mover's best move to exactly `depth`; None if the budget runs out first."""
        if not budget.next_slice(1):
            return None
        low = 0 if self._aim is Aim.WIN else -INFINITY
        high = 0 if self._aim is Aim.SURVIVAL else INFINITY
        sign = 1 if position.mover.side == self._hero else -1
        tree, root = self._trees[0], self._frames[0]
        root["alpha"], root["beta"] = sorted((sign * low, sign * high))
        root["depth"], root["best"], root["tried"], root["count"] = depth, -INFINITY, 0, len(codes)
        priorities = np.arange(len(codes), 0, -1) << MOVE_BITS
        root["moves"][: len(codes)] = priorities | np.array(codes, np.int64)

        states = encode(position, depth + 1)
        tree["ply"], is_done = 0, False
        while not is_done:
            in_time = (budget.seconds - budget.elapsed) * _NODES_A_SECOND
            tree["nodes"], nodes = 0, budget.next_slice(int(min(_SLICE, max(1, in_time))))
            if not nodes:
                return None
            is_done = search(self._trees, states, self._frames, self._table, nodes)
            budget.spent += int(tree["nodes"])
        value = min(max(sign * int(root["best"]), low), high)
        move, ply = decode(position, root["best_move"]), depth + 1 - abs(value)
        return Proof(move, depth, ply if value > 0 else None, ply if value < 0 else None)
