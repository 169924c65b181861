"""The compiled bots: one move of one of them, or whole games among them."""

from collections.abc import Callable, Sequence

import numpy as np

from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.tiles import Mix
from mazesolve.game.turn import check_not_over
from mazesolve.kernels.bots import RESULT, Results, choose_move, deal_games, play_games
from mazesolve.kernels.dealing import new_deal_array
from mazesolve.kernels.shortest import new_workspace
from mazesolve.kernels.turn import NOBODY, States, decode, encode
from mazesolve.ladder import COMPILED_BOTS

__all__ = ["NOBODY", "RESULT", "Results", "compiled_bot", "finish_game", "play_deals"]

_GAMES_A_CALL = 500  # a running kernel does not see Ctrl-C


def compiled_bot(name: str, seed: int, game: int) -> Callable[[Position], Move]:
    """It makes the very moves that it makes in `play_deals`."""
    work, number = new_workspace(), COMPILED_BOTS.index(name)

    def move(view: Position) -> Move:
        check_not_over(view)
        return decode(view, choose_move(work, encode(view), number, seed, game, view.slides_made))

    return move


def play_deals(
    like: Position, mix: Mix, bots: Sequence[str], seed: int, games: range, turn_cap: int
) -> Results:
    """Deal and play `games`, with the pawns, hand sizes, first seat and rules of `like`."""
    blank, results = encode(like), np.zeros(len(games), RESULT)
    for done in range(0, len(games), _GAMES_A_CALL):
        part = results[done : done + _GAMES_A_CALL]
        states = blank.repeat(len(part))
        deal_games(states, seed, games[done], mix, new_deal_array())
        _play(states, bots, seed, games[done], turn_cap, part)
    return results


def finish_game(
    position: Position, bots: Sequence[str], seed: int, game: int, turn_cap: int
) -> Results:
    results = np.zeros(1, RESULT)
    _play(encode(position), bots, seed, game, turn_cap, results)
    return results[0]


def _play(
    states: States, bots: Sequence[str], seed: int, first: int, turn_cap: int, results: Results
) -> None:
    numbers = np.array([COMPILED_BOTS.index(bot) for bot in bots], np.int64)
    play_games(new_workspace(), states, numbers, seed, first, turn_cap, results)
