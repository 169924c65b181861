"""The summary of a review in words: the result, the players, and luck."""

from mazesolve.analysis.grading import Grade, GradedMove
from mazesolve.analysis.habits import Habit, commonest_habit
from mazesolve.analysis.hindsight import knows_its_cards
from mazesolve.analysis.luck import Account, total_cost
from mazesolve.analysis.review import Review
from mazesolve.analysis.severity import Severity
from mazesolve.game.position import Position
from mazesolve.ladder import LEVELS
from mazesolve.text.game import result, side_name
from mazesolve.text.goals import opening
from mazesolve.text.grades import a_severity, cost_in_words, in_turns
from mazesolve.words import counted, listed

_PLURALS = {
    Severity.BLUNDER: "blunders",
    Severity.MISTAKE: "mistakes",
    Severity.INACCURACY: "inaccuracies",
}
# What each kind of mistake is, and what to do about it.
_HABITS = {
    Habit.MISSING_WINS: (
        "missing a win",
        "Near the end, first look for a move that nobody can answer.",
    ),
    Habit.OVERLOOKING_GOALS: (
        "passing up a goal that was within reach",
        "Before you push, try each arrow that moves your pawn, your goal or a tile between them.",
    ),
    Habit.HELPING_RIVALS: (
        "leaving a rival an open way",
        "Of the pushes that suit you, take the one that leaves the next player least room.",
    ),
    Habit.NOT_LOOKING_AHEAD: (
        "not preparing the next turn",
        "End your walk where one more push opens the way, which need not be the nearest square.",
    ),
}
_MOST_NAMED = 5  # how many of the moves that show a habit are listed


def outcome(review: Review) -> str:
    """The result, and how many moments are worth a look."""
    position, count = review.position, len(review.deciding)
    sentences = [opening(result(position))] if position.is_over else []
    if count:
        moments = ("One moment", "Two moments", "Three moments")[count - 1]
        was_decided = any(map(review.is_by_a_loser, review.deciding))
        sentences.append(f"{moments} {'decided the game' if was_decided else 'mattered most'}.")
    elif any(move.grading.grade is not Grade.UNKNOWN for move in review.moves):
        sentences.append("No better move was found for any that was graded.")
    return " ".join(sentences)


def moment(graded: GradedMove) -> str:
    """The heading of a worse move."""
    assert graded.severity is not None
    whose = "" if graded.view.is_solitaire else f" by {graded.player}"
    what = f"Move {graded.number} was {a_severity(graded.severity)}{whose}"
    return f"{what}{cost_in_words(graded)}."


def players_and_luck(review: Review) -> list[str]:
    """A paragraph for each player, and one on luck."""
    position, won_by = review.position, review.won_by
    tips = {habit: tip for habit, (_, tip) in _HABITS.items()}
    summary = [_player(review, name, tips) for name in review.tally()]
    if position.is_solitaire:
        cost = total_cost(review.moves)
        summary.append(_beside_par(review.solitaire, position, cost))
    elif won_by is not None:
        summary.append(_luck(review, won_by.play, won_by.luck))
    return summary


def _player(review: Review, name: str, tips: dict[Habit, str]) -> str:
    """The paragraph on one player. Its tip is removed from `tips`, so none is given twice."""
    moves = review.moves_of(name)
    sentences = [_tally(name, moves)]
    if reading := review.readings[name]:
        sentences.append(_levels(reading.lowest, reading.highest))
    if found := commonest_habit(moves):
        habit, numbers = found[0], [str(move.number) for move in found[1]]
        if len(numbers) > _MOST_NAMED:
            numbers[_MOST_NAMED - 1 :] = [f"{len(numbers) - _MOST_NAMED + 1} more"]
        mistake = f"The commonest mistake was {_HABITS[habit][0]} (moves {listed(numbers)})."
        sentences += [mistake, tips.pop(habit, "")]
    return " ".join(filter(None, sentences))


def _tally(name: str, moves: list[GradedMove]) -> str:
    graded = [move for move in moves if move.grading.grade is not Grade.UNKNOWN]
    if not graded:
        return f"No move of {name}'s can be graded, since the card has not come to light."
    counts = {kind: sum(move.severity is kind for move in graded) for kind in _PLURALS}
    parts = [f"{n} {kind if n == 1 else _PLURALS[kind]}" for kind, n in counts.items() if n]
    if good := len(graded) - sum(counts.values()):
        parts.append(counted(good, "good move"))
    tally, others = f"{opening(name)} made {listed(parts)}.", len(moves) - len(graded)
    if not others:
        return tally
    is_hidden = not all(knows_its_cards(move.view) for move in moves)
    cause = "the card has not come to light" if is_hidden else "the search gave no figure"
    return f"{tally} That leaves out {counted(others, 'move')} for which {cause}."


def _levels(lowest: int, highest: int) -> str:
    if highest - lowest >= len(LEVELS) - 2:
        return "That play fits no one level."
    between = "or" if highest == lowest + 1 else "to"
    span = str(lowest) + f" {between} {highest}" * (highest > lowest)
    return f"That is the play of level {span}, out of {len(LEVELS)}."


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


def _beside_par(account: Account | None, position: Position, cost: float) -> str:
    if position.slides_unknown:
        return "Some slides were not counted, so the game cannot be set against par."
    taken = f"Slides: {position.slides_made}"
    if account is None:
        return f"{taken}. There is no par without all the cards, and a way through them."
    if account.still_needed:
        taken += f", and at best {account.still_needed} more"
    proof = "" if account.proven else ", not proven"
    sentences = [f"{taken}. Par, with every card known: {account.par}{proof}."]
    over, lost = account.bad_play + account.bad_luck, in_turns(cost)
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
