"""A position as plain data, for scripts."""

from typing import Any, NamedTuple

from mazesolve.analysis.grids import rows
from mazesolve.files.reading import Record
from mazesolve.game.position import Position
from mazesolve.game.puzzle import task_text
from mazesolve.game.rules import rules_text
from mazesolve.game.squares import SQUARES
from mazesolve.ladder import level_shown


class Summary(NamedTuple):
    position: Position
    task: str | None  # that of a puzzle, in words

    @staticmethod
    def of(record: Record, view: Position) -> "Summary":
        task = None if record.puzzle is None else task_text(record.puzzle, record.start)
        return Summary(view, task)

    def to_dict(self) -> dict[str, Any]:
        position = self.position
        return {
            "title": position.title,
            "rules": rules_text(position.rules),
            "board": rows([str(position.board[square]) for square in SQUARES]),
            "spare": str(position.board.spare),
            "last_slide": _name(position.last_slide),
            "banned_arrow": _name(position.banned_arrow),
            "relics": {name: str(place) for name, place in position.relics.items()},
            "players": [self._player(seat) for seat in range(len(position.players))],
            "to_move": None if position.is_over else position.mover.name,
            "slides_made": None if position.slides_unknown else position.slides_made,
            "blind": position.blind,
            "winner": position.winner,
            "scores": position.scores(),
            "task": self.task,
        }

    def _player(self, seat: int) -> dict[str, Any]:
        player, hand = self.position.players[seat], self.position.hand_of(seat)
        return {
            "name": player.name,
            "home": str(player.home),
            "at": str(player.at),
            "team": player.side if self.position.has_teams else None,
            "bot": player.bot,
            "level": None if player.level is None else level_shown(player.level),
            "cards": list(map(str, hand.cards)),
            "hidden_cards": hand.hidden,
            "collected": list(map(str, hand.collected)),
        }


def _name(square: object) -> str | None:
    return None if square is None else str(square)
