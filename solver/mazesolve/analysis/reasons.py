"""Why one move is better than another, and by how much."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from statistics import fmean

from mazesolve.analysis import lines
from mazesolve.analysis.claims import Claim, Flaw, Gain, Lines, Reason, Suspicion, suspicions
from mazesolve.analysis.options import Option, options_of
from mazesolve.analysis.severity import BANDS, Severity, severity_of
from mazesolve.analysis.tactics import Tactics, Threat, one_move_a_push
from mazesolve.engines.choice import CardOdds, Ranking
from mazesolve.engines.odds import MoveTable
from mazesolve.game.entries import Move
from mazesolve.game.squares import Square
from mazesolve.game.step import tell_line

# Each flaw has a weight, which is roughly in turns. The weightiest is given as the reason.
_NOTICEABLE = 0.05  # a lighter flaw explains nothing
_TELLING = 0.15  # a lighter flaw explains no mistake or blunder
# A longer plan matters less among rivals, because their pushes undo most of any plan.
_LONGER_ALONE, _LONGER_AMONG_RIVALS = 0.9, 0.2
_NEXT_RIVAL, _LATER_RIVAL = 0.9, 0.5  # a way is worth less to a rival if others push first
_WINNING_WAY = 5  # a way that wins the game weighs this many times as much as a way to a card
_UNLIKELY = 0.25  # a way is unlikely if less than this share of the pushes leaves it open
_WORTH_GUARDING = 0.15  # a hidden card must be this likely before a way to it is a reason
_LONGEST_PLAN_SHOWN = 3


class Comparison:
    """The best move of a ranking beside its other moves, which are given by their index."""

    def __init__(self, table: MoveTable, ranking: Ranking) -> None:
        self.table, self._position = table, table.position
        self._ranking = ranking
        self._candidates = ranking.best_first + ranking.compared
        self.unit = ranking.unit
        self.options = options_of(table, ranking)
        self.tactics = Tactics(table, ranking.shortest.lower_bound)
        self._best = self.options[0]

    def cost(self, index: int) -> float | None:
        """How far the move falls short of the best, in `unit`. None if there is no figure."""
        high, low = self._candidates[0].value, self._candidates[index].value
        return None if high is None or low is None else max(high - low, 0)

    def is_close(self, index: int) -> bool:
        """Whether the search cannot tell the move from the best."""
        if self.proven_flaw(self.options[index]):
            return False
        ends_alike = self.options[index].forced_win_in or self._best.forced_loss_in
        cost = self.cost(index)
        is_noise = cost is not None and cost <= self._noise(self.options[index])
        return is_noise or bool(ends_alike and self.table.rivals)

    def _noise(self, other: Option) -> float:
        """The largest cost that counts as no difference.

        In a game that is all but decided every move costs little. So for a move that passes up
        the goal, this limit shrinks as the chance to win nears 0% or 100%.
        """
        noise, rating, met = BANDS[self.unit][0], self._best.rating, self.table.met
        if rating is not None and met[self._best.move] is not None and met[other.move] is None:
            return noise * rating * (100 - rating) / 50**2
        return noise - 1e-9

    def severity(self, index: int) -> Severity:
        """How bad a move is that is not close. To miss a win, or hand one over, is never slight."""
        best, other = self._best, self.options[index]
        if best.forced_win_in and not other.forced_win_in:
            passes_slide_limit = other.turns is not None and not self.table.rivals
            if passes_slide_limit or best.forced_win_in == 1:
                return Severity.BLUNDER
        proven = self.proven_flaw(other)
        loses_at_once = proven == Claim(Flaw.LOSES, turns=1)
        is_plain = self.unit == "rating" and (loses_at_once or self._overlooks_goal(other))
        severity = severity_of(self.cost(index) or 0, self.unit, is_plain=is_plain)
        misses_win = best.forced_win_in == 1 or (proven and proven.kind is Flaw.MISSES_WIN)
        is_too_mild = (misses_win or loses_at_once) and not severity.is_serious
        return Severity.MISTAKE if is_too_mild else severity

    def _overlooks_goal(self, other: Option) -> bool:
        """Whether it passes up the goal, or misses a plain way to line it up."""
        table, best = self.table, self._best.move
        if table.met[other.move] != table.met[best] or not self._next_goal(other):
            return self._passes_up(other) is not None
        worse, better = table.odds([other.move, best], *table.next_ally_soon)
        return bool(worse < _UNLIKELY and better > 0.5)

    def proven_flaw(self, other: Option) -> Claim | None:
        best = self._best
        if not self.table.rivals or self.table.target is not None:
            return None
        if best.forced_win_in and not 0 < (other.forced_win_in or 0) <= best.forced_win_in:
            return Claim(Flaw.MISSES_WIN, turns=self._rounds_to_win)
        if other.forced_loss_in and not 0 < (best.forced_loss_in or 0) <= other.forced_loss_in:
            return Claim(Flaw.LOSES, turns=other.forced_loss_in)
        return None

    def reason(self, index: int | None, *, is_brief: bool = False) -> Reason:
        """Why the best move beats the one at `index`, or with None, only what it gains.

        With `is_brief`, it leaves out the gains that the flaw does not call for.
        """
        best = self._best.move
        if index is None:
            return Reason(best, self._gains(None))
        other = self.options[index]
        if self.is_close(index):
            return Reason(best, self._gains(None), other.move)
        if self.cost(index) is None and not self.proven_flaw(other) and not self._passes_up(other):
            return self.reason(None)
        flaw, shown = self._flaw(index)
        is_narrow = (self.cost(index) or 0) < BANDS[self.unit][1] / 2
        needs_gains = not is_brief or flaw.kind in (Flaw.MISSES_WIN, Flaw.LOSES, Flaw.LONGER)
        gains = self._gains(flaw) if needs_gains else ()
        return Reason(
            best, gains, other.move, flaw, is_narrow, shown.after_worse, shown.after_better
        )

    @property
    def _rounds_to_win(self) -> int:
        return 0 if self.tactics.ends_game(self._best.move) else self._best.forced_win_in or 0

    @cached_property
    def _card_odds(self) -> CardOdds:
        is_open = not any(hand.hidden for hand in self._position.hands)
        return () if is_open else self._ranking.card_odds

    @cached_property
    def _suspicions(self) -> dict[int, Suspicion]:
        return suspicions(self._position, self._card_odds)

    def _gains(self, flaw: Claim | None) -> tuple[Claim, ...]:
        best, table = self._best, self.table
        if best.forced_win_in and table.target is None and table.rivals:
            return (Claim(Gain.WINS, turns=self._rounds_to_win),)
        gains = [Claim(Gain.HOLDS_OUT, turns=best.forced_loss_in)] if best.forced_loss_in else []
        if (met := table.met[best.move]) is not None:
            gains.append(Claim(Gain.MEETS, self._position.to_move, (met,)))
        if self.tactics.ends_game(best.move) or best.forced_loss_in == 1:
            return tuple(gains)
        block = None if table.target is not None else self._block(flaw)
        progress = None if best.forced_loss_in else self._progress()
        return (*gains, *filter(None, (block, progress)))

    def _block(self, flaw: Claim | None) -> Claim | None:
        """The block that the other move lacks, or else the one that matters most."""
        if flaw is not None and flaw.kind is Flaw.OPENS:
            return flaw._replace(kind=Gain.CLOSES)
        move, blocks = self._best.move, []
        for threat in self.tactics.threats(move):
            seat, weight = threat.seat, self._weight(threat)
            if seat in self._suspicions and self._suspicions[seat].is_probable:
                place = self._suspicions[seat].place
                left, *usual = self._ways_to(seat, place, [move, *one_move_a_push(self.table)])
                if not left and fmean(usual) > 0.5:
                    blocks.append((weight, Claim(Gain.CLOSES, seat, (place,))))
            elif threat in self.tactics.blocks(move):
                kind = Gain.HEMS_IN if threat.is_hidden else Gain.CLOSES
                blocks.append((weight, Claim(kind, seat, self.table.goal_after(seat, None).places)))
        return max(blocks, key=lambda pair: pair[0])[1] if blocks else None

    def _ways_to(self, seat: int, place: Square, moves: list[Move]) -> list[bool]:
        """For each move, whether it leaves the rival `seat` a way to `place`."""
        return [place in near for near in self.table.ways(moves, seat)]

    def _progress(self) -> Claim | None:
        best, table, shortest = self._best, self.table, self._ranking.shortest
        if table.met[best.move] is not None and table.target is not None:
            return None
        plan = None
        if best.turns is not None and best.turns > 1:
            kind = Gain.SHORTEST if best.turns == shortest.lower_bound else Gain.STARTS
            plan = Claim(kind, turns=best.turns)
        if not table.rivals and plan and plan.turns > 2:
            return plan
        seat, places = table.next_ally[0], self._next_goal(best)
        is_waiting = seat != self._position.to_move and (self._position.players[seat].at,) == places
        if places and not is_waiting:
            share = float(table.odds([best.move], *table.next_ally)[0])
            if share > 0.5:
                kind = Gain.LINES_UP if table.odds([best.move], seat)[0] else Gain.COUNTS_ON
                return Claim(kind, seat, places, of_better=share)
        return plan if plan and (plan.kind is Gain.SHORTEST or not table.rivals) else None

    def _flaw(self, index: int) -> tuple[Claim, Lines]:
        """A proven flaw, or else one that shows within a turn, or else one found by playing on."""
        best, other = self._best, self.options[index]
        flaws = [(0.0, Claim(Flaw.RATED_LOWER))]
        if (met := self._passes_up(other)) is not None:
            flaws.append((1, Claim(Flaw.PASSES_UP, self._position.to_move, (met,))))
        if not any(self.tactics.ends_game(option.move) for option in (best, other)):
            flaws += [*self._own_flaws(index), *self._gifts(other)]
        weight, flaw = max(flaws, key=lambda pair: pair[0])
        if proven := self.proven_flaw(other):
            is_at_once = proven == Claim(Flaw.LOSES, turns=1) and flaw.kind is Flaw.OPENS
            flaw = flaw if is_at_once and flaw.seat == self.table.rivals[0] else proven
        elif weight < _TELLING and self.unit == "rating" and self.severity(index).is_serious:
            played = lines.play_out(self._position, other.move, best.move, self._card_odds)
            return played or (Claim(Flaw.RATED_LOWER), Lines())
        elif weight < _NOTICEABLE:
            flaw = Claim(Flaw.RATED_LOWER)
        return flaw, self._lines_showing(flaw, other.move)

    def _passes_up(self, other: Option) -> Square | None:
        """The goal that the best move meets, if `other` meets none."""
        return self.table.met[self._best.move] if self.table.met[other.move] is None else None

    def _own_flaws(self, index: int) -> Iterator[tuple[float, Claim]]:
        """The flaws in what the move leaves for the mover's own side, each with its weight."""
        table, best, other = self.table, self._best, self.options[index]
        met = table.met[best.move]
        longer = self._candidates[index].plan.lower_bound - best.turns if best.turns else 0
        if longer > 0 and self.unit == "turns":
            yield _LONGER_ALONE, Claim(Flaw.LONGER, turns=longer)
        if table.target is not None and table.met[other.move] is not None:
            return
        seat, places = table.next_ally[0], self._next_goal(other)
        worse, better = map(float, table.odds([other.move, best.move], *table.next_ally_soon))
        if longer > 0 and worse <= better:
            yield _LONGER_AMONG_RIVALS, Claim(Flaw.LONGER, turns=longer)
        if table.met[other.move] != met:
            return  # they leave different goals, whose shares say nothing side by side
        if places:
            kind = Flaw.MISSES if worse < _UNLIKELY else Flaw.EXPOSES
            # One push that closes the way is enough for a rival who looks for it.
            weight = max(better - worse, _TELLING * (worse < better == 1))
            yield weight, Claim(kind, seat, places, of_worse=worse, of_better=better)
        else:
            unseen = sum(table.unseen.values())
            claim = Claim(Flaw.STRANDS, seat, of_worse=worse * unseen, of_better=better * unseen)
            yield better - worse, claim

    def _gifts(self, other: Option) -> Iterator[tuple[float, Claim]]:
        """The flaws in what `other` leaves open for the rivals, each with its weight."""
        moves = [other.move, self._best.move]
        for given, kept in zip(*map(self.tactics.threats, moves), strict=True):
            seat, weight = kept.seat, self._weight(kept)
            goal, more = self.table.goal_after(seat, None), given.near - kept.near
            if not kept.is_hidden:
                yield weight * more, Claim(Flaw.OPENS, seat, goal.places)
                continue
            for place, chance in self._possible_cards(seat):
                if chance >= _WORTH_GUARDING and self._only_opens(other.move, seat, place):
                    yield weight * chance, Claim(Flaw.OPENS, seat, (place,))
            chance = self._suspicions[seat].chance if seat in self._suspicions else 0
            unseen = sum(goal.chances.values())
            yield (
                weight * (1 - chance) * more,
                Claim(Flaw.FREES, seat, of_worse=given.near * unseen, of_better=kept.near * unseen),
            )

    def _possible_cards(self, seat: int) -> tuple[tuple[Square, float], ...]:
        """Likeliest first. Under `free_order` a rival is after all its cards at once."""
        return () if self._position.rules.free_order else dict(self._card_odds).get(seat, ())

    def _only_opens(self, worse: Move, seat: int, place: Square) -> bool:
        """Whether the rival has a way to `place` after `worse`, and none after the best move."""
        return self._ways_to(seat, place, [worse, self._best.move]) == [True, False]

    def _lines_showing(self, flaw: Claim, worse: Move) -> Lines:
        position, better, seat = self._position, self._best.move, flaw.seat
        plan = self._candidates[0].plan.moves or ()
        match flaw.kind:
            case Flaw.OPENS:
                if not position.goal_of(seat):
                    position = lines.supposing(position, seat, flaw.places[0])
                return Lines(lines.meeting_reply(position, worse, seat))
            case Flaw.FREES:
                for place, _ in self._possible_cards(seat):
                    if self._only_opens(worse, seat, place):
                        position = lines.supposing(position, seat, place)
                        return Lines(lines.meeting_reply(position, worse, seat))
            case Flaw.LOSES:
                return Lines(lines.winning_replies(position, worse))
            case Flaw.MISSES_WIN:
                return Lines((), tuple(tell_line(position, [better, *self._ranking.replies])[1:]))
            case Flaw.EXPOSES if self.table.target is None:
                return Lines(lines.closing_reply(position, worse, better, seat))
            case Flaw.LONGER | Flaw.MISSES if position.is_solitaire:
                shown = plan if len(plan) <= _LONGEST_PLAN_SHOWN else ()
                return Lines((), tuple(tell_line(position, shown)[1:]))
        return Lines()

    def _weight(self, threat: Threat) -> float:
        weight = _NEXT_RIVAL if threat.seat == self.table.rivals[0] else _LATER_RIVAL
        return weight * (_WINNING_WAY if threat.would_win and not threat.is_hidden else 1)

    def _next_goal(self, option: Option) -> tuple[Square, ...]:
        table = self.table
        return table.goal_after(table.next_ally[0], table.met[option.move]).places
