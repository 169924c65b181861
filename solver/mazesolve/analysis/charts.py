"""What a heatmap shows, in words and figures: the same for the terminal and for a picture."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from mazesolve.analysis.heatmap import Heatmap, MeanHeatmap
from mazesolve.game import layout
from mazesolve.game.hands import rivals_of
from mazesolve.game.position import Position
from mazesolve.game.squares import SQUARES, Square, parse_squares
from mazesolve.words import counted, listed

_MOST_ROWS = 24
_LONGEST_NAME = 24
_SQUARES_NOT_TILES = "A number belongs to its square, whichever tile lies there by then."
_BY_SIDE = parse_squares("b1 d1 f1 b7 d7 f7 a2 a4 a6 g2 g4 g6")
_NO_FIGURES = (None,) * len(SQUARES)


class Layer(NamedTuple):
    """A figure for each square, and how it is written. A square with None gets no colour."""

    values: Sequence[float | None]
    texts: Sequence[str]
    low: float
    high: float

    def share(self, value: float) -> float:
        """How far along the scale `value` is, from 0 to 1."""
        return (value - self.low) / (self.high - self.low)


class Panel(NamedTuple):
    """A small map of one arrow, or of one rival."""

    title: str
    layer: Layer
    arrow: Square | None = None


class Row(NamedTuple):
    name: str
    place: str
    figure: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Chart:
    title: str
    note: str
    unit: str
    layer: Layer
    position: Position | None = None  # None for a mean, which is drawn on the empty board
    top_left: str | None = None  # for the fixed relics of the empty board, if they are known
    fixed_tiles: layout.Layout | None = None  # of the empty board, if they are known
    panels: Sequence[Panel] = ()
    heading: str = ""  # of the panels, or of the table
    table: Sequence[Row] = ()


def chart_of(result: Heatmap | MeanHeatmap) -> Chart:
    if isinstance(result, MeanHeatmap):
        return _mean_chart(result)
    charts = {"turns": _turns, "ways": _ways, "safety": _safety, "threat": _threat}
    chart = charts[result.kind](result, _short_name(result.position.mover.name))
    return replace(chart, position=result.position)


def _turns(result: Heatmap, name: str) -> Chart:
    missing = "-" if result.proven else f">{result.unknown_beyond}"
    note = (
        f"Nobody else plays. {_SQUARES_NOT_TILES} A relic rides its tile, so its turns can differ."
    )
    if not result.proven:
        note += f" The search stopped early: {missing} may also mean never."
    elif None in result.turns:
        note += " A dash means never."
    position = result.position
    pointed_at = [card for card in position.hand.cards if isinstance(card, Square)]
    places = sorted({*position.relics.values(), *pointed_at})
    places.sort(key=lambda place: result.tiles[place] or inf)
    return Chart(
        title=f"Fewest turns for {name} to end on each square",
        note=note,
        unit="turns",
        layer=_layer(result.turns, str, low=1, high=3, missing=missing),
        heading="Turns to each relic",
        table=[
            Row(position.relics.name_on(p) or "card", str(p), str(result.tiles[p] or missing))
            for p in places
        ],
    )


def _ways(result: Heatmap, name: str) -> Chart:
    rotations = len(result.position.board.spare.rotations)
    return Chart(
        title=f"Pushes that let {name} end on each square this turn",
        note=f"There are {result.pushes} pushes: {len(result.arrows)} arrows, and {rotations} "
        f"ways to turn the spare. {_SQUARES_NOT_TILES}",
        unit="pushes",
        layer=_counts(result.ways, result.pushes),
        heading="Ways to turn the spare, for each arrow",
        panels=[
            Panel(str(arrow), _counts(result.arrows[arrow], rotations), arrow=arrow)
            if arrow in result.arrows
            else Panel(f"{arrow} is banned", _layer(_NO_FIGURES, str), arrow=arrow)
            for arrow in _BY_SIDE
        ],
    )


def _safety(result: Heatmap, name: str) -> Chart:
    position = result.position
    rival = _short_name(position.players[rivals_of(position.players, position.to_move)[0]].name)
    refuges = sorted(result.refuges.values(), key=lambda r: (-r.meets_goal, -r.share))
    note = (
        f"For each square that {name} can end on, by its safest push: the share of the pushes of "
        f"{rival} that leave the goal one turn away. {_SQUARES_NOT_TILES}"
    )
    if refuges[0].meets_goal:
        note += " A move that meets the goal at once counts as 100%."
    return Chart(
        title=f"How safe each square is for {name}",
        note=note,
        unit="% of pushes",
        layer=_percentages(result.safety),
        heading="The safest moves",
        table=[
            Row(str(move), "goal" if meets_goal else "", _percent(100 * share))
            for move, share, meets_goal in refuges[:_MOST_ROWS]
        ],
    )


def _threat(result: Heatmap, name: str) -> Chart:
    players = result.position.players
    close = [_short_name(players[rival.seat].name) for rival in result.threats if rival.meets_goal]
    warning = f" One turn from their goal: {listed(close)}." if close else ""
    return Chart(
        title=f"Where the rivals of {name} can end their next turn",
        note="The pushes that take a rival to each square, on the board as it stands: the pushes "
        f"made before its turn will change them. {_SQUARES_NOT_TILES}{warning}",
        unit="pushes",
        layer=_counts(result.threat, max(result.threat)),
        heading="The pushes of each rival",
        panels=[
            Panel(players[seat].name, _counts(ways, pushes))
            for seat, pushes, ways, _ in result.threats
        ],
    )


def _mean_chart(result: MeanHeatmap) -> Chart:
    subject, unit = {
        "turns": ("turns to end on each square", "turns"),
        "ways": ("pushes that end on each square", "pushes"),
        "safety": ("safety of each square", "% of pushes"),
        "threat": ("pushes of rivals to each square", "pushes"),
    }[result.kind]
    note = _SQUARES_NOT_TILES
    if min(result.counted) < result.positions:
        note += " A mean leaves out the positions that have no figure for its square."
    if not result.proven and result.kind == "turns":
        note += " Some searches stopped early, so some means are too low."
    chart = Chart(
        title=f"Mean {subject}, over {counted(result.positions, 'position')}",
        note=note,
        unit=unit,
        layer=_percentages(result.values) if result.kind == "safety" else _means(result.values),
        top_left=result.top_left,
        fixed_tiles=result.layout,
    )
    if result.kind == "turns":
        return replace(chart, heading="Hardest relics", table=_hardest(result))
    if result.kind == "ways":
        panels = [_mean_panel(arrow, result.arrows.get(arrow, _NO_FIGURES)) for arrow in _BY_SIDE]
        return replace(chart, heading="Mean ways to turn the spare, for each arrow", panels=panels)
    return chart


def _mean_panel(arrow: Square, means: Sequence[float | None]) -> Panel:
    return Panel(str(arrow), _layer((mean or None for mean in means), "{:.1f}".format), arrow)


def _hardest(result: MeanHeatmap) -> list[Row]:
    fixed = layout.fixed_relics(result.top_left) if result.top_left else {}
    means = [(mean, name) for name, mean in result.relics.items() if mean is not None]
    means.sort(key=lambda pair: -pair[0])
    return [Row(name, str(fixed.get(name, "")), f"{mean:.2f}") for mean, name in means[:_MOST_ROWS]]


def _layer(
    values: Iterable[float | None],
    written: Callable[[float], str],
    *,
    low: float = 0,
    high: float = 1,
    missing: str = "",
) -> Layer:
    """`high` is raised to the highest figure."""
    values = tuple(values)
    texts = [missing if value is None else written(value) for value in values]
    return Layer(values, texts, low, max(high, *(value or 0 for value in values)))


def _counts(counts: Iterable[int], most: int) -> Layer:
    return _layer((count or None for count in counts), str, high=most)


def _percentages(shares: Iterable[float | None]) -> Layer:
    return _layer((None if share is None else 100 * share for share in shares), _percent, high=100)


def _percent(percentage: float) -> str:
    return f"{percentage:.0f}%"


def _means(means: Sequence[float | None]) -> Layer:
    low = min((mean for mean in means if mean is not None), default=0)
    return _layer(means, _three_digits, low=low, high=low + 0.1, missing="-")


def _three_digits(mean: float) -> str:
    return f"{mean:.2f}" if mean < 9.995 else f"{mean:.1f}" if mean < 99.95 else f"{mean:.0f}"


def _short_name(name: str) -> str:
    """A player's name, cut short enough for a title."""
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 3].rstrip()}..."
