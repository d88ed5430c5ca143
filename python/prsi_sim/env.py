from typing import Any

import gymnasium
import numpy as np

from .episodes import RENDER_MODES, Episodes, whole_seed
from .fields import ACTIONS
from .layout import Mask, Observation, action_in
from .spaces import Action

_ONLY = np.ones(1, np.bool_)


class PrsiEnv(gymnasium.Env[Observation, int | np.integer[Any]]):
    """One game after another, against any strategies or policies. `settings` are those of `Tables`."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None, **settings: Any) -> None:
        self.tables = Episodes(1, render_mode, **settings)
        self.render_mode = render_mode
        self.action_space = Action(ACTIONS)
        self.observation_space = self.tables.space
        self.rules = self.tables.rules
        """Every rule in force."""

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """The option `position` starts this game from there."""
        seed = None if seed is None else whole_seed(seed)
        super().reset(seed=seed)
        self.tables.start(_ONLY, None if seed is None else [seed], options or {}, self.np_random)
        return self._seen()

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        reward, terminated, truncated = self.tables.move([action_in(action)], resets=False)
        observation, info = self._seen()
        return observation, reward.item(), terminated.item(), truncated.item(), info

    def action_masks(self) -> Mask:
        """True for each legal action."""
        return self.tables.masks.reshape(-1)

    def render(self) -> Any:
        return self.tables.frames()[0]

    def close(self) -> None:
        self.tables.close()

    def _seen(self) -> tuple[Observation, dict[str, Any]]:
        info = {name: row[0] if row.ndim > 1 else row.item() for name, row in self.tables.info().items()}
        return self.tables.observations()[0], info
