"""The result of a match: sums over deals, which add up in any order, and their intervals."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mazesolve.game import scoring
from mazesolve.game.rules import Rules
from mazesolve.intervals import Estimate, Tally
from mazesolve.kernels.bots.games import Results


@dataclass(frozen=True, slots=True)
class Standing:
    """One bot, or one team. An unfinished game is no win, and scores nothing."""

    name: str
    won: Tally
    points: Tally

    @property
    def wins(self) -> int:
        return self.won.total

    @property
    def share(self) -> Estimate:
        return self.won.share()

    @property
    def score(self) -> Estimate:
        return self.points.mean()

    def __add__(self, other: Standing) -> Standing:
        return Standing(self.name, self.won + other.won, self.points + other.points)


@dataclass(frozen=True, slots=True)
class MatchResult:
    """Every interval is at 95%, and allows for the games on one deal being alike."""

    standings: tuple[Standing, ...]
    lengths: Tally  # of the finished games

    @property
    def games(self) -> int:
        return self.standings[0].won.count

    @property
    def deals(self) -> int:
        return self.standings[0].won.deals

    @property
    def unfinished(self) -> int:
        return self.games - self.lengths.count

    @property
    def slides(self) -> Estimate:
        """The mean length of a finished game."""
        return self.lengths.mean()

    def __add__(self, other: MatchResult) -> MatchResult:
        pairs = zip(self.standings, other.standings, strict=True)
        return MatchResult(tuple(a + b for a, b in pairs), self.lengths + other.lengths)

    def to_dict(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "deals": self.deals,
            "unfinished": self.unfinished,
            "slides": _figure("mean", self.slides),
            "bots": [
                {
                    "name": standing.name,
                    "wins": standing.wins,
                    **_figure("share", standing.share),
                    "score": _figure("mean", standing.score),
                }
                for standing in self.standings
            ],
        }


def _figure(key: str, estimate: Estimate) -> dict[str, Any]:
    value, *interval = estimate.known()
    return {key: value, "interval": interval}


def result_of(names: Sequence[str], rules: Rules, rotations: Sequence[Results]) -> MatchResult:
    """From the rows of each rotation, on the same deals. The later ones may lack the last deal.

    In rotation r, the bot or team `names[n]` has the seats that are n - r, modulo their number.
    """
    sides, deals = len(names), len(rotations[0])
    games, finished, slides = np.zeros((3, deals), np.int64)
    wins, points = np.zeros((2, sides, deals), np.int64)
    for rotation, rows in enumerate(rotations):
        played, is_over = slice(len(rows)), ~rows["unfinished"]
        games[played] += 1
        finished[played] += is_over
        slides[played] += rows["slides"] * is_over
        for number in range(sides):
            has_won, score = _outcomes(rows, (number - rotation) % sides, sides, rules)
            wins[number, played] += has_won & is_over
            points[number, played] += score * is_over
    standings = (
        Standing(name, Tally.of(won, games), Tally.of(scored, games))
        for name, won, scored in zip(names, wins, points, strict=True)
    )
    return MatchResult(tuple(standings), Tally.of(slides, finished))


def _outcomes(rows: Results, side: int, sides: int, rules: Rules) -> tuple[Any, Any]:
    """For each game, if it is finished: whether `side` won it, and its score."""
    if sides == 1:
        scores = [scoring.solitaire_score(rules, slides) for slides in rows["slides"].tolist()]
        return rows["slides"] < rules.slide_limit, np.array(scores, np.int64)
    has_won = rows["winner"] % sides == side
    own_turns = rows["turns"][np.arange(len(rows)), rows["winner"]]
    prizes = np.array(
        [scoring.winner_score(rules, turns) for turns in own_turns.tolist()], np.int64
    )
    return has_won, np.where(has_won, prizes, rules.scoring.card_left * rows["cards_left"][:, side])
