"""Which charts and tables the report has, and in what order."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from mazesolve.game.relics import RELICS
from mazesolve.game.squares import SQUARES
from mazesolve_reports.report.charts import Draw, Plot, curves, dots, panels, par_shares
from mazesolve_reports.report.grids import Grid, figure_grid, nearest_grid, threshold_grid
from mazesolve_reports.report.maps import boards, triangles
from mazesolve_reports.report.phrases import percent, sample, setting
from mazesolve_reports.studies.design import SOLITAIRE, Contest, Mode, even
from mazesolve_reports.studies.measuring import NAMED_TARGETS
from mazesolve_reports.studies.observations import EVEN_ODDS, ORDINALS, TARGET_GROUPS, far_behind
from mazesolve_reports.studies.results import Results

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
    meanings = [figure.meaning for figure in results.baseline.figures.values()]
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
    games = f", each played {mode.sides} times" if mode.sides > 1 else ""
    contests = [even(mode, bot) for bot in results.design.bots]
    return f"From {sample(results, contests)}{games}."


def _sample_of(results: Results, contests: Iterable[Contest | None]) -> str:
    return f"From {sample(results, contests)}."


def _sweep(results: Results) -> Blocks:
    design, bot = results.design, results.target.bot
    alone = even(SOLITAIRE, bot).name
    is_whole = design.is_sweep and results.is_finished
    if is_whole:
        key = (
            "Each cell is a mix. The star is the baseline, and red dots are nearest the target. "
            "A small white dot marks a mix that is shown to differ from the baseline. Outside the "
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
    if results.has_many_mixes:
        aim = f"{percent(results.target.success)} solitaire success for {bot}"
        count = _NEAREST if design.is_sweep else len(design.variants)
        yield nearest_grid(f"The mixes nearest the target of {aim}", results, count)
    for mode in design.rival_modes if is_whole else ():
        measures = {
            "Slides": "slides",
            "Wins by the first to move": "wins_first",
            "Speed bonus": "bonus",
            "Unfinished games": "unfinished",
        }
        names = {title: f"{even(mode, bot).name}_{measure}" for title, measure in measures.items()}
        yield triangles(f"Games of {bot} {setting(mode)}. {_sample(results, mode)}", results, names)


def _solitaire(results: Results) -> Blocks:
    variants, design, n = results.featured(), results.design, _sample(results)
    limit = results.baseline.variant.rules.slide_limit
    row = {"Share of deals by par": par_shares, "Mean par": dots({"": "par"})}
    caption = "Par: the fewest slides, with the order of the cards known."
    yield panels(f"{caption} {_sample_of(results, [None])}", variants, [row])
    measures = {"Mean slides": "slides", "Mean score": "score", "Under the slide limit": "success"}
    row = {title: _by_bot(results, SOLITAIRE, measure) for title, measure in measures.items()}
    yield panels(f"The bots, which do not know the order of the cards. {n}", variants, [row])
    row = {
        bot: curves(even(SOLITAIRE, bot), limit, "slide limit", results.target.success)
        for bot in design.bots
    }
    caption = f"Success at each limit. The lines mark the limit of {limit} and the target. {n}"
    yield panels(caption, variants, [row], same_scale=True)
    names = _names(results, (even(SOLITAIRE, bot) for bot in design.bots))
    of_par = ["par", "par_unproven_share", "par_impossible_share"]
    yield figure_grid("The figures of solitaire", variants, [*of_par, *names])
    for bot in design.bots:
        yield threshold_grid(f"Success of {bot} at each limit", variants, even(SOLITAIRE, bot))


def _rivals(results: Results, mode: Mode) -> Blocks:
    variants, design, n = results.featured(), results.design, _sample(results, mode)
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
    yield panels(caption, variants, rows, same_scale=True)

    measures = {
        "Slides in a game": "slides",
        "A loser's score": "penalty",
        "Turns that collect nothing": "idle",
        "Unfinished games": "unfinished",
    }
    row = {title: _by_bot(results, mode, measure) for title, measure in measures.items()}
    yield panels(f"How the games go. {n}", variants, [row])
    races = {
        "Changes of the lead": "lead_changes",
        f"Wins from {far_behind(mode)} cards behind": "comebacks",
        "A player's turns that collect nothing": "idle_turns",
    }
    if f"{contests[0].name}_comebacks" in results.baseline.figures:
        row = {title: _by_bot(results, mode, measure) for title, measure in races.items()}
        yield panels(f"The race, as it stands after each round. {n}", variants, [row])

    under = results.baseline.variant.rules.scoring.bonus_under
    row = {c.bot: curves(c, under, "bonus for fewer turns than", EVEN_ODDS) for c in contests}
    caption = f"Games that earn the speed bonus, at each threshold. The rules say {under}. {n}"
    yield panels(caption, variants, [row], same_scale=True)
    yield figure_grid(f"The figures {setting(mode)}", variants, _names(results, contests))
    for contest in contests:
        yield threshold_grid(f"The bonus of {contest.bot} at each threshold", variants, contest)


def _skill(results: Results) -> Blocks:
    variants = results.featured()
    by_mode = _by_mode(results, lambda contest: contest.bot != contest.rival)
    if not by_mode:
        return
    row = {
        mode.title: dots({f"{c.bot}\nv {c.rival}": f"{c.name}_wins" for c in played})
        for mode, played in by_mode.items()
    }
    caption = (
        "Wins of one stronger bot, or team, among weaker ones. It takes each seat of each deal. "
        f"The line is what luck alone would give. {_sample_of(results, chain(*by_mode.values()))}"
    )
    yield panels(caption, variants, [row], same_scale=True)
    for mode, played in by_mode.items():
        yield figure_grid(f"Skill {setting(mode)}", variants, _names(results, played))


def _reach(results: Results) -> Blocks:
    variants, n = results.featured(), _sample_of(results, [None])
    caption = (
        "The fewest turns to end on each square, from a random one, while nobody else "
        f"plays. {n} The tables have the intervals."
    )
    yield boards(caption, variants)
    row = {"Mean turns": dots({name: f"reach_{target}" for name, target in NAMED_TARGETS.items()})}
    yield panels(
        f"The same for each home, and for each relic, wherever its tile is. {n}", variants, [row]
    )
    for caption, targets in {
        "The figures by relic": (*TARGET_GROUPS, *RELICS),
        "The figures by square": SQUARES,
    }.items():
        yield figure_grid(caption, variants, [f"reach_{target}" for target in targets])


def _tactics(results: Results) -> Blocks:
    variants = results.featured()
    by_mode = _by_mode(results, lambda contest: bool(contest.denied))
    row = {}
    for mode, played in by_mode.items():
        title, measure = ("Extra slides", "extra_slides") if mode == SOLITAIRE else ("Wins", "wins")
        row[f"{title} {setting(mode)}"] = dots({c.players: f"{c.name}_{measure}" for c in played})
    if row:
        n = _sample_of(results, chain(*by_mode.values()))
        caption = f"Denied a tactic, against the same bot that is free to use it. {n}"
        yield panels(caption, variants, [row])
    for mode, played in by_mode.items():
        yield figure_grid(f"A tactic denied {setting(mode)}", variants, _names(results, played))
