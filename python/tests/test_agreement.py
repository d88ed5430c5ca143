"""The environment, the vector environment and `serve` are three ways into the same games."""

import json
import os
import subprocess
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from support import ENV, episodes, policy, python_bot

from prsi_sim import OBSERVATION_SIZE, run_match

SERVED = """
import prsi_sim, support
prsi_sim.serve(support.policy)
"""
RECORDING = """
import prsi_sim, support
def policy(observation, mask):
    print("a policy may print")
    with open("seen", "ab") as file:
        file.write(observation.tobytes() + mask.tobytes())
    return [support.policy(observation, mask)]
prsi_sim.serve(policy)
"""


def vector_episodes(count, seed, **settings):
    """The first of each game: later ones would favour the short."""
    envs = gymnasium.make_vec(ENV, count, **settings)
    observations, info = envs.reset(seed=seed)
    numbers, seen, rewards = info["game"], [[] for _ in range(count)], np.full(count, np.nan)
    while (going := np.flatnonzero(np.isnan(rewards))).size:
        actions = info["action_mask"].argmax(1)
        for at in going:
            actions[at] = policy(observations[at], info["action_mask"][at])
            if count < 10:
                seen[at].append(observations[at].tobytes() + info["action_mask"][at].tobytes())
        observations, reward, terminated, truncated, info = envs.step(actions)
        rewards = np.where(np.isnan(rewards) & (terminated | truncated), reward, rewards)
    envs.close()
    return numbers, seen, rewards


@pytest.mark.parametrize(
    ("preset", "against"), [("pub", ["greedy"]), ("faraon", ["random", "mcts:iterations=20"])]
)
def test_the_three_see_the_same_observation_in_the_same_position(preset, against):
    run_match(python_bot(RECORDING), against, games=36, seed=7, threads=1, preset=preset, log="games.jsonl")
    served = Path("seen").read_bytes()
    size = OBSERVATION_SIZE + 49
    by_game = {}
    for game in map(json.loads, Path("games.jsonl").read_text().splitlines()):
        turns = sum(game["lineup"][move["seat"]] == 0 for move in game["moves"])
        by_game[game["game"]], served = served[: turns * size], served[turns * size :]
    assert served == b""

    for steps in episodes(6, 7, against=against, preset=preset):
        seen = b"".join(step[0].tobytes() + step[4]["action_mask"].tobytes() for step in steps[:-1])
        assert seen == by_game[steps[0][4]["game"]]
    numbers, seen, _ = vector_episodes(4, 5, against=against, preset=preset)
    assert b"".join(seen[2]) == by_game[numbers[2]]


def test_their_win_rates_agree_within_their_intervals():
    def interval(wins):
        return np.mean(wins) + np.array([-1.96, 1.96]) * np.std(wins) / np.sqrt(len(wins))

    intervals = [
        interval([steps[-1][1] == 1 for steps in episodes(2000, 1)]),
        interval(vector_episodes(10_000, 2)[2] == 1),
        run_match(python_bot(SERVED), "greedy", games=6000, seed="served")["players"][0]["interval"],
    ]
    print(np.round(intervals, 3))
    assert max(low for low, _ in intervals) <= min(high for _, high in intervals) < 0.5


def test_a_served_policy_enters_tournaments_and_reviews():
    bot = python_bot(SERVED)
    for words in (["tournament", bot, "greedy", "random"], ["review", "--a", bot, "--b", "greedy"]):
        line = [os.environ["PRSI_SIM"], *words, "--games=20", "--threads=1", "--json"]
        assert json.loads(subprocess.check_output(line))["kind"] == words[0]


def test_a_policy_that_draws_lots_repeats_its_games():
    bot = python_bot("""
import numpy, random, prsi_sim
luck = []
prsi_sim.serve(
    lambda _, mask: numpy.random.choice(numpy.flatnonzero(mask)[: random.randint(1, 2) + luck[-1] % 2]),
    new_game=luck.append,
)""")
    one, two = (run_match(bot, "greedy", games=200, seed=1, threads=threads) for threads in (1, 2))
    assert (one["players"], one["turns"]) == (two["players"], two["turns"])
