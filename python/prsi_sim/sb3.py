"""The vector environment as Stable-Baselines3 takes it. This module needs that library, and no other does."""

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv, VecMonitor
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

from .errors import InputError
from .layout import Observation
from .vector import PrsiVectorEnv


def make_vec_env(n_envs: int = 64, *, seed: int | None = None, **settings: Any) -> VecEnv:
    """By default, observations here are floats, and an illegal action is replaced."""
    settings = {"dtype": np.float32, "on_illegal": "replace", **settings}
    envs = _Adapter(PrsiVectorEnv(n_envs, autoreset_mode=AutoresetMode.SAME_STEP, **settings))
    envs.seed(seed)
    return VecMonitor(envs)


def _by_game(info: dict[str, Any]) -> list[dict[str, Any]]:
    names = [name for name in info if not name.startswith(("_", "final_"))]
    columns = [info[name] if info[name].ndim > 1 else info[name].tolist() for name in names]
    return [dict(zip(names, values, strict=True)) for values in zip(*columns, strict=True)]


class _Adapter(VecEnv):
    def __init__(self, envs: PrsiVectorEnv) -> None:
        self._envs = envs
        self.tables = envs.tables
        super().__init__(envs.num_envs, envs.single_observation_space, envs.single_action_space)

    def reset(self) -> Observation:
        options = {
            name: [one.get(name) for one in self._options] for given in self._options for name in given
        }
        observations, info = self._envs.reset(seed=self._seeds, options=options)
        self._reset_seeds()
        self._reset_options()
        self.reset_infos = _by_game(info)
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, terminated, truncated, info = self._envs.step(self._actions)
        ended = terminated | truncated
        infos = _by_game(info)
        finals = _by_game(info["final_info"]) if ended.any() else []
        for at in np.flatnonzero(ended):
            self.reset_infos[at] = infos[at]
            infos[at] = {
                **finals[at],
                "terminal_observation": info["final_obs"][at],
                "TimeLimit.truncated": not terminated[at],
                "is_success": bool(rewards[at] > 0),
            }
        return observations, rewards.astype(np.float32), ended, infos

    def close(self) -> None:
        self._envs.close()

    def get_images(self) -> list[Any]:
        return self.tables.frames()

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self._envs, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise InputError("these games share their settings. To swap a policy, set envs.tables.against.")

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        """Only those with an answer for each game. MaskablePPO calls `action_masks`."""
        if method_name not in ("action_masks", "render"):
            raise AttributeError(f"these games have no method {method_name!r} of their own.")
        answers = getattr(self._envs, method_name)(*args, **kwargs)
        return [answers[at] for at in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type[Any], indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
