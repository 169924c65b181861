"""Every claim behind a reason holds under the readable rules, and the words make that claim.

MAZESOLVE_REASON_POSITIONS=200 checks that many positions of each mode.
"""

import os
import random
import re
from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from statistics import fmean

import pytest

from endgames import RULES, can_force, endgame, rival_sides
from mazesolve import best_move, deal, par, review
from mazesolve.analysis.advice import advise, obvious_moves
from mazesolve.analysis.claims import Flaw, Gain
from mazesolve.analysis.reasons import Comparison
from mazesolve.budget import Effort
from mazesolve.engines.choice import rank
from mazesolve.engines.odds import MoveTable
from mazesolve.game import turn
from mazesolve.game.squares import PLACES, SIZE, pawn_after, tile_after
from mazesolve.game.tiles import EAST, NORTH, SOUTH, WEST
from mazesolve.game.unseen import unseen_relics
from mazesolve.matches.bots import make_bot
from mazesolve.text.reasons import prospects, reason_in_words
from mazesolve_cli.screen.answer import describe_advice
from nearness import can_meet_goal, one_turn_away
from referee import midgame, random_move, replay_alone

POSITIONS = int(os.environ.get("MAZESOLVE_REASON_POSITIONS", "26"))
NODES = 4000
CODE = r"[a-g]\d:|\b[NESW]{2,}\b"
MODES = {  # the deal, and whether the mover sees only its own top card
    "solitaire": ({"players": 1}, False),
    "hidden solitaire": ({"players": 1}, True),
    "open two": ({"players": 2}, False),
    "two": ({"players": 2}, True),
    "three": ({"players": 3}, True),
    "four": ({"players": 4}, True),
    "open teams": ({"teams": True}, False),
    "teams": ({"teams": True}, True),
}
STEPS = ((NORTH, -SIZE, SOUTH), (EAST, 1, WEST), (SOUTH, SIZE, NORTH), (WEST, -1, EAST))
NEIGHBOURS = [
    [
        (out, here + step, back)
        for out, step, back in STEPS
        if 0 <= here + step < SIZE**2 and (abs(step) > 1 or (here + step) // SIZE == here // SIZE)
    ]
    for here in range(SIZE**2)
]


def position_of(seed, mode):
    """A moment of a short game, and often one near its end."""
    chance, (dealing, is_blind) = random.Random(f"{mode} {seed}"), MODES[mode]
    position = deal(
        seed=seed, cards=chance.choice([1, 2, 5]), rules=chance.choice(RULES), **dealing
    )
    bot = make_bot("greedy")
    for _ in range(chance.randrange(4 * len(position.players))):
        after = position.play(bot(position.seen_by(position.to_move)))
        position = position if after.is_over else after
    return position.seen_by(position.to_move) if is_blind else position


def walks(position, seat):
    """For each push, the arrow and the squares in reach. A graph for each would be too slow."""
    for arrow, tile in turn.pushes(position):
        tiles = position.board.pushed(arrow, tile).tiles
        reach = [pawn_after(position.players[seat].at, arrow)]
        for here in reach:
            for out, there, back in NEIGHBOURS[here]:
                if tiles[here] & out and tiles[there] & back and there not in reach:
                    reach.append(there)
        yield arrow, reach


def ways(position, seat, places):
    """How much of `places` is one turn away: 1 for any one, or else by the chance of each."""
    if not isinstance(places, dict):
        found = walks(position, seat)
        return any(tile_after(p, arrow) in reach for arrow, reach in found for p in places)
    near = {}
    for arrow, reach in walks(position, seat):
        near.setdefault(arrow, set()).update(reach)
    return sum(
        chance
        for place, chance in places.items()
        if any(tile_after(place, arrow) in reach for arrow, reach in near.items())
    )


def moved(places, arrow):
    if isinstance(places, dict):
        return {tile_after(place, arrow): chance for place, chance in places.items()}
    return [tile_after(place, arrow) for place in places]


class Referee:
    def __init__(self, position, reason, plan=(), is_review=False):
        self.position, self.best, self.other = position, reason.move, reason.other
        self.reason, self.plan, self.is_review = reason, plan, is_review

    def left(self, move, claim):
        """What `move` leaves to the claim's player."""
        return ways(self.position.play(move), claim.seat, moved(self.sought(claim), move.arrow))

    def after_each_push(self, move, claim):
        after, places = self.position.play(move), moved(self.sought(claim), move.arrow)
        if after.is_solitaire:
            return [ways(after, claim.seat, places)]
        return [
            ways(turn.slid(after, arrow, tile), claim.seat, moved(places, arrow))
            for arrow, tile in turn.pushes(after)
        ]

    def after_all_pushes(self, move, claim):
        """The share of all that the rivals can push before the ally moves, or a sample of it."""
        after, chance = self.position.play(move), random.Random(0)
        pushes = (claim.seat - after.to_move) % len(after.players)
        if pushes < 2:
            return pytest.approx(fmean(self.after_each_push(move, claim)))

        def trial():
            position, places = after, moved(claim.places, move.arrow)
            for _ in range(pushes):
                arrow, tile = chance.choice(turn.pushes(position))
                position, places = turn.slid(position, arrow, tile), moved(places, arrow)
            return ways(position, claim.seat, places)

        return pytest.approx(fmean(trial() for _ in range(100)), abs=0.17 * (claim.of_better < 1))

    def sought(self, claim):
        if claim.places:
            return claim.places
        known = self.position.hand_of(claim.seat).cards if self.position.rules.free_order else ()
        is_rival = self.position.players[claim.seat].side != self.position.mover.side
        listed = map(self.position.place_of, known if is_rival else ())
        return unseen_relics(self.position) | dict.fromkeys(listed, 1.0)

    def after_any_push(self, claim):
        pushes = turn.pushes(self.position)
        return [
            ways(turn.slid(self.position, *push), claim.seat, moved(self.sought(claim), push[0]))
            for push in pushes
        ]

    def meets(self, move, claim):
        before, after = self.position, self.position.play(move)
        if before.hand.left == 0:
            return claim.places == (move.end,) == (before.mover.home,)
        hand = after.hand_of(before.to_move)
        taken = hand.collected[len(before.hand.collected) :]
        return list(map(after.place_of, taken)) == moved(claim.places, move.arrow)

    def ends(self, move, sides, rounds):
        """Whether `sides` force a win within `rounds` after `move`."""
        after, players = self.position.play(move), len(self.position.players)
        plies = max(0, rounds * players - 1)
        if not after.has_teams and sides == {self.position.mover.side}:
            plies = max(0, (rounds - 1) * players)
        is_open = not any(hand.hidden for hand in after.hands)
        if plies <= 1 + is_open:
            return can_force(after, sides, plies)
        # Deeper than a naive minimax can go: the search's own tests have that.
        table = MoveTable(self.position)
        proof = rank(table, Effort(NODES), compared=[move]).compared[0].proof
        ply = proof.win_ply if self.position.mover.side in sides else proof.loss_ply
        return ply is not None and ply <= plies + 1

    def fewest_after(self, move):
        after = self.position.play(move)
        if not after.hand.hidden:
            return 1 + (0 if after.is_over else par(after).par)
        if after.hand.left < self.position.hand.left and not after.hand.cards:
            return 1
        return 1 + best_move(after, lines=1).lower_bound

    def holds(self, claim):
        best, other = self.best, self.other
        ours, theirs = {self.position.mover.side}, rival_sides(self.position)
        checks = {
            Gain.WINS: lambda: self.ends(best, ours, claim.turns),
            Gain.HOLDS_OUT: lambda: self.ends(best, theirs, claim.turns),
            Gain.MEETS: lambda: self.meets(best, claim),
            Gain.CLOSES: lambda: not self.left(best, claim) and any(self.after_any_push(claim)),
            Gain.HEMS_IN: lambda: self.hems_in(claim),
            Gain.LINES_UP: lambda: self.left(best, claim) and self.is_likely(claim),
            Gain.COUNTS_ON: lambda: not self.left(best, claim) and self.is_likely(claim),
            Gain.SHORTEST: lambda: self.is_planned(claim) and not self.is_beaten(claim),
            Gain.STARTS: lambda: self.is_planned(claim),
            Flaw.MISSES_WIN: lambda: (
                self.ends(best, ours, claim.turns) and not self.ends(other, ours, 0)
            ),
            Flaw.LOSES: lambda: self.ends(other, theirs, claim.turns),
            Flaw.OPENS: lambda: self.left(other, claim) and not self.left(best, claim),
            Flaw.PASSES_UP: lambda: self.meets(best, claim) and not self.meets(other, claim),
            Flaw.LONGER: lambda: self.is_longer(claim),
            Flaw.EXPOSES: lambda: self.is_less_ready(claim),
            Flaw.MISSES: lambda: self.is_less_ready(claim) and self.is_unready(claim),
            Flaw.STRANDS: lambda: self.is_less_ready(claim),
            Flaw.FREES: lambda: (
                claim.of_worse > claim.of_better
                and (self.left(other, claim), self.left(best, claim)) == figures_of(claim)
            ),
            Flaw.HASTENS: lambda: self.only_meets_in(claim, 0),
            Flaw.DELAYS: lambda: self.only_meets_in(claim, 1),
            Flaw.RATED_LOWER: lambda: self.is_rated_lower(),
        }
        return checks[claim.kind]()

    def whole(self, claim):
        return 1 if claim.places else sum(self.sought(claim).values())

    def hems_in(self, claim):
        usual = fmean(self.after_any_push(claim))
        return self.left(self.best, claim) < min(usual, self.whole(claim) / 2)

    def is_unready(self, claim):
        return fmean(self.after_each_push(self.other, claim)) < self.whole(claim) / 4

    def is_less_ready(self, claim):
        best, other = (fmean(self.after_each_push(m, claim)) for m in (self.best, self.other))
        return other < best and (other, best) == figures_of(claim)

    def is_likely(self, claim):
        return claim.of_better > 0.5 and claim.of_better == self.after_all_pushes(self.best, claim)

    def is_longer(self, claim):
        if self.position.is_solitaire:
            return self.fewest_after(self.other) >= self.fewest_after(self.best) + claim.turns
        return self.turns_alone(self.other) >= self.turns_alone(self.best) + claim.turns

    def turns_alone(self, move):
        after = turn.play_alone(self.position, move)
        if after.hand.left < self.position.hand.left or after.is_over:
            return 1
        if not after.hand.left and move.end == after.mover.home:
            return 1
        return 2 if can_meet_goal(after, after.to_move) else 1 + best_move(after, nodes=NODES).turns

    def only_meets_in(self, claim, which):
        """In one line the seat meets that goal on that turn, and in the other it has done less."""
        lines = self.reason.line, self.reason.better_line
        line, first = lines[which], (self.other, self.best)[which]
        places = moved(claim.places, first.arrow)
        for step in line:
            places = moved(places, step.move.arrow)
        last, twin = line[-1].after, lines[1 - which][-1].after
        is_ahead = last.hand_of(claim.seat).left < twin.hand_of(claim.seat).left
        return (
            [step.seat for step in line].count(claim.seat) == claim.turns
            and line[-1].seat == claim.seat
            and places == [line[-1].prize_place or line[-1].move.end]
            and (is_ahead or (last.is_over and not twin.is_over))
        )

    def check_the_lines(self):
        """Each is legal after its move, and shows what the flaw says."""
        reason, flaw = self.reason, self.reason.flaw
        for first, line in ((self.other, reason.line), (self.best, reason.better_line)):
            position = line and self.position.play(first)
            for step in line:
                assert on_the_table(step.before) == on_the_table(position)
                position = step.before.play(step.move)
        match flaw and flaw.kind:
            case Flaw.OPENS:
                [reply] = reason.line
                places = moved(moved(flaw.places, self.other.arrow), reply.move.arrow)
                assert reply.seat == flaw.seat
                assert (reply.prize_place or reply.move.end) in places
            case Flaw.FREES if reason.line:
                assert reason.line[0].seat == flaw.seat
                assert reason.line[0].collected
            case Flaw.EXPOSES:
                [reply] = reason.line
                places = moved(moved(flaw.places, self.other.arrow), reply.move.arrow)
                assert not ways(reply.after, flaw.seat, places)
            case Flaw.LOSES if reason.line:
                assert reason.line[-1].after.is_over
                assert reason.line[-1].before.mover.side != self.position.mover.side

    def is_planned(self, claim):
        if not self.plan or self.plan[0] != self.best:
            return self.is_alone_within(self.position, self.best, claim.turns)
        end, start = replay_alone(self.position, self.plan), self.position
        has_arrived = end.hand.left < start.hand.left or end.mover.at == end.mover.home
        return len(self.plan) == claim.turns and has_arrived

    def is_alone_within(self, position, move, turns):
        after = turn.play_alone(position, move)
        return 1 + (best_move(after, lines=1, nodes=NODES).turns or 0) <= turns

    def is_beaten(self, claim):
        if self.position.is_solitaire and not self.position.hand.hidden:
            return par(self.position).par < claim.turns
        one_goal = len(self.position.hand.cards) < 2 or not self.position.is_solitaire
        return one_goal and can_meet_goal(self.position, self.position.to_move)

    def is_rated_lower(self):
        """An estimate, so the search is repeated as it was: its moves share one budget."""
        table = MoveTable(self.position)
        lines, compared = (1, [self.other]) if self.is_review else (2, obvious_moves(table))
        ranking = rank(table, Effort(NODES), lines, compared=compared)
        values = [c.value for c in ranking.best_first + ranking.compared if c.move == self.other]
        return min(values) < ranking.best_first[0].value


def figures_of(claim):
    return pytest.approx((claim.of_worse, claim.of_better))


def on_the_table(position):
    pawns = [player.at for player in position.players]
    return position.board, position.last_slide, pawns, [hand.left for hand in position.hands]


def claims_of(reason):
    return [*reason.gains, *filter(None, [reason.flaw])]


def test_the_quick_walks_are_those_of_the_rules():
    position = midgame(3, players=2)
    assert {place for place in PLACES if ways(position, 1, [place])} == one_turn_away(position, 1)


@pytest.mark.parametrize("mode", MODES)
def test_every_reason_is_true(mode, monkeypatch):
    monkeypatch.setenv("LINES", "24")
    kinds = Counter()
    for seed in range(POSITIONS):
        position = position_of(seed, mode)
        advice = advise(position, nodes=NODES, lines=2)
        reason, text = advice.reason, reason_in_words(advice)
        assert reason.move == best_move(position, nodes=NODES, lines=1).move
        for claim in claims_of(reason):
            assert Referee(position, reason, advice.answer.plan).holds(claim), (seed, claim, text)
            kinds[claim.kind] += 1
        Referee(position, reason).check_the_lines()
        check_the_words(position, reason, text)
        assert len(describe_advice(advice).splitlines()) < 24  # with a line for the prompt
        assert not re.search("playout|node", text + prospects(advice.answer))
    assert len(kinds) >= 4


def check_the_words(position, reason, text):
    """Read the sentences as a player would, without the claims."""
    assert 1 <= text.count(".") <= 2
    assert not re.search(CODE, text)
    after = position.play(reason.move)
    if position.hand.left == after.hand_of(position.to_move).left > 0:
        assert text.startswith("You could take") == can_meet_goal(position, position.to_move)
    if found := re.search(r"lets (red|yellow|blue|green) (get home|take)[^.]*", text):
        after = position.play(reason.other)
        assert after.mover.name == found[1]
        assert can_meet_goal(after, after.to_move)
        assert can_force(after, {after.mover.side}, 1) == found[0].endswith("and win")
    if found := re.search(r"closes (\w+)'s way (?:home|to the (\w+))", text):
        after, seat = position.play(reason.move), position.seat_of(found[1])
        place = after.relics[found[2]] if found[2] else after.players[seat].home
        assert place not in one_turn_away(after, seat)
    if found := re.search(r"You could take the (\w+) now(?: by pushing at (\w+))?", text):
        assert position.play(reason.other).hand_of(position.to_move).collected[-1] == found[1]
        assert str(reason.other.arrow) == (found[2] or str(reason.move.arrow))
    if re.search("There is no way .* this turn", text):
        assert not can_meet_goal(position, position.to_move)
    if "No other arrow does that" in text:
        goal = position.goal_of(position.to_move)
        pushes = walks(position, position.to_move)
        assert {a for a, reach in pushes if set(moved(goal, a)) & set(reach)} == {reason.move.arrow}
    if found := re.search(r"does not line you up to take the (\w+)", text):
        after = position.play(reason.other)
        assert not (after.is_solitaire and after.relics[found[1]] in one_turn_away(after, 0))


@pytest.mark.parametrize("mode", MODES)
def test_the_reasons_of_a_review_are_true(mode):
    worse = 0
    for seed in range(POSITIONS // 4):
        position = position_of(seed, mode)
        move = random_move(position, random.Random(seed))
        [graded] = review(position, [move], open_cards=True, nodes=NODES).moves
        why = graded.grading.why
        assert (graded.grading.grade == "worse") == (graded.reason is not None) == (why is not None)
        if why is not None:
            for claim in claims_of(why):
                assert Referee(position, why, is_review=True).holds(claim), (seed, graded.reason)
            Referee(position, why).check_the_lines()
            assert not re.search(CODE, graded.reason)
            worse += 1
    assert worse


def reasons_between_any_moves(position, seed):
    """Each of some moves beside the next lower one, whichever move the engine likes best."""
    table, chance = MoveTable(position), random.Random(seed)
    moves = [*obvious_moves(table), *chance.sample(list(table.met), 5)]
    ranking = rank(table, Effort(NODES if seed % 4 else 10), compared=list(dict.fromkeys(moves)))
    rated = [one for one in ranking.best_first + ranking.compared if one.value is not None]
    rated.sort(key=lambda candidate: -candidate.value)
    for better, worse in combinations(rated[:3] + rated[3:][-1:], 2):
        pair = replace(ranking, best_first=(better,), compared=(worse,), replies=())
        yield Comparison(table, pair).reason(1)


def test_every_kind_of_claim_is_checked():
    modes = ["solitaire", "hidden solitaire", "open two", "two", "end"]
    unchecked = Counter(dict.fromkeys((*Gain, *Flaw), POSITIONS // 10))
    del unchecked[Flaw.RATED_LOWER]  # it states no fact of the board
    for seed, mode in product(range(100, 100 + 4 * POSITIONS), modes):
        position = (
            endgame(seed, most_cards=seed % 2, players=2)
            if mode == "end"
            else position_of(seed, mode)
        )
        for reason in reasons_between_any_moves(position, seed):
            for claim in (claim for claim in claims_of(reason) if unchecked[claim.kind] > 0):
                referee = Referee(position, reason)
                assert referee.holds(claim), (seed, mode, claim)
                referee.check_the_lines()
                unchecked[claim.kind] -= 1
        if not +unchecked:
            break
    assert not +unchecked


def test_a_target_is_reached_as_the_reason_says():
    for seed in range(8):
        position = midgame(seed, players=1 + seed % 2)
        advice = advise(position, target="dragon", nodes=NODES)
        end = replace(position.play(advice.answer.move), to_move=position.to_move)
        text = reason_in_words(advice)
        assert ("reaches the dragon" in text) == (advice.answer.turns == 1)
        if "lets you reach the dragon next turn" in text and end.is_solitaire:
            assert end.relics["dragon"] in one_turn_away(end, 0)
