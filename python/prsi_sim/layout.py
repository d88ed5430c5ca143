"""What each number of an observation means."""

from contextlib import suppress
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .errors import InputError
from .fields import ACTIONS, FURTHER_SIZES, SIZES

Observation = NDArray[Any]
Mask = NDArray[np.bool_]


def _slices(sizes: dict[str, int], start: int) -> dict[str, slice]:
    ends = (start + end for end in accumulate(sizes.values()))
    return {name: slice(end - size, end) for (name, size), end in zip(sizes.items(), ends, strict=True)}


FIELDS = _slices(SIZES, 0)
"""Where each field lies: `observation[..., FIELDS["hand"]]`."""

OBSERVATION_SIZE = sum(SIZES.values())

FURTHER_FIELDS = _slices(FURTHER_SIZES, OBSERVATION_SIZE)
"""Those that follow, under the further rules alone."""

_FURTHER_SIZE = OBSERVATION_SIZE + sum(FURTHER_SIZES.values())


def number_type(given: DTypeLike) -> np.dtype[Any]:
    with suppress(TypeError):
        if np.dtype(given).kind in "iuf":
            return np.dtype(given)
    raise InputError(f"dtype is a type of number, such as numpy.float32, not {given!r}.")


def unpack(packed: NDArray[np.uint8], count: int | None = None) -> Observation:
    return np.unpackbits(packed, axis=-1, count=count, bitorder="little").view(np.int8)


def observation_in(packed: NDArray[np.uint8]) -> Observation:
    """The engine fills up its last word, and sends the further fields only where they apply."""
    return unpack(packed, _FURTHER_SIZE if 8 * len(packed) >= _FURTHER_SIZE else OBSERVATION_SIZE)


def action_in(given: object) -> int:
    """A whole number, or an array or tensor of one."""
    array = np.asarray(given)
    if array.size != 1 or array.dtype.kind not in "iu":
        raise InputError(f"an action is a whole number from 0 to {ACTIONS - 1}, not {given!r}.")
    return int(array.item())
