"""The answer of `review` in words."""

from mazesolve.analysis.grading import Grade, GradedMove
from mazesolve.analysis.hindsight import knows_its_cards
from mazesolve.analysis.luck import Account, total_cost
from mazesolve.analysis.reasons import Flaw, Gain
from mazesolve.analysis.review import Review
from mazesolve.text.game import result, side_name
from mazesolve.text.goals import estimate, opening
from mazesolve.text.reasons import Words
from mazesolve.words import counted, listed

_GRADES = {
    Grade.BEST: "best",
    Grade.AS_GOOD: "as good",
    Grade.WORSE: "worse",
    Grade.UNKNOWN: "not graded",
}
# The gains of the better move that answer a flaw. Any other may hold of both moves.
_ANSWERS: dict[Gain | Flaw, tuple[Gain, ...]] = {
    Flaw.MISSES_WIN: (Gain.WINS,),
    Flaw.LOSES: (Gain.CLOSES,),
    Flaw.MISSES: (Gain.SECURES, Gain.LINES_UP),
}


def why_worse(graded: GradedMove) -> str | None:
    grading = graded.grading
    if grading.grade is not Grade.WORSE:
        return None
    why = grading.why
    if why is None or why.flaw is None:
        return f"It misses the solution, which starts with {grading.better}."
    words, flaw, better = Words(graded.view), why.flaw, why.move
    fault = f"It {words.flaw(flaw)}"
    match flaw.kind:
        case Flaw.PASSES_UP:
            return f"{fault}, which {better} {'takes' if graded.view.hand.left else 'reaches'}."
        case Flaw.OPENS if not graded.view.goal_of(flaw.seat):
            return f"{fault} (likely their card), which {better} closes."
        case Flaw.OPENS:
            return f"{fault}, which {better} prevents."
        case Flaw.RATED_LOWER:
            return f"{fault} than {better}."
    gain = next((gain for gain in why.gains if gain.kind in _ANSWERS.get(flaw.kind, ())), None)
    return f"{fault}; {better} {words.gain(gain) if gain else 'is better'}."


def grade_in_words(graded: GradedMove) -> str:
    grading = graded.grading
    if grading.grade is Grade.UNKNOWN and not knows_its_cards(graded.view):
        return "not graded: the card is not in the record"
    if grading.grade is not Grade.WORSE:
        return _GRADES[grading.grade]
    cost = f" {_cost(graded)}" if grading.cost else ""
    return f"worse{cost}. {why_worse(graded)}"


def _cost(graded: GradedMove) -> str:
    cost = graded.grading.cost or 0
    if graded.grading.unit == "turns":
        return f"by {_turns(cost)}"
    return f"by {counted(round(cost), 'point')}" if round(cost) else "by under a point"


def _turns(amount: float) -> str:
    number = f"{amount:.1f}".removesuffix(".0")
    return f"{number} turn{'s' * (number != '1')}"


def what_decided(review: Review) -> list[str]:
    """A paragraph each: the result, the moves that decided it, and how to see them."""
    position, deciding = review.position, review.deciding
    summary = [opening(result(position))] if position.is_over else []
    if deciding:
        moves, them = ("move", "it") if len(deciding) == 1 else ("moves", "them")
        flags = listed([f"--move {graded.moment}" for graded in deciding], "or")
        blind = " --blind" * any(hand.hidden for hand in deciding[0].view.hands)
        summary += [
            f"The {moves} that mattered most:",
            *map(_deciding, deciding),
            f"To see the board before {them}, give {flags} to show, heatmap or best-move{blind}.",
        ]
    return summary


def players_and_luck(review: Review) -> list[str]:
    position, levels = review.position, review.levels
    summary = [_player(review, name, levels[name]) for name in review.tally()]
    if position.is_solitaire:
        cost = total_cost(review.moves)
        summary.append(_beside_par(review.solitaire, position.slides_made, cost))
    elif review.won_by is not None:
        summary.append(_luck(review, review.won_by.play, review.won_by.luck))
    return summary


def _deciding(graded: GradedMove) -> str:
    cost, rating = graded.grading.cost, graded.rating
    what = f"Move {graded.number}"
    before = None if rating is None else estimate(round(rating) + round(cost or 0))  # so it adds up
    if rating is not None and before != estimate(rating):
        what += f" took {graded.player}'s chance to win from {before} to {estimate(rating)}"
    elif cost:
        whose = "" if graded.view.is_solitaire else f"{graded.player}'s, and "
        what += f" was {whose}worse {_cost(graded)}"
    else:
        what += f" was {graded.player}'s"
    return f"- {what}. {why_worse(graded)}"


def _player(review: Review, name: str, level: int | None) -> str:
    counts, moves = review.tally()[name], review.moves_of(name)
    grades = listed([f"{counts[g]} {_GRADES[g]}" for g in Grade if counts[g]])
    sentences = [f"{opening(name)}'s moves: {grades}."]
    cost = sum(round(move.grading.cost or 0) for move in moves)  # as the rows have them
    if cost and any(move.rating is not None for move in moves):
        ones = "one" if counts[Grade.WORSE] == 1 else "ones"
        sentences.append(f"The worse {ones} cost {counted(cost, 'point')} of chance to win.")
    if level is not None:
        sentences.append(f"{opening(name)} played like level {level} of 8.")
    return " ".join(sentences)


def _luck(review: Review, play: float, luck: float) -> str:
    position = review.position
    assert position.finished_by is not None
    winner = side_name(position, position.players[position.finished_by].side)
    if round(play) < 0:
        return (
            f"Luck decided it: {winner} gave away more than the others did, and won all the same."
        )
    if round(luck) <= 0:
        return f"Play decided it: {winner} made the better moves, and needed no luck."
    verdict = (
        "Play counted for more than luck" if play > luck else "Luck counted for more than play"
    )
    return (
        f"{verdict}: {winner} gained {counted(round(play), 'point')} by making better moves, "
        f"and {round(luck)} by the way the cards and tiles fell."
    )


def _beside_par(account: Account | None, slides: int, cost: float) -> str:
    taken = f"Slides: {slides}"
    if account is None:
        return f"{taken}. There is no par without all the cards, and a way through them."
    if account.still_needed:
        taken += f", and at best {account.still_needed} more"
    proof = "" if account.proven else ", not proven"
    sentences = [f"{taken}. Par, with every card known: {account.par}{proof}."]
    over, lost = account.bad_play + account.bad_luck, _turns(cost)
    if round(cost, 1) > over:
        sentences.append(
            f"The worse moves cost {lost}, and good luck with the cards gave some back."
        )
    elif over:
        rounded = f" ({lost}, rounded)" if round(cost, 1) > 0 and round(cost, 1) % 1 else ""
        sentences.append(
            f"Over par: {account.bad_play} by the worse moves{rounded}, and {account.bad_luck} by "
            "bad luck with the cards that were still face down."
        )
    if account.corrections:
        sentences.append(f"Corrections in the record account for {account.corrections:+}.")
    return " ".join(sentences)
