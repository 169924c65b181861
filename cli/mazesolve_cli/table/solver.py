"""The solver's part in a game at the prompt: the bots' moves, a puzzle's defence, and hints."""

from dataclasses import dataclass
from typing import NamedTuple

from mazesolve.budget import Interrupted
from mazesolve.errors import MazeError
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve_cli.table.game import Game
from mazesolve_cli.table.game_file import GameFile


class Hint(NamedTuple):
    move: Move
    reason: str


@dataclass(frozen=True, slots=True)
class Solver:
    file: GameFile
    nodes: int | None
    seconds: float | None  # for a hint; a bot's move must be the same after resuming

    def has_the_move(self, game: Game) -> bool:
        if game.puzzle is None:
            return game.position.mover.name in self.file.seating.bots
        from mazesolve.puzzles import holding

        return not holding.is_solvers_turn(game.start, game.position)

    def move(self, game: Game) -> Move:
        position = game.position
        if game.puzzle is None:
            from mazesolve.matches.bots import make_bot

            bot = make_bot(self.file.seating.bots[position.mover.name], nodes=self.nodes)
            return bot(position.seen_by(position.to_move))
        from mazesolve.puzzles import holding

        reply = holding.reply(game.puzzle, game.start, game.entries)
        assert reply is not None  # an open puzzle, and the rival's turn
        return reply

    def hint(self, game: Game, view: Position) -> Hint:
        if game.puzzle is None:
            return self._best_move(view)
        from mazesolve.puzzles import holding

        move = holding.hint(game.puzzle, game.start, game.entries)
        if move is None:
            raise MazeError('the puzzle cannot be solved from here; "undo" goes back')
        return Hint(move, "It keeps the puzzle on course.")

    def _best_move(self, view: Position) -> Hint:
        from mazesolve import best_move
        from mazesolve_cli.text import reasons

        try:
            answer = best_move(view, lines=1, nodes=self.nodes, seconds=self.seconds)
        except Interrupted as stop:  # Ctrl-C asks for the best so far, not for the game's end
            answer = stop.result
        best = answer.best
        assert best is not None  # the game is not over
        tactics = reasons.tactic_sentences(answer, best).values()
        return Hint(best.move, " ".join([*tactics, *reasons.proven_sentences(answer, best)]))
