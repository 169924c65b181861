"""A policy that was trained in the environment, as a bot for a match."""

from collections.abc import Callable

from mazesolve.engines.stepping import Observation, SteppedGame, move_of
from mazesolve.game.entries import Move
from mazesolve.game.position import Position


def policy_bot(policy: Callable[[Observation], int]) -> Callable[[Position], Move]:
    """A bot that plays by `policy`, a function from an observation of `env()` to an action."""

    def bot(view: Position) -> Move:
        game, actions = SteppedGame(view), list[int]()
        while not actions or not game.is_between_turns:
            actions.append(game.act(policy(game.observe(view.to_move))))
        return move_of(view, actions)

    bot.__name__ = getattr(policy, "__name__", type(policy).__name__)
    return bot
