"""The compiled bots: one move of one of them, or whole games among them."""

import threading
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from mazesolve.engines.evaluation import workspace_for
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.tiles import Mix
from mazesolve.game.turn import check_not_over
from mazesolve.game.unseen import unseen_relics
from mazesolve.kernels.bitboard import bits_of
from mazesolve.kernels.bits import Ints
from mazesolve.kernels.bots import RESULT, Results, choose_move, deal_games, play_games
from mazesolve.kernels.dealing import new_deal_array
from mazesolve.kernels.records import Records
from mazesolve.kernels.shortest import new_workspace
from mazesolve.kernels.turn import NOBODY, States, decode, encode
from mazesolve.ladder import COMPILED_BOTS, LEVELS

__all__ = [
    "NOBODY",
    "RESULT",
    "Results",
    "compiled_bot",
    "finish_game",
    "level_choices",
    "play_deals",
]

_GAMES_A_CALL, _LEVEL_GAMES_A_CALL = 500, 20  # a running kernel does not see Ctrl-C

_blank = lru_cache(maxsize=64)(encode)  # only ever copied


class _Scratch(threading.local):
    """A new workspace costs as much as several games, so each thread keeps one."""

    def __init__(self) -> None:
        self.work = new_workspace()


_scratch = _Scratch()


def compiled_bot(name: str, seed: int, game: int) -> Callable[[Position], Move]:
    """It makes the very moves that it makes in `play_deals`."""
    number = COMPILED_BOTS.index(name)

    def move(view: Position) -> Move:
        check_not_over(view)
        works = _scratch.work, _level_works(view, [name])
        return decode(
            view, choose_move(*works, _states_of(view), number, seed, game, view.slides_made)
        )

    return move


def level_choices(view: Position, tries: range) -> dict[Move, Ints]:
    """Each move that a level makes in these numbered tries, with how often each level makes it."""
    arguments = _scratch.work, workspace_for(view), _states_of(view)
    bots = map(COMPILED_BOTS.index, LEVELS)
    # Each has a seed of its own, or they would all be lucky together.
    made = np.array([[choose_move(*arguments, bot, bot, n, 0) for n in tries] for bot in bots])
    choices: dict[Move, Ints] = {}
    for code in np.unique(made).tolist():
        move = decode(view, code)
        choices[move] = choices.get(move, 0) + (made == code).sum(axis=1)
    return choices


def play_deals(
    like: Position,
    mix: Mix,
    bots: Sequence[str],
    seed: int,
    games: range,
    turn_cap: int,
    draws: int,
) -> Results:
    """Deal and play `games`, with the layout, pawns, hands, first seat and rules of `like`.

    `seed` makes the deals, and `draws` is the seed of the bots' choices.
    """
    blank, results = _blank(like), np.zeros(len(games), RESULT)
    level_works, numbers = _level_works(like, bots), _numbers_of(bots)
    at_once = _GAMES_A_CALL if level_works is None else _LEVEL_GAMES_A_CALL
    for done in range(0, len(games), at_once):
        part, first = results[done : done + at_once], games[done]
        states = blank.repeat(len(part))
        deal_games(states, seed, first, mix, new_deal_array(like.board.layout))
        play_games(_scratch.work, level_works, states, numbers, draws, first, turn_cap, part)
    return results


def finish_game(
    position: Position, bots: Sequence[str], seed: int, game: int, turn_cap: int
) -> Results:
    results, works = np.zeros(1, RESULT), (_scratch.work, _level_works(position, bots))
    play_games(*works, _states_of(position), _numbers_of(bots), seed, game, turn_cap, results)
    return results[0]


def _states_of(position: Position) -> States:
    """The levels judge by all the relics that are left, even where no card is hidden."""
    states = encode(position)
    if not any(hand.hidden for hand in position.hands):
        states["unseen"] = bits_of(unseen_relics(position))
    return states


def _level_works(position: Position, bots: Sequence[str]) -> Records | None:
    """None unless a level plays."""
    return workspace_for(position) if any(bot in LEVELS for bot in bots) else None


def _numbers_of(bots: Sequence[str]) -> Ints:
    return np.array([COMPILED_BOTS.index(bot) for bot in bots], np.int64)
