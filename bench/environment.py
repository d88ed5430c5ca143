"""Prints the steps a second of the Python package's ways to play, as JSON. They take turns."""

import json
import time
from collections.abc import Callable
from typing import Any

import gymnasium

import prsi_sim

ENV = "prsi_sim:Prsi-v0"
GAMES, ROUNDS, SECONDS = 2048, 3, 0.3

Step = Callable[[], int]
"""Makes the first legal move in each game, and gives the number of moves. A step that resets is none."""


def single() -> Step:
    env = gymnasium.make(ENV)
    info = env.reset(seed=1)[1]

    def step() -> int:
        nonlocal info
        *_, terminated, truncated, info = env.step(info["action_mask"].argmax())
        if terminated or truncated:
            info = env.reset()[1]
        return 1

    return step


def vector(**settings: Any) -> Step:
    envs = gymnasium.make_vec(ENV, GAMES, **settings)
    info = envs.reset(seed=1)[1]

    def step() -> int:
        nonlocal info
        *_, terminated, truncated, info = envs.step(info["action_mask"].argmax(1))
        return GAMES - int((terminated | truncated).sum())

    return step


def tables() -> Step:
    games = prsi_sim.Tables(GAMES)
    masks = games.reset(seed=1).masks

    def step() -> int:
        nonlocal masks
        masks = games.step(masks.argmax(1)).masks
        return GAMES

    return step


def pace(step: Step) -> float:
    moves, started = 0, time.perf_counter()
    while time.perf_counter() < started + SECONDS:
        moves += step()
    return moves / (time.perf_counter() - started)


trials = {"single": single(), "vector": vector(), "vector, copy=False": vector(copy=False)}
# The baseline runs this script too, and has neither.
if hasattr(prsi_sim, "Tables"):
    trials |= {
        "vector, against a policy": vector(against=lambda _, masks: masks.argmax(1)),
        "Tables": tables(),
    }
rounds = [{name: pace(step) for name, step in trials.items()} for _ in range(ROUNDS)]
print(json.dumps({name: max(paces[name] for paces in rounds) for name in trials}))
