"""Why a move is best, and how the game stands, in a player's words."""

from itertools import starmap

from mazesolve.analysis.advice import Advice
from mazesolve.analysis.best_move import Answer
from mazesolve.analysis.claims import Claim, Flaw, Gain, Reason, suspicions
from mazesolve.game.entries import Move
from mazesolve.text.claims import Words, within
from mazesolve.text.goals import goal_name, opening, percent, plan_goal, roughly, way_to
from mazesolve.words import listed

_MOST_GAINS = 2
_NOT_NUMBERED: dict[int | str | None, str] = {"best": "the engine at its best", None: "average"}


def reason_in_words(advice: Advice) -> str:
    """What the move gains, and what is wrong with the one that a person would try first.

    If the move leaves a goal that could be met, the first sentence says why.
    """
    answer, reason = advice.answer, advice.reason
    if reason is None:
        return ""
    words, other = Words(answer.position, answer.target), reason.other
    gain = _gains(words, reason) or ("" if words.arrows_to_goal else _without_gains(answer))
    if other is None or answer.position.play(reason.move).is_over:
        return gain
    if words.goal_met(other) and not words.goal_met(reason.move):
        return f"{_temptation(words, reason, other)} {gain}".strip()
    if reason.flaw is None and _is_settled(reason):
        return gain
    return f"{gain} {_contrast(words, reason, other, advice.is_other_obvious)}".strip()


def _is_settled(reason: Reason) -> bool:
    return any(c.kind is Gain.WINS or c == Claim(Gain.HOLDS_OUT, turns=1) for c in reason.gains)


def _gains(words: Words, reason: Reason) -> str:
    gains, flaw = reason.gains, reason.flaw
    if gains and gains[0].kind is Gain.HOLDS_OUT:
        winner = "The other team" if words.winner == "the other team" else opening(words.winner)
        lost = f"{winner} can force a win {within(gains[0].turns)}"
        if gains[0].turns == 1 or not gains[1:]:
            return f"{lost}, whatever you do."
        return f"{lost}, but this move {words.gain(gains[-1])} for now."
    phrases = [words.gain(claim) for claim in gains[:_MOST_GAINS]]
    if not phrases and flaw and flaw.kind in (Flaw.EXPOSES, Flaw.MISSES):
        phrases = [f"gives a better chance to {words.deed(words.goal(flaw))} next turn"]
    return f"This move {', and '.join(phrases)}." if phrases else ""


def _temptation(words: Words, reason: Reason, other: Move) -> str:
    """Why to pass up a goal that can be met now."""
    could = f"You could {words.deed(words.goal_met(other) or '')} now"
    if other.arrow != reason.move.arrow:
        could += f" by pushing at {other.arrow}"
    if reason.flaw is not None:
        return f"{could}, but that {_fault(words, reason, reason.flaw)}."
    if _is_settled(reason):
        return f"{could}, but that does not change how the game ends."
    return f"{could}, and that is about as good."


def _contrast(words: Words, reason: Reason, other: Move, is_obvious: bool) -> str:
    that = words.move(other, beside=reason.move)
    if reason.flaw is None:
        return f"{that} is about as good."
    if reason.flaw.kind is Flaw.PASSES_UP and len(words.arrows_to_goal) == 1:
        return "No other arrow does that." if len(reason.gains) == 1 else ""
    fault = _fault(words, reason, reason.flaw)
    if (goal := words.goal_met(other)) is not None:
        only_meets = [claim.kind for claim in reason.gains] == [Gain.MEETS]
        is_same = only_meets and goal == words.goal_met(reason.move)
        return f"{that} {'does that' if is_same else words.deed(goal, 's')} too, but {fault}."
    return f"{that} {'gets you nearest, but ' * is_obvious}{fault}."


def _fault(words: Words, reason: Reason, flaw: Claim) -> str:
    if flaw.kind is Flaw.RATED_LOWER and reason.is_narrow:
        return "is rated a little lower; the two are close"
    if flaw.kind is Flaw.RATED_LOWER:
        return "is worse in the engine's judgement, though no short line shows why"
    return words.flaw(flaw)


def _without_gains(answer: Answer) -> str:
    goal = plan_goal(answer.position, answer.target)
    if goal is None:
        return "Your card is not known, so this move is for whatever it may be."
    if answer.impossible:
        return f"No push can ever open a {way_to(goal)}."
    if answer.position.is_solitaire and not answer.plan:
        return f"No {way_to(goal)} was found in the time given."
    if answer.position.is_solitaire:
        return "This move leaves you best placed for the turns to come."
    return f"There is no {way_to(goal)} this turn, and this move leaves you best placed."


def prospects(answer: Answer) -> str:
    """The chance to win, and what the rivals seem to be after."""
    position, best = answer.position, answer.best
    if best is None or best.forced_win_in or position.is_solitaire:
        return ""
    sentences = []
    if best.rating is not None and not best.forced_loss_in:
        whose = "Your team's" if position.has_teams else "Your"
        sentences.append(f"{whose} chance to win is {roughly(best.rating)}{_taking(answer)}.")
    return " ".join([*sentences, *rivals_aims(answer)])


def _taking(answer: Answer) -> str:
    """Whom the engine takes the players for, as a clause."""
    position = answer.position
    have_moved = {seen.before.to_move for seen in position.past[-len(position.players) :]}
    by_level: dict[int | str | None, list[str]] = {}
    for step in range(len(position.players)):
        seat = (position.to_move + step) % len(position.players)
        player = position.players[seat]
        level = answer.levels[player.name] if player.level or seat in have_moved else None
        by_level.setdefault(level, []).append(player.name if step else "you")
    if list(by_level) == [None]:
        return " in a family of mixed strength"

    def taken(level: int | str | None, names: list[str]) -> str:
        kind = _NOT_NUMBERED.get(level, f"level {level}")
        return f"{'everybody' if len(by_level) == 1 else listed(names)} as {kind}"

    *others, last = starmap(taken, by_level.items())
    return f", taking {', '.join(others)}{', and ' * bool(others)}{last}"


def rivals_aims(answer: Answer) -> list[str]:
    position, suspected = answer.position, suspicions(answer.position, answer.suspected)
    sentences, unread = [], []
    for side, hand in enumerate(position.hands):
        seats = [seat for seat, player in enumerate(position.players) if player.side == side]
        if side == position.mover.side or hand.cards:
            continue
        names = [position.players[seat].name for seat in seats]
        who, verb = opening(listed(names)), "is" if len(names) == 1 else "are"
        if not hand.left:
            sentences.append(f"{who} {verb} heading home.")
        elif seats[0] in suspected:
            suspicion = suspected[seats[0]]
            how = f"{verb} probably" if suspicion.is_probable else "may be"
            relic = goal_name(position, seats[0], [suspicion.place])
            sentences.append(f"{who} {how} after {relic} ({percent(suspicion.chance)}).")
        else:
            unread += names
    if unread and not sentences and not position.rules.free_order:
        verb = "is" if len(unread) == 1 else "are"
        sentences.append(f"There is no sign yet of what {listed(unread)} {verb} after.")
    return sentences
