"""The answer of `par` in words."""

from mazesolve.analysis.par import EngineRun, Par
from mazesolve.words import counted
from mazesolve_cli.screen.fitting import paragraph
from mazesolve_cli.screen.moves import line_table

_ENGINE_NAMES = {"search": "The search", "cpsat": "CP-SAT"}


def describe_par(answer: Par) -> str:
    heading = (answer.position.title, _verdict(answer), _outcome(answer))
    blocks = (
        "\n".join(paragraph(sentence) for sentence in heading if sentence),
        line_table(answer.position, answer.line),
        "\n".join(paragraph(_effort(run)) for run in answer.runs),
    )
    return "\n\n".join(filter(None, blocks))


def _verdict(answer: Par) -> str:
    if answer.impossible:
        return "Impossible: a goal can never be reached, however the tiles slide."
    if answer.position.is_over:
        return "The game is over."
    here = " from here" if answer.position.slides_made else ""
    if answer.proven:
        return f"Par {answer.par}{here}, proven: no shorter line exists."
    found = "no line" if answer.par is None else f"a line of {answer.par}"
    return (
        f"Not proven: par{here} is at least {answer.lower_bound}, and {found} was found. "
        "A larger --nodes or --seconds may settle it."
    )


def _outcome(answer: Par) -> str:
    limit, total = answer.position.rules.slide_limit, answer.total_slides
    if total is None:
        return ""
    relation = "under" if total < limit else "not under"
    return (
        f"That makes {counted(total, 'slide')} in all, {relation} the limit of {limit}, "
        f"and scores {answer.score:,}."
    )


def _effort(run: EngineRun) -> str:
    plan = run.plan
    if plan.impossible:
        result = "proved it impossible"
    elif plan.proven:
        result = f"proved {plan.turns}"
    else:
        result = f"proved at least {plan.lower_bound}"
    return f"{_ENGINE_NAMES[run.engine]} {result} ({plan.nodes:,} nodes, {run.seconds:.3f} s)."
