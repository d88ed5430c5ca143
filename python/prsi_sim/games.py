"""What the single and the vector environment share: games side by side, as arrays."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
from gymnasium.error import ClosedEnvironmentError, ResetNeeded
from numpy.typing import NDArray

from .engine import KEEP, RESET, Engine
from .errors import IllegalActionError, InputError
from .fields import ACTIONS
from .flags import Rules, Strategies, flags_of, strategies_in
from .layout import unpack

RENDER_MODES = ["ansi", "human"]

# By outcome: not dealt, going, won, lost, unfinished, and lost by an illegal action.
_GOING, _UNFINISHED, _ILLEGAL = 1, 4, 5
_REWARDS = np.array([0.0, 0.0, 1.0, -1.0, 0.0, -1.0])
_IS_TERMINAL = _REWARDS != 0


def check_choice(name: str, value: object, choices: Sequence[object]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def check_no_options(options: Mapping[str, Any] | None) -> None:
    if options:
        raise InputError(
            f"reset has no option {next(iter(options))!r}. Rules and opponents are given to make."
        )


class Games:
    def __init__(
        self,
        count: int,
        copy: bool,
        /,
        *,
        against: Strategies = "greedy",
        preset: str | None = None,
        rules: Rules | None = None,
        on_illegal: Literal["lose", "raise"] = "lose",
        move_timeout: float | None = None,
        kernel: bool = True,
        **unknown: object,
    ) -> None:
        for name in unknown:
            raise InputError(
                f"there is no setting {name!r}. Known: against, preset, rules, on_illegal, render_mode, "
                "move_timeout and kernel. Rules go together, as in rules={'players': 3, 'maxTurns': 100}."
            )
        check_choice("on_illegal", on_illegal, ["lose", "raise"])
        opponents = strategies_in(against)
        if not opponents:
            raise InputError("against must name at least one opponent.")
        self._flags = flags_of(
            games=count,
            against=opponents,
            preset=preset,
            rules=rules,
            move_timeout=move_timeout,
            kernel=kernel,
        )
        self._engine = Engine(self._flags)
        self._count = count
        self._copy = copy
        self._raises = on_illegal == "raise"
        self._has_warned = False
        self._is_closed = False
        self._is_dealt = False
        self._rows = np.arange(count)
        self.rules = self._engine.rules
        self.observations = np.tile(self._engine.blank, (count, 1))
        """Without `copy`, the next exchange writes over them."""

    def reset(self, seeds: Sequence[int | None], which: NDArray[np.bool_], luck: np.random.Generator) -> None:
        """Deals the next game where `which` says. Games that have never had a seed get one from `luck`."""
        self._check_open()
        if not self._engine.is_running:
            self._engine = Engine(self._flags)
            self._is_dealt = False
        if not self._is_dealt:
            if not which.all():
                raise ResetNeeded("the first reset must be of all games.")
            first = int(luck.integers(2**53))
            seeds = [first + at if seed is None else seed for at, seed in enumerate(seeds)]
        if any(seed is not None for seed in seeds):
            self._engine.seed([seed if is_due else None for seed, is_due in zip(seeds, which, strict=True)])
        self._exchange(np.where(which, RESET, KEEP).astype(np.uint8))
        self._is_dealt = True

    def step(self, given: object, *, resets: bool) -> None:
        """Makes a move in each game. With `resets`, one that has ended is dealt again instead."""
        self._check_dealt()
        actions = np.asarray(given)
        if actions.shape != (self._count,) or actions.dtype.kind not in "iu":
            raise InputError(
                f"expected a whole number for each of {self._count} games, "
                f"not an array of shape {actions.shape} and type {actions.dtype}."
            )
        has_ended = self.has_ended
        if not resets and has_ended.any():
            raise ResetNeeded("the game has ended. Call reset before the next step.")
        if actions.min() < 0 or actions.max() >= ACTIONS:
            actions = np.where(has_ended, 0, actions)
            for stray in actions[(actions < 0) | (actions >= ACTIONS)][:1]:
                raise InputError(f"an action is from 0 to {ACTIONS - 1}, not {stray}.")
        if self._raises:
            for at in np.flatnonzero(~self.masks[self._rows, actions] & ~has_ended)[:1]:
                raise IllegalActionError(self._refusal(at, actions[at]))
        self._exchange(np.where(has_ended, np.uint8(RESET), actions.astype(np.uint8)))
        if not self._has_warned and (self._outcomes == _ILLEGAL).any():
            self._has_warned = True
            warnings.warn(
                "An illegal action lost a game of Prší. Choose among those that action_masks() allows, "
                "or pass on_illegal='raise'. This is said only once.",
                stacklevel=3,
            )

    @property
    def masks(self) -> NDArray[np.bool_]:
        self._check_dealt()
        return unpack(self._reports["mask"], ACTIONS).view(np.bool_)

    @property
    def has_ended(self) -> NDArray[np.bool_]:
        return np.not_equal(self._outcomes, _GOING)

    def ends(self) -> tuple[NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]:
        """The rewards, terminations and truncations."""
        outcomes = self._outcomes
        return _REWARDS[outcomes], _IS_TERMINAL[outcomes], outcomes == _UNFINISHED

    def info(self) -> dict[str, NDArray[Any]]:
        reports = self._reports
        return {
            "action_mask": self.masks,
            "seat": reports["seat"].astype(np.int64),
            "place": reports["place"].astype(np.int64),
            "game": reports["game"].astype(np.int64),
            "illegal_action": self._outcomes == _ILLEGAL,
        }

    def texts(self) -> list[str]:
        self._check_dealt()
        return self._engine.texts()

    def close(self) -> None:
        self._is_closed = True
        self._engine.close()

    def _exchange(self, actions: NDArray[np.uint8]) -> None:
        self._reports = self._engine.step(actions.tobytes(), self._renew_observations)
        self._outcomes: NDArray[np.uint8] = self._reports["outcome"].copy()
        bits = unpack(self._reports["bits"])
        self.observations[:, : bits.shape[1]] = bits

    def _renew_observations(self) -> None:
        if self._copy:
            self.observations = np.empty_like(self.observations)
            self.observations[:] = self._engine.blank

    def _refusal(self, at: int, action: int) -> str:
        where = f" in game {at}" if self._count > 1 else ""
        return (
            f"action {action} is not legal{where}. Legal actions: {np.flatnonzero(self.masks[at]).tolist()}."
        )

    def _check_open(self) -> None:
        if self._is_closed:
            raise ClosedEnvironmentError("the environment is closed.")

    def _check_dealt(self) -> None:
        self._check_open()
        if not (self._is_dealt and self._engine.is_running):
            raise ResetNeeded("no game is in play. Call reset first.")


def whole_seed(seed: Any) -> int:
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise InputError(f"a seed is a whole number from 0 up, not {seed!r}.")
    return int(seed)
