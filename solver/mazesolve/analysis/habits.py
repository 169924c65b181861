"""The kinds of mistake that a player can learn to avoid."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

from mazesolve.analysis.claims import Flaw, Gain
from mazesolve.analysis.grading import GradedMove


class Habit(StrEnum):
    MISSING_WINS = "missing-wins"
    OVERLOOKING_GOALS = "overlooking-goals"
    HELPING_RIVALS = "helping-rivals"
    NOT_LOOKING_AHEAD = "not-looking-ahead"


_HABIT_OF: dict[Gain | Flaw, Habit] = {
    Flaw.MISSES_WIN: Habit.MISSING_WINS,
    Flaw.PASSES_UP: Habit.OVERLOOKING_GOALS,
    **dict.fromkeys((Flaw.LOSES, Flaw.OPENS, Flaw.FREES, Flaw.HASTENS), Habit.HELPING_RIVALS),
    **dict.fromkeys(
        (Flaw.LONGER, Flaw.EXPOSES, Flaw.MISSES, Flaw.STRANDS, Flaw.DELAYS),
        Habit.NOT_LOOKING_AHEAD,
    ),
}


def habit_of(graded: GradedMove) -> Habit | None:
    why = graded.grading.why
    return _HABIT_OF.get(why.flaw.kind) if why and why.flaw else None


def commonest_habit(moves: Sequence[GradedMove]) -> tuple[Habit, list[GradedMove]] | None:
    """The kind that the most mistakes and blunders share, with those moves.

    It takes two to make a habit. If no two are of one kind, the inaccuracies count as well.
    """
    costliest_first = sorted(moves, key=lambda move: -(move.grading.cost or 0))  # breaks a tie
    for counted in ([move for move in costliest_first if move.grading.is_serious], costliest_first):
        for habit, count in Counter(filter(None, map(habit_of, counted))).most_common(1):
            if count > 1:
                shown_by = [move for move in counted if habit_of(move) is habit]
                return habit, sorted(shown_by, key=lambda move: move.moment)
    return None
