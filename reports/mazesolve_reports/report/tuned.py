"""What `tune` found: in sentences, as a table, as a picture, and as a page with all three."""

import math
import shlex
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import MaxNLocator

from mazesolve.game.dealing import LARGEST_SEED
from mazesolve.game.tiles import STANDARD_MIX
from mazesolve.matches.games import TURN_CAP
from mazesolve.words import counted, listed
from mazesolve_reports.numbers import Unit, rounded, with_interval
from mazesolve_reports.pictures import palette
from mazesolve_reports.report.charts import COLOURS, Plot, as_percent, chart
from mazesolve_reports.report.page import render
from mazesolve_reports.report.phrases import full_label
from mazesolve_reports.studies.design import MODES, SOLITAIRE
from mazesolve_reports.studies.variants import PRINTED_GAME
from mazesolve_reports.tuning.changes import useful_settings
from mazesolve_reports.tuning.goals import Aim, Wish
from mazesolve_reports.tuning.search import Found, Trial

_SOME_UNFINISHED = 0.01
_VIEW = 0.8  # an axis has room for this share of the settings tried, those nearest the goal
_TO_TEST = "A study of its own tests the answer on other deals, and shows what else it changes:"


class Answer(NamedTuple):
    verdict: str
    notes: list[str]
    headings: list[str]
    rows: list[list[str]]  # the finalists, and then the starting game
    advice: str
    command: str


def answer_of(found: Found) -> Answer:
    aims, start = found.wish.aims, found.start

    def row(label: str, trial: Trial) -> list[str]:
        figures = zip(aims, trial.estimates, strict=True)
        return [label, _in_words(trial), *(with_interval(e, a.meaning.unit) for a, e in figures)]

    return Answer(
        _verdict(found),
        list(_notes(found)),
        ["", "Settings", *(aim.meaning.name for aim in aims)],
        [*(row(f"{n}.", trial) for n, trial in enumerate(found.best, 1)), row("Start", start)],
        _TO_TEST,
        _testing_command(found),
    )


def _in_words(trial: Trial, printed: str = "the printed game") -> str:
    """The settings of the printed game are its mix, which would read like a change of mix."""
    return printed if trial.variant == PRINTED_GAME else trial.settings


def _verdict(found: Found) -> str:
    best, aims = found.best[0], found.wish.aims
    subject = _in_words(best, "The printed game")
    goals = "the goal" if len(aims) == 1 else "the goals"
    if found.is_met:
        return f"{subject} meets {goals}."
    pairs = zip(aims, best.estimates, strict=True)
    if all(e.low - aim.margin <= aim.value <= e.high + aim.margin for aim, e in pairs):
        return f"{subject} comes nearest, and just misses {goals}."
    what = "The goal is out of reach" if len(aims) == 1 else "The goals are out of reach together"
    varied = listed(found.wish.vary)
    return (
        f"{what} by varying {varied}, as far as the search could find. "
        f"The nearest is {_in_words(best)}."
    )


def _notes(found: Found) -> Iterator[str]:
    wish, best = found.wish, found.best[0]
    for aim, estimate, before in zip(wish.aims, best.estimates, found.start.estimates, strict=True):
        unit, label = aim.meaning.unit, full_label(aim.meaning)
        margin = f"{aim.margin * unit.scale:.3g}" + " points" * (unit is Unit.SHARE)
        yield (
            f"{label[0].upper()}{label[1:]}: {_amount(estimate.value, unit)}, from "
            f"{_amount(before.value, unit)} at the start. The goal is {_wished(aim)}, give or "
            f"take {margin}."
        )
    if found.start.meets(wish.aims) and best.change:
        yield "The starting game is near enough already."
    if best.unfinished >= _SOME_UNFINISHED:
        yield (
            f"Up to {best.unfinished:.0%} of its games were unfinished after "
            f"{counted(wish.turn_cap, 'slide')}, and count at that length."
        )
    if useless := [setting for setting in wish.vary if setting not in useful_settings(wish)]:
        yield f"No goal depends on {listed(useless, 'or')}, which was left alone."
    for contest in wish.contests if not found.is_met else ():
        if contest.bot != contest.rival:
            yield (
                "Here hands go with the turn order. For hands that go with the players, ask: "
                f"mazesolve handicap {contest.rival},{contest.bot}"
            )
    yield (
        f"The search tried {counted(len(found.tried), 'setting')}, and measured the best of them "
        f"again on {counted(best.deals, 'new deal')}. Brackets hold 95% intervals."
    )


def _amount(value: float, unit: Unit) -> str:
    return rounded(value, unit) if math.isfinite(value) else "none"


def _wished(aim: Aim) -> str:
    unit = aim.meaning.unit
    return f"{aim.value * unit.scale:,g}" + "%" * (unit is Unit.SHARE)


def _testing_command(found: Found) -> str:
    wish, best = found.wish, found.best[0]
    modes = [name for name, mode in MODES.items() if mode in (wish.rival_modes or [SOLITAIRE])]
    flags = [
        f"--variant {shlex.quote(f'tuned: {best.settings}')}",
        f"--players {','.join(modes)} --bots {','.join(wish.bots or ['level4'])}",
        f"--deals {best.deals} --seed {(wish.seed + 1) % (LARGEST_SEED + 1)}",
        *_budget_flags(wish),
    ]
    return f"mazesolve balance {' '.join(flags)} --out tuned-study"


def _budget_flags(wish: Wish) -> Iterator[str]:
    if wish.turn_cap != TURN_CAP:
        yield f"--turn-cap {wish.turn_cap}"
    if wish.has_deal_figures:
        yield f"--nodes {wish.nodes}"
    if wish.bot_nodes is not None:
        yield f"--bot-nodes {wish.bot_nodes}"


def _own_command(wish: Wish) -> str:
    flags = [
        *(f"--goal {shlex.quote(str(goal))}" for goal in wish.goals),
        f"--vary {','.join(wish.vary)} --deals {wish.deals} --seed {wish.seed}",
        *[f"--mix {wish.start.mix}"] * (wish.start.mix != STANDARD_MIX),
        *wish.deal_flags(),
        *_budget_flags(wish),
    ]
    return f"mazesolve tune {' '.join(flags)} --out DIR"


def tuned_page(found: Found, version: str) -> str:
    return render(
        "tuned.html",
        title=listed([f"{aim.meaning.name} = {_wished(aim)}" for aim in found.wish.aims]),
        answer=answer_of(found),
        picture=_trade_off(found),
        command=_own_command(found.wish),
        version=version,
    )


def _trade_off(found: Found) -> Plot:
    """A goal against the size of the change, or each further goal against the first."""
    aims = found.wish.aims
    panels = [(None, 0)] if len(aims) == 1 else [(0, goal) for goal in range(1, len(aims))]
    columns = min(2, len(panels))
    rows = math.ceil(len(panels) / columns)

    def fill(canvas: Canvas) -> None:
        canvas.set_layout_engine("constrained")
        for number, (across, up) in enumerate(panels, start=1):
            _draw_trials(canvas.add_subplot(rows, columns, number), found, across, up)
        canvas.legend(
            *canvas.axes[0].get_legend_handles_labels(),
            loc="outside upper right",
            ncols=4,
            frameon=False,
        )

    trade = "what a larger change buys" if len(aims) == 1 else "what one goal costs in another"
    caption = (
        f"The settings that were tried, and {trade}. A larger dot had more deals. The green band "
        "meets a goal, and the settings furthest from it are off the picture."
    )
    return chart(caption, 4.2 * rows, fill)


def _draw_trials(ax: Axes, found: Found, across: int | None, up: int) -> None:
    """`across` and `up` are the numbers of goals. None plots the size of the change across."""

    def spots(trials: Sequence[Trial]) -> tuple[list[float], list[float]]:
        xs = [t.change if across is None else t.estimates[across].value for t in trials]
        return xs, [trial.estimates[up].value for trial in trials]

    aims, most = found.wish.aims, max(trial.deals for trial in found.tried)
    sizes = [8 + 50 * math.sqrt(trial.deals / most) for trial in found.tried]
    ax.scatter(*spots(found.tried), sizes, palette.FAINT, alpha=0.4, lw=0, label="tried")
    ax.plot(*spots([found.start]), "*", color=palette.INK, markersize=13, label="the start")
    ax.plot(*spots(found.best[1:]), "D", color=COLOURS[1], markersize=6, label="runners-up")
    ax.plot(*spots(found.best[:1]), "D", color=COLOURS[2], markersize=9, label="the answer")
    ax.axhspan(*_band(aims[up]), color=COLOURS[3], alpha=0.15, linewidth=0)
    ax.set(ylabel=full_label(aims[up].meaning), ylim=_view(found, up))
    if across is None:
        ax.set_xlabel("size of the change, in tiles, cards of a hand and turns of a limit")
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    else:
        ax.axvspan(*_band(aims[across]), color=COLOURS[3], alpha=0.15, linewidth=0)
        ax.set(xlabel=full_label(aims[across].meaning), xlim=_view(found, across))
    for axis, goal in ((ax.xaxis, across), (ax.yaxis, up)):
        if goal is not None and aims[goal].meaning.unit is Unit.SHARE:
            axis.set_major_formatter(as_percent)


def _band(aim: Aim) -> tuple[float, float]:
    return aim.value - aim.margin, aim.value + aim.margin


def _view(found: Found, goal: int) -> tuple[float, float]:
    aim = found.wish.aims[goal]
    nearest = sorted(found.tried, key=lambda trial: aim.miss(trial.estimates[goal].value))
    shown = [*nearest[: math.ceil(_VIEW * len(nearest))], found.start, *found.best]
    values = [*_band(aim), *filter(math.isfinite, (t.estimates[goal].value for t in shown))]
    room = 0.06 * (max(values) - min(values))
    return min(values) - room, max(values) + room
