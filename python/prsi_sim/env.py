from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.utils import EzPickle

from .fields import ACTIONS
from .games import RENDER_MODES, Games, check_choice, check_no_options, whole_seed
from .layout import Mask, Observation, action_in, observation_space

_ONLY = np.ones(1, np.bool_)


class PrsiEnv(gymnasium.Env[Observation, int | np.integer[Any]], EzPickle):
    """One game after another, against any strategies of prsi-sim.

    `settings` are `against`, `preset`, `rules`, `on_illegal`, `move_timeout` and `kernel`.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None, **settings: Any) -> None:
        EzPickle.__init__(self, render_mode, **settings)
        check_choice("render_mode", render_mode, [None, *RENDER_MODES])
        self.render_mode = render_mode
        self.action_space = Discrete(ACTIONS)
        self._games = Games(1, True, **settings)
        self.observation_space = observation_space(self._games.observations.shape[1])
        self.rules = self._games.rules
        """Every rule in force."""

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        check_no_options(options)
        seed = None if seed is None else whole_seed(seed)
        super().reset(seed=seed)
        self._games.reset([seed], _ONLY, self.np_random)
        return self._seen()

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        self._games.step([action_in(action)], resets=False)
        reward, terminated, truncated = self._games.ends()
        observation, info = self._seen()
        return observation, reward.item(), terminated.item(), truncated.item(), info

    def action_masks(self) -> Mask:
        """True for each legal action."""
        return self._games.masks.reshape(-1)

    def render(self) -> str | None:  # type: ignore[override]
        """The table as text, which the mode `human` prints."""
        [text] = self._games.texts()
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        self._games.close()

    def _seen(self) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        info = {name: row[0] if row.ndim > 1 else row.item() for name, row in self._games.info().items()}
        return self._games.observations[0], info
