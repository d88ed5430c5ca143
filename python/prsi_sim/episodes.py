"""Tables as Gymnasium has them: each has a seed of its own, and the end of its game is shown."""

import math
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from .errors import InputError, check_choice
from .layout import Mask, Observation
from .picture import picture_of
from .reports import ENDED, GOING, ILLEGAL, masks_in, rewards_of, rows_of
from .slots import Numbers
from .spaces import observation_space
from .tables import Tables

RENDER_MODES = ["ansi", "human", "rgb_array"]


def whole_seed(seed: Any) -> int:
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise InputError(f"a seed is a whole number from 0 up, not {seed!r}.")
    return int(seed)


class Episodes(Tables):
    def __init__(
        self, count: int, render_mode: str | None, max_episode_steps: int | None = None, **settings: Any
    ) -> None:
        check_choice("render_mode", render_mode, [None, *RENDER_MODES])
        self._limit = math.inf if max_episode_steps in (None, -1) else max_episode_steps
        if not (isinstance(self._limit, int | float | np.integer) and self._limit >= 1):
            raise InputError(f"max_episode_steps is a whole number from 1 up, not {max_episode_steps!r}.")
        # Stable-Baselines3 asks for that mode when it makes an environment by name, and would round integers.
        dtype = np.float32 if render_mode == "rgb_array" else np.int8
        settings = {"on_illegal": "lose", "dtype": dtype, "against": "greedy", **settings}
        if settings["against"] is None:
            raise InputError(
                "against must name at least one opponent. To play every seat, use prsi_sim.Tables."
            )
        super().__init__(count, **settings)
        self.space = observation_space(len(self._slots.layout.blank), self.dtype)
        self._render_mode = render_mode
        self._seatings = math.factorial(self.rules["players"])
        self._first_seatings = np.zeros(count, np.int64)
        self._steps = np.zeros(count, np.int64)
        self._is_illegal = ~self._all
        self._has_warned = False

    def start(
        self,
        which: Mask,
        seeds: Sequence[int | None] | None,
        options: Mapping[str, Any],
        luck: np.random.Generator,
    ) -> None:
        """Deals the next game where `which` says. Tables that have never had a seed get one from `luck`."""
        if not isinstance(options, Mapping):
            raise InputError("options is a dictionary, such as {'position': 'hands 7H, ?; pile 8H'}.")
        for name in options.keys() - {"position"}:
            raise InputError(
                f"reset has no option {name!r}, but 'position'. Rules and opponents are given to make."
            )
        if not self._slots.is_dealt:
            if not which.all():
                raise ResetNeeded("the first reset must be of all games.")
            first = int(luck.integers(2**53))
            seeds = [
                first + at if seed is None else seed for at, seed in enumerate(seeds or [None] * self.count)
            ]
        for at, seed in enumerate(seeds or []):
            if seed is not None and which[at]:
                self._first_seatings[at] = seed % self._seatings
        texts = [None if seed is None else str(seed) for seed in seeds or []]
        self._deal(which, texts, options.get("position"))
        self._steps[which] = 0
        self._is_illegal = self._is_illegal & ~which
        if self._render_mode == "human":
            print(*(text for text, is_new in zip(self.render(), which, strict=True) if is_new), sep="\n")

    def move(self, actions: ArrayLike, *, resets: bool) -> tuple[NDArray[np.float64], Mask, Mask]:
        """Gives the rewards, terminations and truncations. With `resets`, an ended game is dealt again."""
        self._slots.check_dealt()
        had_ended = self.has_ended
        to_deal = had_ended if had_ended.any() else None
        if to_deal is not None and not resets:
            raise ResetNeeded("the game has ended. Call reset before the next step.")
        outcomes, winners, self._is_illegal = self._move(actions, deals_again=False, to_deal=to_deal)
        self._steps = (self._steps + 1) * ~had_ended
        is_over = outcomes == ENDED
        rewards = np.zeros(self.count)
        if is_over.any():
            rewards[is_over] = rewards_of(self._slots.reports["seat"][is_over], winners[is_over])
        if self._on_illegal == "lose" and self._is_illegal.any():
            rewards[outcomes == ILLEGAL] = -1
            self._warn_of_illegal()
        terminated = rewards != 0
        if self._render_mode == "human":
            print(*self.render(), sep="\n")
        return rewards, terminated, (is_over & ~terminated) | (self._steps >= self._limit)

    @property
    def has_ended(self) -> Mask:
        return np.asarray((self._slots.reports["outcome"] != GOING) | (self._steps >= self._limit))

    @property
    def masks(self) -> Mask:
        self._slots.check_dealt()
        return masks_in(self._slots.reports)

    def observations(self, which: Mask | None = None) -> Observation:
        if which is None:
            return self._seen.take(self._slots.reports)
        return self._slots.layout.observations(rows_of(self._slots.reports, which), self.dtype)

    def info(self) -> dict[str, NDArray[Any]]:
        numbers = {name: self._slots.reports[name].astype(np.int64) for name in ("seat", "place", "game")}
        return {"action_mask": self.masks, **numbers, "illegal_action": self._is_illegal.copy()}

    def render(self) -> list[str]:
        return self._slots.texts(self._slots.reports["outcome"])

    def frames(self) -> list[Any]:
        """What the mode asks for, of each game."""
        if self._render_mode == "rgb_array":
            self._slots.check_dealt()
            return [picture_of(observation) for observation in self.observations(self._all)]
        if self._render_mode != "human":
            return self.render()
        print(*self.render(), sep="\n")
        return [None] * self.count

    def _next_games(self) -> Numbers:
        """The seed picks the first seating, so that a row of seeds takes the seats in turn."""
        return self._dealt * self._seatings + (self._first_seatings + self._dealt) % self._seatings

    def _warn_of_illegal(self) -> None:
        if not self._has_warned:
            self._has_warned = True
            warnings.warn(
                "An illegal action lost a game of Prší. Choose among those that action_masks() allows, "
                "or for a learner without masks pass on_illegal='replace'. This is said only once.",
                stacklevel=4,
            )
