"""The grade of one move in words: how bad it is, why, and what is better."""

from mazesolve.analysis.claims import Claim, Flaw, Gain, Reason
from mazesolve.analysis.grading import Grade, GradedMove
from mazesolve.analysis.habits import Habit, habit_of
from mazesolve.analysis.hindsight import knows_its_cards
from mazesolve.analysis.severity import Severity
from mazesolve.game.squares import Square
from mazesolve.text.claims import Words, after_turns
from mazesolve.text.goals import HOME, estimate
from mazesolve.text.moves import nudge, short_move, step_in_words
from mazesolve.words import counted

# The gains of the better move that answer a flaw. Any other may hold of both moves.
_ANSWERS: dict[Gain | Flaw, tuple[Gain, ...]] = {
    Flaw.MISSES_WIN: (Gain.WINS,),
    Flaw.LOSES: (Gain.CLOSES,),
    Flaw.LONGER: (Gain.LINES_UP, Gain.SHORTEST, Gain.STARTS),
}
_WHAT_TO_LOOK_FOR = {
    Habit.MISSING_WINS: "Look for a way to win the game.",
    Habit.OVERLOOKING_GOALS: "Look at what you could reach this turn.",
    Habit.HELPING_RIVALS: "Look at what your move leaves open for the others.",
    Habit.NOT_LOOKING_AHEAD: "Look at where your move leaves you for the next turn.",
    None: "Another move is rated clearly higher.",
}


def grade_and_cost(graded: GradedMove) -> str:
    """A label, such as "mistake, 9 points"."""
    grading, rating = graded.grading, graded.rating
    if grading.severity is None:
        names = {Grade.BEST: "best", Grade.AS_GOOD: "as good", Grade.UNKNOWN: "not graded"}
        return names[grading.grade]
    # The difference of the two chances as they are shown, so that the figures add up.
    points = 0 if rating is None else round(rating + (grading.cost or 0)) - round(rating)
    cost = counted(points, "point") if points else _turns_lost(graded)
    return f"{grading.severity}, {cost}" if cost else str(grading.severity)


def grade_in_words(graded: GradedMove, target: Square | None = None) -> str:
    """The grade, the cost and the reason."""
    if graded.severity is None:
        return judgement(graded, target)
    grade = f"That is {a_severity(graded.severity)}{cost_in_words(graded)}."
    return f"{grade} {judgement(graded, target)}"


def judgement(graded: GradedMove, target: Square | None = None) -> str:
    """Why the move is worse, or else that it is not."""
    match graded.grading.grade:
        case Grade.BEST:
            return "It is the best move."
        case Grade.AS_GOOD:
            return "It is about as good as the best move."
        case Grade.WORSE:
            return " ".join(_fault_and_remedy(graded, target))
    if not knows_its_cards(graded.view):
        return "It cannot be graded, since the player's card has not come to light."
    return "The search was too short to grade it."


def why_worse(graded: GradedMove) -> str | None:
    return judgement(graded) if graded.grading.grade is Grade.WORSE else None


def _fault_and_remedy(graded: GradedMove, target: Square | None) -> tuple[str, str]:
    words, why, better = Words(graded.view, target), graded.grading.why, graded.grading.better
    assert better is not None
    instead = words.move(better, beside=graded.move)
    if why is None or why.flaw is None:
        return "It misses the solution.", f"{instead} starts it."
    if why.flaw.kind is Flaw.RATED_LOWER and why.is_narrow:
        return "The two moves are close.", f"{instead} is rated a little higher."
    if why.flaw.kind is Flaw.RATED_LOWER:
        fault = "No short line shows what is wrong with it, so this is the engine's judgement."
        return fault, f"{instead} is rated higher."
    taken = None if words.goal_met(better) else words.goal_met(why.other or graded.move)
    merit = f"{words.deed(taken, 's')}, but " if taken else ""
    return f"It {merit}{words.flaw(why.flaw)}.", f"{instead} {_remedy(words, why)}."


def _remedy(words: Words, why: Reason) -> str:
    flaw = why.flaw or Claim(Flaw.RATED_LOWER)
    if gain := next((g for g in why.gains if g.kind in _ANSWERS.get(flaw.kind, ())), None):
        return words.gain(gain)
    if flaw.kind is Flaw.PASSES_UP:
        return "gets there" if words.goal(flaw) == HOME else words.deed("it", "s")
    if flaw.kind is Flaw.DELAYS:
        return f"can get there {after_turns(flaw.turns)}"
    remedies: dict[Gain | Flaw, str] = {
        Flaw.LOSES: "holds out longer",
        Flaw.OPENS: "closes that way",
        Flaw.FREES: "leaves less open",
        Flaw.LONGER: "is quicker",
        Flaw.EXPOSES: "is safer",
        Flaw.MISSES: "does that" if flaw.of_better > 0.5 else "gives a better chance",
        Flaw.STRANDS: "keeps more within reach",
        Flaw.HASTENS: "holds that up",
    }
    return remedies.get(flaw.kind, "is better")


def what_follows(graded: GradedMove) -> list[str]:
    """A lead, and a sentence for each step of the reason's `telling_line`."""
    why = graded.grading.why
    if why is None or not (line := why.telling_line):
        return []
    steps = [*map(step_in_words, line)]
    if why.flaw and why.flaw.kind is Flaw.EXPOSES:
        return ["Here is one of those pushes.", *steps]
    supposed = Words(graded.view).supposition(line)
    is_next = line[0].seat == (graded.view.to_move + 1) % len(graded.view.players)
    conditions = [supposed] * bool(supposed) + ["that way stays open"] * (not is_next)
    lead = "the better move" if line is why.better_line else "it"
    lead = f"If {' and '.join(conditions)}, {lead}" if conditions else lead.capitalize()
    return [f"{lead} can go on like this.", *steps]


def are_you_sure(graded: GradedMove) -> str:
    severity = graded.severity
    return f"Are you sure? That looks like {a_severity(severity)}." if severity else ""


def reason_in_steps(graded: GradedMove) -> tuple[str, ...]:
    """What to look for, then what is wrong and where to look, and then the better move."""
    better = graded.grading.better
    if better is None:
        return ()
    fault, _ = _fault_and_remedy(graded, None)
    where = nudge(better)
    if better.arrow == graded.move.arrow:
        wrong = "where you walk" if better.tile == graded.move.tile else "how you turn the spare"
        where = f"Keep the arrow, and look at {wrong}."
    first = _WHAT_TO_LOOK_FOR[habit_of(graded)]
    return first, f"{fault} {where}", f"This is better. {short_move(graded.view, better)}"


def a_severity(severity: Severity) -> str:
    return f"{'an' if severity is Severity.INACCURACY else 'a'} {severity}"


def chance_after(graded: GradedMove) -> str:
    """A sentence, which is empty in solitaire."""
    if graded.rating is None:
        return ""
    if graded.view.play(graded.move).is_over:
        return "It wins the game."
    fall = _fall(graded) or f"is {estimate(graded.rating)}"
    return f"The chance to win {fall}."


def cost_in_words(graded: GradedMove) -> str:
    """A clause to follow the severity; empty if the cost is too small to show."""
    if fall := _fall(graded):
        return f": the chance to win {fall}"
    return f": it costs {turns}" if (turns := _turns_lost(graded)) else ""


def _fall(graded: GradedMove) -> str:
    if graded.rating is None:
        return ""
    before, after = estimate(graded.rating + (graded.grading.cost or 0)), estimate(graded.rating)
    return "" if before == after else f"falls from {before} to {after}"


def _turns_lost(graded: GradedMove) -> str:
    cost = graded.grading.cost or 0
    return in_turns(cost) if graded.grading.unit == "turns" and round(cost, 1) else ""


def in_turns(amount: float) -> str:
    number = f"{amount:.1f}".removesuffix(".0")
    return f"{number} turn{'s' * (number != '1')}"
