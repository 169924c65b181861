"""The mean of many reachability maps."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from mazesolve.analysis.grids import rows
from mazesolve.analysis.heatmap import Heatmap
from mazesolve.errors import MazeError
from mazesolve.game.squares import ARROWS, SQUARES, Square

Key = TypeVar("Key", bound=Hashable)
Means = tuple[float | None, ...]  # from a1 to g7 row by row; None where no map has a figure


@dataclass(frozen=True, slots=True, kw_only=True)
class MeanHeatmap:
    """Each figure is the mean over the maps that have it."""

    kind: str
    positions: int
    proven: bool
    top_left: str | None  # None if the boards were typed from different sides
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
    kinds, corners, positions, proven = set(), set(), 0, True
    for one in maps:
        for name, figures in _grids_of(one).items():
            grids.setdefault(name, _Tally()).add(enumerate(figures))
        relics.add(one.relics.items())
        kinds.add(one.kind)
        corners.add(one.position.top_left)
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
