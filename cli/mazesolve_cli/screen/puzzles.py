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
    puzzle, start = checked.puzzle, checked.start
    proven = [_par(checked), _ways(checked)]
    if puzzle.tactics:
        proven.append(f"Every solution uses {listed(puzzle.tactics)}.")
    if checked.had_solution:
        proven.append("The solution in the file works.")
    parts = [
        paragraph(f"{start.title or checked.source}: sound"),
        paragraph(task_text(puzzle, start), lead="  Task    "),
        paragraph(" ".join(filter(None, proven)), lead="  Proven  "),
    ]
    if not checked.had_solution:
        parts += ["  The file has no solution. This is one:", line_table(start, puzzle.solution)]
    return "\n".join(parts)


def _par(checked: Checked) -> str:
    if checked.puzzle.task is Task.IMPROVE:
        return "Its answers are legal; that they are good is a judgement, and not proven."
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
