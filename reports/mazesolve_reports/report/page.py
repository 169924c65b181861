"""The report as one HTML page that loads nothing and runs nothing."""

import shlex
from collections.abc import Iterator

import jinja2

from mazesolve.errors import printable
from mazesolve.intervals import RISK
from mazesolve.words import counted, listed
from mazesolve_reports.report.charts import small_panels
from mazesolve_reports.report.findings import findings_of
from mazesolve_reports.report.opening import opening
from mazesolve_reports.report.phrases import called, points, sample, the_baseline
from mazesolve_reports.report.sections import sections_of
from mazesolve_reports.studies.design import MODES, SOLITAIRE
from mazesolve_reports.studies.results import MOST_FEATURED, Results
from mazesolve_reports.studies.verdicts import FAIR_MARGIN


def page(results: Results, title: str | None, version: str) -> str:
    return _with_opening(
        "report.html",
        results,
        title=printable(title or _title(results)),
        findings=findings_of(results),
        sections=sections_of(results),
        risk=f"{RISK:.0%}",
        command=" ".join(_flags(results)),
        version=version,
    )


def opening_html(results: Results) -> str:
    """The top of the page, with its styles, for a notebook."""
    return _with_opening("notebook.html", results)


def render(template: str, **values: object) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(thousands="{:,}".format, counted=counted)
    return templates.get_template(template).render(values)


def _with_opening(template: str, results: Results, **values: object) -> str:
    top = opening(results)
    return render(
        template,
        results=results,
        design=results.design,
        sample=sample(results),
        bots=listed(results.design.bots),
        fair_margin=points(FAIR_MARGIN),
        opening=top,
        pictures=[small_panels(one.sentence, one.variants, one.panels) for one in top.findings],
        **values,
    )


def _title(results: Results) -> str:
    baseline, others = the_baseline(results), [*map(called, results.variants[1:])]
    if len(others) >= MOST_FEATURED:
        kind = "tile mixes" if results.design.has_only_mixes else "variants"
        return f"The balance of {len(results.variants)} {kind}"
    return f"The balance of {listed(others)}{' against ' * bool(others)}{baseline}"


def _flags(results: Results) -> Iterator[str]:
    design = results.design
    modes = design.rival_modes or [SOLITAIRE]
    yield "mazesolve balance" + " --sweep" * design.is_sweep
    for variant in design.variants:
        if variant.given_name:
            settings = ", ".join(variant.changes_from(design.plain))
            yield f"--variant {shlex.quote(f'{variant.name}: {settings}')}"
        elif not (design.is_sweep or variant is design.variants[0]):
            yield f"--mix {variant.mix}"
    if design.variants[0] != design.plain:
        yield f"--baseline {shlex.quote(design.variants[0].name)}"
    if not design.plays_on:
        yield f"--deals {design.deals}"
    yield f"--seed {design.seed} --bots {','.join(design.bots)}"
    yield f"--players {','.join(name for name, mode in MODES.items() if mode in modes)}"
    yield from design.deal_flags()
    yield f"--nodes {design.nodes} --turn-cap {design.turn_cap}"
    if design.bot_nodes is not None:
        yield f"--bot-nodes {design.bot_nodes}"
    yield f"--target-success {results.target.success} --target-bot {results.target.bot} --out DIR"
