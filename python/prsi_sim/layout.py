"""What each number of an observation means."""

from itertools import accumulate

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray

from .errors import InputError
from .fields import ACTIONS, SIZES

Observation = NDArray[np.int8]
Mask = NDArray[np.bool_]

FIELDS = {
    name: slice(end - size, end)
    for (name, size), end in zip(SIZES.items(), accumulate(SIZES.values()), strict=True)
}
"""Where each field lies: `observation[..., FIELDS["hand"]]`."""

OBSERVATION_SIZE = sum(SIZES.values())


def observation_space() -> Box:
    return Box(0, 1, (OBSERVATION_SIZE,), np.int8)


def unpack(packed: NDArray[np.uint8], count: int | None = None) -> Observation:
    return np.unpackbits(packed, axis=-1, count=count, bitorder="little").view(np.int8)


def action_in(given: object) -> int:
    """A whole number, or an array or tensor of one."""
    array = np.asarray(given)
    if array.size != 1 or array.dtype.kind not in "iu":
        raise InputError(f"an action is a whole number from 0 to {ACTIONS - 1}, not {given!r}.")
    return int(array.item())
