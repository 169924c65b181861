"""The best move of any position, with its line, its reasons and the next best moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

from mazesolve.analysis.tactics import Outlook, Tactics, Threat
from mazesolve.budget import Effort, Interrupted
from mazesolve.engines.choice import Candidate, CardOdds, Ranking, rank
from mazesolve.engines.odds import MoveTable
from mazesolve.engines.plan import target_place
from mazesolve.errors import MazeError
from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.relics import Card
from mazesolve.game.squares import Square
from mazesolve.lazy import HasLazyFields, Later, Lazy
from mazesolve.notebook import ShownInNotebooks

_BELIEFS_SHOWN = 5


@dataclass(frozen=True, kw_only=True)
class Option(HasLazyFields):
    """A move with its figures. Those that no search has found are worked out when first read."""

    move: Move
    turns: Lazy[int | None] = Lazy()  # of the shortest plan found that starts with it
    tags: Lazy[tuple[str, ...]] = Lazy()
    outlook: Lazy[Outlook] = Lazy()
    forced_win_in: Lazy[int | None] = Lazy(None)  # the mover's own turns
    forced_loss_in: int | None = None  # the rounds, this one included, until a rival's proven win
    rating: float | None = None  # among rivals, the chance that the mover's side wins, in percent
    depth: int = 0  # how many turns, of all players, were searched in full

    def to_dict(self, position: Position) -> dict[str, Any]:
        outlook = self.outlook
        return {
            "move": str(self.move),
            "turns": self.turns,
            "tags": list(self.tags),
            "meets_goal": outlook.meets_goal,
            "near_share": None if outlook.near_share is None else round(outlook.near_share, 6),
            "guaranteed": outlook.is_guaranteed,
            "rivals": [_threat_dict(position, threat) for threat in outlook.threats],
            "forced_win_in": self.forced_win_in,
            "forced_loss_in": self.forced_loss_in,
            "rating": None if self.rating is None else round(self.rating, 1),
            "depth": self.depth,
        }


def _threat_dict(position: Position, threat: Threat) -> dict[str, Any]:
    return {
        "name": position.players[threat.seat].name,
        "card_hidden": threat.is_hidden,
        "near": round(threat.near, 6),
        "usual": round(threat.usual, 6),
        "blocked": threat.is_blocked,
    }


@dataclass(frozen=True, kw_only=True)
class Answer(HasLazyFields, ShownInNotebooks):
    """The best move and why. Once the game is over, there is no move and every line is empty."""

    position: Position  # as it was searched: with `blind`, as the mover sees it
    target: Square | None = None
    best: Option | None = None
    alternatives: tuple[Option, ...] = ()
    line: tuple[Move, ...] = ()  # the move and the expected play after it, of all players
    plan: Lazy[tuple[Move, ...]] = Lazy(())  # the mover's shortest way if nobody else played
    lower_bound: int = 0  # no plan is shorter
    impossible: bool = False  # it is proven that there is no plan
    # In hidden solitaire, after the plan: the unseen relics that are one turn away, and all.
    unseen_near: Lazy[tuple[float, float] | None] = Lazy(None)
    suspected: Lazy[CardOdds] = Lazy(())  # what `beliefs` is made from

    @property
    def move(self) -> Move | None:
        return self.best.move if self.best else None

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
    def tags(self) -> tuple[str, ...]:
        return self.best.tags if self.best else ()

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

    def to_dict(self) -> dict[str, Any]:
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
            "tags": list(self.tags),
            "unseen_relics": unseen,
            "beliefs": {
                name: [{"card": str(card), "chance": round(chance, 3)} for card, chance in cards]
                for name, cards in self.beliefs.items()
            },
            "best": self.best and self.best.to_dict(self.position),
            "alternatives": [option.to_dict(self.position) for option in self.alternatives],
        }


def best_move(
    position: Position,
    *,
    target: str | None = None,
    blind: bool = False,
    lines: int = 3,
    nodes: int | None = None,
    seconds: float | None = None,
) -> Answer:
    """The best move for the player to move, and up to `lines - 1` alternatives.

    `target` is a relic or a square to head for instead of the cards. `blind` hides every card that
    the mover could not see. The same `nodes` always give the same answer; `seconds` may not.
    Ctrl-C raises a `KeyboardInterrupt` whose `result`, if it has one, is the answer so far.
    """
    if lines < 1:
        raise MazeError(f"lines must be at least 1, not {lines}")
    effort = Effort(nodes, seconds)
    position = position.seen_by(position.to_move) if blind else position
    place = None if target is None else target_place(position, str(target))
    if position.is_over:
        return Answer(position=position, target=place)
    table = MoveTable(position, place)
    ranking = rank(table, effort, lines)
    answer = answer_of(table, ranking)
    if ranking.interrupted:
        raise Interrupted(answer)
    return answer


def options_of(table: MoveTable, ranking: Ranking) -> list[Option]:
    """The figures and tags of the ranked moves, and then of the compared ones."""
    position, tactics = table.position, Tactics(table, ranking.shortest)

    def rounds(ply: int | None) -> int | None:
        return ply and (ply - 1) // len(position.players) + 1

    def option_of(candidate: Candidate) -> Option:
        move, proof = candidate.move, candidate.proof
        return Option(
            move=move,
            turns=Later(_turns_of, candidate),
            tags=Later(tactics.tags, candidate),
            outlook=Later(tactics.outlook, move),
            forced_win_in=rounds(proof.win_ply) or Later(_turns_to_win, position, candidate),
            forced_loss_in=rounds(proof.loss_ply),
            rating=candidate.value if ranking.unit == "rating" else None,
            depth=proof.depth,
        )

    return [*map(option_of, ranking.best_first + ranking.compared)]


def answer_of(table: MoveTable, ranking: Ranking) -> Answer:
    position, shortest = table.position, ranking.shortest
    best, *alternatives = options_of(table, ranking)[: len(ranking.best_first)]
    plan = Later(_shortest_way, ranking)
    line = (position.is_solitaire and plan()) or (best.move, *ranking.replies)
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
        unseen_near=Later(_unseen_near, table, line) if has_next_hidden else None,
        suspected=Later(ranking.card_odds),
    )


def _turns_of(candidate: Candidate) -> int | None:
    return candidate.plan.turns


def _shortest_way(ranking: Ranking) -> tuple[Move, ...]:
    """It starts with the best move, unless another start is shorter."""
    plans = [ranking.best_first[0].plan.moves, ranking.shortest.moves]
    return min(filter(None, plans), key=len, default=())


def _turns_to_win(position: Position, candidate: Candidate) -> int | None:
    """The length of the line that nobody can disturb, if it wins."""
    line = (position.is_solitaire and candidate.plan.moves) or (candidate.move,)
    if position.hand.hidden or position.hand.left > len(line):
        return None
    return len(line) if reduce(turn.play_alone, line, position).winner else None


def _unseen_near(table: MoveTable, line: Sequence[Move]) -> tuple[float, float] | None:
    """How many unseen relics are one turn from the end of a solitaire line, and of how many."""
    if len(line) > 1:
        table = MoveTable(reduce(turn.play, line[:-1], table.position))
    last = table.as_listed(line[-1])
    if table.goal_after(0, table.met[last]).places:
        return None
    total = sum(table.unseen.values())
    return float(table.odds([last], 0)[0]) * total, total
