"""What the engine says of a game, as src/kernel/slot-layout.ts lays it out."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .fields import ACTIONS
from .layout import Mask, Observation, observation_in, unpack

Reports = NDArray[np.void]

# In place of an action.
SHOW, DEAL, KEEP = 253, 254, 255
# Outcomes.
GOING, ENDED, ILLEGAL = 1, 2, 3


class Layout:
    """Of the reports under one set of rules."""

    def __init__(self, given: dict[str, Any]) -> None:
        self.rules: dict[str, Any] = given["rules"]
        self.blank = observation_in(np.array(given["ruleWords"], "<i4").view(np.uint8))
        """An observation with only the rules filled in."""
        self._changing = 8 * given["changingBytes"]
        fields: list[Any] = [
            ("game", "<i8"),
            ("outcome", "u1"),
            ("winner", "i1"),
            *[(name, "u1") for name in ("seat", "place", "player", "action")],
            ("spare", "u1", 2),
            ("mask", "u1", 8),
            ("bits", "u1", given["changingBytes"]),
        ]
        self.report = np.dtype(fields)
        self.row = np.dtype([*fields, ("round", "<i4"), ("match", "<i4"), ("chances", "<f4", ACTIONS)])

    def room(self, count: int, dtype: DTypeLike) -> Observation:
        """Observations that `fill` has yet to complete."""
        observations = np.empty((count, len(self.blank)), dtype)
        observations[:, self._changing :] = self.blank[self._changing :].astype(dtype)
        return observations

    def fill(self, observations: Observation, reports: Reports) -> Observation:
        observations[:, : self._changing] = unpack(reports["bits"])
        return observations

    def observations(self, reports: Reports, dtype: DTypeLike) -> Observation:
        return self.fill(self.room(len(reports), dtype), reports)


def masks_in(reports: Reports) -> Mask:
    return unpack(reports["mask"], ACTIONS).view(np.bool_)


def rewards_of(seats: NDArray[Any], winners: NDArray[Any]) -> NDArray[np.float64]:
    """A winner below 0 is nobody."""
    return np.where(winners < 0, 0.0, np.where(seats == winners, 1.0, -1.0))
