"""Stable-Baselines3, as its own manual uses it."""

import numpy as np
import pytest
import torch
from stable_baselines3 import PPO
from stable_baselines3.common import env_util
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import SubprocVecEnv, VecNormalize
from support import ENV, policies

from prsi_sim import PrsiEnv, replace_illegal, run_match
from prsi_sim.sb3 import make_vec_env

pytestmark = [
    pytest.mark.filterwarnings("error::UserWarning"),
    pytest.mark.filterwarnings("ignore:An illegal action"),
]
torch.set_num_threads(1)


def test_its_checker_finds_no_fault():
    with PrsiEnv() as env:
        check_env(env)


def test_an_environment_can_be_named():
    model = PPO("MlpPolicy", ENV, n_steps=64, n_epochs=1).learn(64)
    assert model.get_env().render().shape[2] == 3
    model.save("model")
    assert PPO.load("model", model.get_env()).action_space.n == 49
    model.get_env().close()


def test_environments_can_be_in_other_processes():
    envs = env_util.make_vec_env(
        ENV, 2, seed=1, vec_env_cls=SubprocVecEnv, vec_env_kwargs={"start_method": "fork"}
    )
    assert envs.reset().shape == envs.step(np.array([48, 48]))[0].shape
    envs.close()


@pytest.mark.parametrize("make", [lambda: env_util.make_vec_env(ENV, 2), lambda: make_vec_env(2)])
def test_normalised_observations_are_stored_whole(make):
    envs = VecNormalize(make())
    stored = PPO("MlpPolicy", envs, n_steps=32, n_epochs=1).learn(64).rollout_buffer.observations
    assert stored.dtype == np.float32
    assert np.mean(stored % 1 != 0) > 0.05
    envs.close()


def test_the_adapter_steps_as_the_librarys_own_vector_does():
    settings = {"rules": {"maxTurns": 16}, "on_illegal": "replace"}
    ours, theirs = (
        make_vec_env(3, seed=4, **settings),
        env_util.make_vec_env(ENV, 3, seed=4, env_kwargs=settings),
    )
    observations = ours.reset()
    np.testing.assert_array_equal(observations, theirs.reset())
    truncations = set()
    for _ in range(60):
        # As MaskablePPO asks for them.
        assert ours.has_attr("action_masks")
        masks = np.stack(ours.env_method("action_masks"))
        np.testing.assert_array_equal(masks, theirs.env_method("action_masks"))
        actions = np.array(policies(observations, masks))
        (observations, *mine, infos), (*expected, expected_infos) = ours.step(actions), theirs.step(actions)
        np.testing.assert_equal([observations, *mine], expected)
        for info, other in zip(infos, expected_infos, strict=True):
            names = other.keys() - {"episode"}
            np.testing.assert_equal(
                {name: info.get(name, False) for name in names}, {name: other[name] for name in names}
            )
            if "episode" in other:
                assert [info["episode"][key] for key in "rl"] == [other["episode"][key] for key in "rl"]
                truncations.add(info["TimeLimit.truncated"])
    assert truncations == {False, True}
    ours.close()
    theirs.close()


def test_ppo_learns_through_the_adapter_without_masks():
    rules = {"handSize": 8}
    envs = make_vec_env(256, seed=1, against="random", rules=rules)
    linear = {"policy_kwargs": {"net_arch": []}, "learning_rate": 1e-3, "gae_lambda": 0.9}
    model = PPO("MlpPolicy", envs, n_steps=16, batch_size=1024, n_epochs=1, seed=1, **linear)

    def policy(observations, masks):
        return replace_illegal(model.predict(observations)[0], masks)

    def interval():
        return run_match(policy, "random", games=20_000, seed="judge", rules=rules)["players"][0]["interval"]

    before = interval()
    model.learn(300_000)
    after = interval()
    print(before, after)
    assert after[0] > before[1] + 0.01
    assert evaluate_policy(model, envs, 4096)[0] > 0
    envs.close()
