"""The move among rivals: the search orders the moves, and near the end alpha-beta vets them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from mazesolve.budget import Budget, Effort, Interrupted
from mazesolve.engines.alphabeta import Aim, AlphaBeta, Proof
from mazesolve.engines.odds import MoveTable
from mazesolve.engines.reading import load_reading_kernel, reading_of
from mazesolve.engines.search import Search, load_kernels
from mazesolve.game.entries import Move
from mazesolve.kernels.turn import decode, encode_move, unpacked

# The default budgets. More would show in the wait for a hint.
MOVE_NODES, _PROOF_NODES = 500_000, 4_800_000
_ENDGAME_TURNS = 3  # a proof is looked for once a side could finish in this many
# Shares of the effort.
_PROOF, _OTHER_PROOFS, _COMPARED = 0.25, 0.05, 0.25
# The seconds to keep back for the last look, and for putting the answer together.
_LAST_SECONDS, _SECONDS_A_LINE = 0.0015, 0.001
_MOST_REPLIES = 5
_NEXT_PLAYERS_PLY = 2


class RivalsRanker:
    """One search, for the best moves of up to `lines` kinds and for those to be `compared`."""

    def __init__(
        self,
        table: MoveTable,
        effort: Effort,
        denial: str | None,
        lines: int,
        compared: Sequence[Move],
    ) -> None:
        self._table, self._position, self._effort = table, table.position, effort
        self._lines = lines
        # Several rivals don't play as one, and to hold out as if they did throws games away.
        self._is_duel = len(table.position.hands) == 2
        self._compared = [encode_move(table.position, move) for move in compared]
        load_kernels()
        if table.position.past:
            load_reading_kernel()
        self._provers = {
            aim: AlphaBeta(table.position, aim, effort.seconds) for aim in self._aims(denial)
        }
        self._clock = effort.budget(1, MOVE_NODES)
        readings = reading_of(table.position, effort.seconds)
        self._search = Search(table.position, readings, denial, compares=bool(compared))

    def rated(self) -> Iterator[tuple[Proof, float]]:
        """The ranked moves and then the compared ones, with the chance to win in percent."""
        has_deep_proof = Aim.WIN in self._provers or (self._is_duel and bool(self._provers))
        search, proofs = self._search, _PROOF * has_deep_proof
        share = min(search.stakes, 1 - proofs)
        budget = self._budget(share, 1 - proofs - _COMPARED * bool(self._compared))
        budget.spent = search.first_nodes
        self._until_interrupted(search.deepen, budget)
        codes = self._with_choices(search.best_first())
        best = last = self._vet(codes, _PROOF)
        highest = rating = self._rating(best)
        yield best, rating
        others = self._lines - 1 + len(self._compared)
        for _ in range(self._lines - 1):
            if not (codes := self._other_kinds(codes, last.move)):
                break
            last = self._vet(codes, _OTHER_PROOFS / others, best)
            yield last, (rating := min(rating, self._rating(last)))
        best_code = encode_move(self._position, best.move)
        if self._compared:
            budget = self._budget(_COMPARED, 1)
            self._until_interrupted(search.deepen_alike, self._compared, best_code, budget)
        for code in self._compared:
            proof = best if code == best_code else self._vet([code], _COMPARED / others, best)
            yield proof, min(highest, self._rating(proof))

    def replies(self, proof: Proof) -> tuple[Move, ...]:
        """The expected play. Hidden cards leave none to expect, unless the end is forced."""
        position = self._position
        if proof.win_ply or proof.loss_ply:
            prover = self._provers[Aim.WIN if proof.win_ply else Aim.SURVIVAL]
            try:
                return prover.replies(position, proof, self._effort.budget(1, _PROOF_NODES))
            except KeyboardInterrupt:
                self._effort.interrupted = True
        if any(hand.hidden for hand in position.hands):
            return ()
        line = [proof.move]
        for code in self._search.expected_play(encode_move(position, proof.move))[:_MOST_REPLIES]:
            position = position.play(line[-1])
            line.append(decode(position, code))
        return tuple(line[1:])

    def _aims(self, denial: str | None) -> list[Aim]:
        position = self._position

        def may_finish(seat: int, turns: int) -> bool:
            hand = position.hand_of(seat)
            return not hand.hidden and hand.left + position.rules.return_home <= turns

        is_near_win = may_finish(position.to_move, _ENDGAME_TURNS)
        is_threatened = may_finish(self._table.rivals[0], _ENDGAME_TURNS if self._is_duel else 1)
        return [Aim.WIN] * is_near_win + [Aim.SURVIVAL] * (is_threatened and denial != "block")

    def _budget(self, share: float, until: float, default_nodes: int = MOVE_NODES) -> Budget:
        """`share` of the nodes, and the time `until` that share of the seconds has gone."""
        budget = self._effort.budget(share, default_nodes)
        kept = _LAST_SECONDS + _SECONDS_A_LINE * (self._lines + len(self._compared))
        budget.seconds = (self._clock.seconds - kept) * until - self._clock.elapsed
        return budget

    def _until_interrupted(self, search: Callable[..., None], *arguments: Any) -> None:
        try:
            search(*arguments)
        except KeyboardInterrupt:
            self._effort.interrupted = True

    def _with_choices(self, codes: list[int]) -> list[int]:
        """Under free_order, a move that touches several cards is a move for each."""
        if not self._position.rules.free_order:
            return codes
        places = {unpacked(code)[:3]: place for place, code in enumerate(codes)}
        every = (encode_move(self._position, move) for move in self._table.met)
        listed = (code for code in every if unpacked(code)[:3] in places)
        return sorted(listed, key=lambda code: places[unpacked(code)[:3]])

    def _other_kinds(self, codes: list[int], move: Move) -> list[int]:
        """Only moves at the same arrow can be of its kind."""
        table, arrow = self._table, unpacked(encode_move(self._position, move))[0]
        kind = table.kind(move)
        return [
            c
            for c in codes
            if unpacked(c)[0] != arrow or table.kind(decode(self._position, c)) != kind
        ]

    def _vet(self, codes: list[int], share: float, best: Proof | None = None) -> Proof:
        """The fastest proven win, or else the first move that holds out longest.

        Beside the `best` move, it goes no deeper than that did, or a round more if that wins.
        """
        proof = Proof(decode(self._position, codes[0]))
        most = best.depth + len(self._position.players) * bool(best.win_ply) if best else None
        for aim, prover in self._provers.items():
            if proof.win_ply or self._effort.interrupted:
                break
            budget = self._budget(share / len(self._provers), 1, _PROOF_NODES)
            budget.seconds = min(
                budget.seconds, self._clock.seconds * share * 0.8 / len(self._provers)
            )
            deepest = most if aim is Aim.WIN or self._is_duel else _NEXT_PLAYERS_PLY
            try:
                found = prover.deepen(self._position, budget, codes, deepest)
            except Interrupted as stop:
                self._effort.interrupted, found = True, stop.result
            is_open = proof.depth and not found.loss_ply
            proof = replace(found, depth=min(found.depth, proof.depth)) if is_open else found
        return proof

    def _rating(self, proof: Proof) -> float:
        """A proven win comes with its line. A proven loss needs rivals who find theirs."""
        code = encode_move(self._position, proof.move)
        return 100.0 if proof.win_ply else 100 * self._search.chance(code)
