"""A worse move on the board: beside the better one, and with the line that shows its flaw."""

from collections.abc import Sequence

from mazesolve.analysis.grading import GradedMove
from mazesolve.game.step import Step, tell
from mazesolve.text.grades import what_follows
from mazesolve_cli.screen.fitting import paragraph
from mazesolve_cli.screen.small_board import draw_pair


def beside_the_better(graded: GradedMove, title: str = "Played") -> str:
    view, better, why = graded.view, graded.grading.better, graded.grading.why
    assert better is not None
    steps = {
        f"{title}: {graded.move}": tell(view, graded.move),
        f"Better: {better}": tell(view, better),
    }
    boards = draw_pair(steps)
    line = why.telling_line if why else ()
    return f"{boards}\n\n{_line(what_follows(graded), line)}" if line else boards


def _line(sentences: Sequence[str], line: Sequence[Step]) -> str:
    """Every step in words, and the first and the last on the board."""
    lead, *steps = sentences
    told = [paragraph(step, lead=f"  {number}. ") for number, step in enumerate(steps, 1)]
    drawn = {
        f"{n + 1}. {line[n].before.mover.name}: {line[n].move}": line[n] for n in (0, len(line) - 1)
    }
    return "\n".join([paragraph(lead), *told, "", draw_pair(drawn)])
