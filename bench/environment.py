"""Prints the steps a second of the Python environments against greedy, as JSON. They take turns."""

import json
import time
from collections.abc import Callable

import gymnasium

ENV = "prsi_sim:Prsi-v0"
ROUNDS, SECONDS = 10, 0.3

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


def vector(games: int, copy: bool) -> Step:
    envs = gymnasium.make_vec(ENV, games, copy=copy)
    info = envs.reset(seed=1)[1]

    def step() -> int:
        nonlocal info
        *_, terminated, truncated, info = envs.step(info["action_mask"].argmax(1))
        return games - int((terminated | truncated).sum())

    return step


def pace(step: Step) -> float:
    moves, started = 0, time.perf_counter()
    while time.perf_counter() < started + SECONDS:
        moves += step()
    return moves / (time.perf_counter() - started)


trials = {"single": single(), "2,048 games": vector(2048, True), "… with copy=False": vector(2048, False)}
rounds = [{name: pace(step) for name, step in trials.items()} for _ in range(ROUNDS)]
print(json.dumps({name: max(paces[name] for paces in rounds) for name in trials}))
