"""The answer of `review` in words."""

from mazesolve.analysis.grading import Grade, Missed
from mazesolve.analysis.hindsight import knows_its_cards
from mazesolve.analysis.review import Account, GradedMove, Review
from mazesolve.text.game import result
from mazesolve.words import counted, listed

_GRADES = {
    Grade.BEST: "best",
    Grade.AS_GOOD: "as good",
    Grade.WORSE: "worse",
    Grade.UNKNOWN: "not graded",
}


def review_summary(review: Review) -> list[str]:
    summary = [
        f"{name}: {listed([f'{counts[g]} {_GRADES[g]}' for g in Grade if counts[g]])}."
        for name, counts in review.tally().items()
    ]
    if review.position.is_over:
        summary.append(result(review.position))
    if review.position.is_solitaire:
        summary.append(_beside_par(review.solitaire, review.position.slides_made))
    if any(move.grading.unit == "rating" and move.grading.cost for move in review.moves):
        summary.append("A cost is in points of an estimated rating, on which 100 is a game won.")
    return summary


def grade_in_words(graded: GradedMove) -> str:
    grading = graded.grading
    if grading.grade is Grade.UNKNOWN and not knows_its_cards(graded.view):
        return "not graded: the card is not in the record"
    if grading.grade is not Grade.WORSE:
        return _GRADES[grading.grade]
    if grading.missed is None:
        return f"{_cost(graded)}; better was {grading.better}"
    fault, remedy = _missed(graded)
    return f"{fault}; {grading.better} {remedy}"


def _cost(graded: GradedMove) -> str:
    cost = graded.grading.cost or 0
    if graded.grading.unit == "rating":
        return f"cost {counted(round(cost), 'point')}"
    number = f"{cost:.1f}".removesuffix(".0")
    unit = "turn" if graded.grading.unit == "turns" else "card"
    return f"cost {number} {unit}{'s' * (number != '1')}"


def _missed(graded: GradedMove) -> tuple[str, str]:
    win = f"wins in {counted(graded.grading.win_in or 0, 'turn')}"
    match graded.grading.missed:
        case Missed.SOLUTION:
            return "missed the solution", "leads to it"
        case Missed.WIN:
            return "missed a win", win
        case Missed.FASTER_WIN:
            return "still wins, but later", win
        case Missed.DEFENCE:
            return "missed a block, and allows a forced win", "holds it off"
        case Missed.BLOCK:
            return f"{_cost(graded)}, and missed a block", "blocks"
    return _cost(graded), "collects" if graded.view.hand.left else "gets home"


def _beside_par(account: Account | None, slides: int) -> str:
    taken = f"Slides: {slides}"
    if account is None:
        return f"{taken}. There is no par without all the cards, and a way through them."
    if account.still_needed:
        taken += f", and at best {account.still_needed} more"
    sentences = [f"{taken}. Par: {account.par}{'' if account.proven else ', not proven'}."]
    if account.bad_play or account.bad_luck:
        sentences.append(
            f"Over par: {account.bad_play} by bad play, and {account.bad_luck} by bad luck "
            "with the cards that were still face down."
        )
    if account.corrections:
        sentences.append(f"Corrections in the record account for {account.corrections:+}.")
    return " ".join(sentences)
