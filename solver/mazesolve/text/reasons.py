"""Why a move is best, and how the game stands, in a player's words."""

from mazesolve.analysis.advice import Advice, suspicions
from mazesolve.analysis.best_move import Answer
from mazesolve.analysis.reasons import Claim, Flaw, Gain, Reason
from mazesolve.engines.odds import MoveTable
from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.squares import Square, pawn_after
from mazesolve.text.goals import (
    HOME,
    estimate,
    goal_name,
    opening,
    percent,
    plan_goal,
    roughly,
    way_to,
)
from mazesolve.words import counted, listed

_MOST_GAINS = 2


def reason_in_words(advice: Advice) -> str:
    """What the move gains, and what is wrong with the one that a person would try first."""
    answer, reason = advice.answer, advice.reason
    if reason is None:
        return ""
    words = Words(answer.position, answer.target)
    gain = words.gains(reason) or ("" if words.arrows_to_goal else _without_gains(answer))
    is_settled = reason.flaw is None and any(
        claim.kind is Gain.WINS or claim == Claim(Gain.HOLDS_OUT, turns=1) for claim in reason.gains
    )
    if reason.other is None or is_settled or answer.position.play(reason.move).is_over:
        return gain
    if words.meets_goal(reason.other) and not words.meets_goal(reason.move):
        return f"{words.temptation(reason, reason.other)} {gain}".strip()
    return f"{gain} {words.contrast(reason, reason.other, advice.is_other_obvious)}".strip()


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
        sentences.append(f"{whose} chance to win is {roughly(best.rating)}.")
    return " ".join([*sentences, *_rivals_aims(answer)])


def _rivals_aims(answer: Answer) -> list[str]:
    position, suspected = answer.position, suspicions(answer)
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


class Words:
    """The claims about the moves of one position, spoken to its mover."""

    def __init__(self, position: Position, target: Square | None = None) -> None:
        self._position, self._target = position, target
        self._table = MoveTable(position, target)
        self._next = position.players[(position.to_move + 1) % len(position.players)].name
        self._rivals = self._next if len(position.players) == 2 else "the others"
        if position.has_teams:
            self._rivals = "the other team"
        self._winner = self._rivals if position.has_teams else self._next  # of a proven loss

    @property
    def arrows_to_goal(self) -> set[Square]:
        return {move.arrow for move, met in self._table.met.items() if met is not None}

    def meets_goal(self, move: Move) -> bool:
        return self._met(move) is not None

    def gains(self, reason: Reason) -> str:
        gains = reason.gains
        if gains and gains[0].kind is Gain.HOLDS_OUT:
            return self._lost(gains[0].turns, gains[1:])
        phrases = [self.gain(claim) for claim in gains[:_MOST_GAINS]]
        if not phrases and (flaw := reason.flaw) and flaw.kind in (Flaw.EXPOSES, Flaw.MISSES):
            deed = self._deed(self._goal(flaw))
            phrases = [f"gives {self._ally(flaw)} a better chance to {deed} next turn"]
        return f"This move {', and '.join(phrases)}." if phrases else ""

    def temptation(self, reason: Reason, other: Move) -> str:
        """Why to pass up a goal that can be met now."""
        could = f"You could {self._deed(self._met(other) or HOME)} now"
        if other.arrow != reason.move.arrow:
            could += f" by pushing at {other.arrow}"
        if reason.flaw is None:
            return f"{could}, and that is about as good."
        return f"{could}, but that {self._flaw_of(reason, reason.flaw)}."

    def contrast(self, reason: Reason, other: Move, is_obvious: bool) -> str:
        that = self._other_move(reason.move, other)
        if reason.flaw is None:
            return f"{that} is about as good."
        if reason.flaw.kind is Flaw.PASSES_UP and len(self.arrows_to_goal) == 1:
            return "No other arrow does that." if len(reason.gains) == 1 else ""
        flaw = self._flaw_of(reason, reason.flaw)
        if (goal := self._met(other)) is not None:
            only_meets = [claim.kind for claim in reason.gains] == [Gain.MEETS]
            is_same = only_meets and goal == self._met(reason.move)
            return f"{that} {'does that' if is_same else self._deed(goal, 's')} too, but {flaw}."
        return f"{that} {'gets you nearest, but ' * is_obvious}{flaw}."

    def gain(self, claim: Claim) -> str:
        name = self._position.players[claim.seat].name
        match claim.kind:
            case Gain.WINS if claim.turns == 0:
                return "wins the game"
            case Gain.WINS:
                return self._sure_win(claim.turns)
            case Gain.MEETS:
                return self._deed(self._goal(claim), "s")
            case Gain.CLOSES:
                return f"closes {name}'s {way_to(self._goal(claim))}"
            case Gain.HEMS_IN:
                return f"keeps {name} away from most relics"
            case Gain.SECURES | Gain.LINES_UP:
                return self._next_turn(claim)
            case Gain.SHORTEST | Gain.STARTS:
                way = way_to(plan_goal(self._position, self._target) or HOME)
                which = "the quickest" if claim.kind is Gain.SHORTEST else "a"
                alone = "" if self._position.is_solitaire else " if nobody gets in the way"
                return f"starts {which} {way} ({claim.turns} turns{alone})"
        return "holds out as long as any"

    def flaw(self, claim: Claim) -> str:
        match claim.kind:
            case Flaw.MISSES_WIN:
                return "misses a sure win" if claim.turns else "misses the win"
            case Flaw.LOSES:
                return f"lets {self._winner} force a win {_within(claim.turns)}"
            case Flaw.OPENS:
                return self._gift(claim)
            case Flaw.PASSES_UP:
                goal = self._goal(claim)
                return "stops short of home" if goal == HOME else f"passes up {goal}"
            case Flaw.LONGER:
                return f"wastes {'a turn' if claim.turns == 1 else counted(claim.turns, 'turn')}"
            case Flaw.MISSES | Flaw.STALLS if claim.places:
                likely = "" if self._position.is_solitaire else "probably "
                return f"{likely}leaves {self._goal(claim)} out of reach next turn"
            case Flaw.STALLS:
                return f"leaves {self._ally(claim)} few relics within reach for the next card"
            case Flaw.EXPOSES:
                return f"makes it easier for {self._next} to block {self._ally(claim)}"
            case Flaw.STRANDS:
                return f"leaves {self._ally(claim)} fewer relics within reach for the next card"
            case Flaw.FREES:
                return (
                    f"lets {self._position.players[claim.seat].name} reach {_more(*claim.relics)}"
                )
        if self._position.is_solitaire:
            return "leaves you worse placed for the cards to come"
        return "works out worse a few turns later"

    def _flaw_of(self, reason: Reason, flaw: Claim) -> str:
        if flaw.kind is Flaw.RATED_LOWER and reason.other_rating is not None:
            return f"{self.flaw(flaw)} ({estimate(reason.other_rating)} to win)"
        return self.flaw(flaw)

    def _sure_win(self, rounds: int) -> str:
        whatever = f"whatever {self._rivals} {'do' if self._rivals == 'the others' else 'does'}"
        if self._position.has_teams:
            return f"makes sure that your team wins {_within(rounds)}, {whatever}"
        when = "next turn" if rounds == 2 else f"within {rounds - 1} more turns"
        return f"makes sure that you win {when}, {whatever}"

    def _lost(self, rounds: int, gains: tuple[Claim, ...]) -> str:
        winner = "The other team" if self._position.has_teams else opening(self._winner)
        lost = f"{winner} can force a win {_within(rounds)}"
        if rounds == 1 or not gains:
            return f"{lost}, whatever you do."
        return f"{lost}, but this move {self.gain(gains[-1])} for now."

    def _next_turn(self, claim: Claim) -> str:
        whom, deed = self._ally(claim), self._deed(self._goal(claim))
        if claim.kind is Gain.LINES_UP:
            return f"lines {whom} up to {deed} next turn"
        if self._rivals == "the others" and not self._position.is_solitaire:
            return f"lines you up to {deed} next turn; no single push can spoil that"
        whatever = "" if self._position.is_solitaire else f", whatever {self._next} pushes"
        return f"lets {whom} {deed} next turn{whatever}"

    def _gift(self, claim: Claim) -> str:
        position, goal = self._position, self._goal(claim)
        name = position.players[claim.seat].name
        if name != self._next or not position.goal_of(claim.seat):
            return f"leaves {name} a {way_to(goal)}"
        return (
            f"lets {name} {self._deed(goal)}{' and win' * turn.is_last_goal(position, claim.seat)}"
        )

    def _other_move(self, best: Move, other: Move) -> str:
        stays = other.end == pawn_after(self._position.mover.at, other.arrow)
        walk = f"staying on {other.end}" if stays else f"walking to {other.end}"
        if other[:2] == best[:2]:
            return f"{walk.capitalize()} instead"
        if other.arrow == best.arrow:
            return "Turning the spare another way" + f" and {walk}" * (other.end != best.end)
        return f"Pushing at {other.arrow}" + ("" if self.meets_goal(other) else f" and {walk}")

    def _met(self, move: Move) -> str | None:
        """The goal that `move` meets, by name."""
        place = self._table.met[move]
        seat = self._position.to_move
        return None if place is None else goal_name(self._position, seat, [place], self._target)

    def _goal(self, claim: Claim) -> str:
        return goal_name(self._position, claim.seat, claim.places, self._target)

    def _ally(self, claim: Claim) -> str:
        return "you" if claim.seat == self._position.to_move else "your partner"

    def _deed(self, goal: str, ending: str = "") -> str:
        if goal == HOME:
            return "gets you home" if ending else "get home"
        if self._target is not None:
            return f"reach{'es' if ending else ''} {goal}"
        return f"take{ending} {goal}"


def _more(many: float, few: float) -> str:
    """Of the relics that nobody has collected. Those whose tiles are not known count in part."""
    if round(many) == round(few):
        return "more of the relics left"
    about = "" if all(abs(count - round(count)) < 1e-4 for count in (many, few)) else "about "
    return f"{about}{round(many)} of the relics left instead of {round(few) or 'none'}"


def _within(rounds: int) -> str:
    return "before your next turn" if rounds == 1 else f"within {rounds} rounds"
