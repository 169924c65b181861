"""The PettingZoo environment, as a learner uses it."""

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import mazesolve
from mazesolve import IllegalMoveError, MazeError, deal
from mazesolve.matches.bots import make_bot
from referee import midgame
from shuffling import with_unseen_cards_shuffled

GAMES = [
    {},
    {"players": 1, "rules": "slide_limit=5"},
    {"cards": "1/2/1", "rules": "return_home=false,walk_past"},
    {"teams": True, "cards": 3, "rules": "labyrinth,free_order,walk_past", "mix": "9/13/5/3/4"},
]


def play_out(env, bot):
    """The last reward, both flags and the info of each agent."""
    ends, actions = {}, []
    for agent in env.agent_iter():
        _, *end = env.last()
        if end[1] or end[2]:
            ends[agent] = end
            env.step(None)
        else:
            actions = actions or env.actions_of(bot(env.position.seen_by(env.position.to_move)))
            env.step(actions.pop(0))
    return [ends[agent] for agent in env.possible_agents]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", GAMES)
def test_pettingzoos_own_tests_pass(game):
    api_test(mazesolve.env(**game), num_cycles=150)
    seed_test(lambda: mazesolve.env(**game), num_cycles=50)


def test_pettingzoos_test_of_rendering_passes():
    render_test(mazesolve.env)


def test_a_seed_gives_its_deals_in_order():
    env = mazesolve.env(players=3, cards=2)
    for seed, index in ((7, 0), (None, 1), (None, 2), (np.int64(7), 0)):
        env.reset(seed=seed)
        assert env.position == deal(seed=7, index=index, players=3, cards=2)
    assert mazesolve.env().position != mazesolve.env().position


@pytest.mark.parametrize("game", [{"players": 1}, {"players": 3}, {"teams": True}])
def test_the_winning_side_gets_1_and_the_others_lose_1(game):
    env = mazesolve.env(cards=2, **game)
    env.reset(seed=4)
    ends, position = play_out(env, make_bot("planner")), env.position
    side = position.players[position.finished_by].side
    assert ends == [
        [1 if player.side == side else -1, True, False, {"score": position.scores()[player.name]}]
        for player in position.players
    ]
    with pytest.raises(IllegalMoveError, match="the game is over"):
        env.step(0)


def test_solitaire_is_lost_when_it_can_no_longer_end_under_the_limit():
    start = deal(seed=4, cards=2)
    env = mazesolve.env(players=1)
    env.reset(options={"position": start})
    play_out(env, make_bot("planner"))
    slides = env.position.slides_made
    for limit, reward in ((slides + 1, 1), (slides, -1)):
        env = mazesolve.env(players=1, cards=2, rules=f"slide_limit={limit}")
        env.reset(seed=4)
        assert play_out(env, make_bot("planner"))[0][:3] == [reward, True, False]


def test_a_game_that_nobody_wins_is_truncated():
    env, steps = mazesolve.env(), 0
    env.reset(seed=1)
    while not any(env.last()[2:4]):
        env.step(env.last()[0]["action_mask"].argmax())
        steps += 1
    assert (steps, env.last()[1:4]) == (2000, (0, False, True))


@pytest.mark.parametrize(
    "game", [{"players": 4}, {"teams": True}, {"players": 2, "rules": "free_order"}]
)
@pytest.mark.parametrize("seed", range(4))
def test_shuffling_what_an_agent_cannot_see_leaves_its_observations(game, seed):
    position = midgame(seed, turns=9 + seed, cards=5, **game)
    env = mazesolve.env(render_mode="ansi", **game)

    def seen(start, seat):
        """Before and after the mover's push."""
        env.reset(options={"position": start})
        sights = [env.observe(f"player_{seat}")]
        env.step(env.last()[0]["action_mask"].argmax())
        sights.append(env.observe(f"player_{seat}"))
        picture = env.render() if seat == start.to_move else None
        return picture, [array.tobytes() for sight in sights for array in sight.values()]

    for seat in range(len(position.players)):
        assert seen(with_unseen_cards_shuffled(position, seat, seed), seat) == seen(position, seat)
    rival = (position.to_move + 1) % len(position.players)
    others = (with_unseen_cards_shuffled(position, position.to_move, n) for n in range(3))
    assert any(seen(other, rival) != seen(position, rival) for other in others)


@pytest.mark.parametrize("action", [48, 97, -1, 2**70, None, 1.0, "3"])
def test_a_forbidden_action_is_an_error_and_changes_nothing(action):
    env = mazesolve.env()
    env.reset(seed=2)
    before = env.last()[0]["observation"]
    with pytest.raises(IllegalMoveError, match="action"):
        env.step(action)
    assert np.array_equal(env.last()[0]["observation"], before)


@pytest.mark.parametrize(
    ("start", "message"),
    [(deal(players=3), "has 2 players"), (deal(players=2).seen_by(0), "lists its cards")],
)
def test_a_start_that_does_not_fit_is_refused(start, message):
    with pytest.raises(MazeError, match=message):
        mazesolve.env().reset(options={"position": start})


def test_an_unknown_render_mode_is_refused():
    with pytest.raises(MazeError, match="there are ansi, rgb_array and human"):
        mazesolve.env(render_mode="png")


@pytest.mark.parametrize("mode", ["ansi", "rgb_array"])
def test_the_picture_follows_each_step(mode):
    env, pictures = mazesolve.env(render_mode=mode), []
    env.reset(seed=3)
    for _ in range(3):
        pictures.append(np.asarray(env.render()).tobytes())
        env.step(np.flatnonzero(env.last()[0]["action_mask"])[-1])
    assert len(set(pictures)) == 3


@pytest.mark.parametrize("game", GAMES[2:])
def test_a_policy_sees_in_a_match_what_it_saw_in_the_environment(game):
    seen = []

    def policy(observation):
        seen.append(observation["observation"].tobytes() + observation["action_mask"].tobytes())
        allowed = np.flatnonzero(observation["action_mask"])
        return allowed[len(seen) * 7 % len(allowed)]

    env = mazesolve.env(**game)
    env.reset(seed=5)
    while not any(env.last()[2:4]):
        env.step(policy(env.last()[0]))
    in_environment, seen[:] = list(seen), []
    bots = [mazesolve.policy_bot(policy)] * len(env.possible_agents)
    result = mazesolve.match(bots, games=1, seed=5, **game)
    assert (seen, result.unfinished) == (in_environment, 0)
