"""The par search against the C++ baseline, and what its public calls add, in CPU time."""

from collections.abc import Callable

import mazesolve
from bench.baseline import SKIPPED, run_baseline
from bench.measure import cpu_seconds, heading, report
from mazesolve import Position
from mazesolve.engines.shortest import pars_of_deals
from mazesolve.game.tiles import Mix

SEED = 1
ONE_TARGET, CARD_AND_HOME = "return_home=false", "maze-puzzle"  # the rules of a deal of one card


def run() -> None:
    heading("Par by the search")
    _batch(20_000, "12/16/6", 0.18)
    _batch(400, "4/29/1", 0.10)
    _hard_deals()
    _best_move("one target", ONE_TARGET, as_target=False)
    _best_move("one target by name", ONE_TARGET, as_target=True)
    _best_move("one card and home", CARD_AND_HOME, as_target=False)


def _deals(count: int, **options: object) -> list[Position]:
    return [mazesolve.deal(seed=SEED, index=index, **options) for index in range(count)]


def _report_ratio(label: str, ours: float, theirs: float, unit: str, most: float) -> None:
    value = f"{ours / theirs:.2f} x ({ours:.1f} / {theirs:.1f} {unit})"
    report(label, value, f"at most {most}", ours / theirs <= most)


def _fastest_in_turn(rounds: int, *measures: Callable[[], float]) -> list[float]:
    """The least of each measure. They take turns, so that a slow spell hits all alike."""
    times = [[measure() for measure in measures] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def _batch(count: int, mix: str, most: float) -> None:
    label, deals = f"{count:,} deals of {mix}, against C++", _deals(count, mix=mix)
    found = pars_of_deals(SEED, 0, count, mix=Mix.parse(mix))

    def ours() -> float:
        return cpu_seconds(lambda: pars_of_deals(SEED, 0, count, mix=Mix.parse(mix)))

    def theirs() -> float:
        baseline = run_baseline(deals, repeats=1)
        if baseline is None or baseline.pars != found.par.tolist():
            raise SystemExit(f"{label}: the pars differ from the baseline's")
        return baseline.seconds

    if run_baseline(deals[:1]) is None:
        report(label, f"{ours():.2f} s; {SKIPPED}")
    else:
        times = [seconds / count * 1e6 for seconds in _fastest_in_turn(3, ours, theirs)]
        _report_ratio(label, *times, "µs", most)
    report("  node total", f"{found.nodes.sum():,}")


def _hard_deals(count: int = 100) -> None:
    mazesolve.par(mazesolve.deal(seed=SEED + 1, mix="0/34/0", cards=24), nodes=1)  # loads the code
    answers = []
    times = [
        cpu_seconds(lambda deal=deal: answers.append(mazesolve.par(deal)))
        for deal in _deals(count, mix="0/34/0")
    ]
    proven = sum(answer.proven and time <= 1 for answer, time in zip(answers, times, strict=True))
    value = f"{proven} of {count}, slowest {max(times):.2f} s"
    report("0/34/0, proven within a second", value, "all", proven == count)


def _best_move(label: str, rules: str, *, as_target: bool, count: int = 1000) -> None:
    deals = _deals(count, cards=1, rules=rules)
    tasks = [(deal, deal.hand.cards[0] if as_target else None) for deal in deals]

    def by_best_move() -> list[int]:
        return [len(mazesolve.best_move(deal, target=to, lines=1).line) for deal, to in tasks]

    def by_par() -> list[int]:
        return [len(mazesolve.par(deal).line) for deal in deals]

    if by_best_move() != by_par():
        raise SystemExit(f"{label}: best_move and par differ")
    seconds = _fastest_in_turn(9, lambda: cpu_seconds(by_best_move), lambda: cpu_seconds(by_par))
    times = [each / count * 1e6 for each in seconds]
    _report_ratio(f"best_move against par, {label}", *times, "µs", 5)
