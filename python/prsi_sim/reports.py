"""What the engine says of a game, as src/kernel/slot-layout.ts lays it out."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .fields import ACTIONS
from .layout import Mask, Observation, observation_in, unpack

Reports = NDArray[np.void]
Rows = slice | NDArray[np.intp]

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

    def fill(self, observations: Observation, reports: Reports, rows: Rows = slice(None)) -> Observation:
        observations[rows, : self._changing] = unpack(reports["bits"])
        return observations

    def observations(self, reports: Reports, dtype: DTypeLike) -> Observation:
        return self.fill(self.room(len(reports), dtype), reports)


class Observations:
    """Those of many slots, unpacked as their reports arrive. Without `copy`, the next ones overwrite them."""

    def __init__(self, layout: Layout, count: int, dtype: DTypeLike, copy: bool) -> None:
        self._layout, self._count, self._dtype, self._copy = layout, count, dtype, copy
        self._room: Observation | None = None
        self.is_current = False
        """Whether every row is, or is about to be, that of its slot's latest report."""

    def room(self) -> Observation:
        if self._room is None:
            self._room = self._layout.room(self._count, self._dtype)
        return self._room

    def see(self, reports: Reports, rows: Rows) -> None:
        if self.is_current:
            self._layout.fill(self.room(), reports, rows)

    def of(self, reports: Reports) -> Observation:
        if not self.is_current:
            self._layout.fill(self.room(), reports)
        self.is_current = True
        return self.room()

    def take(self, reports: Reports) -> Observation:
        """Hands them over, so they can no longer be trusted to be current."""
        observations = self.of(reports)
        self.is_current = False
        if self._copy:
            self._room = None
        return observations


def _plain(reports: Reports) -> Reports:
    """NumPy copies plain bytes many times faster than fields."""
    return reports.view((np.void, reports.itemsize))


def rows_of(reports: Reports, which: Mask) -> Reports:
    return _plain(reports)[which].view(reports.dtype)


def with_rows(reports: Reports, rows: Rows, news: Reports) -> Reports:
    merged = _plain(reports).copy()
    merged[rows] = _plain(news)
    return merged.view(reports.dtype)


def masks_in(reports: Reports) -> Mask:
    return unpack(reports["mask"], ACTIONS).view(np.bool_)


def rewards_of(seats: NDArray[Any], winners: NDArray[Any]) -> NDArray[np.float64]:
    """A winner below 0 is nobody."""
    return np.asarray(2.0 * (seats == winners) - (winners >= 0))
