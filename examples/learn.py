"""Learns Prší from nothing by policy gradients (REINFORCE), and has prsi-sim judge the result.

    python3 learn.py                  # trains, saves policy.npy, and plays a match against random
    prsi-sim --a "exec:python3 learn.py policy.npy" --b greedy

It needs the package prsi_sim: see docs/guides/python.md.
"""

import shlex
import sys

import gymnasium
import numpy as np
from numpy.typing import NDArray

import prsi_sim

GAMES, STEPS, UPDATES, RATE = 1024, 32, 400, 0.02
INPUTS = prsi_sim.FIELDS["turns_left"].start  # The table, without the opponents' moves and the rules.

Floats = NDArray[np.float32]


def train() -> Floats:
    """The policy is linear: each input has a weight for each action."""
    envs = gymnasium.make_vec("prsi_sim:Prsi-v0", GAMES, against="random")
    luck = np.random.default_rng(1)
    weights = np.zeros((INPUTS, prsi_sim.ACTIONS), np.float32)
    squares = np.zeros_like(weights)
    observations, info = envs.reset(seed=1)
    for update in range(1, UPDATES + 1):
        steps = []
        for _ in range(STEPS):
            inputs = observations[:, :INPUTS].astype(np.float32)
            scores = np.where(info["action_mask"], inputs @ weights, -np.inf)
            chances = np.exp(scores - scores.max(1, keepdims=True))
            chances /= chances.sum(1, keepdims=True)
            actions = (scores + luck.gumbel(size=scores.shape)).argmax(1)
            observations, rewards, terminated, truncated, info = envs.step(actions)
            slopes = np.eye(prsi_sim.ACTIONS, dtype=np.float32)[actions] - chances
            steps.append((inputs, slopes, rewards, terminated | truncated))

        # Each move is credited with the end of its game, or with nothing if that is still to come.
        gradient, outcomes = np.zeros_like(weights), np.zeros(GAMES, np.float32)
        for inputs, slopes, rewards, has_ended in reversed(steps):
            outcomes[has_ended] = rewards[has_ended]
            gradient += inputs.T @ (slopes * outcomes[:, None])
        squares = 0.9 * squares + 0.1 * gradient**2
        weights += RATE * gradient / (np.sqrt(squares) + 1)
        if update % 50 == 0:
            ends = np.concatenate([rewards[has_ended] for *_, rewards, has_ended in steps])
            print(f"{update * STEPS * GAMES:,} steps: wins {np.mean(ends == 1):.1%}")
    envs.close()
    return weights


def play(weights: Floats) -> None:
    prsi_sim.serve(lambda seen, mask: np.where(mask, seen[:INPUTS] @ weights, -np.inf).argmax())


def judge(file: str) -> None:
    bot = "exec:" + shlex.join([sys.executable, __file__, file])
    result = prsi_sim.run_match(bot, "random", games=20_000, seed="judge")
    rate, (low, high) = result["players"][0]["winRate"], result["players"][0]["interval"]
    print(f"Against random it wins {rate:.1%} ({low:.1%} to {high:.1%}) of {result['games']:,} games.")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        play(np.load(sys.argv[1]))
    else:
        np.save("policy.npy", train())
        judge("policy.npy")
