import math
from collections import Counter

import numpy as np
import pytest

from mazesolve.intervals import (
    PairedTallies,
    Tally,
    anytime_risk,
    crossing,
    normal_factor,
    student_factor,
    wilson,
)

# Student's sleep data, in tenths of an hour: the worked example of a paired t test.
DRUG_ONE = np.array([7, -16, -2, -12, -1, 34, 37, 8, 0, 20])
DRUG_TWO = np.array([19, 8, 11, 1, -1, 44, 55, 16, 46, 34])


def difference(first, second, risk=0.05):
    first, second = ((values, np.ones_like(values)) for values in (first, second))
    return paired_difference(first, second, risk)


def paired_difference(first, second, risk=0.05):
    pairs, half = PairedTallies(), len(first[0]) // 2
    for deals in (slice(half), slice(half, None)):
        pairs.add(np.array([first])[..., deals], np.array([second])[..., deals])
    [(one, other, pairing)] = pairs
    assert (one, other) == (Tally.of(*first), Tally.of(*second))
    return pairing.difference(one, other, risk=risk)


@pytest.mark.parametrize(
    ("successes", "trials", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (29, 29, 0.8830, 1)],
)
def test_wilson_gives_the_known_intervals(successes, trials, low, high):
    expected = pytest.approx((successes / trials, low, high, trials), abs=5e-5)
    assert wilson(successes, trials) == expected
    assert Tally.of(np.arange(trials) < successes).share() == expected


@pytest.mark.parametrize(
    ("risk", "freedom", "factor"),
    [
        (0.05, 1, 12.706),
        (0.05, 2, 4.303),
        (0.05, 9, 2.262),
        (0.05, 30, 2.042),
        (0.05, 1000, 1.962),
        (0.001, 5, 6.869),
        (0.001, 120, 3.373),
        (0.001, 500, 3.310),
    ],
)
def test_student_factors_match_the_tables(risk, freedom, factor):
    assert student_factor(risk, freedom) == pytest.approx(factor, abs=5e-4)


def test_a_mean_has_students_interval():
    assert Tally.of(DRUG_ONE).mean() == pytest.approx((7.5, -5.2978, 20.2978, 10), abs=1e-4)
    assert Tally.of_histogram(Counter(DRUG_ONE.tolist())) == Tally.of(DRUG_ONE)


def test_a_paired_difference_is_a_shade_wider_than_students():
    found = difference(DRUG_TWO, DRUG_ONE)
    assert found == pytest.approx((15.8, 7.001, 24.599, 10), abs=0.01)
    assert found.low < 7.001


def test_a_few_deals_that_agree_prove_no_difference():
    assert difference(np.ones(3, int), np.zeros(3, int)).side_of(0) == 0
    assert difference(np.ones(30, int), np.zeros(30, int)).side_of(0) == 1


def test_copies_of_a_game_add_nothing():
    wins = np.arange(100) < 30
    assert Tally.of(4 * wins, 4).share()[:3] == pytest.approx(wilson(30, 100)[:3])
    assert Tally.of(4 * DRUG_ONE, 4).mean()[:3] == pytest.approx(Tally.of(DRUG_ONE).mean()[:3])


def test_clustered_shares_cover_the_truth_where_plain_wilson_fails():
    random = np.random.default_rng(1)
    samples = random.binomial(8, random.beta(0.6, 1.4, (1000, 60)))
    clustered = np.mean([Tally.of(wins, 8).share().side_of(0.3) == 0 for wins in samples])
    plain = np.mean([wilson(int(wins.sum()), 480).side_of(0.3) == 0 for wins in samples])
    assert 0.93 < clustered < 0.97
    assert plain < 0.8


def test_differences_of_ratios_cover_the_truth():
    random = np.random.default_rng(2)
    hits = 0
    for _ in range(1000):
        luck, counts = random.uniform(0, 0.8, 50), random.integers(1, 9, (2, 50))
        first = random.binomial(counts[0], luck + 0.1), counts[0]
        second = random.binomial(counts[1], luck), counts[1]
        found = paired_difference(first, second)
        hits += found.side_of(0.1) == 0
    assert 930 < hits < 975


def test_tallies_add_up_to_the_tally_of_the_whole():
    assert Tally.of(DRUG_ONE[:3], 2) + Tally.of(DRUG_ONE[3:], 2) == Tally.of(DRUG_ONE, 2)


def test_the_median_of_a_hundred_lies_between_the_known_ranks():
    assert crossing({rank: wilson(rank, 100) for rank in range(101)}, 0.5) == (50, 41, 60, 100)
    assert crossing({rank: wilson(rank, 5) for rank in range(6)}, 0.9).high == math.inf


def test_too_little_data_gives_no_interval():
    assert Tally.of([5]).mean().known() == (5, None, None)
    assert Tally().share().known() == Tally().mean().known() == (None, None, None)


def test_scores_too_large_to_square_in_64_bits_keep_their_interval():
    scale = 10**12
    plain, scaled = Tally.of(DRUG_ONE).mean(), Tally.of(DRUG_ONE * scale).mean()
    assert [number / scale for number in scaled[:3]] == pytest.approx(plain[:3])


def test_an_interval_is_cut_to_what_is_possible():
    assert Tally.of([48, 82]).mean().within(25, 200) == (65, 25, 200, 2)
    assert Tally.of(DRUG_ONE).mean().within(-99, 99) == Tally.of(DRUG_ONE).mean()
    assert Tally.of([5]).mean().within(0, 9).known() == (5, None, None)


def test_anytime_intervals_hold_at_every_look_where_plain_ones_fail():
    looks = np.arange(200, 20_001, 50)
    heads = np.random.default_rng(3).binomial(np.diff(looks, prepend=0), 0.5, (2000, len(looks)))
    errors = np.abs(heads.cumsum(axis=1) - looks / 2) / np.sqrt(looks / 4)
    anytime = [normal_factor(anytime_risk(0.05, deals)) for deals in looks.tolist()]
    assert 0.02 < (errors > anytime).any(axis=1).mean() < 0.05
    assert (errors > normal_factor(0.05)).any(axis=1).mean() > 0.3
