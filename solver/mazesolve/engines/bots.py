"""The compiled bots: one move of one of them, or whole games among them."""

import threading
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from mazesolve.engines.evaluation import level_desk, world_of, worlds_of
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.tiles import Mix
from mazesolve.game.turn import check_not_over
from mazesolve.kernels.bots import RESULT, Results, choose_move, deal_games, play_games
from mazesolve.kernels.dealing import new_deal_array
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
    "level_moves",
    "play_deals",
]

_GAMES_A_CALL, _LEVEL_GAMES_A_CALL = 500, 10  # a running kernel does not see Ctrl-C

_blank = lru_cache(maxsize=64)(encode)  # only ever copied


class _Scratch(threading.local):
    """A new workspace costs as much as several games, so each thread keeps one."""

    def __init__(self) -> None:
        self.work = new_workspace()


_scratch = _Scratch()


def compiled_bot(name: str, seed: int, game: int) -> Callable[[Position], Move]:
    """It makes the very moves that it makes in `play_deals`."""
    work, number = new_workspace(), COMPILED_BOTS.index(name)

    def move(view: Position) -> Move:
        check_not_over(view)
        desk = _desk_for(view, [name])
        states = encode(view) if desk is None else world_of(view)
        return decode(view, choose_move(work, desk, states, number, seed, game, view.slides_made))

    return move


def level_moves(view: Position, tries: int) -> list[list[int]]:
    """For each level, the packed moves that it makes among rivals in so many tries."""
    work, desk, worlds = new_workspace(), level_desk(view), world_of(view)
    return [
        [choose_move(work, desk, worlds, bot, 0, game, view.slides_made) for game in range(tries)]
        for bot in map(COMPILED_BOTS.index, LEVELS)
    ]


def level_choices(view: Position, tries: range) -> dict[Move, Any]:
    """Each move that a level makes in these numbered tries, with how often each level makes it."""
    desk = _desk_for(view, LEVELS)
    work, states = _scratch.work, encode(view) if desk is None else world_of(view)
    bots = map(COMPILED_BOTS.index, LEVELS)
    made = np.array(
        [[choose_move(work, desk, states, bot, 0, n, 0) for n in tries] for bot in bots]
    )
    choices: dict[Move, Any] = {}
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
    blank, results, desk = _blank(like), np.zeros(len(games), RESULT), _desk_for(like, bots)
    at_once = _GAMES_A_CALL if desk is None else _LEVEL_GAMES_A_CALL
    for done in range(0, len(games), at_once):
        part = results[done : done + at_once]
        states = blank.repeat(len(part))
        deal_games(states, seed, games[done], mix, new_deal_array(like.board.layout))
        _play(
            desk,
            states if desk is None else worlds_of(states),
            bots,
            draws,
            games[done],
            turn_cap,
            part,
        )
    return results


def finish_game(
    position: Position, bots: Sequence[str], seed: int, game: int, turn_cap: int
) -> Results:
    results, desk = np.zeros(1, RESULT), _desk_for(position, bots)
    _play(
        desk,
        encode(position) if desk is None else world_of(position),
        bots,
        seed,
        game,
        turn_cap,
        results,
    )
    return results[0]


def _desk_for(position: Position, bots: Sequence[str]) -> Any:
    """None unless a level plays among rivals."""
    is_needed = not position.is_solitaire and any(bot in LEVELS for bot in bots)
    return level_desk(position) if is_needed else None


def _play(
    desk: Any,
    states: States,
    bots: Sequence[str],
    seed: int,
    first: int,
    turn_cap: int,
    results: Results,
) -> None:
    numbers = np.array([COMPILED_BOTS.index(bot) for bot in bots], np.int64)
    play_games(_scratch.work, desk, states, numbers, seed, first, turn_cap, results)
