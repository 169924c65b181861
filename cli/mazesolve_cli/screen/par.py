"""The answer of `par` in words."""

from mazesolve.analysis.par import EngineRun, Par
from mazesolve.text.par import outcome, verdict
from mazesolve_cli.screen.fitting import paragraph
from mazesolve_cli.screen.moves import line_table

_ENGINE_NAMES = {"search": "The search", "cpsat": "CP-SAT"}
_AFTER_THE_GAME = '"mazesolve review" compares the game with the par of its deal.'


def describe_par(answer: Par) -> str:
    heading = (answer.position.title, verdict(answer), outcome(answer))
    effort = "\n".join(paragraph(_effort(run)) for run in answer.runs)
    blocks = (
        "\n".join(paragraph(sentence) for sentence in heading if sentence),
        line_table(answer.position, answer.line),
        _AFTER_THE_GAME if answer.position.is_over else effort,
    )
    return "\n\n".join(filter(None, blocks))


def _effort(run: EngineRun) -> str:
    plan = run.plan
    if plan.impossible:
        result = "proved it impossible"
    elif plan.proven:
        result = f"proved {plan.turns}"
    else:
        result = f"proved at least {plan.lower_bound}"
    return f"{_ENGINE_NAMES[run.engine]} {result} ({plan.nodes:,} nodes, {run.seconds:.3f} s)."
