"""Gymnasium's spaces, which want masks of int8, made to take ours."""

from copy import deepcopy
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Discrete, MultiDiscrete
from gymnasium.vector.utils import batch_space


def observation_space(size: int, dtype: np.dtype[Any]) -> Box:
    return Box(0, 1, (size,), dtype.type)


class Action(Discrete):  # type: ignore[type-arg,unused-ignore]
    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        return super().sample(None if mask is None else np.asarray(mask, np.int8), probability)


class Actions(MultiDiscrete):
    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        return super().sample(None if mask is None else tuple(np.asarray(mask, np.int8)), probability)


@batch_space.register(Action)
def _batch(space: Action, n: int = 1) -> Actions:
    return Actions(np.full(n, space.n), seed=deepcopy(space.np_random))
