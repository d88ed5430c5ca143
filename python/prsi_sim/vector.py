from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .episodes import RENDER_MODES, Episodes, whole_seed
from .errors import InputError
from .fields import ACTIONS
from .layout import Mask, Observation
from .spaces import Action


def _flagged(info: dict[str, Any], which: Mask) -> dict[str, Any]:
    """Gymnasium puts beside each key another, which says for which games it holds."""
    return {**info, **{f"_{name}": which.copy() for name in info}}


class PrsiVectorEnv(VectorEnv[Observation, NDArray[np.integer[Any]], NDArray[Any]]):
    """Many games in one exchange with the engine. Game i is that of `PrsiEnv` with the seed + i.

    `copy`, `autoreset_mode` and `max_episode_steps` are as in Gymnasium, and the rest as for `PrsiEnv`.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.tables = Episodes(num_envs, render_mode, **settings)
        self.rules = self.tables.rules
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.single_observation_space = self.tables.space
        self.single_action_space = Action(ACTIONS)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._all = np.ones(num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """The option `reset_mask` resets only some games, and `position` starts them from there."""
        others = dict(options or {})
        which = np.asarray(others.pop("reset_mask", self._all))
        if which.shape != (self.num_envs,) or which.dtype != np.bool_:
            raise InputError(f"reset_mask must be an array of {self.num_envs} booleans.")
        seeds = None if seed is None else self._seeds(seed)
        super().reset(seed=seeds[0] if seeds else None)
        self.tables.start(which, seeds, others, self.np_random)
        return self.tables.observations(), self._info(which)

    def step(
        self, actions: NDArray[np.integer[Any]]
    ) -> tuple[Observation, NDArray[np.float64], Mask, Mask, dict[str, Any]]:
        ends = self.tables.move(actions, resets=self.autoreset_mode == AutoresetMode.NEXT_STEP)
        finals = self._reset_ended() if self.autoreset_mode == AutoresetMode.SAME_STEP else {}
        return self.tables.observations(), *ends, {**_flagged(self.tables.info(), self._all), **finals}

    def action_masks(self) -> Mask:
        """For each game, True for each legal action."""
        return self.tables.masks

    def render(self) -> tuple[Any, ...]:
        return tuple(self.tables.frames())

    def close_extras(self, **_: Any) -> None:
        # Gymnasium also closes an object that failed to be made.
        if hasattr(self, "tables"):
            self.tables.close()

    def _seeds(self, seed: int | Sequence[int | None]) -> list[int | None]:
        if not isinstance(seed, list | tuple | range | np.ndarray):
            return list(range(whole_seed(seed), whole_seed(seed) + self.num_envs))
        if len(seed) != self.num_envs:
            raise InputError(f"expected one seed, or {self.num_envs}, not {len(seed)}.")
        return [None if one is None else whole_seed(one) for one in seed]

    def _info(self, which: Mask) -> dict[str, Any]:
        """Gymnasium leaves zeros for the other games."""
        info = self.tables.info()
        for values in info.values():
            values[~which] = 0
        return _flagged(info, which)

    def _reset_ended(self) -> dict[str, Any]:
        """Gives their last observations and info."""
        ended = self.tables.has_ended
        if not ended.any():
            return {}
        observations = np.full(self.num_envs, None, object)
        for at, observation in zip(np.flatnonzero(ended), self.tables.observations(ended), strict=True):
            observations[at] = observation
        finals = {"final_obs": observations, "final_info": self._info(ended)}
        self.tables.start(ended, None, {}, self.np_random)
        return _flagged(finals, ended)
