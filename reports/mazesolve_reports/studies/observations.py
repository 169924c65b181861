"""What each figure of a study is, and what every deal adds to it."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mazesolve.game.extremes import fewest_slides, score_range
from mazesolve.game.hands import HAND_SIZES
from mazesolve.game.relics import CORNER_RELICS, FIXED_RELICS, RELICS, TEE_RELICS
from mazesolve.game.rules import Rules
from mazesolve.game.squares import CORNERS
from mazesolve_reports.numbers import Unit
from mazesolve_reports.runs.chunks import Arrays
from mazesolve_reports.runs.settings import solitaire_scores
from mazesolve_reports.studies.design import SOLITAIRE, Contest, Design, Mode
from mazesolve_reports.studies.measuring import (
    IMPOSSIBLE,
    STARTS,
    TARGETS,
    UNFINISHED,
    Rows,
    blank_chunk,
    finished_under,
    race_name,
)
from mazesolve_reports.studies.variants import Variant

EVEN_ODDS = 0.5
RACE_MEASURES = ("lead_changes", "comebacks", "idle_turns")
ORDINALS = ("first", "second", "third", "fourth")
TARGET_GROUPS = {
    "fixed_relics": ("a fixed relic", FIXED_RELICS),
    "corner_relics": ("a relic printed on a corner", CORNER_RELICS),
    "tee_relics": ("a relic printed on a T", TEE_RELICS),
    "homes": ("a home", tuple(map(str, CORNERS))),
}


class Possible(NamedTuple):
    """The values that a figure can take."""

    least: float
    most: float = math.inf


ANY_SHARE = Possible(0, 1)


class Meaning(NamedTuple):
    name: str
    label: str
    unit: Unit
    possible: Possible = ANY_SHARE
    compared: bool = False  # with the baseline
    fair: float | None = None  # its value if nothing but chance were at work
    judged: bool = False  # the findings set it against a target, or against other modes
    contest: Contest | None = None

    @property
    def is_tested(self) -> bool:
        return self.judged or self.fair is not None


class Observed(NamedTuple):
    """For each deal, the total of a figure's observations, and how many there are."""

    meaning: Meaning
    totals: Rows
    counts: Rows | int
    unproven: int  # the observations that are only lower bounds


class _Game(NamedTuple):
    """What a variant is, in the mode of one contest."""

    rules: Rules
    hands: tuple[int, ...]
    turn_cap: int

    @property
    def slides(self) -> Possible:
        return Possible(fewest_slides(self.rules, self.hands), self.turn_cap)


def observations(design: Design, variant: Variant, chunk: Arrays) -> Iterator[Observed]:
    """Those of all that the chunk has."""
    if "deals" in chunk:
        yield from _of_pars(_game(design, variant, SOLITAIRE), chunk["deals"])
    for contest in design.contests:
        if contest.name in chunk:
            yield from _of_contest(_game(design, variant, contest.mode), contest, chunk)
    if "deals" in chunk:
        yield from _of_reach(chunk["deals"])


def meanings_of(design: Design, variant: Variant, *, with_races: bool = True) -> list[Meaning]:
    """Every figure of a variant, but for the thresholds."""
    left_out = set() if with_races else set(map(race_name, design.contests))
    chunk = {name: rows for name, rows in blank_chunk(design).items() if name not in left_out}
    return [observed.meaning for observed in observations(design, variant, chunk)]


def threshold_meaning(
    design: Design, variant: Variant, contest: Contest, target_success: float
) -> tuple[Meaning, float]:
    """The figure that is read off the curve of a contest, and the share at which it is read."""
    if contest.mode == SOLITAIRE:
        share, name, label = target_success, "limit", f"limit for {100 * target_success:g}% success"
    else:
        share, name, label = EVEN_ODDS, "threshold", "threshold for a bonus in half the games"
    fewest_turns = math.ceil(_game(design, variant, contest.mode).slides.least / contest.mode.seats)
    meaning = Meaning(name, label, Unit.THRESHOLD, Possible(fewest_turns + 1))
    return _in_contest(meaning, contest), share


def _game(design: Design, variant: Variant, mode: Mode) -> _Game:
    return _Game(variant.rules, design.hands(variant, mode), design.turn_cap)


def far_behind(mode: Mode) -> int:
    """So many cards behind the leader: a quarter of a full hand."""
    return math.ceil(HAND_SIZES[mode.sides] / 4)


def _observed(
    meaning: Meaning, totals: Rows, counts: Rows | int = 1, unproven: int = 0
) -> Observed:
    """`totals` and `counts` have a row for each deal, and a column for each game or target."""
    ones = np.ones(totals.size // len(totals), np.int64)  # a product sums short rows fastest
    by_deal = (
        counts * len(ones) if isinstance(counts, int) else counts.reshape(-1, len(ones)) @ ones
    )
    return Observed(meaning, totals.reshape(-1, len(ones)) @ ones, by_deal, unproven)


def _of_pars(game: _Game, deals: Rows) -> Iterator[Observed]:
    bounds, unproven = deals["par_lower_bound"], ~deals["par_proven"]
    has_par = bounds != IMPOSSIBLE
    par = Meaning("par", "par", Unit.TURNS, Possible(game.slides.least), compared=True)
    impossible = Meaning("par_impossible_share", "deals that cannot be finished", Unit.SHARE)
    yield _observed(par, bounds * has_par, has_par, int(unproven.sum()))
    yield _observed(Meaning("par_unproven_share", "unproven pars", Unit.SHARE), unproven)
    yield _observed(impossible, ~has_par)


def _of_contest(game: _Game, contest: Contest, chunk: Arrays) -> Iterator[Observed]:
    games = chunk[contest.name]
    finished = games["winner"] != UNFINISHED
    if contest.mode != SOLITAIRE:
        found = _among_equals(game, contest, games) if contest.is_even else _won(contest, games)
    elif contest.is_even:
        found = _alone(game, games)
    else:
        found = _cost_alone(game, games, chunk[contest._replace(denied="").name])
    unfinished = Meaning("unfinished", "unfinished games", Unit.SHARE, compared=contest.is_even)
    race = chunk.get(race_name(contest))
    races = () if race is None else _of_races(game, contest, games, race)
    for observed in (*found, _observed(unfinished, ~finished), *races):
        yield Observed(_in_contest(observed.meaning, contest), *observed[1:])


@lru_cache(maxsize=4096)  # every chunk asks for the same meanings
def _in_contest(meaning: Meaning, contest: Contest) -> Meaning:
    return meaning._replace(name=f"{contest.name}_{meaning.name}", contest=contest)


def _alone(game: _Game, games: Rows) -> Iterator[Observed]:
    rules = game.rules
    success = Meaning(
        "success", "games under the slide limit", Unit.SHARE, compared=True, judged=True
    )
    scores = solitaire_scores(rules, games["slides"], games["winner"] != UNFINISHED)
    slides = Meaning("slides", "slides", Unit.TURNS, game.slides, compared=True)
    points = Possible(*score_range(rules, game.hands))
    yield _observed(success, finished_under(games, rules.slide_limit))
    yield _observed(slides, games["slides"])
    yield _observed(Meaning("score", "score", Unit.POINTS, points, compared=True), scores)


def _cost_alone(game: _Game, denied: Rows, free: Rows) -> Iterator[Observed]:
    most = game.slides.most - game.slides.least
    extra = Meaning(
        "extra_slides", "extra slides", Unit.TURNS, Possible(-most, most), compared=True, fair=0
    )
    yield _observed(extra, denied["slides"] - free["slides"])


def _won(contest: Contest, games: Rows) -> Iterator[Observed]:
    wins = Meaning("wins", "wins", Unit.SHARE, compared=True, fair=1 / contest.mode.sides)
    yield _observed(wins, games["winner"] == games["bot_side"], games["winner"] != UNFINISHED)


def _among_equals(game: _Game, contest: Contest, games: Rows) -> Iterator[Observed]:
    sides, scoring = contest.mode.sides, game.rules.scoring
    winner, finished = games["winner"], games["winner"] != UNFINISHED
    place_in_order = (winner - games["first_seat"]) % sides
    for place, ordinal in enumerate(ORDINALS[:sides]):
        wins = Meaning(
            f"wins_{ordinal}",
            f"wins by the {ordinal} to move",
            Unit.SHARE,
            compared=True,
            fair=1 / sides,
        )
        yield _observed(wins, finished & (place_in_order == place), finished)
    for side, corner in enumerate(contest.mode.corners):
        wins = Meaning(f"wins_{corner}", f"wins by {corner}", Unit.SHARE, fair=1 / sides)
        yield _observed(wins, winner == side, finished)

    length = Meaning("slides", "slides in a game", Unit.TURNS, game.slides, compared=True)
    bonus = Meaning("bonus", "games with the speed bonus", Unit.SHARE, compared=True, judged=True)
    lost = Possible(*sorted((0, max(game.hands) * scoring.card_left)))
    penalty = Meaning("penalty", "a loser's score", Unit.POINTS, lost, compared=True)
    idle = Meaning("idle", "turns that collect nothing", Unit.SHARE, compared=True)
    penalties = games["cards_left"].sum(axis=-1, dtype=np.int64) * scoring.card_left
    yield _observed(length, games["slides"])
    yield _observed(bonus, finished_under(games, scoring.bonus_under))
    yield _observed(penalty, penalties * finished, finished * (sides - 1))
    yield _observed(idle, games["idle_turns"], games["slides"])


def _of_races(game: _Game, contest: Contest, games: Rows, races: Rows) -> Iterator[Observed]:
    def meaning(name: str, label: str, unit: Unit) -> Meaning:
        possible = ANY_SHARE if unit is Unit.SHARE else Possible(0, game.turn_cap)
        return Meaning(name, label, unit, possible, compared=True)

    mode, winner = contest.mode, games["winner"][..., None]
    was_behind = (races["behind"] >= far_behind(mode)) & (winner != UNFINISHED)
    came_back = was_behind & (winner == np.arange(was_behind.shape[-1]))
    changes = meaning("lead_changes", "changes of the lead in a game", Unit.TURNS)
    comebacks = meaning("comebacks", f"wins from {far_behind(mode)} cards behind", Unit.SHARE)
    empty = meaning("idle_turns", "a player's turns that collect nothing", Unit.TURNS)
    yield _observed(changes, races["lead_changes"])
    yield _observed(comebacks, came_back, was_behind)
    yield _observed(empty, games["idle_turns"], mode.seats)


def _of_reach(deals: Rows) -> Iterator[Observed]:
    turns, unproven = deals["reach_turns"].astype(np.int64), deals["reach_unproven"].sum(axis=0)

    def reach(name: str, label: str, targets: Iterable[str], *, compared: bool) -> Observed:
        meaning = Meaning(f"reach_{name}", f"turns to {label}", Unit.TURNS, Possible(1), compared)
        among = [TARGETS.index(target) for target in targets]
        return _observed(meaning, turns[:, among], len(STARTS), int(unproven[among].sum()))

    for name, (label, targets) in TARGET_GROUPS.items():
        yield reach(name, label, targets, compared=True)
    for target in TARGETS:
        yield reach(
            target, f"the {target}" if target in RELICS else target, [target], compared=False
        )
