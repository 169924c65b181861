"""A match: each deal is played once for each rotation of the bots round the table."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from mazesolve.budget import Interrupted, check_budget
from mazesolve.engines.bots import RESULT, Results
from mazesolve.errors import MazeError
from mazesolve.files import atomic
from mazesolve.files.outputs import MATCH_GAMES, check_output
from mazesolve.files.schema import MOST_ENTRIES
from mazesolve.files.writing import dumps_record
from mazesolve.game import scoring
from mazesolve.game.dealing import Cards, check_seed, parse_cards
from mazesolve.game.rules import DEFAULT_PRESET, Rules, parse_rules
from mazesolve.game.tiles import STANDARD_MIX, Mix
from mazesolve.intervals import Estimate, Tally
from mazesolve.ladder import check_bot
from mazesolve.matches.bots import Bot, load_bot
from mazesolve.matches.games import TURN_CAP, Table
from mazesolve.notebook import ShownInNotebooks

_MOST_GAMES = 10**9
_COMPILED_DEALS, _REFEREED_DEALS = 2000, 2  # in one part of a match


def match(
    bots: Sequence[str | Bot],
    *,
    games: int = 100,
    seed: int = 0,
    teams: bool = False,
    cards: int | str | Sequence[int] | None = None,
    hands: str | Sequence[int] | None = None,
    mix: str | Mix = STANDARD_MIX,
    rules: str | Rules = DEFAULT_PRESET,
    nodes: int | None = None,
    turn_cap: int = TURN_CAP,
    save: str | os.PathLike[str] | None = None,
    force: bool = False,
) -> MatchResult:
    """Play one to four bots: names of the ladder, "file.py:name", "module:name", or functions.

    One bot plays solitaire. With `teams`, two bots play two seats each, or four sit in order.
    `hands` has a number of cards for each bot or team, which stays with it in every seat.
    `nodes` is the budget of `best` for a move, and `save` a file for the records of the games.
    Without `force`, that file may replace only the games of an earlier match.
    """
    if save is not None and not force:
        check_output(save, MATCH_GAMES, advice="force=True replaces it")
    table = Table(
        bots=tuple(bots.split(",") if isinstance(bots, str) else bots),
        seed=seed,
        mix=Mix.parse(str(mix)),
        cards=parse_cards(cards),
        rules=parse_rules(rules),
        teams=teams,
        nodes=nodes,
        turn_cap=turn_cap,
    )
    return Match(table, games, save, parse_cards(hands)).run()


class Part(NamedTuple):
    result: MatchResult
    records: list[str]


@dataclass(frozen=True)
class Match:
    """`table` has the bots as the user gave them, which is how they sit for the first game."""

    table: Table
    games: int
    save: str | os.PathLike[str] | None = None
    hands: Cards = None

    def __post_init__(self) -> None:
        table = self.table
        if table.teams and len(table.bots) not in (2, 4):
            raise MazeError(f"teams need 2 bots, one a team, or 4, not {len(table.bots)}")
        if not 1 <= self.games <= _MOST_GAMES:
            raise MazeError(f"a match has 1 to {_MOST_GAMES:,} games, not {self.games}")
        if not 1 <= table.turn_cap <= MOST_ENTRIES:
            raise MazeError(f"the turn cap is {table.turn_cap}, must be from 1 to {MOST_ENTRIES}")
        check_seed(table.seed)
        check_budget(table.nodes)
        if self.hands is not None and table.cards is not None:
            raise MazeError("give cards, which go by seat, or hands, which go by bot, but not both")
        replace(table, bots=self._seats, cards=self._cards(0)).start(0)
        for bot in table.bots:
            _loaded(bot)

    @property
    def is_compiled(self) -> bool:
        return self.table.is_compiled and self.save is None

    def run(
        self,
        each: Callable[[Callable[[range], Part], Iterable[range]], Iterable[Part]] = map,
        advance: Callable[[int], None] = lambda games: None,
    ) -> MatchResult:
        """`each` is a `map`, perhaps a parallel one. Ctrl-C raises `Interrupted`, after saving."""
        total, is_interrupted = None, False
        with nullcontext() if self.save is None else atomic.replacing(self.save) as file:
            try:
                for result, records in each(self.play, self._parts()):
                    if file is not None:
                        text = "".join(f"---\n{record}" for record in records)
                        file.write(text.encode(errors="backslashreplace"))
                    total = result if total is None else total + result
                    advance(result.games)
            except KeyboardInterrupt:
                if total is None:
                    raise
                is_interrupted = True
        if is_interrupted or total is None:
            raise Interrupted(total)
        return total

    def play(self, deals: range) -> Part:
        """The games on `deals`. Game g is rotation g % k on deal g // k, for k rotations."""
        turns, seats = len(self.table.bots), tuple(map(_loaded, self._seats))
        rotations, records = [], dict[int, str]()
        for rotation in range(turns):
            seated, cards = seats[rotation:] + seats[:rotation], self._cards(rotation)
            table = replace(self.table, bots=seated, cards=cards, seating=rotation)
            games = range(
                deals.start * turns + rotation, min(deals.stop * turns, self.games), turns
            )
            if self.save is None:
                rotations.append(table.results(deals.start, len(games)))
            else:
                rotations.append(self._recorded(table, games, records))
        result = result_of(self._side_names, self.table.rules, rotations)
        return Part(result, [records[game] for game in sorted(records)])

    def _cards(self, rotation: int) -> Cards:
        if self.hands is None:
            return self.table.cards
        hands = self.hands if isinstance(self.hands, tuple) else (self.hands,)
        return hands[rotation % len(hands) :] + hands[: rotation % len(hands)]

    def _recorded(self, table: Table, games: range, records: dict[int, str]) -> Results:
        rows, names = np.zeros(len(games), RESULT), [_name_of(bot) for bot in self._seats]
        for row, game in enumerate(games):
            deal, rotation = divmod(game, games.step)
            start = table.start(deal)
            rows[row], moves = table.play(start, deal)
            seated = zip(start.players, names[rotation:] + names[:rotation], strict=True)
            players = ", ".join(f"{player.name} is {name}" for player, name in seated)
            title = f"Game {game + 1}, deal {deal} of seed {table.seed}: {players}"
            records[game] = dumps_record(replace(start, title=title), moves)
        return rows

    def _parts(self) -> Iterator[range]:
        deals = -(-self.games // len(self.table.bots))
        size = _COMPILED_DEALS if self.is_compiled else _REFEREED_DEALS
        return (range(first, min(first + size, deals)) for first in range(0, deals, size))

    @property
    def _seats(self) -> tuple[str | Bot, ...]:
        bots = self.table.bots
        return bots * 2 if self.table.teams and len(bots) == 2 else bots

    @property
    def _side_names(self) -> list[str]:
        names = [_name_of(bot) for bot in self.table.bots]
        if self.table.teams and len(names) == 4:
            names = ["+".join(names[side::2]) for side in range(2)]
        return [
            f"{name} #{names[: number + 1].count(name)}" if names.count(name) > 1 else name
            for number, name in enumerate(names)
        ]


def _loaded(bot: str | Bot) -> str | Bot:
    if isinstance(bot, str) and (":" in bot or bot.endswith(".py")):
        return load_bot(bot)
    if not callable(bot):
        check_bot(str(bot))
    return bot


def _name_of(bot: str | Bot) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)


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
class MatchResult(ShownInNotebooks):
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
