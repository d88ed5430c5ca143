import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from support import ENV, ROOT, policies

from prsi_sim import PASS, IllegalActionError, InputError, PrsiVectorEnv


def actions_for(observations, info):
    return np.array(policies(observations, info["action_mask"]))


def plain(info):
    """Gymnasium cannot compare its own arrays of observations and None."""
    return {**info, "final_obs": list(info.get("final_obs", []))}


@pytest.mark.parametrize("mode", list(AutoresetMode))
@pytest.mark.parametrize(
    "settings",
    [
        {"against": ["greedy", "random"], "rules": {"maxTurns": 25}, "render_mode": "ansi"},
        {"against": policies, "max_episode_steps": 5, "on_illegal": "replace", "render_mode": "rgb_array"},
    ],
)
@pytest.mark.filterwarnings("ignore:An illegal action")
def test_it_steps_and_resets_just_as_gymnasiums_own_vector_does(mode, settings):
    ours = gymnasium.make_vec(ENV, 3, autoreset_mode=mode, **settings)
    theirs = gymnasium.make_vec(ENV, 3, "sync", {"autoreset_mode": mode}, **settings)
    assert isinstance(ours, PrsiVectorEnv)
    assert ours.metadata["autoreset_mode"] == mode
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)

    def both(call):
        (*mine, info), (*expected, expected_info) = call(ours), call(theirs)
        assert data_equivalence([mine, plain(info)], [expected, plain(expected_info)], exact=True)
        return mine

    [observations] = both(lambda envs: envs.reset(seed=5))
    ends = np.zeros(2, int)
    for step in range(120):
        actions = np.array(policies(observations, ours.action_masks()))
        actions[0] = 5 if step % 20 == 19 else actions[0]
        observations, _, terminated, truncated = both(lambda envs: envs.step(actions))  # noqa: B023
        ends += terminated.sum(), truncated.sum()
        ended = terminated | truncated
        if mode == AutoresetMode.DISABLED and ended.any():
            with pytest.raises(ResetNeeded):
                ours.step(actions)
        if ended.any() and (mode == AutoresetMode.DISABLED or step % 3 == 0):
            [observations] = both(lambda envs: envs.reset(options={"reset_mask": ended}))  # noqa: B023
    assert ends.all()
    assert data_equivalence(ours.render(), theirs.render())
    both(lambda envs: envs.reset(seed=[9, None, 2]))
    ours.close()
    theirs.close()


def test_a_program_plays_the_same_games_however_many_share_it():
    def observed_by(count):
        envs = gymnasium.make_vec(ENV, count, against=f"exec:python3 '{ROOT}/examples/bot.py'")
        observations, info = envs.reset(seed=1)
        for _ in range(30):
            observations, *_, info = envs.step(actions_for(observations, info))
        envs.close()
        return observations[:2]

    assert np.array_equal(observed_by(2), observed_by(9))


def test_observations_are_copies_unless_that_is_turned_off():
    for copy in (True, False):
        envs = gymnasium.make_vec(ENV, 2, copy=copy)
        assert np.shares_memory(envs.reset(seed=1)[0], envs.step([PASS, PASS])[0]) != copy
        envs.close()


def test_wrong_actions_change_no_game():
    envs = gymnasium.make_vec(ENV, 2, on_illegal="raise")
    envs.reset(seed=1)
    before = envs.render()
    with pytest.raises(IllegalActionError, match="action 5 is not legal in game 1"):
        envs.step([PASS, 5])
    for actions in ([PASS], [PASS, 254], [1.0, 2.0], PASS):
        with pytest.raises(InputError):
            envs.step(actions)
    assert envs.render() == before
    envs.close()
