"""The figures of a match: adding up its games, and the result that comes of them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazesolve.engines.bots import Results
from mazesolve.game import scoring
from mazesolve.game.rules import Rules
from mazesolve.intervals import Estimate, Tally
from mazesolve.matches.ratings import Floats, Rating
from mazesolve.notebook import ShownInNotebooks

Counts = NDArray[np.int64]

_GROUPS = 128  # a league's deals are pooled into so many, so that its memory stays flat
_WHOLE_WIN = 12  # it divides evenly among 2, 3 or 4 sides, so that sums are exact


@dataclass(frozen=True, slots=True)
class Standing:
    """One bot, or one team. An unfinished game is no win, and scores nothing."""

    name: str
    games: int
    wins: int
    forfeits: int
    share: Estimate
    score: Estimate
    rating: Rating | None  # only among rivals in a league


@dataclass(frozen=True, slots=True)
class MatchResult(ShownInNotebooks):
    """Every interval is at 95%, and allows for the games on one deal being alike."""

    standings: tuple[Standing, ...]
    games: int
    deals: int
    unfinished: int
    slides: Estimate  # the mean length of a game that was played to its end

    def to_dict(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "deals": self.deals,
            "unfinished": self.unfinished,
            "slides": _figure("mean", self.slides),
            "bots": [
                {
                    "name": standing.name,
                    "games": standing.games,
                    "wins": standing.wins,
                    "forfeits": standing.forfeits,
                    **_figure("share", standing.share),
                    "score": _figure("mean", standing.score),
                    **_rating_figures(standing.rating),
                }
                for standing in self.standings
            ],
        }


def _figure(key: str, estimate: Estimate) -> dict[str, Any]:
    value, *interval = estimate.known()
    return {key: value, "interval": interval}


def _rating_figures(rating: Rating | None) -> dict[str, Any]:
    if rating is None:
        return {}
    elo, *interval = (round(number, 1) for number in rating.elo[:3])
    level = None if rating.level is None else round(rating.level, 1)
    return {"elo": elo, "elo_interval": interval, "level": level}


class SeatedGames(NamedTuple):
    """The games of one seating, on deals that follow each other."""

    entrants: tuple[int, ...]  # by side: its place in the standings
    rows: Results
    forfeited: NDArray[np.bool_]  # by game and side


@dataclass(frozen=True, slots=True, eq=False)
class Totals:
    """The sums that a result needs. Those of separate deals add up exactly."""

    won: tuple[Tally, ...]  # this and the next two are by entrant
    points: tuple[Tally, ...]
    forfeits: Counts
    lengths: Tally  # of the games that were played to their end
    unfinished: Tally
    beaten: Counts  # by group of deals, winner and loser, in parts of `_WHOLE_WIN`

    @staticmethod
    def of(seatings: Sequence[SeatedGames], deals: range, entrants: int, rules: Rules) -> Totals:
        """From all the games on `deals`. A seating may lack the last deal."""
        games, wins, points, forfeits = np.zeros((4, entrants, len(deals)), np.int64)
        all_games, unfinished, complete, slides = np.zeros((4, len(deals)), np.int64)
        beaten = np.zeros((_GROUPS, entrants, entrants), np.int64)
        for seating in seatings:
            rows, played = seating.rows, slice(len(seating.rows))
            is_complete = ~rows["unfinished"] & ~_ended_by_forfeit(seating)
            all_games[played] += 1
            unfinished[played] += rows["unfinished"]
            complete[played] += is_complete
            slides[played] += rows["slides"] * is_complete
            groups = np.arange(deals.start, deals.start + len(rows)) % _GROUPS
            for side, entrant in enumerate(seating.entrants):
                has_won, score = _outcomes(seating, side, rules)
                games[entrant, played] += 1
                wins[entrant, played] += has_won
                points[entrant, played] += score
                forfeits[entrant, played] += seating.forfeited[:, side]
                credit = _WHOLE_WIN * has_won + _drawn_part(seating, side)
                for rival in {*seating.entrants} - {entrant}:
                    np.add.at(beaten[:, entrant, rival], groups, credit)
        return Totals(
            tuple(map(Tally.of, wins, games)),
            tuple(map(Tally.of, points, games)),
            forfeits.sum(axis=1),
            Tally.of(slides, complete),
            Tally.of(unfinished, all_games),
            beaten,
        )

    def __add__(self, other: Totals) -> Totals:
        return Totals(
            tuple(map(Tally.__add__, self.won, other.won)),
            tuple(map(Tally.__add__, self.points, other.points)),
            self.forfeits + other.forfeits,
            self.lengths + other.lengths,
            self.unfinished + other.unfinished,
            self.beaten + other.beaten,
        )

    @property
    def games(self) -> int:
        return self.unfinished.count

    @property
    def deals(self) -> int:
        return self.unfinished.deals

    @property
    def wins_over(self) -> Floats:
        """As `ratings.fit_elo` takes them."""
        return self.beaten[: self.deals] / _WHOLE_WIN


def _ended_by_forfeit(seating: SeatedGames) -> Any:
    return seating.forfeited.sum(axis=1) >= max(1, len(seating.entrants) - 1)


def _drawn_part(seating: SeatedGames, side: int) -> Any:
    """For the ratings, an unfinished game is shared by all who did not forfeit it."""
    is_sharing = seating.rows["unfinished"][:, None] & ~seating.forfeited
    return _WHOLE_WIN * is_sharing[:, side] // np.maximum(1, is_sharing.sum(axis=1))


def _outcomes(seating: SeatedGames, side: int, rules: Rules) -> tuple[Any, Any]:
    """For each game: whether `side` won it, and its score. A win by forfeit has no bonus."""
    rows, sides = seating.rows, len(seating.entrants)
    is_over, is_cut_short = ~rows["unfinished"], _ended_by_forfeit(seating)
    if sides == 1:
        is_home = is_over & ~is_cut_short
        scores = [scoring.solitaire_score(rules, slides) for slides in rows["slides"].tolist()]
        return is_home & (rows["slides"] < rules.slide_limit), np.array(scores, np.int64) * is_home
    has_won = is_over & (rows["winner"] % sides == side)
    own_turns = rows["turns"][np.arange(len(rows)), rows["winner"]].tolist()
    prizes = np.array([scoring.winner_score(rules, turns) for turns in own_turns], np.int64)
    prizes[is_cut_short] = rules.scoring.win
    penalties = rules.scoring.card_left * rows["cards_left"][:, side]
    return has_won, np.where(has_won, prizes, penalties * is_over)
