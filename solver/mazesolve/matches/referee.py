"""One game between bots under the readable rules, and what becomes of a bot at fault."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import NamedTuple

import numpy as np

from mazesolve.engines.bots import NOBODY, RESULT, Results
from mazesolve.errors import IllegalMoveError, MazeError, NotationError, quoted
from mazesolve.game import notation
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.matches.bots import Bot, described
from mazesolve.matches.processes import ProgramError
from mazesolve.matches.programs import Conversation, Program
from mazesolve.matches.protocol import Ending, PlayedTurn


class Forfeit(NamedTuple):
    seat: int
    slide: int
    reason: str


class RefereedGame(NamedTuple):
    row: Results  # of `RESULT`
    moves: list[Move]
    forfeits: list[Forfeit]


class Referee:
    """A program at fault forfeits the game. So does a function if `is_lenient`; if not, it raises.

    A forfeit leaves the win to the last side. While there are more, `stand_in` takes the empty
    seat, which can no longer win.
    """

    def __init__(self, start: Position, stand_in: Bot, *, is_lenient: bool) -> None:
        self._position = start
        self._stand_in = stand_in
        self._is_lenient = is_lenient
        self._row = np.zeros(1, RESULT)[0]
        self._row["leader"] = NOBODY
        self._played: list[PlayedTurn] = []
        self._forfeits: list[Forfeit] = []
        self._sides_in = set(range(len(start.hands)))

    def play(self, bots: Sequence[Bot | Program], turn_cap: int) -> RefereedGame:
        """Play the game, once, with a bot for each seat."""
        with ExitStack() as stack:
            seated = [
                stack.enter_context(bot.playing(seat, self._played))
                if isinstance(bot, Program)
                else bot
                for seat, bot in enumerate(bots)
            ]
            while not self._is_decided and len(self._played) < turn_cap:
                is_in = self._position.mover.side in self._sides_in
                self._take_turn(seated[self._position.to_move] if is_in else self._stand_in)
            self._close_row()
            for seat, bot in enumerate(seated):
                if isinstance(bot, Conversation):
                    bot.tell_end(self._position.seen_by(seat), self._ending())
        return RefereedGame(self._row, [turn.move for turn in self._played], self._forfeits)

    @property
    def _is_decided(self) -> bool:
        return self._position.is_over or (bool(self._forfeits) and len(self._sides_in) <= 1)

    def _take_turn(self, bot: Bot) -> None:
        before = self._position
        view = before.seen_by(before.to_move)
        try:
            answer = bot(view)
        except ProgramError as error:
            return self._forfeit(f"it {error}")
        except (Exception, SystemExit) as error:
            if not self._is_lenient:
                raise
            return self._forfeit(described(error))
        try:
            move = _move_in(answer, view)
            self._position = before.play(move)
        except (IllegalMoveError, NotationError) as error:
            if not self._is_lenient:
                who = f"the bot playing {before.mover.name}, on slide {before.slides_made + 1}"
                raise MazeError(f"{who}: {error}") from error
            return self._forfeit(str(error))
        return self._note_turn(before, move)

    def _forfeit(self, reason: str) -> None:
        position = self._position
        self._forfeits.append(Forfeit(position.to_move, position.slides_made + 1, reason))
        self._sides_in.remove(position.mover.side)

    def _note_turn(self, before: Position, move: Move) -> None:
        seat, after = before.to_move, self._position
        hand = after.hand_of(seat)
        collected = hand.collected[-1] if hand.left < before.hand.left else None
        self._played.append(PlayedTurn(before.mover.name, move, collected))
        self._row["turns"][seat] += 1
        self._row["idle"][seat] += collected is None and hand.left > 0
        if after.is_over:
            self._take_lead(before.mover.side)
        elif len(self._played) % len(after.players) == 0:
            self._note_standings([hand.left for hand in after.hands])

    def _note_standings(self, cards_left: Sequence[int]) -> None:
        fewest, behind = min(cards_left), self._row["behind"]
        for side, left in enumerate(cards_left):
            behind[side] = max(behind[side], left - fewest)
        if cards_left.count(fewest) == 1:
            self._take_lead(cards_left.index(fewest))

    def _take_lead(self, side: int) -> None:
        self._row["lead_changes"] += self._row["leader"] not in (NOBODY, side)
        self._row["leader"] = side

    def _close_row(self) -> None:
        position, row = self._position, self._row
        seats_in = [s for s, player in enumerate(position.players) if player.side in self._sides_in]
        if position.finished_by in seats_in:
            row["winner"] = position.finished_by
        elif self._is_decided and not position.is_over:
            row["winner"] = seats_in[0] if seats_in else NOBODY
        else:
            row["winner"], row["unfinished"] = NOBODY, True
        row["slides"] = len(self._played)
        for seat in range(len(position.players)):
            row["cards_left"][seat] = position.hand_of(seat).left

    def _ending(self) -> Ending:
        position, winner = self._position, int(self._row["winner"])
        is_won = winner != NOBODY and (position.winner is not None or not position.is_over)
        side = position.players[winner].side if is_won else None
        return Ending(side, [forfeit.seat for forfeit in self._forfeits])


def _move_in(answer: object, view: Position) -> Move:
    move = notation.parse_entry(str(answer), view) if isinstance(answer, str | Move) else None
    if not isinstance(move, Move):
        raise NotationError(f"{quoted(str(answer))} is not a move")
    return move
