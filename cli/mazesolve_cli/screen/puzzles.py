"""The list of puzzles, and what a check has proven."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mazesolve.game.puzzle import MOST_WAYS, Tactic, Task, task_text
from mazesolve.words import counted, listed
from mazesolve_cli.screen.fitting import paragraph, table
from mazesolve_cli.screen.moves import line_table

if TYPE_CHECKING:
    from mazesolve.puzzles.checking import Checked
    from mazesolve.puzzles.shipped import Listing

_HEADINGS = ("No", "Name", "Grade", "Players", "Task", "Needs")
_OFTEN = 0.1


def catalogue_table(listings: Sequence[Listing]) -> str:
    rows = [_HEADINGS, *map(_row, listings)]
    return "\n".join([*table(rows), "", "To play one: mazesolve play NAME"])


def _row(listing: Listing) -> tuple[str, ...]:
    puzzle, start = listing.puzzle, listing.start
    implied = {Tactic.FORCED_WIN}
    if Tactic.DUAL_PURPOSE in puzzle.tactics:
        implied.add(Tactic.BLOCK)
    return (
        f"{listing.number:2}",
        listing.name,
        puzzle.grade or "",
        "teams" if start.has_teams else str(len(start.players)),
        "block" if puzzle.task.is_block else f"{puzzle.task} in {puzzle.turns}",
        ", ".join(tactic for tactic in puzzle.tactics if tactic not in implied),
    )


def describe_check(checked: Checked) -> str:
    """The solution is shown only if the file has none, so that a check spoils nothing."""
    puzzle, start = checked.puzzle, checked.position
    proven = [_par(checked), _ways(checked)]
    if puzzle.tactics:
        proven.append(f"Every solution uses {listed(puzzle.tactics)}.")
    if checked.had_solution:
        proven.append("The solution in the file works.")
    verdict = "sound, but its grade is far off" if checked.is_grade_far_off else "sound"
    is_proven = puzzle.task is not Task.IMPROVE
    parts = [
        paragraph(f"{start.title or checked.source}: {verdict}"),
        paragraph(task_text(puzzle, start), lead="  Task    "),
        paragraph(" ".join(filter(None, proven)), lead="  Proven  " if is_proven else "  Judged  "),
        paragraph(_grade(checked), lead="  Grade   "),
    ]
    if not checked.had_solution:
        parts += ["  The file has no solution. This is one:", line_table(start, puzzle.solution)]
    return "\n".join(parts)


def _grade(checked: Checked) -> str:
    if checked.grade is None or checked.rate is None:
        return "The search ran out before it could be measured."
    sentence = f"{checked.grade.capitalize()}: the levels solve it {_how_often(checked.rate)}."
    if checked.claimed_grade in (None, checked.grade):
        return sentence
    far_off = ", which is far off" * checked.is_grade_far_off
    return f"{sentence} The file says {checked.claimed_grade}{far_off}."


def _how_often(rate: float) -> str:
    from mazesolve.puzzles.difficulty import HOPELESS  # `puzzle list` does without the engines

    if rate >= _OFTEN:
        return f"in {rate:.0%} of first tries"
    if rate < HOPELESS:
        return f"less than once in {1 / HOPELESS:,.0f} tries"
    return f"about once in {float(f'{1 / rate:.2g}'):,.0f} tries"


def _par(checked: Checked) -> str:
    if checked.puzzle.task is Task.IMPROVE:
        return "The file lists the moves that solve it. They are legal, but not proven best."
    if checked.puzzle.task.is_block:
        return "The threat is real, and can be stopped."
    return f"It takes {counted(checked.puzzle.turns, 'turn')}, and no fewer."


def _ways(checked: Checked) -> str:
    ways, puzzle = checked.ways, checked.puzzle
    if ways is None:
        return ""
    number = f"At least {ways}" if ways == MOST_WAYS else "Only one" if ways == 1 else str(ways)
    noun = "arrow" if puzzle.turns == 1 else "first arrow"
    if puzzle.task is Task.FINISH and puzzle.turns > 1:
        return (
            f"{number} {'sequence of arrows works' if ways == 1 else 'sequences of arrows work'}."
        )
    return f"{number} {noun}{' works' if ways == 1 else 's work'}."
