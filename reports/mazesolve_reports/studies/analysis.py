"""From the chunks of a study to its figures, added up chunk by chunk."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from mazesolve.errors import FileError
from mazesolve.game.dealing import Cards
from mazesolve.game.rules import Rules
from mazesolve.intervals import NO_ESTIMATE, RISK, PairedTallies, anytime_risk
from mazesolve_reports.numbers import Unit
from mazesolve_reports.runs.chunks import Arrays, Chunk
from mazesolve_reports.runs.folder import Folder
from mazesolve_reports.studies.curves import Curve
from mazesolve_reports.studies.design import Contest, Design
from mazesolve_reports.studies.measuring import IMPOSSIBLE, Rows
from mazesolve_reports.studies.observations import (
    EVEN_ODDS,
    Meaning,
    meanings_of,
    observations,
    threshold_meaning,
)
from mazesolve_reports.studies.results import Figure, Results, Target, VariantResult
from mazesolve_reports.studies.variants import Variant

_KEPT_CHUNKS = 8  # of the baseline, which every variant needs


class Seen(NamedTuple):
    """The observations of one chunk, figure by figure. A figure that it lacks has only zeros."""

    arrays: Arrays
    sums: Rows  # the totals and the counts, for each deal
    unproven: Rows


class Risks(NamedTuple):
    """The risks at which intervals are made."""

    risk: float = RISK
    comparisons: int = 1  # a claim shares the risk with all the others that a study could make
    # The contests whose results may decide how many deals are played. None stands for the figures
    # that need no game, such as par.
    open_ended: frozenset[Contest | None] = frozenset()

    def plain(self, contest: Contest | None, deals: int) -> float:
        return anytime_risk(self.risk, deals) if contest in self.open_ended else self.risk

    def strict(self, contest: Contest | None, deals: int) -> float:
        risk = self.risk / self.comparisons
        return anytime_risk(risk, deals) if contest in self.open_ended else risk


class Sums:
    """What the chunks of a variant add up to, beside the baseline's on the same deals."""

    def __init__(self, design: Design, variant: Variant, meanings: Sequence[Meaning]) -> None:
        self.design, self.variant, self.meanings = design, variant, meanings
        self.played: Counter[Contest | None] = Counter()  # deals by contest, and in all by None
        self._row_of = {meaning.name: row for row, meaning in enumerate(self.meanings)}
        self._curves: dict[Contest, Curve] = {}
        self._pars: Counter[tuple[int, bool]] = Counter()
        self._pairs = PairedTallies()
        self._unproven = np.zeros((2, len(self.meanings)), np.int64)

    def see(self, chunk: Chunk, arrays: Arrays) -> Seen:
        sums = np.zeros((len(self.meanings), 2, chunk.size), np.int64)
        unproven = np.zeros(len(self.meanings), np.int64)
        for observed in observations(self.design, self.variant, arrays):
            if (row := self._row_of.get(observed.meaning.name)) is not None:
                sums[row, 0], sums[row, 1] = observed.totals, observed.counts
                unproven[row] = observed.unproven
        return Seen(arrays, sums, unproven)

    def add(self, own: Seen, baseline: Seen) -> None:
        deals = own.sums.shape[-1]
        self._pairs.add(own.sums, baseline.sums)
        self._unproven += [own.unproven, baseline.unproven]
        self.played[None] += deals
        for contest in self.design.contests:
            if (games := own.arrays.get(contest.name)) is None:
                continue
            self.played[contest] += deals
            if contest.is_even:
                self._curves[contest] = self._curves.get(contest, Curve()).with_games(games)
        if "deals" in own.arrays:
            pars = own.arrays["deals"][["par_lower_bound", "par_proven"]].tolist()
            self._pars.update(par for par in pars if par[0] != IMPOSSIBLE)

    def result(
        self, risks: Risks, baseline: Sums | None = None, target_success: float = EVEN_ODDS
    ) -> VariantResult:
        """With `baseline`, the figures have their differences from it."""
        figures, curves = list(self._figures(risks, baseline)), {}
        for contest, curve in self._curves.items():
            risk = risks.plain(contest, curve.deals)
            curves[contest] = replace(curve, risk=risk)
            meaning, share = threshold_meaning(self.design, self.variant, contest, target_success)
            threshold = curves[contest].crossing(share).within(*meaning.possible)
            figures.append(Figure(meaning, threshold, curve.deals, risk=risk))
        by_name = {figure.meaning.name: figure for figure in figures}
        return VariantResult(self.variant, self.played.copy(), by_name, curves, self._pars.copy())

    def _figures(self, risks: Risks, baseline: Sums | None) -> Iterator[Figure]:
        for row, (tally, baseline_tally, pairing) in enumerate(self._pairs):
            meaning, (unproven, baseline_unproven) = self.meanings[row], self._unproven[:, row]
            played = (meaning.contest, max(1, self.played[meaning.contest]))
            risk, strict_risk = risks.plain(*played), risks.strict(*played)
            estimate = tally.share if meaning.unit is Unit.SHARE else tally.mean
            plain, strict, change = estimate(risk=risk).within(*meaning.possible), NO_ESTIMATE, None
            if meaning.is_tested:
                strict = estimate(risk=strict_risk).within(*meaning.possible)
            if meaning.compared and baseline is not None:
                change = pairing.difference(tally, baseline_tally, risk=strict_risk)
                # A lower bound may hide any larger value, so one end of the interval is open.
                change = change._replace(
                    low=-math.inf if baseline_unproven else change.low,
                    high=math.inf if unproven else change.high,
                )
                own, other = meaning.possible, baseline.meanings[row].possible
                change = change.within(own.least - other.most, own.most - other.least)
            yield Figure(
                meaning, plain, tally.deals, tally.total, int(unproven), strict, change, risk
            )


class Analysis:
    """The figures of a study, to which more of its chunks can be added at any time."""

    def __init__(self, design: Design, folder: Folder, target: Target) -> None:
        self._design, self._folder, self._target = design, folder, target
        self._sums: dict[str, Sums] = {}
        self._meanings: dict[tuple[Cards, Rules], list[Meaning]] = {}  # the same for every mix
        self._baseline_key = next(iter(design.by_key))
        self._baseline = self._sums_of(self._baseline_key)
        self._seen_in_baseline = lru_cache(maxsize=_KEPT_CHUNKS)(self._seen)
        self._comparisons = _count_comparisons(self._baseline.meanings, len(design.variants))

    def add(self, chunk: Chunk) -> None:
        """Count a chunk whose deals the baseline has too."""
        baseline = self._seen_in_baseline(chunk._replace(variant=self._baseline_key))
        own = baseline if chunk.variant == self._baseline_key else self._seen(chunk)
        self._sums_of(chunk.variant).add(own, baseline)

    def results(self) -> Results:
        return self.results_of([self._result(sums) for sums in self._sums.values() if sums.played])

    def results_of(self, variants: list[VariantResult]) -> Results:
        return Results(self._design, self._target, variants, self._comparisons)

    def _result(self, sums: Sums) -> VariantResult:
        design, open_ended = self._design, frozenset[Contest | None]()
        if design.plays_on:
            # The target may have changed since the deals were played, so count what went on too.
            went_on = (contest for contest, deals in sums.played.items() if deals > design.deals)
            open_ended = frozenset([None, *design.main_contests(self._target.bot), *went_on])
        baseline = None if sums is self._baseline else self._baseline
        return sums.result(
            Risks(RISK, self._comparisons, open_ended), baseline, self._target.success
        )

    def _seen(self, chunk: Chunk) -> Seen:
        return self._sums_of(chunk.variant).see(chunk, self._folder.read(chunk))

    def _sums_of(self, key: str) -> Sums:
        if key not in self._sums:
            variant = self._design.by_key[key]
            if (game := (variant.cards, variant.rules)) not in self._meanings:
                with_races = self._folder.chunk_format > 1
                self._meanings[game] = meanings_of(self._design, variant, with_races=with_races)
            self._sums[key] = Sums(self._design, variant, self._meanings[game])
        return self._sums[key]


def saved_chunks(design: Design, folder: Folder) -> list[Chunk]:
    """In the order of the variants, and then of the deals."""
    return list(chain(*folder.saved(design.by_key, design.most_deals).values()))


def paired_chunks(design: Design, folder: Folder) -> list[Chunk]:
    """Those of the saved chunks whose deals the baseline has too."""
    saved, baseline = saved_chunks(design, folder), next(iter(design.by_key))
    firsts = {chunk.first for chunk in saved if chunk.variant == baseline}
    if not firsts:
        raise FileError(
            "holds no deal of the baseline yet; run the study's command", str(folder.path)
        )
    return [chunk for chunk in saved if chunk.first in firsts]


def variant_results(
    design: Design, folder: Folder, target: Target, chunks: Iterable[Chunk]
) -> list[VariantResult]:
    """One for each variant that has some of `chunks`."""
    analysis = Analysis(design, folder, target)
    for chunk in chunks:
        analysis.add(chunk)
    return analysis.results().variants


def _count_comparisons(meanings: Iterable[Meaning], variants: int) -> int:
    """Bonferroni's rule shares the risk of a false claim among all that figures.csv could make."""
    return sum(m.compared * (variants - 1) + m.is_tested * variants for m in meanings)
