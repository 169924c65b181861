"""Which charts and tables the report has, and in what order."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from mazesolve.game.relics import RELICS
from mazesolve.game.squares import SQUARES
from mazesolve.words import counted
from mazesolve_reports.report.charts import Draw, Plot, curves, dots, panels, par_shares
from mazesolve_reports.report.grids import Grid, figure_grid, nearest_grid, threshold_grid
from mazesolve_reports.report.maps import boards, triangles
from mazesolve_reports.report.phrases import percent, setting
from mazesolve_reports.studies.design import SOLITAIRE, Contest, Mode, even
from mazesolve_reports.studies.measuring import NAMED_TARGETS
from mazesolve_reports.studies.observations import ORDINALS, TARGET_GROUPS
from mazesolve_reports.studies.results import EVEN_ODDS, Results

_NEAREST = 10

Blocks = Iterator[Plot | Grid]


class Chapter(NamedTuple):
    title: str
    blocks: list[Plot | Grid]


def sections_of(results: Results) -> list[Chapter]:
    parts = {
        "All the mixes": _sweep(results),
        "Solitaire": _solitaire(results),
        **{mode.title.capitalize(): _rivals(results, mode) for mode in results.design.rival_modes},
        "Skill against luck": _skill(results),
        "Relics and homes": _reach(results),
        "Wrapping and blocking": _tactics(results),
    }
    return [Chapter(title, blocks) for title, part in parts.items() if (blocks := list(part))]


def _names(results: Results, contests: Iterable[Contest]) -> list[str]:
    """The figures of some contests, contest by contest."""
    meanings = [figure.meaning for figure in results.reference.figures.values()]
    return [
        meaning.name for contest in contests for meaning in meanings if meaning.contest == contest
    ]


def _by_mode(results: Results, wanted: Callable[[Contest], bool]) -> dict[Mode, list[Contest]]:
    by_mode: dict[Mode, list[Contest]] = {}
    for contest in filter(wanted, results.design.contests):
        by_mode.setdefault(contest.mode, []).append(contest)
    return by_mode


def _by_bot(results: Results, mode: Mode, measure: str) -> Draw:
    return dots({bot: f"{even(mode, bot).name}_{measure}" for bot in results.design.bots})


def _sample(results: Results, mode: Mode = SOLITAIRE) -> str:
    deals = results.design.deals
    games = f"{deals * mode.sides:,} games on " if mode.sides > 1 else ""
    return f"n = {games}{counted(deals, 'deal')} a mix."


def _sweep(results: Results) -> Blocks:
    design, bot = results.design, results.target.bot
    alone = even(SOLITAIRE, bot).name
    if design.is_sweep:
        key = (
            "Each cell is a mix. The star is the reference, and red dots are nearest the target. "
            "A small white dot marks a mix that is shown to differ from the reference. Outside the "
            "dashes, relics move onto other shapes. A grey cell has no figure, since too few games "
            f"finished. The intervals are in figures.csv. {_sample(results)}"
        )
        names = {
            "Mean par, or its lower bound": "par",
            "Unproven pars": "par_unproven_share",
            "Turns to reach a home": "reach_homes",
            f"Slides of {bot}": f"{alone}_slides",
            f"Score of {bot}": f"{alone}_score",
            f"Success of {bot}": f"{alone}_success",
            f"Its limit for {percent(results.target.success)} success": f"{alone}_limit",
            "Its unfinished games": f"{alone}_unfinished",
        }
        yield triangles(f"Solitaire. {key}", results, names)
    if len(results.featured()) < len(results.mixes):
        aim = f"{percent(results.target.success)} solitaire success for {bot}"
        count = _NEAREST if design.is_sweep else len(design.mixes)
        yield nearest_grid(f"The mixes nearest the target of {aim}", results, count)
    for mode in design.rival_modes if design.is_sweep else ():
        measures = {
            "Slides": "slides",
            "Wins by the first to move": "wins_first",
            "Speed bonus": "bonus",
            "Unfinished games": "unfinished",
        }
        names = {title: f"{even(mode, bot).name}_{measure}" for title, measure in measures.items()}
        yield triangles(f"Games of {bot} {setting(mode)}. {_sample(results, mode)}", results, names)


def _solitaire(results: Results) -> Blocks:
    mixes, design, n = results.featured(), results.design, _sample(results)
    limit = design.rules.slide_limit
    row = {"Share of deals by par": par_shares, "Mean par": dots({"": "par"})}
    yield panels(f"Par: the fewest slides, with the order of the cards known. {n}", mixes, [row])
    measures = {"Mean slides": "slides", "Mean score": "score", f"Under {limit} slides": "success"}
    row = {title: _by_bot(results, SOLITAIRE, measure) for title, measure in measures.items()}
    yield panels(f"The bots, which do not know the order of the cards. {n}", mixes, [row])
    row = {
        bot: curves(even(SOLITAIRE, bot), limit, "slide limit", results.target.success)
        for bot in design.bots
    }
    caption = f"Success at each limit. The lines mark the limit of {limit} and the target. {n}"
    yield panels(caption, mixes, [row], same_scale=True)
    names = _names(results, (even(SOLITAIRE, bot) for bot in design.bots))
    yield figure_grid("The figures of solitaire", mixes, ["par", "par_unproven_share", *names])
    for bot in design.bots:
        yield threshold_grid(f"Success of {bot} at each limit", mixes, even(SOLITAIRE, bot))


def _rivals(results: Results, mode: Mode) -> Blocks:
    mixes, design, n = results.featured(), results.design, _sample(results, mode)
    contests = [even(mode, bot) for bot in design.bots]
    groupings = {"turn order": ORDINALS[: mode.sides], "corner": mode.corners}
    rows = [
        {
            f"{contest.bot}, by {grouping}": dots(
                {who: f"{contest.name}_wins_{who}" for who in group}
            )
            for contest in contests
        }
        for grouping, group in groupings.items()
    ]
    caption = f"Wins among equal bots, of the finished games. The line is a fair share. {n}"
    yield panels(caption, mixes, rows, same_scale=True)

    measures = {
        "Slides in a game": "slides",
        "A loser's score": "penalty",
        "Turns that collect nothing": "idle",
        "Unfinished games": "unfinished",
    }
    row = {title: _by_bot(results, mode, measure) for title, measure in measures.items()}
    yield panels(
        f"How the games go, with {design.cards_in(mode)} cards in a hand. {n}", mixes, [row]
    )

    under = design.rules.scoring.bonus_under
    row = {c.bot: curves(c, under, "bonus for fewer turns than", EVEN_ODDS) for c in contests}
    caption = f"Games that earn the speed bonus, at each threshold. The rules say {under}. {n}"
    yield panels(caption, mixes, [row], same_scale=True)
    yield figure_grid(f"The figures {setting(mode)}", mixes, _names(results, contests))
    for contest in contests:
        yield threshold_grid(f"The bonus of {contest.bot} at each threshold", mixes, contest)


def _skill(results: Results) -> Blocks:
    mixes = results.featured()
    by_mode = _by_mode(results, lambda contest: contest.bot != contest.rival)
    if not by_mode:
        return
    row = {
        mode.title: dots({f"{c.bot}\nv {c.rival}": f"{c.name}_wins" for c in played})
        for mode, played in by_mode.items()
    }
    caption = (
        "Wins of one stronger bot, or team, among weaker ones. It takes each seat of each deal. "
        f"The line is what luck alone would give. {_sample(results)}"
    )
    yield panels(caption, mixes, [row], same_scale=True)
    for mode, played in by_mode.items():
        yield figure_grid(f"Skill {setting(mode)}", mixes, _names(results, played))


def _reach(results: Results) -> Blocks:
    mixes, n = results.featured(), _sample(results)
    caption = (
        "The fewest turns to end on each square, from a random one, while nobody else "
        f"plays. {n} The tables have the intervals."
    )
    yield boards(caption, mixes)
    row = {"Mean turns": dots({name: f"reach_{target}" for name, target in NAMED_TARGETS.items()})}
    yield panels(
        f"The same for each home, and for each relic, wherever its tile is. {n}", mixes, [row]
    )
    for caption, targets in {
        "The figures by relic": (*TARGET_GROUPS, *RELICS),
        "The figures by square": SQUARES,
    }.items():
        yield figure_grid(caption, mixes, [f"reach_{target}" for target in targets])


def _tactics(results: Results) -> Blocks:
    mixes = results.featured()
    by_mode = _by_mode(results, lambda contest: bool(contest.denied))
    row = {}
    for mode, played in by_mode.items():
        title, measure = ("Extra slides", "extra_slides") if mode == SOLITAIRE else ("Wins", "wins")
        row[f"{title} {setting(mode)}"] = dots({c.players: f"{c.name}_{measure}" for c in played})
    if row:
        caption = (
            f"Denied a tactic, against the same bot that is free to use it. {_sample(results)}"
        )
        yield panels(caption, mixes, [row])
    for mode, played in by_mode.items():
        yield figure_grid(f"A tactic denied {setting(mode)}", mixes, _names(results, played))
