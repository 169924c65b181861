"""The par search against the C++ baseline: one core, the same deals."""

import mazesolve
from bench.baseline import SKIPPED, run_baseline
from bench.measure import best_seconds, heading, report
from mazesolve.engines.shortest import pars_of_deals
from mazesolve.game.tiles import STANDARD_MIX

SEED = 1


def run() -> None:
    heading("Par by the search")
    _batch()
    _public_call()
    _hard_deals()


def _deals(count: int, mix: str) -> list[mazesolve.Position]:
    return [mazesolve.deal(seed=SEED, index=index, mix=mix) for index in range(count)]


def _batch(count: int = 20_000) -> None:
    found = pars_of_deals(SEED, 0, count)
    seconds = best_seconds(lambda: pars_of_deals(SEED, 0, count))
    deals = _deals(count, str(STANDARD_MIX))
    _compare(f"kernel, {count:,} deals of 12/16/6", deals, found.par.tolist(), seconds, 1.2)
    report("  node total", f"{found.nodes.sum():,}")


def _public_call(count: int = 400) -> None:
    deals = _deals(count, "4/29/1")
    answers = [mazesolve.par(deal) for deal in deals]
    seconds = best_seconds(lambda: [mazesolve.par(deal).to_dict() for deal in deals])
    pars = [answer.par for answer in answers]
    _compare(f"mazesolve.par, {count} deals of 4/29/1", deals, pars, seconds, 1.0)
    report("  node total", f"{sum(answer.nodes for answer in answers):,}")


def _hard_deals(count: int = 100) -> None:
    answers = [mazesolve.par(deal, seconds=1) for deal in _deals(count, "0/34/0")]
    proven = sum(answer.proven and answer.seconds <= 1 for answer in answers)
    slowest = max(answer.seconds for answer in answers)
    value = f"{proven} of {count}, slowest {slowest:.2f} s"
    report("0/34/0, proven within a second", value, "at least 90", proven >= 90)


def _compare(
    label: str, deals: list[mazesolve.Position], pars: list[int | None], seconds: float, most: float
) -> None:
    baseline = run_baseline(deals)
    if baseline is None:
        report(label, f"{seconds:.2f} s; {SKIPPED}")
        return
    if baseline.pars != pars:
        raise SystemExit(f"{label}: the pars differ from the baseline's")
    ratio = seconds / baseline.seconds
    value = f"{ratio:.2f} x ({seconds:.2f} s / {baseline.seconds:.2f} s)"
    report(label, value, f"at most {most}", ratio <= most)
