"""The facts of a reason in a player's words, spoken to the mover."""

from collections.abc import Sequence

from mazesolve.analysis.claims import Claim, Flaw, Gain
from mazesolve.engines.odds import MoveTable
from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.squares import Square, pawn_after
from mazesolve.game.step import Step
from mazesolve.text.goals import HOME, goal_name, percent, plan_goal, way_to
from mazesolve.text.moves import open_sides
from mazesolve.words import counted, listed


class Words:
    """Words for the moves of one position. A gain or a flaw is a phrase that starts with a verb."""

    def __init__(self, position: Position, target: Square | None = None) -> None:
        self._position, self._target = position, target
        self._table = MoveTable(position, target)
        self._next = position.players[(position.to_move + 1) % len(position.players)].name
        self._rivals = self._next if len(position.players) == 2 else "the others"
        if position.has_teams:
            self._rivals = "the other team"
        self.winner = self._rivals if position.has_teams else self._next  # if the mover loses

    @property
    def arrows_to_goal(self) -> set[Square]:
        return {move.arrow for move, met in self._table.met.items() if met is not None}

    def goal_met(self, move: Move) -> str | None:
        """The goal that `move` meets, by name."""
        place = self._table.met[move]
        seat = self._position.to_move
        return None if place is None else goal_name(self._position, seat, [place], self._target)

    def move(self, move: Move, beside: Move) -> str:
        """The subject of a sentence, which says what tells `move` from the one `beside` it."""
        stays = move.end == pawn_after(self._position.mover.at, move.arrow)
        walk = f"staying on {move.end}" if stays else f"walking to {move.end}"
        if move[:2] == beside[:2]:
            return f"{walk.capitalize()} instead"
        if move.arrow == beside.arrow:
            turning = f"Turning the spare to open at the {open_sides(move.tile)}"
            return turning if move.end == beside.end else f"{turning}, and {walk},"
        return f"Pushing at {move.arrow} and {walk}"

    def gain(self, claim: Claim) -> str:
        name = self._name(claim)
        match claim.kind:
            case Gain.WINS if claim.turns == 0:
                return "wins the game"
            case Gain.WINS:
                return self._sure_win(claim.turns)
            case Gain.MEETS:
                return self.deed(self.goal(claim), "s")
            case Gain.CLOSES:
                return f"closes {name}'s {way_to(self.goal(claim))}"
            case Gain.HEMS_IN:
                return f"keeps {name} away from most relics"
            case Gain.LINES_UP:
                return self._lining_up(claim)
            case Gain.COUNTS_ON:
                return self._counting_on(claim)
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
                return f"lets {self.winner} force a win {within(claim.turns)}"
            case Flaw.OPENS | Flaw.HASTENS:
                return self._gift(claim)
            case Flaw.FREES:
                return f"leaves {self._name(claim)} a way to {_relics(claim, 'more', 'left')}"
            case Flaw.PASSES_UP:
                goal = self.goal(claim)
                return "stops short of home" if goal == HOME else f"passes up {goal}"
            case Flaw.RATED_LOWER:
                return "is rated lower"
        return self._setback(claim)

    def _setback(self, claim: Claim) -> str:
        """A flaw in what the move leaves for the next turns of the mover's side."""
        match claim.kind:
            case Flaw.LONGER:
                turns = "a turn" if claim.turns == 1 else counted(claim.turns, "turn")
                way = way_to(plan_goal(self._position, self._target) or HOME)
                is_alone = self._position.is_solitaire
                return f"wastes {turns}" if is_alone else f"makes your {way} {turns} longer"
            case Flaw.MISSES:
                return f"does not line {self._ally(claim)} up to {self._next_turn(claim)}"
            case Flaw.EXPOSES:
                worse, better = percent(1 - claim.of_worse), percent(1 - claim.of_better)
                return (
                    f"lets {self._next} keep {self._ally(claim)} from {self.goal(claim)} with "
                    f"{worse} of all pushes, instead of {'none' if better == '0%' else better}"
                )
            case Flaw.STRANDS:
                relics = _relics(claim, "fewer", "that may come next")
                return f"leaves {self._ally(claim)} a way to {relics}"
        return f"can hold up {self._whose(claim)} {way_to(self.goal(claim))}"

    def goal(self, claim: Claim) -> str:
        return goal_name(self._position, claim.seat, claim.places, self._target)

    def deed(self, goal: str, ending: str = "") -> str:
        """As in "take the owl", or with the `ending` "s", "takes the owl"."""
        if goal == HOME:
            return "gets you home" if ending else "get home"
        if self._target is not None:
            return f"reach{'es' if ending else ''} {goal}"
        return f"take{ending} {goal}"

    def supposition(self, line: Sequence[Step]) -> str:
        """Which hidden cards a line takes for granted, as in "blue is after the bat"."""
        position, aims = self._position, {}
        for step in line:
            if step.prize is not None and not position.goal_of(step.seat):
                aims[step.seat] = f"{step.name_of(step.seat)} is after {step.prize}"
        return listed([*aims.values()])

    def _sure_win(self, rounds: int) -> str:
        whatever = f"whatever {self._rivals} {'do' if self._rivals == 'the others' else 'does'}"
        if self._position.has_teams:
            return f"makes sure that your team wins {within(rounds)}, {whatever}"
        when = "next turn" if rounds == 2 else f"within {rounds - 1} more turns"
        return f"makes sure that you win {when}, {whatever}"

    def _next_turn(self, claim: Claim) -> str:
        return f"{self.deed(self.goal(claim))} next turn"

    def _lining_up(self, claim: Claim) -> str:
        whom, deed, is_one_push = self._ally(claim), self._next_turn(claim), self._is_one_push
        if self._position.is_solitaire:
            return f"lets you {deed}"
        if claim.of_better == 1:
            pushing = f"{self._next} pushes" if is_one_push else "the others push"
            return f"lets {whom} {deed}, whatever {pushing}"
        risk = percent(1 - claim.of_better)
        if is_one_push:
            return f"lines {whom} up to {deed}, though {risk} of {self._next}'s pushes spoil that"
        return f"lines {whom} up to {deed}, with a risk of {risk} if the others push at random"

    def _counting_on(self, claim: Claim) -> str:
        way, share = f"{self._whose(claim)} {way_to(self.goal(claim))}", percent(claim.of_better)
        if self._is_one_push:
            how_many = "every push does" if claim.of_better == 1 else f"{share} of pushes do"
            return f"counts on {self._next}'s push to open {way}, as {how_many}"
        return f"counts on the others' pushes to open {way}, as {share} of random ones do"

    @property
    def _is_one_push(self) -> bool:
        """Whether only one rival pushes before the mover's side has its next turn."""
        return self._table.next_ally[1] == 1

    def _gift(self, claim: Claim) -> str:
        position, goal, name = self._position, self.goal(claim), self._name(claim)
        is_hidden = not position.goal_of(claim.seat)
        if claim.kind is Flaw.HASTENS:
            deed = f"{self.deed(goal)} {after_turns(claim.turns)}"
            return f"can let {name} {deed}" + f", if that is {name}'s card" * is_hidden
        if is_hidden:
            return f"leaves {name} a {way_to(goal)}, which {name} may be after"
        if name != self._next:
            return f"leaves {name} a {way_to(goal)}"
        return (
            f"lets {name} {self.deed(goal)}{' and win' * turn.is_last_goal(position, claim.seat)}"
        )

    def _name(self, claim: Claim) -> str:
        return self._position.players[claim.seat].name

    def _ally(self, claim: Claim) -> str:
        return "you" if claim.seat == self._position.to_move else "your partner"

    def _whose(self, claim: Claim) -> str:
        return "your" if claim.seat == self._position.to_move else "your partner's"


def _relics(claim: Claim, comparative: str, which: str) -> str:
    """How many uncollected relics each move leaves in reach. Unplaced ones count in part."""
    counts = claim.of_worse, claim.of_better
    worse, better = map(round, counts)
    if worse == better:
        return f"{comparative} of the relics {which}"
    about = "" if not worse or all(abs(n - round(n)) < 1e-4 for n in counts) else "about "
    return f"{about}{worse or 'none'} of the relics {which}, instead of {better or 'none'}"


def within(rounds: int) -> str:
    return "before your next turn" if rounds == 1 else f"within {rounds} rounds"


def after_turns(turns: int) -> str:
    return "next turn" if turns == 1 else f"in {turns} turns"
