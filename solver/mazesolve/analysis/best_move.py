"""The best move of any position, with its line and the next best moves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

from mazesolve.analysis.options import Option, options_of
from mazesolve.analysis.severity import Severity
from mazesolve.analysis.tactics import Outlook, Tactics, Threat
from mazesolve.budget import Effort, Interrupted
from mazesolve.engines.choice import CardOdds, Ranking, rank
from mazesolve.engines.odds import MoveTable
from mazesolve.engines.plan import target_place
from mazesolve.errors import MazeError
from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.relics import Card
from mazesolve.game.squares import Square
from mazesolve.ladder import level_shown
from mazesolve.notebook import ShownInNotebooks

_BELIEFS_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Compared:
    """A move that somebody asked about, beside the best one."""

    move: Move
    rating: float | None
    cost: float | None  # points of rating among rivals, and turns alone or with a target
    severity: Severity | None
    reason: str

    def to_dict(self) -> dict[str, Any]:
        return {
            "move": str(self.move),
            "rating": self.rating and round(self.rating, 1),
            "cost": self.cost and round(self.cost, 3),
            "severity": self.severity and str(self.severity),
            "reason": self.reason,
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer(ShownInNotebooks):
    """What a search found. Once the game is over, there is no move and every line is empty."""

    position: Position  # as it was searched: with `blind`, as the mover sees it
    target: Square | None = None
    best: Option | None = None
    alternatives: tuple[Option, ...] = ()
    compared: tuple[Compared, ...] = ()
    line: tuple[Move, ...] = ()  # the move and the expected play after it, of all players
    plan: tuple[Move, ...] = ()  # the mover's shortest way if nobody else played
    lower_bound: int = 0  # no plan is shorter
    impossible: bool = False  # it is proven that there is no plan
    # In solitaire with hidden cards: how many unseen relics are one turn from the end of the plan,
    # and how many there are in all.
    unseen_near: tuple[float, float] | None = None
    suspected: CardOdds = ()  # what `beliefs` is made from
    levels_by_seat: tuple[int, ...] = ()  # what `levels` is made from

    @property
    def move(self) -> Move | None:
        return self.best.move if self.best else None

    @property
    def options(self) -> tuple[Option, ...]:
        """The best move and then its alternatives."""
        return (self.best, *self.alternatives) if self.best else ()

    @property
    def turns(self) -> int | None:
        return len(self.plan) or None

    @property
    def proven(self) -> bool:
        """Whether no plan is shorter. This says nothing of the rivals' replies."""
        return self.turns == self.lower_bound

    @property
    def forced_win_in(self) -> int | None:
        return self.best.forced_win_in if self.best else None

    @property
    def beliefs(self) -> dict[str, list[tuple[Card, float]]]:
        """For each rival whose goal is hidden: its likeliest cards, with chances from 0 to 1."""
        relics = self.position.relics
        return {
            self.position.players[seat].name: [
                (relics.name_on(place) or place, chance) for place, chance in odds[:_BELIEFS_SHOWN]
            ]
            for seat, odds in self.suspected
        }

    @property
    def levels(self) -> dict[str, int | str]:
        """Among rivals, the level that each player is taken to have: 1 to 8, or "best"."""
        players = zip(self.position.players, self.levels_by_seat, strict=False)
        return {player.name: level_shown(level) for player, level in players}

    def work_out_outlooks(self) -> list[Outlook]:
        """The tactics and figures of each of `options`, which can take longer than the search."""
        tactics = Tactics(MoveTable(self.position, self.target), self.lower_bound)
        return [tactics.outlook(option) for option in self.options]

    def to_dict(self) -> dict[str, Any]:
        options = [*map(self._option_dict, self.options, self.work_out_outlooks())]
        unseen = None
        if self.unseen_near is not None:
            unseen = {"near": round(self.unseen_near[0], 2), "of": round(self.unseen_near[1], 2)}
        return {
            "move": None if self.move is None else str(self.move),
            "line": list(map(str, self.line)),
            "plan": list(map(str, self.plan)),
            "turns": self.turns,
            "lower_bound": self.lower_bound,
            "proven": self.proven,
            "impossible": self.impossible,
            "forced_win_in": self.forced_win_in,
            "tags": list(options[0]["tags"]) if options else [],
            "unseen_relics": unseen,
            "beliefs": {
                name: [{"card": str(card), "chance": round(chance, 3)} for card, chance in cards]
                for name, cards in self.beliefs.items()
            },
            "levels": self.levels,
            "best": options[0] if options else None,
            "alternatives": options[1:],
            "compared": [compared.to_dict() for compared in self.compared],
        }

    def _option_dict(self, option: Option, outlook: Outlook) -> dict[str, Any]:
        return {
            "move": str(option.move),
            "turns": option.turns,
            "tags": list(outlook.tags),
            "meets_goal": outlook.meets_goal,
            "near_share": None if outlook.near_share is None else round(outlook.near_share, 6),
            "guaranteed": outlook.is_guaranteed,
            "rivals": [*map(self._threat_dict, outlook.threats)],
            "forced_win_in": option.forced_win_in,
            "forced_loss_in": option.forced_loss_in,
            "rating": None if option.rating is None else round(option.rating, 1),
            "depth": option.depth,
        }

    def _threat_dict(self, threat: Threat) -> dict[str, Any]:
        return {
            "name": self.position.players[threat.seat].name,
            "card_hidden": threat.is_hidden,
            "near": round(threat.near, 6),
            "usual": round(threat.usual, 6),
            "blocked": threat.is_blocked,
        }


def table_for(
    position: Position, target: str | None, blind: bool, levels: Mapping[str, int | str] | None
) -> MoveTable:
    """The moves of the position as it is to be searched."""
    position = position.with_levels(levels) if levels else position
    view = position.seen_by(position.to_move) if blind else position
    return MoveTable(view, None if target is None else target_place(view, str(target)))


def find_answer(table: MoveTable, effort: Effort, lines: int) -> Answer:
    if lines < 1:
        raise MazeError(f"lines must be at least 1, not {lines}")
    if table.position.is_over:
        return Answer(position=table.position, target=table.target)
    ranking = rank(table, effort, lines)
    answer = answer_of(table, ranking)
    if ranking.interrupted:
        raise Interrupted(answer)
    return answer


def answer_of(table: MoveTable, ranking: Ranking) -> Answer:
    position, shortest = table.position, ranking.shortest
    best, *alternatives = options_of(table, ranking)[: len(ranking.best_first)]
    # The plan starts with the best move, unless another start is shorter.
    plans = filter(None, [ranking.best_first[0].plan.moves, shortest.moves])
    plan = min(plans, key=len, default=())
    line = (position.is_solitaire and plan) or (best.move, *ranking.replies)
    has_next_hidden = position.is_solitaire and position.hand.hidden and table.target is None
    return Answer(
        position=position,
        target=table.target,
        best=best,
        alternatives=tuple(alternatives),
        line=line,
        plan=plan,
        lower_bound=shortest.lower_bound,
        impossible=shortest.impossible,
        unseen_near=_unseen_near(table, line) if has_next_hidden else None,
        suspected=ranking.card_odds,
        levels_by_seat=ranking.levels,
    )


def _unseen_near(table: MoveTable, line: Sequence[Move]) -> tuple[float, float] | None:
    """How many unseen relics are one turn from the end of a solitaire line, and of how many."""
    if len(line) > 1:
        table = MoveTable(reduce(turn.play, line[:-1], table.position))
    last = table.as_listed(line[-1])
    if table.goal_after(0, table.met[last]).places:
        return None
    total = sum(table.unseen.values())
    return float(table.odds([last], 0)[0]) * total, total
