"""The PettingZoo environment: agents, rewards and seeds round a `SteppedGame`."""

import operator
import secrets
from collections.abc import Callable
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from mazesolve.engines import stepping
from mazesolve.engines.stepping import ACTIONS, Observation, SteppedGame
from mazesolve.errors import IllegalMoveError, MazeError, quoted
from mazesolve.game import notation, turn
from mazesolve.game.dealing import LARGEST_SEED, check_seed
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.learning import rendering
from mazesolve.matches.games import TURN_CAP
from mazesolve.words import listed

RENDER_MODES = ("ansi", "rgb_array", "human")


class Environment(AECEnv):
    """An agent acts twice in a row, to push and to walk, and a third time to choose among cards.

    The reward comes at the end: 1 for a win and -1 for a loss. Solitaire is lost as soon as it
    cannot end under the slide limit. A game among rivals is truncated at `TURN_CAP`.
    """

    metadata = {  # noqa: RUF012 (PettingZoo declares it so)
        "name": "mazesolve_v0",
        "render_modes": list(RENDER_MODES),
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(self, dealer: Callable[..., Position], render_mode: str | None) -> None:
        """`dealer` takes a `seed` and an `index`."""
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            modes = listed(RENDER_MODES)
            raise MazeError(f"no render mode {quoted(str(render_mode))}; there are {modes}")
        self.render_mode = render_mode
        self._dealer = dealer
        self._seed, self._next_deal = secrets.randbelow(LARGEST_SEED), 0
        start = dealer(seed=self._seed)
        self.possible_agents = [f"player_{seat}" for seat in range(len(start.players))]
        self._seat_of = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents}
        self.observation_spaces = {agent: _observation_space() for agent in self.possible_agents}
        self._begin(start)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start on deal 0 of `seed`, or else on the next deal, or on `options["position"]`."""
        if seed is not None:
            check_seed(seed)
            self._seed, self._next_deal = operator.index(seed), 0
        start = (options or {}).get("position")
        if start is None:
            start = self._dealer(seed=self._seed, index=self._next_deal)
            self._next_deal += 1
        else:
            self._check_start(start)
        self._begin(start)

    def _check_start(self, start: Position) -> None:
        turn.check_not_over(start)
        if len(start.players) != len(self.possible_agents):
            seats = f"{len(self.possible_agents)} players, and the position {len(start.players)}"
            raise MazeError(f"the environment has {seats}")
        if any(hand.hidden for hand in start.hands):
            raise MazeError("the environment can start only from a position that lists its cards")

    def _begin(self, start: Position) -> None:
        self._game = SteppedGame(start)
        # The readable position is brought up to date only when somebody asks for it.
        self._position = start
        self._turns_since: list[list[int]] = []
        self._this_turn: list[int] = []
        limit = start.rules.slide_limit - 1
        self._last_slide = limit if start.is_solitaire else start.slides_made + TURN_CAP

        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[start.to_move]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        return self._game.observe(self._seat_of[agent])

    def step(self, action: int | None) -> None:
        """An action that the mask forbids raises `IllegalMoveError`, and changes nothing."""
        agent, game = self.agent_selection, self._game
        if not self.agents:
            raise IllegalMoveError("the game is over; call reset() for another")
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._this_turn.append(game.act(action))
        if game.is_between_turns:
            self._turns_since.append(self._this_turn)
            self._this_turn = []
            self.agent_selection = self.possible_agents[game.mover]
            if game.finished_by is not None or game.slides_made >= self._last_slide:
                self._end()
            if self.render_mode == "human":
                self.render()

    def _end(self) -> None:
        position = self._position  # of this game, though perhaps of an earlier turn
        finisher = self._game.finished_by
        if finisher is None and not position.is_solitaire:
            self.truncations = dict.fromkeys(self.agents, True)
            return
        is_in_time = self._game.slides_made <= self._last_slide
        winning_side = position.players[finisher].side if finisher is not None else None
        scores = self._game.scores()
        for agent, player, score in zip(self.agents, position.players, scores, strict=True):
            self.terminations[agent] = True
            self.rewards[agent] = 1.0 if is_in_time and player.side == winning_side else -1.0
            self.infos[agent] = {"score": score}
        self._accumulate_rewards()

    @property
    def position(self) -> Position:
        """The game after its last whole turn, with every card."""
        for actions in self._turns_since:
            self._position = self._position.play(stepping.move_of(self._position, actions))
        self._turns_since.clear()
        return self._position

    def actions_of(self, move: Move | str) -> list[int]:
        """The actions that make a legal move of `position`, such as one from `best_move`."""
        position = self.position
        move = notation.parse_move(str(move), position)
        position.play(move)  # says why a move is illegal
        return stepping.actions_of(position, move)

    def render(self) -> str | rendering.Pixels | None:
        """The game as the agent whose turn it is sees it."""
        if self.render_mode is None:
            return None
        position = self.position
        if self._this_turn:
            position = turn.slid(position, *stepping.push_of(position, self._this_turn[0]))
        view = position.seen_by(position.to_move)
        if self.render_mode == "human":
            print(rendering.as_text(view), end="\n\n")
            return None
        return rendering.as_text(view) if self.render_mode == "ansi" else rendering.as_pixels(view)

    def close(self) -> None:
        """It holds nothing that needs closing."""


def _observation_space() -> spaces.Dict:
    return spaces.Dict(
        {
            "observation": spaces.Box(0, stepping.highest_planes(), dtype=np.int8),
            "action_mask": spaces.Box(0, 1, (ACTIONS,), np.int8),
        }
    )
