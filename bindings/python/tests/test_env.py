import pickle

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

from enfilade.env import FEATURES, parallel_env

MODES = ["deathmatch", "control", "ctf", "gauntlet", "survival"]


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("level", ["hybrid", "depot"])
@pytest.mark.parametrize("mode", MODES)
def test_pettingzoos_own_tests_pass(mode, level):
    parallel_api_test(parallel_env(mode, level, minutes=0.5), num_cycles=1000)
    parallel_seed_test(lambda: parallel_env(mode, level, minutes=0.5))


def play(env, policy, seed=1):
    """The sum of the rewards, and the last step."""
    observations, total = env.reset(seed=seed)[0], 0
    while env.agents:
        last = env.step({agent: policy(observations[agent]) for agent in env.agents})
        observations = last[0]
        assert all(env.observation_space(it).contains(observations[it]) for it in observations)
        total += last[1]["blue_0"]
    return total, last


def heading(vector):
    return 1 + round(np.arctan2(vector[1], vector[0]) / (np.pi / 4)) % 8


def idle(observation):
    return [0, 0, 0, 0, 0]


def charge(observation):
    if observation[FEATURES["enemies"]][0]:
        return [0, 9, 1, 0, 0]
    return [heading(observation[FEATURES["enemy_base"]]), 0, 0, 0, 0]


def run(observation):
    has_flag = observation[FEATURES["inventory"]][1]
    return [heading(observation[FEATURES["home" if has_flag else "enemy_base"]]), 0, 0, 0, 0]


def spin(observation):
    if observation[FEATURES["enemies"]][0]:
        return [0, 9, 1, 0, 0]
    return [0, 1 + (heading(observation[FEATURES["facing"]]) + 1) % 8, 0, 0, 0]


@pytest.mark.parametrize(
    ("mode", "policy", "worse"),
    [
        ("deathmatch", charge, run),
        ("ctf", run, idle),
        ("gauntlet", run, idle),
        ("survival", spin, idle),
    ],
)
def test_observations_are_enough_to_earn_the_score(mode, policy, worse):
    env = parallel_env(mode, "field", "soldier" if mode == "ctf" else None, minutes=4)
    total, (*_, infos) = play(env, policy)
    assert total == infos["blue_0"]["blue_score"] - infos["blue_0"]["orange_score"]
    assert infos["blue_0"]["blue_score"] > 0 and total > play(env, worse)[0]


def test_death_terminates_and_the_clock_truncates():
    assert play(parallel_env("survival", minutes=20), idle)[1][2:4] == (
        {"blue_0": True},
        {"blue_0": False},
    )
    _, _, terminated, truncated, _ = play(parallel_env("gauntlet", minutes=0.1), idle)[1]
    assert not any(terminated.values()) and all(truncated.values())


def test_a_seed_replays_after_a_reset_and_in_a_copy():
    env = parallel_env(minutes=0.5)
    ends = [
        play(env, charge, seed)[1][0]["blue_0"]
        for env, seed in [(env, 3), (env, 4), (env, 3), (pickle.loads(pickle.dumps(env)), 3)]
    ]
    assert [np.array_equal(ends[0], end) for end in ends] == [True, False, True, True]


@pytest.mark.parametrize("action", [[9, 0, 0, 0, 0], [0, 0, 0, 0, -1], [0, 0]])
def test_a_bad_action_is_refused(action):
    env = parallel_env("survival")
    env.reset()
    with pytest.raises(ValueError, match="give a whole number|five parts"):
        env.step({"blue_0": action})


def test_it_draws_itself_as_text():
    env = parallel_env(render_mode="ansi")
    env.reset(seed=1)
    assert 1 <= env.render().count("b") <= 5


def test_neighbouring_seeds_share_no_later_match():
    def later_end(seed, resets):
        env = parallel_env(rules={"match.minutes": 0.2})
        for each in [seed] + [None] * resets:
            _, last = play(env, charge, each)
        assert last[0]["blue_0"][FEATURES["body"]][-1] == 1
        return last[0]["blue_0"].tobytes()

    assert later_end(np.int64(1), 1) == later_end(1, 1) != later_end(2, 0)
