"""The report as one HTML page that loads nothing and runs nothing."""

from collections.abc import Iterator

import jinja2

from mazesolve.errors import printable
from mazesolve.intervals import RISK
from mazesolve.words import counted, listed
from mazesolve_reports.report.findings import findings_of
from mazesolve_reports.report.sections import sections_of
from mazesolve_reports.studies.design import MODES, REFERENCE, SOLITAIRE
from mazesolve_reports.studies.results import Results


def page(results: Results, title: str | None, version: str) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(thousands="{:,}".format, counted=counted)
    return templates.get_template("report.html").render(
        title=printable(title or _title(results)),
        results=results,
        design=results.design,
        reference=str(REFERENCE),
        bots=listed(results.design.bots),
        findings=findings_of(results),
        sections=sections_of(results),
        risk=f"{RISK:.0%}",
        command=" ".join(_flags(results)),
        version=version,
    )


def _title(results: Results) -> str:
    others = [str(result.mix) for result in results.mixes[1:]]
    if len(results.featured()) < len(results.mixes):
        return f"The balance of {len(results.mixes)} tile mixes"
    return (
        f"The balance of {listed(others)} against {REFERENCE}"
        if others
        else f"The balance of {REFERENCE}"
    )


def _flags(results: Results) -> Iterator[str]:
    design = results.design
    modes = design.rival_modes or [SOLITAIRE]
    yield "mazesolve balance"
    yield from ["--sweep"] if design.is_sweep else (f"--mix {mix}" for mix in design.mixes)
    yield f"--deals {design.deals} --seed {design.seed} --bots {','.join(design.bots)}"
    yield f"--players {','.join(name for name, mode in MODES.items() if mode in modes)}"
    yield from design.deal_flags()
    yield f"--nodes {design.nodes} --turn-cap {design.turn_cap}"
    if design.bot_nodes is not None:
        yield f"--bot-nodes {design.bot_nodes}"
    yield f"--target-success {results.target.success} --target-bot {results.target.bot} --out DIR"
