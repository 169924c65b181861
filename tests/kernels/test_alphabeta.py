"""The alpha-beta against minimax: on the readable rules, and deeper on the compiled turn."""

from dataclasses import replace

import numba
import pytest

from endgames import MODES, RULES, can_force, endgame, rival_sides
from mazesolve import best_move, deal
from mazesolve.budget import Budget
from mazesolve.engines.alphabeta import Aim, AlphaBeta
from mazesolve.engines.odds import MoveTable
from mazesolve.game.hands import Hand
from mazesolve.game.rules import Rules
from mazesolve.kernels import turn as compiled
from mazesolve.kernels.bitboard import carry, flood, push, slid, slide_at
from mazesolve.kernels.bits import lowest
from referee import replay

pytestmark = pytest.mark.kernel

SPARSE = "17/17/0"  # few corridors, so few moves for the naive searches


def plenty():
    return Budget(10**9, None, default_nodes=1)


def searched(position, plies, moves=(), budget=plenty):
    """A proven win, or else how long the mover holds out."""
    codes = [compiled.encode_move(position, move) for move in moves]
    win = AlphaBeta(position, Aim.WIN).deepen(position, budget(), codes, plies)
    if win.win_ply:
        return win
    return AlphaBeta(position, Aim.SURVIVAL).deepen(position, budget(), codes, plies)


def first_endgame(mode, wanted, plies):
    """The first with a straight for the spare, which halves the moves, whose verdict is wanted."""
    positions = (endgame(seed, mix=SPARSE, **MODES[mode]) for seed in range(5000))
    straight = (p for p in positions if len(p.board.spare.rotations) == 2)
    return next(p for p in straight if wanted(p, searched(p, plies)))


@pytest.mark.parametrize(
    ("mode", "mix"), [*((mode, SPARSE) for mode in MODES), ("two", "0/0/0/14/20")]
)
def test_wins_and_losses_in_two_plies_are_those_of_minimax(mode, mix):
    ends = set()
    for seed in range(12):
        position = endgame(seed, mix=mix, rules=Rules(walk_past=seed > 8), **MODES[mode])
        verdict = searched(position, 2)
        assert bool(verdict.win_ply) == can_force(position, {position.mover.side}, 2)
        assert bool(verdict.loss_ply) == can_force(position, rival_sides(position), 2)
        ends.add(bool(verdict.win_ply or verdict.loss_ply))
    assert mode == "teams" or ends == {True, False}


@pytest.mark.parametrize("mode", ["two", "teams"])
def test_a_win_in_three_plies_is_forced_and_the_fastest(mode):
    position = first_endgame(mode, lambda _, verdict: verdict.win_ply == 3, 3)
    answer, own = best_move(position, nodes=10**6), {position.mover.side}
    assert answer.forced_win_in == (2 if mode == "two" else 1)
    assert can_force(position.play(answer.move), own, 2)
    assert not can_force(position, own, 2)
    assert len(answer.line) == 3
    assert replay(position, answer.line).scores()[position.mover.name] > 0


@pytest.mark.parametrize("mode", MODES)
def test_a_necessary_block_is_made(mode):
    def must_block(position, verdict):
        moves = list(MoveTable(position).met)
        losing = sum(bool(searched(position, 2, moves=[move]).loss_ply) for move in moves[::9])
        return not verdict.win_ply and not verdict.loss_ply and losing > len(moves[::9]) / 2

    def prepared(seed):
        position = endgame(seed, mix=SPARSE, **MODES[mode])
        partner = (position.to_move + 3) % 4
        if mode == "teams":
            position = position.with_pawn(partner, position.players[partner].home)
        return position

    position = next(p for p in map(prepared, range(5000)) if must_block(p, searched(p, 2)))
    rivals, moves = rival_sides(position), position.legal_moves()[::9]
    assert any(can_force(position.play(move), rivals, 1) for move in moves)
    for nodes in (1, 200_000):
        answer = best_move(position, nodes=nodes)
        assert not can_force(position.play(answer.move), rivals, 1)
        assert "block" in answer.to_dict()["tags"]


def test_a_win_that_needs_walk_past_is_that_of_minimax():
    def both_ways(seed):
        position = endgame(seed, mix=SPARSE, players=2)
        return position, replace(position, rules=Rules(walk_past=True))

    usual, passing = next(
        (usual, passing)
        for usual, passing in map(both_ways, range(5000))
        if len(usual.board.spare.rotations) == 2
        and searched(passing, 3).win_ply
        and not searched(usual, 3).win_ply
    )
    answer, own = best_move(passing, nodes=10**6), {usual.mover.side}
    assert answer.forced_win_in == 2
    assert can_force(passing.play(answer.move), own, 2)
    assert not can_force(usual, own, 3)


def test_a_lost_player_holds_out_longest():
    def can_delay(position, verdict):
        return verdict.loss_ply == 4 and searched(position, 2, moves=[_last(position)]).loss_ply

    position = first_endgame("two", can_delay, 4)
    answer = best_move(position, nodes=10**6)
    assert can_force(position.play(_last(position)), rival_sides(position), 1)
    assert not can_force(position.play(answer.move), rival_sides(position), 1)
    assert answer.best.forced_loss_in == 2
    assert replay(position, answer.line).winner not in (None, position.mover.name)


def _last(position):
    return list(MoveTable(position).met)[-1]


def test_a_proof_assumes_the_worst_of_a_hidden_card():
    def race(position, hidden):
        """The last card wins. The mover has two, and the rival some that might lie anywhere."""
        own = Hand(deal(seed=1, players=2).hands[0].cards[:2])
        position = position.with_hand(position.to_move, own)
        position = position.with_hand(1 - position.to_move, Hand(hidden=hidden))
        return replace(position, rules=Rules(return_home=False))

    position = first_endgame("two", lambda p, _: searched(race(p, 2), 3).win_ply, 1)
    assert searched(race(position, 2), 3).win_ply == 3
    assert searched(race(position, 1), 3).win_ply is None
    assert searched(race(position, 1), 3).loss_ply is None


@numba.njit
def plain_value(states, ply, depth, alpha, beta, hero):
    """Textbook alpha-beta over every move: no table, ordering, bounds or shortcuts."""
    state = states[ply]
    if depth == 0:
        return 0
    seat, maze = state.mover, compiled.maze_in(state)
    is_hero = state.sides[seat] == hero
    for number in range(12 * 16):
        arrow, tile = number // 16, number % 16
        if not compiled.arrows_in(state) >> arrow & compiled.rotations_of(maze) >> tile & 1:
            continue
        start = carry(state.pawns[seat], slide_at(arrow))
        reach = flood(slid(maze, slide_at(arrow), tile), start)
        barred = carry(compiled.barred_for(state, seat), slide_at(arrow))
        ends = reach & ~barred | start
        in_passing = (
            push(state.cards[state.sides[seat]], slide_at(arrow)) if state.walk_past else barred
        )
        while ends:
            end = lowest(ends)
            ends &= ends - 1
            cards = 1 << end | (reach & in_passing if state.free_order else 0)
            while cards:
                states[ply + 1] = states[ply]
                move = compiled.packed(arrow, tile, end, lowest(cards))
                cards &= cards - 1
                compiled.play(states[ply + 1], move)
                if states[ply + 1].finished_by >= 0:
                    value = depth if is_hero else -depth
                else:
                    value = plain_value(states, ply + 1, depth - 1, alpha, beta, hero)
                alpha, beta = (max(alpha, value), beta) if is_hero else (alpha, min(beta, value))
                if alpha >= beta:
                    return alpha if is_hero else beta
    return alpha if is_hero else beta


def check_value(position, verdict):
    value = (verdict.depth + 1 - verdict.win_ply) if verdict.win_ply else 0
    value -= (verdict.depth + 1 - verdict.loss_ply) if verdict.loss_ply else 0
    states, hero = compiled.encode(position, verdict.depth + 1), position.mover.side
    assert plain_value(states, 0, verdict.depth, value - 1, value + 1, hero) == value
    return value


@pytest.mark.parametrize(("mode", "plies"), [("two", 4), ("three", 4), ("four", 3), ("teams", 4)])
def test_values_are_those_of_a_plain_search(mode, plies):
    values = set()
    for seed in range(18):
        rules = RULES[seed % len(RULES)]
        position = endgame(seed, mix="6/28/0", rules=rules, **MODES[mode])
        values.add(check_value(position, searched(position, plies)))
    assert len(values) > 1


def test_a_win_in_two_turns_against_two_rivals_is_that_of_a_plain_search():
    position = first_endgame("three", lambda _, verdict: verdict.win_ply == 4, 4)
    check_value(position, searched(position, 4))


def test_a_search_in_slices_finds_the_same():
    class Trickle(Budget):
        def next_slice(self, most):
            return super().next_slice(7)

    position = first_endgame("two", lambda _, verdict: verdict.win_ply == 3, 3)
    in_slices = searched(position, 4, budget=lambda: Trickle(10**9, None, default_nodes=1))
    assert in_slices == searched(position, 4)
