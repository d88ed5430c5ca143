"""A policy as an external bot. docs/reference/protocol.md describes the messages."""

import base64
import json
import os
import random
import sys
from collections.abc import Callable

import numpy as np
from numpy.typing import DTypeLike

from .errors import EngineError
from .fields import ACTIONS, OBSERVATION_VERSION
from .layout import action_in, observation_in
from .policies import Policy


def serve(
    policy: Policy,
    *,
    batched: bool = False,
    dtype: DTypeLike = np.int8,
    new_game: Callable[[int], object] | None = None,
) -> None:
    """Plays `policy(observation, mask)` for the prsi-sim that started this script, until that ends.

    With `batched`, it gets batches of one. Before each game, `random` and `numpy.random` are seeded,
    and `new_game` is called with the seed.
    """
    if sys.stdin.isatty():
        raise SystemExit(f'This is a bot, which prsi-sim starts: prsi-sim --a "{sys.argv[0]}"')
    # From here on, whatever the policy or its libraries print goes to standard error.
    with open(os.dup(1), "wb", buffering=0) as replies:
        os.dup2(2, 1)
        for line in sys.stdin.buffer:
            message = json.loads(line)
            if message["type"] == "hello":
                replies.write(b'{"protocol":1,"observation":%d}\n' % OBSERVATION_VERSION)
            elif message["type"] == "game":
                random.seed(message["seed"])
                np.random.seed(message["seed"])
                if new_game:
                    new_game(message["seed"])
            elif message["type"] == "move":
                if "observation" not in message:
                    raise EngineError("this prsi-sim is too old to send observations. Install a newer one.")
                packed = np.frombuffer(base64.b64decode(message["observation"]), np.uint8)
                mask = np.zeros(ACTIONS, np.bool_)
                mask[message["actions"]] = True
                seen = observation_in(packed).astype(dtype, copy=False)
                action = action_in(policy(seen[None], mask[None]) if batched else policy(seen, mask))
                replies.write(b'{"action":%d}\n' % action)
