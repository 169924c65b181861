"""From the solver's values back to moves."""

from collections.abc import Mapping

from ortools.sat.python.cp_model import CpSolver, IntVar

from mazesolve.engines.cpsat.variables import Key, Variables
from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.position import Position


def decode(solver: CpSolver, variables: Variables, position: Position) -> tuple[Move, ...]:
    """The line that the solver found. Each move is played, so the rules check the model."""

    def chosen(options: Mapping[Key, IntVar]) -> Key:
        return next(key for key, variable in options.items() if solver.boolean_value(variable))

    line = []
    for step in variables.turns:
        tile = position.board.spare.turned(chosen(step.quarters))
        move = Move(chosen(step.arrow), tile, chosen(step.after.pawn))
        choice = turn.collectable(turn.slid(position, move.arrow, tile), move.end)
        if len(choice) > 1:  # cards that point at one tile, so either will do
            move = move._replace(collects=choice[0])
        position = position.play(move)
        line.append(move)
    return tuple(line)
