"""What each number of an observation means. The engine writes them in src/engine/observation-bits.ts."""

from itertools import accumulate

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray

from .errors import InputError

Observation = NDArray[np.int8]
Mask = NDArray[np.bool_]

ACTIONS = 49
PASS = 48
OBSERVATION_VERSION = 1

_TABLE = {
    **dict.fromkeys(["hand", "playable", "pile", "unseen", "top", "talon_size"], 32),
    "owed": 16,
    "run_debt": 16,
    "suit": 4,
    "stands": 1,
    "can_pass": 1,
    "run": 3,
    "other_count": 5,
    "turns_left": 18,
    "upcoming_suits": 16 * 4,
    "upcoming_ranks": 16 * 8,
}
_OTHER = {
    "size": 32,
    "known": 32,
    "declined": 5 * 32,
    "chosen_suit": 4,
    "was_named": 1,
    "recent_draws": 8,
    "bluffs": 3,
    "overs_played": 8,
    "attacks_played": 8,
}
_RULES = {
    "debts": 8 * 32,
    **dict.fromkeys(["skippers", "counters", "repeaters", "reversers", "jokers", "openers"], 32),
    **dict.fromkeys(["cancellers", "not_last", "singles", "returners", "partners"], 32),
    **dict.fromkeys(["voluntary_draw", "play_after_draw", "flips", "over_on_over"], 1),
    "several": 2,
}
_SIZES = {
    **_TABLE,
    **{f"other{other}_{name}": size for other in range(1, 6) for name, size in _OTHER.items()},
    **_RULES,
}

FIELDS = {
    name: slice(end - size, end)
    for (name, size), end in zip(_SIZES.items(), accumulate(_SIZES.values()), strict=True)
}
"""Where each field lies: `observation[..., FIELDS["hand"]]`."""

OBSERVATION_SIZE = sum(_SIZES.values())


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
