"""Reachability maps: where a pawn can get, how safely, and where its rivals can."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Generic, NamedTuple, TypeVar

from mazesolve.analysis.grids import rows
from mazesolve.budget import Budget
from mazesolve.engines import reach
from mazesolve.engines.plan import first_arrows
from mazesolve.errors import MazeError, quoted, suggestion
from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.hands import rivals_of
from mazesolve.game.layout import Layout
from mazesolve.game.position import Position
from mazesolve.game.rules import Conditions
from mazesolve.game.squares import ARROWS, SPARE, SQUARES, Square, parse_arrows
from mazesolve.notebook import ShownInNotebooks

KINDS = ("turns", "ways", "safety", "threat")

Counts = tuple[int, ...]  # one for each square, from a1 to g7 row by row


class Refuge(NamedTuple):
    """The safest move that ends on a square."""

    move: Move
    share: float  # of the next rival's pushes, those that leave the goal one turn away
    meets_goal: bool  # then no push can spoil it, and the share is 1


class RivalReach(NamedTuple):
    seat: int
    pushes: int
    ways: Counts
    meets_goal: bool | None  # whether one of the pushes does; None if the rival's card is hidden


@dataclass(frozen=True, slots=True, kw_only=True)
class Heatmap(ShownInNotebooks):
    """The figures of `heatmap`. Each tuple of them runs from a1 to g7, row by row."""

    position: Position  # with the player whose map it is to move
    kind: str
    turns: tuple[int | None, ...]
    tiles: tuple[int | None, ...]  # the turns to the tile now on each square, then to the spare
    unknown_beyond: int | None  # if the budget ran out: what is None takes more turns than this
    arrows: Mapping[Square, Counts]  # the ways of each open arrow
    refuges: Mapping[Square, Refuge]  # only in a safety map
    threats: tuple[RivalReach, ...]  # only in a threat map

    @property
    def proven(self) -> bool:
        """Whether None means that there is no way. The numbers are always exact."""
        return self.unknown_beyond is None

    @property
    def relics(self) -> dict[str, int | None]:
        return {name: self.tiles[place] for name, place in self.position.relics.items()}

    @property
    def ways(self) -> Counts:
        return _total(list(self.arrows.values()))

    @property
    def pushes(self) -> int:
        return len(self.arrows) * len(self.position.board.spare.rotations)

    @property
    def safety(self) -> tuple[float | None, ...]:
        return tuple(self.refuges[s].share if s in self.refuges else None for s in SQUARES)

    @property
    def threat(self) -> Counts:
        """The pushes of all rivals together that end on each square."""
        return _total([threat.ways for threat in self.threats])

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "kind": self.kind,
            "player": self.position.mover.name,
            "turns": rows(self.turns),
            "ways": rows(self.ways),
            "relics": self.relics,
            "tiles": rows(self.tiles),
            "spare": self.tiles[SPARE],
            "pushes": self.pushes,
            "proven": self.proven,
        }
        if self.kind == "ways":
            data["arrows"] = {str(arrow): rows(ways) for arrow, ways in self.arrows.items()}
        if self.kind == "safety":
            data["safety"] = rows(self.safety)
            data["moves"] = {
                str(square): {"move": str(refuge.move), "meets_goal": refuge.meets_goal}
                for square, refuge in self.refuges.items()
            }
        if self.kind == "threat":
            data["threat"] = rows(self.threat)
            data["rivals"] = {
                self.position.players[seat].name: {
                    "pushes": pushes,
                    "ways": rows(ways),
                    "meets_goal": meets_goal,
                }
                for seat, pushes, ways, meets_goal in self.threats
            }
        return data


def heatmap(
    position: Position,
    *,
    kind: str = "turns",
    player: str | None = None,
    without_arrows: str | Iterable[str | Square] = (),
    no_wrap: bool = False,
    nodes: int | None = None,
    seconds: float | None = None,
) -> Heatmap:
    """Map what the player to move can reach, or what `player` could if it were to move.

    Every map has the figures of `turns` and `ways`. `kind` adds those of `safety` or `threat`,
    and picks what is drawn. `without_arrows` and `no_wrap` forbid pushes, as a puzzle may.
    """
    if kind not in KINDS:
        hint = suggestion(kind, KINDS) or f"; the kinds are {', '.join(KINDS)}"
        raise MazeError(f"no kind of map {quoted(kind)}{hint}")
    if position.is_over:
        raise MazeError("the game is over, so there is no turn to map")
    if kind in ("safety", "threat") and position.is_solitaire:
        raise MazeError(f"a {kind} map needs a rival, and this game has one player")
    conditions = Conditions(without_arrows=parse_arrows(without_arrows), no_wrap=no_wrap)
    budget = Budget(nodes, seconds, default_nodes=reach.REACH_NODES)
    own = position if player is None else replace(position, to_move=position.seat_of(player))
    if not first_arrows(own, conditions):
        raise MazeError("the puzzle leaves no arrow open, so there is no turn to map")
    turns = reach.fewest_turns(own, budget, conditions)
    return Heatmap(
        position=own,
        kind=kind,
        turns=turns.squares,
        tiles=turns.tiles,
        unknown_beyond=turns.unknown_beyond,
        arrows=reach.ways_by_arrow(own, conditions),
        refuges=_refuges(own, conditions) if kind == "safety" else {},
        threats=_threats(position, own.to_move) if kind == "threat" else (),
    )


def _total(counts: Sequence[Counts]) -> Counts:
    return tuple(map(sum, zip(*counts, strict=True)))


def _refuges(position: Position, conditions: Conditions) -> dict[Square, Refuge]:
    if not position.goal_of(position.to_move):
        raise MazeError(
            f"a safety map needs the goal of {quoted(position.mover.name)}, whose card is hidden; "
            "list it under `cards`"
        )
    by_end: dict[Square, list[Refuge]] = {}
    for arrow, tile in product(first_arrows(position, conditions), position.board.spare.rotations):
        for refuge in _refuges_after(turn.slid(position, arrow, tile), arrow):
            by_end.setdefault(refuge.move.end, []).append(refuge)
    return {
        end: max(by_end[end], key=lambda refuge: (refuge.meets_goal, refuge.share))
        for end in sorted(by_end)
    }


def _refuges_after(middle: Position, arrow: Square) -> list[Refuge]:
    replies = len(turn.pushes(middle))
    refuges = []
    for end, harmless in reach.harmless_pushes(middle, turn.end_squares(middle)).items():
        cards = turn.collectable(middle, end)
        meets_goal = bool(cards) if middle.hand.left else end == middle.mover.home
        move = turn.naming_card(middle, Move(arrow, middle.board[arrow], end))
        refuges.append(Refuge(move, 1.0 if meets_goal else harmless / replies, meets_goal))
    return refuges


def _threats(position: Position, seat: int) -> tuple[RivalReach, ...]:
    threats = []
    for rival in rivals_of(position.players, seat):
        # If another player slides first, today's ban will be gone, and the next one is not known.
        last_slide = position.last_slide if rival == position.to_move else None
        theirs = replace(position, to_move=rival, last_slide=last_slide)
        ways = _total(list(reach.ways_by_arrow(theirs).values()))
        threats.append(RivalReach(rival, len(turn.pushes(theirs)), ways, _meets_goal(theirs, ways)))
    return tuple(threats)


def _meets_goal(position: Position, ways: Counts) -> bool | None:
    goal = position.goal_of(position.to_move)
    if not position.hand.left:
        return ways[position.mover.home] > 0
    return reach.collects_now(position, goal) if goal else None


Key = TypeVar("Key", bound=Hashable)
Means = tuple[float | None, ...]  # from a1 to g7 row by row; None where no map has a figure


@dataclass(frozen=True, slots=True, kw_only=True)
class MeanHeatmap(ShownInNotebooks):
    """Each figure is the mean over the maps that have it."""

    kind: str
    positions: int
    proven: bool
    top_left: str | None  # None if the boards were typed from different sides
    layout: Layout | None  # None if their fixed tiles differ
    turns: Means
    ways: Means
    relics: Mapping[str, float | None]
    arrows: Mapping[Square, Means]  # only in a ways map
    values: Means  # those of `kind`
    counted: tuple[int, ...]  # how many maps are behind each of `values`

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "kind": self.kind,
            "positions": self.positions,
            "turns": rows(self.turns),
            "ways": rows(self.ways),
            "relics": dict(self.relics),
            self.kind: rows(self.values),
            "counted": rows(self.counted),
            "proven": self.proven,
        }
        if self.kind == "ways":
            data["arrows"] = {str(arrow): rows(ways) for arrow, ways in self.arrows.items()}
        return data


class _Tally(Generic[Key]):
    def __init__(self) -> None:
        self.sums: dict[Key, float] = {}
        self.counts: Counter[Key] = Counter()

    def add(self, figures: Iterable[tuple[Key, float | None]]) -> None:
        for key, figure in figures:
            self.sums[key] = self.sums.get(key, 0) + (figure or 0)
            self.counts[key] += figure is not None

    def mean(self, key: Key) -> float | None:
        return self.sums[key] / self.counts[key] if self.counts[key] else None


def mean_heatmap(maps: Iterable[Heatmap]) -> MeanHeatmap:
    """The mean of results of `heatmap`, all of one kind. It keeps none of them in memory."""
    grids: dict[str | Square, _Tally[int]] = {}
    relics = _Tally[str]()
    kinds, corners, layouts, positions, proven = set(), set(), set(), 0, True
    for one in maps:
        for name, figures in _grids_of(one).items():
            grids.setdefault(name, _Tally()).add(enumerate(figures))
        relics.add(one.relics.items())
        kinds.add(one.kind)
        corners.add(one.position.top_left)
        layouts.add(one.position.board.layout)
        positions += 1
        proven &= one.proven
    if len(kinds) != 1:
        raise MazeError("the maps are of different kinds" if kinds else "no maps to average")
    kind = kinds.pop()
    means = {name: tuple(map(tally.mean, SQUARES)) for name, tally in grids.items()}
    return MeanHeatmap(
        kind=kind,
        positions=positions,
        proven=proven,
        top_left=corners.pop() if len(corners) == 1 else None,
        layout=layouts.pop() if len(layouts) == 1 else None,
        turns=means["turns"],
        ways=means["ways"],
        relics={name: relics.mean(name) for name in relics.sums},
        arrows={arrow: means[arrow] for arrow in ARROWS if arrow in means},
        values=means[kind],
        counted=tuple(grids[kind].counts[square] for square in SQUARES),
    )


def _grids_of(one: Heatmap) -> dict[str | Square, Means]:
    grids: dict[str | Square, Means] = {
        name: getattr(one, name) for name in {"turns", "ways", one.kind}
    }
    if one.kind == "ways":
        grids.update(one.arrows.items())
    return grids
