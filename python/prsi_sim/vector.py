from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .errors import InputError
from .fields import ACTIONS
from .games import Games, check_choice, check_no_options, whole_seed
from .layout import Mask, Observation, observation_space


def _flagged(info: dict[str, Any], which: Mask) -> dict[str, Any]:
    """Gymnasium puts beside each key another, which says for which games it holds."""
    return {**info, **{f"_{name}": which.copy() for name in info}}


class PrsiVectorEnv(VectorEnv[Observation, NDArray[np.integer[Any]], NDArray[Any]]):
    """Many games in one exchange with the engine. Game i is that of `PrsiEnv` with the seed + i.

    `copy` and `autoreset_mode` mean what they do for Gymnasium's own vectors. The rest is as for `PrsiEnv`.
    """

    metadata = {"render_modes": ["ansi"], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        copy: bool = True,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        check_choice("render_mode", render_mode, [None, "ansi"])
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self._games = Games(num_envs, copy, **settings)
        self.rules = self._games.rules
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.single_observation_space = observation_space(self._games.observations.shape[1])
        self.single_action_space = Discrete(ACTIONS)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._all = np.ones(num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """The option `reset_mask` resets only some games."""
        others = dict(options or {})
        which = np.asarray(others.pop("reset_mask", self._all))
        check_no_options(others)
        if which.shape != (self.num_envs,) or which.dtype != np.bool_:
            raise InputError(f"reset_mask must be an array of {self.num_envs} booleans.")
        seeds = self._seeds(seed)
        super().reset(seed=seeds[0])
        self._games.reset(seeds, which, self.np_random)
        return self._games.observations, _flagged(self._games.info(), self._all)

    def step(
        self, actions: NDArray[np.integer[Any]]
    ) -> tuple[Observation, NDArray[np.float64], Mask, Mask, dict[str, Any]]:
        games = self._games
        games.step(actions, resets=self.autoreset_mode == AutoresetMode.NEXT_STEP)
        ends = games.ends()
        finals = self._reset_ended() if self.autoreset_mode == AutoresetMode.SAME_STEP else {}
        return games.observations, *ends, {**_flagged(games.info(), self._all), **finals}

    def action_masks(self) -> Mask:
        """For each game, True for each legal action."""
        return self._games.masks

    def render(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(self._games.texts())

    def close_extras(self, **_: Any) -> None:
        # Gymnasium also closes an object that failed to be made.
        if hasattr(self, "_games"):
            self._games.close()

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if not isinstance(seed, list | tuple | range | np.ndarray):
            return list(range(whole_seed(seed), whole_seed(seed) + self.num_envs))
        if len(seed) != self.num_envs:
            raise InputError(f"expected one seed, or {self.num_envs}, not {len(seed)}.")
        return [None if one is None else whole_seed(one) for one in seed]

    def _reset_ended(self) -> dict[str, Any]:
        """Gives their last observations and info."""
        games = self._games
        ended = games.has_ended
        if not ended.any():
            return {}
        observations = np.full(self.num_envs, None, object)
        for at, observation in zip(np.flatnonzero(ended), games.observations[ended], strict=True):
            observations[at] = observation
        finals = {"final_obs": observations, "final_info": _flagged(games.info(), ended)}
        games.reset([None] * self.num_envs, ended, self.np_random)
        return _flagged(finals, ended)
