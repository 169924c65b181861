"""The figures behind a best move, on request. What is proven stands apart from estimates."""

from mazesolve.analysis.best_move import Answer
from mazesolve.analysis.options import Option
from mazesolve.analysis.tactics import BLOCK, DUAL_PURPOSE, PRE_ALIGN, WRAP, Outlook, Threat
from mazesolve.engines.odds import MoveTable
from mazesolve.game.position import Position
from mazesolve.text.goals import goal_name, percent, plan_goal, reaching, way_to
from mazesolve.words import counted, listed


def tactic_sentences(answer: Answer, outlook: Outlook) -> dict[str, str]:
    gain = "meets your own goal" if outlook.meets_goal else "shortens your own way"
    sentences = {
        BLOCK: " ".join(_block(answer.position, threat) for threat in outlook.blocks),
        DUAL_PURPOSE: f"The same move that blocks also {gain}.",
        WRAP: "Your push carries your pawn off one edge and on at the other. "
        "No way without that is as short.",
        PRE_ALIGN: "Other moves are as fast, but this one leaves the goal after that one nearer.",
    }
    return {tag: sentences[tag] for tag in outlook.tags}


def proven_sentences(answer: Answer, best: Option, outlook: Outlook) -> list[str]:
    sentences = [_plan(answer, best, outlook)]
    if outlook.is_guaranteed and outlook.threats and not best.forced_loss_in:
        who, deed = _next_ally(answer), _next_deed(answer, best)
        sentences.append(f"Whatever the rivals push, {who} can {deed} next turn.")
    if not best.forced_win_in:
        sentences.append(_threats(answer.position, outlook, hidden=False))
    if best.depth and not (best.forced_win_in or best.forced_loss_in):
        sentences.append(f"No forced win was found within {counted(best.depth, 'move')}.")
    return [sentence for sentence in sentences if sentence]


def estimated_sentences(answer: Answer, best: Option, outlook: Outlook) -> list[str]:
    sentences = [_unproven_plan(answer), _unseen_relics(answer)]
    if outlook.threats and not best.forced_win_in:
        sentences += [
            _safety(answer, best, outlook),
            _threats(answer.position, outlook, hidden=True),
        ]
        if answer.target is not None:
            sentences.append("The move heads for the target, and does not try to win the game.")
    return [sentence for sentence in sentences if sentence]


def _block(position: Position, threat: Threat) -> str:
    name = position.players[threat.seat].name
    if threat.is_hidden:
        return (
            f"It leaves {name} a way to {percent(threat.near)} of the unseen relics, "
            f"where the average push leaves {percent(threat.usual)}."
        )
    pushes = f"{percent(threat.usual)} of your pushes"
    if threat.after_first_try:
        pushes += ", the obvious one among them,"
    return f"After {pushes} {name} can {_deed(position, threat)}, but not after this one."


def _threats(position: Position, outlook: Outlook, *, hidden: bool) -> str:
    """What the rivals with hidden cards, or those with known ones, can do unless blocked."""
    parts = []
    for threat in outlook.threats:
        if threat.is_hidden == hidden and threat not in outlook.blocks:
            name = position.players[threat.seat].name
            if hidden:
                parts.append(f"{name} can reach {percent(threat.near)}")
            else:
                parts.append(
                    f"{name} {'can' if threat.near else 'cannot'} {_deed(position, threat)}"
                )
    if not parts:
        return ""
    return f"On the board that you leave, {listed(parts)}{' of the unseen relics' * hidden}."


def _deed(position: Position, threat: Threat) -> str:
    if threat.would_win:
        return "win"
    return reaching(goal_name(position, threat.seat, position.goal_of(threat.seat)))


def _plan(answer: Answer, best: Option, outlook: Outlook) -> str:
    position, goal = answer.position, plan_goal(answer.position, answer.target)
    if goal is None or (best.forced_win_in == 1 and not position.is_solitaire):
        return ""
    alone = "" if position.is_solitaire else ", if nobody else played"
    if answer.impossible:
        return f"No push can ever open a {way_to(goal)}{alone}."
    turns = counted(answer.lower_bound, "turn")
    if not answer.proven:
        return f"The {way_to(goal)} takes at least {turns}{alone}."
    other = " This move does not start it." * (best.turns != answer.turns)
    if (best.turns or 0) > 2 and not position.is_solitaire and (outlook.near_share or 0) > 0.5:
        other += f" Alone, it would take {best.turns}, but a rival's push is likely to help."
    return f"The shortest {way_to(goal)} takes {turns}{alone}.{other}"


def _unproven_plan(answer: Answer) -> str:
    if answer.proven or answer.impossible or plan_goal(answer.position, answer.target) is None:
        return ""
    found = (
        "No way was found"
        if answer.turns is None
        else f"The best way found takes {counted(answer.turns, 'turn')}"
    )
    return f"{found} before the search stopped. More --seconds may do better."


def _unseen_relics(answer: Answer) -> str:
    if answer.unseen_near is None:
        return ""
    near, total = answer.unseen_near
    about = "" if abs(near - round(near)) < 1e-6 else "about "
    return (
        f"From {answer.line[-1].end}, you can reach {about}{near:.0f} of the "
        f"{counted(round(total), 'unseen relic')} in one turn."
    )


def _safety(answer: Answer, best: Option, outlook: Outlook) -> str:
    if outlook.near_share is None or outlook.is_guaranteed:
        return ""
    return (
        f"If the rivals pushed at random, {_next_ally(answer)} would have a chance of "
        f"{percent(outlook.near_share)} to {_next_deed(answer, best)} next turn."
    )


def _next_ally(answer: Answer) -> str:
    return "your partner" if answer.position.has_teams else "you"


def _next_deed(answer: Answer, best: Option) -> str:
    table = MoveTable(answer.position, answer.target)
    seat = table.next_ally[0]
    places = table.goal_after(seat, table.met[best.move]).places
    if not places:
        return "reach the next card's relic"
    return reaching(goal_name(answer.position, seat, places, answer.target))
