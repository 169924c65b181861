"""Why a move is best, in sentences. What is proven is kept apart from what is estimated."""

from mazesolve.analysis.best_move import Answer, Option
from mazesolve.analysis.tactics import BLOCK, DUAL_PURPOSE, PRE_ALIGN, WRAP, Threat
from mazesolve.game.position import Position
from mazesolve.game.squares import SPARE, Square
from mazesolve.game.step import tell_line
from mazesolve.words import counted, listed


def percent(share: float) -> str:
    """Only a certainty is 0% or 100%."""
    return f"{share if share in (0, 1) else min(max(share, 0.01), 0.99):.0%}"


def tactic_sentences(answer: Answer, best: Option) -> dict[str, str]:
    blocked = [threat for threat in best.outlook.threats if threat.is_blocked]
    gain = "meets your own goal" if best.outlook.meets_goal else "shortens your own way"
    sentences = {
        BLOCK: " ".join(_block(answer.position, threat) for threat in blocked),
        DUAL_PURPOSE: f"The same move that blocks also {gain}.",
        WRAP: "Your slide carries your pawn off one edge and on at the other. "
        "No way without a wrap is as short.",
        PRE_ALIGN: "Other moves are as fast, but this one leaves the goal after that one nearer.",
    }
    return {tag: sentences[tag] for tag in best.tags}


def proven_sentences(answer: Answer, best: Option) -> list[str]:
    sentences = [_ending(answer.position, best), _plan(answer, best)]
    if best.outlook.is_guaranteed and best.outlook.threats and not best.forced_loss_in:
        goal = "every unseen relic" if best.outlook.is_next_hidden else _next_goal(answer, best)
        sentences.append(f"Whatever the rivals push, {goal} stays one turn away.")
    if not best.forced_win_in:
        sentences.append(_threats(answer.position, best, hidden=False))
    return [sentence for sentence in sentences if sentence]


def estimated_sentences(answer: Answer, best: Option) -> list[str]:
    sentences = [_unproven_plan(answer), _unseen_relics(answer)]
    if best.outlook.threats and not best.forced_win_in:
        sentences.append(_safety(answer, best))
        sentences.append(_threats(answer.position, best, hidden=True))
        sentences.append(_method(answer, best))
    return [sentence for sentence in sentences if sentence]


def _block(position: Position, threat: Threat) -> str:
    name = position.players[threat.seat].name
    if threat.is_hidden:
        return (
            f"It leaves {name} {percent(threat.near)} of the unseen relics one turn away, "
            f"where the average slide leaves {percent(threat.usual)}."
        )
    deed = _deed(position, threat)
    return (
        f"After {percent(threat.usual)} of your pushes {name} could {deed} in one turn; "
        "after this one, not."
    )


def _threats(position: Position, best: Option, *, hidden: bool) -> str:
    """What the rivals with hidden cards, or those with known ones, can do unless blocked."""
    parts: list[str] = []
    for threat in best.outlook.threats:
        if threat.is_hidden == hidden and not threat.is_blocked:
            name = position.players[threat.seat].name
            if hidden:
                share = percent(threat.near)
                parts.append(
                    f"{name} {share}" if parts else f"{name} can reach {share} of the unseen relics"
                )
            else:
                parts.append(
                    f"{name} {'can' if threat.near else 'cannot'} {_deed(position, threat)}"
                )
    return f"In one turn on the board that you leave, {listed(parts)}." if parts else ""


def _deed(position: Position, threat: Threat) -> str:
    return "win" if threat.would_win else f"reach {_goal_of(position, threat.seat)}"


def _ending(position: Position, best: Option) -> str:
    if position.is_solitaire:
        return ""
    if best.forced_win_in:
        who = "Your team wins" if position.has_teams else "You win"
        return f"{who} in {counted(best.forced_win_in, 'turn')} of yours, against any defence."
    if best.forced_loss_in:
        who = "Your rival" if len(position.players) == 2 else "Together, your rivals"
        return (
            f"{who} can force a win within {counted(best.forced_loss_in, 'round')}. "
            "No move holds out longer."
        )
    return ""


def _plan(answer: Answer, best: Option) -> str:
    position, goal = answer.position, _goal(answer)
    if goal is None or (best.forced_win_in == 1 and not position.is_solitaire):
        return ""
    alone = "" if position.is_solitaire else ", if nobody else played"
    if answer.impossible:
        return f"No slides can ever open a way to {goal}{alone}."
    if not answer.proven:
        return f"The way to {goal} takes at least {counted(answer.lower_bound, 'turn')}{alone}."
    sentence = f"The shortest way to {goal} takes {counted(answer.lower_bound, 'turn')}{alone}."
    if best.turns != answer.turns:
        sentence += " This move does not start it."
    return sentence


def _unproven_plan(answer: Answer) -> str:
    if _goal(answer) is None:
        return "The position does not say what your card is, so it may be any unseen relic."
    if answer.proven or answer.impossible:
        return ""
    found = (
        "No way was found"
        if answer.turns is None
        else f"The best way found takes {counted(answer.turns, 'turn')}"
    )
    return f"{found} before the search stopped. More --nodes or --seconds may do better."


def _unseen_relics(answer: Answer) -> str:
    if answer.unseen_near is None:
        return ""
    near, total = answer.unseen_near
    about = "" if abs(near - round(near)) < 1e-6 else "about "
    verb = "is" if round(near) == 1 else "are"
    return (
        f"From {answer.line[-1].end}, {about}{near:.0f} of the "
        f"{counted(round(total), 'unseen relic')} {verb} one turn away."
    )


def _safety(answer: Answer, best: Option) -> str:
    outlook = best.outlook
    if outlook.near_share is None or outlook.is_guaranteed:
        return ""
    share = percent(outlook.near_share)
    whose = " for your partner" if answer.position.has_teams else ""
    if outlook.is_next_hidden:
        return (
            f"After the rivals' pushes, {share} of the unseen relics are one turn away{whose}, "
            "on average."
        )
    goal = _next_goal(answer, best)
    return f"After {share} of the rivals' pushes, {goal} is one turn away{whose}."


def _method(answer: Answer, best: Option) -> str:
    depth = f"{counted(best.depth, 'turn')} deep, counting every player's"
    if answer.target is not None:
        return "The move starts the shortest way. The rivals' replies were not searched."
    if best.forced_loss_in:
        return ""
    if best.rating is not None:
        proof = f" A search {depth}, found no forced end." if best.depth else ""
        return (
            "The next turns were played out, with the hidden cards drawn at random. They rate the "
            f"move {best.rating:.0f}, where 100 is a game won.{proof}"
        )
    if not best.depth:
        return "The search stopped before its first turn, so the move is chosen by its odds."
    return f"The move keeps the best lead in cards against any reply, searched {depth}."


def _goal(answer: Answer) -> str | None:
    """What the plan is for; None if the card is hidden."""
    position, hand = answer.position, answer.position.hand
    if answer.target is not None:
        return _tile(position, answer.target)
    if hand.hidden and not hand.cards:
        return None
    if not position.is_solitaire or not hand.cards:
        return _goal_of(position, position.to_move)
    first = _tile(position, position.place_of(hand.cards[0]))
    cards = first if len(hand.cards) == 1 else f"all {len(hand.cards)} relics"
    return listed([cards, "home"]) if position.rules.return_home and not hand.hidden else cards


def _next_goal(answer: Answer, best: Option) -> str:
    if answer.target is not None and not best.outlook.meets_goal:
        return "the target"
    [step] = tell_line(answer.position, [best.move])
    return _goal_of(step.after, step.seat)


def _goal_of(position: Position, seat: int) -> str:
    places = position.goal_of(seat)
    if position.hand_of(seat).left == 0:
        return "home"
    return _tile(position, places[0]) if len(places) == 1 else "a card's relic"


def _tile(position: Position, place: Square) -> str:
    name = position.relics.name_on(place)
    if name is not None:
        return f"the {name}"
    return "the spare tile" if place == SPARE else f"the tile on {place}"
