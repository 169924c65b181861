"""Which move is best: each kind of position goes to the search that suits it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from mazesolve.budget import Interrupted
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.search.effort import Effort
from mazesolve.search.estimate import by_estimate
from mazesolve.search.planner import Planner
from mazesolve.search.survey import Survey
from mazesolve.search.verdict import Aim, Verdict

if TYPE_CHECKING:
    from mazesolve.search.rivals import Search

DEFAULT_NODES = 2_400_000
_BEST_SHARE, _REPLIES_SHARE, _OTHERS_SHARE, _PLAYOUTS_SHARE = 0.5, 0.1, 0.2, 0.2  # of the effort

# With hidden cards, a proof is looked for once a side could finish in this many turns.
_ENDGAME_TURNS = 3


def choose(position: Position, *, nodes: int | None = None) -> Move:
    """The move of `best_move`, without its reasons. The game must not be over."""
    chooser = Chooser(Survey(position), Effort(nodes))
    move = next(chooser.ranked(1)).move
    if chooser.effort.interrupted:
        raise KeyboardInterrupt
    return move


class Chooser:
    """A search proves what it can, and an estimate of every move decides the rest."""

    def __init__(self, survey: Survey, effort: Effort) -> None:
        self.survey = survey
        self.effort = effort
        self.planner = Planner(survey, effort)
        self._position = survey.position
        self._searches: dict[Aim, Search] = {}
        self.ratings: dict[Move, float] = {}  # among rivals with hidden cards

    @property
    def weighs_hidden_cards(self) -> bool:
        return self.survey.target is None and any(hand.hidden for hand in self._position.hands)

    def ranked(self, count: int) -> Iterator[Verdict]:
        """The best moves of up to `count` kinds. The first does not depend on `count`."""
        if self.planner.decides:
            fastest = self.planner.fastest_first(self._likeliest_first)
            yield from (Verdict(move) for _, move in zip(range(count), fastest, strict=False))
            return
        moves = self._likeliest_first
        best = self._judge(moves, _BEST_SHARE)
        yield best
        last = best
        for _ in range(count - 1):
            moves = [m for m in moves if self.survey.kind(m) != self.survey.kind(last.move)]
            if not moves:
                return
            last = self.judge_like(best, moves, _OTHERS_SHARE / (count - 1))
            yield last

    def judge_like(self, best: Verdict, moves: Sequence[Move], share: float) -> Verdict:
        """The best of `moves`, searched no deeper than `best`, or a round more if that wins."""
        rounds = len(self._position.players) if best.win_ply else 0
        return self._judge(moves, share, best.depth + rounds)

    def with_replies(self, verdict: Verdict) -> Verdict:
        """Add the expected play. Hidden cards leave none to expect, unless the end is forced."""
        aim = Aim.WIN if verdict.win_ply else Aim.SURVIVAL if verdict.loss_ply else None
        search = self._searches.get(Aim.CARDS) or (aim and self._searches.get(aim))
        if not search:
            return verdict
        try:
            budget = self.effort.budget(1 if aim else _REPLIES_SHARE, DEFAULT_NODES)
            return search.with_replies(self._position, verdict, budget)
        except KeyboardInterrupt:
            self.effort.interrupted = True
            return verdict

    @cached_property
    def _likeliest_first(self) -> list[Move]:
        survey = self.survey
        if self.weighs_hidden_cards or (survey.rivals and survey.target is None):
            favourites = self._by_playouts()
        elif survey.rivals:
            favourites = by_estimate(survey)
        else:
            favourites = [*(self.planner.best.moves or ())[:1], *by_estimate(survey)]
        legal = survey.met
        return [move for move in dict.fromkeys([*favourites, *legal]) if move in legal]

    def _by_playouts(self) -> list[Move]:
        """With every card known, this order only breaks the ties of the alpha-beta."""
        from mazesolve.players import hidden  # only these positions pay for loading it

        position, effort = self._position, self.effort
        share = _PLAYOUTS_SHARE if self._aims else _PLAYOUTS_SHARE + _BEST_SHARE
        nodes, seconds = effort.nodes, effort.seconds and max(effort.seconds * share, 1e-9)
        if not self.weighs_hidden_cards:
            nodes = min(nodes or hidden.DEFAULT_NODES, hidden.DEFAULT_NODES)
        try:
            ranking = hidden.rank_lines(position, nodes=nodes, seconds=seconds)
        except Interrupted as stop:
            effort.interrupted, ranking = True, stop.result
        if position.is_solitaire and self.planner.decides:
            for line, _ in reversed(ranking):
                if len(line) == self.planner.best.turns:
                    self.planner.keep(line)
        if self.weighs_hidden_cards and not position.is_solitaire:
            self.ratings = {line[0]: hidden.TOP_RATING * value for line, value in ranking}
        return [line[0] for line, _ in ranking]

    @cached_property
    def _aims(self) -> list[Aim]:
        position = self._position
        if self.planner.decides or position.is_solitaire:
            return []
        if not self.weighs_hidden_cards:
            return [Aim.CARDS]

        def is_near_end(seat: int) -> bool:
            hand = position.hand_of(seat)
            return not hand.hidden and hand.left + position.rules.return_home <= _ENDGAME_TURNS

        wins = [Aim.WIN] * is_near_end(position.to_move)
        return wins + [Aim.SURVIVAL] * any(map(is_near_end, self.survey.rivals))

    def _judge(self, moves: Sequence[Move], share: float, most: int | None = None) -> Verdict:
        verdict = Verdict(moves[0])
        for aim in self._aims:
            if verdict.win_ply or self.effort.interrupted:
                break
            search = self._search(aim)
            budget = self.effort.budget(share / len(self._aims), DEFAULT_NODES)
            try:
                found = search.deepen(self._position, budget, moves, most)
            except Interrupted as stop:
                self.effort.interrupted, found = True, stop.result
            is_open = verdict.depth and not found.loss_ply
            verdict = replace(found, depth=min(found.depth, verdict.depth)) if is_open else found
        return verdict

    def _search(self, aim: Aim) -> Search:
        from mazesolve.search.rivals import Search

        if aim not in self._searches:
            self._searches[aim] = Search(self._position, aim)
        return self._searches[aim]
