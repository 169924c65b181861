"""The answer of `par` in words."""

from mazesolve.analysis.par import Par
from mazesolve.words import counted


def verdict(answer: Par) -> str:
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


def outcome(answer: Par) -> str:
    limit, total = answer.position.rules.slide_limit, answer.total_slides
    if total is None:
        return ""
    relation = "under" if total < limit else "not under"
    return (
        f"That makes {counted(total, 'slide')} in all, {relation} the limit of {limit}, "
        f"and scores {answer.score:,}."
    )
