"""The best move of any position, with its line, its reasons and the next best moves."""

from collections.abc import Sequence
from functools import reduce

from mazesolve.analysis.answer import Answer, Option
from mazesolve.analysis.outlook import outlooks
from mazesolve.analysis.tactics import Tactics
from mazesolve.budget import Interrupted
from mazesolve.errors import MazeError
from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.search.choice import Chooser
from mazesolve.search.effort import Effort
from mazesolve.search.goals import target_place
from mazesolve.search.survey import Survey
from mazesolve.search.verdict import Verdict


def best_move(
    position: Position,
    *,
    target: str | None = None,
    blind: bool = False,
    lines: int = 3,
    nodes: int | None = None,
    seconds: float | None = None,
) -> Answer:
    """The best move for the player to move, and up to `lines - 1` alternatives.

    `target` is a relic or a square to head for instead of the cards. `blind` hides every card that
    the mover could not see. The same `nodes` always give the same answer; `seconds` may not.
    Ctrl-C raises a `KeyboardInterrupt` whose `result`, if it has one, is the answer so far.
    """
    if lines < 1:
        raise MazeError(f"lines must be at least 1, not {lines}")
    effort = Effort(nodes, seconds)
    position = position.seen_by(position.to_move) if blind else position
    place = None if target is None else target_place(position, str(target))
    if position.is_over:
        return Answer(position=position, target=place)
    answer = _answer(Chooser(Survey(position, place), effort), lines)
    if effort.interrupted:
        raise Interrupted(answer)
    return answer


def options_of(chooser: Chooser, verdicts: Sequence[Verdict]) -> list[Option]:
    """The figures and tags of some judged moves."""
    survey, planner = chooser.survey, chooser.planner
    position, tactics = survey.position, Tactics(survey, planner)

    def rounds(ply: int | None) -> int | None:
        return ply and (ply - 1) // len(position.players) + 1

    options = []
    figures = outlooks(survey, [verdict.move for verdict in verdicts])
    for verdict, outlook in zip(verdicts, figures, strict=True):
        move, plan = verdict.move, planner.starting_with(verdict.move)
        sure_line = plan.moves if position.is_solitaire and plan.moves else (move,)
        option = Option(
            move=move,
            turns=plan.turns,
            tags=tactics.tags(move, outlook),
            outlook=outlook,
            forced_win_in=rounds(verdict.win_ply) or _turns_to_win(position, sure_line),
            forced_loss_in=rounds(verdict.loss_ply),
            rating=chooser.ratings.get(move),
            depth=verdict.depth,
        )
        options.append(option)
    return options


def _answer(chooser: Chooser, lines: int) -> Answer:
    survey, planner, position = chooser.survey, chooser.planner, chooser.survey.position
    verdicts = list(chooser.ranked(lines))
    if planner.decides:  # out of budget, a later move may have come by a shorter plan
        verdicts.sort(key=lambda verdict: planner.starting_with(verdict.move).turns or 1 << 20)
    best, *alternatives = options_of(chooser, verdicts)
    plans = [planner.starting_with(best.move).moves, planner.best.moves]
    plan = min(filter(None, plans), key=len, default=())
    if position.is_solitaire and plan:
        line = plan
    else:
        line = (best.move, *chooser.with_replies(verdicts[0]).replies)
    has_next_hidden = position.is_solitaire and chooser.weighs_hidden_cards
    return Answer(
        position=position,
        target=survey.target,
        best=best,
        alternatives=tuple(alternatives),
        line=line,
        plan=plan,
        lower_bound=planner.best.lower_bound,
        impossible=planner.best.impossible,
        unseen_near=_unseen_near(survey, line) if has_next_hidden else None,
    )


def _turns_to_win(position: Position, line: Sequence[Move]) -> int | None:
    """The length of a line of the mover's alone, if it wins."""
    if position.hand.hidden or position.hand.left > len(line):
        return None
    return len(line) if reduce(turn.play_alone, line, position).winner else None


def _unseen_near(survey: Survey, line: Sequence[Move]) -> tuple[float, float] | None:
    """How many unseen relics are one turn from the end of a solitaire line, and of how many."""
    if len(line) > 1:
        survey = Survey(reduce(turn.play, line[:-1], survey.position))
    last = survey.as_listed(line[-1])
    if survey.goal_after(0, survey.met[last]).places:
        return None
    total = sum(survey.unseen.values())
    return float(survey.odds([last], 0)[0]) * total, total
