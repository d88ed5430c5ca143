"""Learns Prší from nothing by playing itself (PPO), with NumPy alone, and has prsi-sim judge the result.

    python3 learn.py            # by self-play; saves weights.npz
    python3 learn.py imitate    # from grandmaster's moves instead
    prsi-sim league add "exec:python3 learn.py weights.npz" --name learner

It needs the package prsi_sim: see docs/guides/python.md.
"""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

import prsi_sim
from prsi_sim import ACTIONS, FIELDS, PASS, Step

TABLES, STEPS, ROUNDS, BATCH = 2048, 32, 240, 1024
WIDTH, RATE, TRACE, CLIP, ENTROPY = 48, 0.003, 0.7, 0.2, 0.03

CHOICES = np.eye(ACTIONS, dtype=np.float32)

Array = NDArray[Any]
luck = np.random.default_rng(1)


def bits(name: str, count: int) -> Array:
    return np.arange(FIELDS[name].start, FIELDS[name].start + count)


# The suits are alike, so one small network looks at each in turn. These are the bits that it sees of each.
SETS = [bits(name, 32) for name in ("hand", "playable", "pile", "top", "other1_known")]
SETS += [bits("other1_declined", 64)[:32], bits("other1_declined", 64)[32:]]
SETS += [bits("suit", 4), bits("other1_chosen_suit", 4)]
SHARED = [bits("other1_size", 8), bits("other1_recent_draws", 2), bits("owed", 4), bits("stands", 1)]
SHARED += [bits("talon_size", 24)[::3]]
INPUTS = np.hstack([one.reshape(4, -1) for one in SETS] + [np.tile(one, (4, 1)) for one in SHARED])

# For each suit it scores 8 ranks, naming that suit, passing, and the reward. This adds them up by action.
SUMS = np.zeros((4, 11, ACTIONS + 1), np.float32)
for suit in range(4):
    SUMS[suit, range(8), range(8 * suit, 8 * suit + 8)] = 1
    SUMS[suit, 5, 32 + 4 * suit : 36 + 4 * suit] = SUMS[suit, 8, 32 + suit : PASS : 4] = 1
    SUMS[suit, 9, PASS] = SUMS[suit, 10, ACTIONS] = 0.25


class Network:
    """Each layer has weights for a suit's own inputs, weights for their sum over the suits, and a bias."""

    def __init__(self) -> None:
        self.weights: list[Array] = []
        for size, width, scale in [(INPUTS.shape[1], WIDTH, 1), (WIDTH, WIDTH, 1), (WIDTH, 11, 0.1)]:
            own, summed = (scale * luck.normal(0, size**-0.5, (2, size, width))).astype(np.float32)
            self.weights += [own, summed / 4, np.zeros(width, np.float32)]
        self.means = [np.zeros_like(one) for one in self.weights]
        self.squares = [np.ones_like(one) for one in self.weights]

    def __call__(self, inputs: Array, masks: Array) -> tuple[Array, Array]:
        """The chance of choosing each action, and the reward to expect."""
        self.layers = []
        layer = inputs.transpose(1, 0, 2).astype(np.float32, order="C")
        for at in range(0, len(self.weights), 3):
            own, summed, bias = self.weights[at : at + 3]
            layer = np.maximum(layer, 0, out=layer)
            self.layers.append((layer, layer.sum(0)))
            layer = layer @ own
            layer += self.layers[-1][1] @ summed + bias
        outputs = (layer @ SUMS).sum(0)
        scores = np.where(masks, outputs[:, :ACTIONS], -np.inf)
        chances = np.exp(scores - scores.max(1, keepdims=True))
        return chances / chances.sum(1, keepdims=True), outputs[:, ACTIONS]

    def improve(self, score_slopes: Array, value_slopes: Array, rate: float) -> None:
        """A step of Adam up those slopes of the last call's outputs."""
        slope = np.column_stack([score_slopes, value_slopes]).astype(np.float32) @ SUMS.transpose(0, 2, 1)
        slopes: list[Array] = []
        for at, (layer, total) in reversed(list(enumerate(self.layers))):
            summed = slope.sum(0)
            slopes[:0] = [(layer.transpose(0, 2, 1) @ slope).sum(0), total.T @ summed, summed.sum(0)]
            if at > 0:
                slope = (slope @ self.weights[3 * at].T + summed @ self.weights[3 * at + 1].T) * (layer > 0)
        for weights, slope, mean, square in zip(self.weights, slopes, self.means, self.squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            weights += rate * mean / (np.sqrt(square) + 1e-3)

    def policy(self, observations: Array, masks: Array) -> Array:
        return np.asarray(self(observations.take(INPUTS, 1), masks)[0].argmax(1))


def batches(rows: Array) -> list[Array]:
    return np.array_split(luck.permutation(rows), len(rows) // BATCH)


def play_round(network: Network, tables: prsi_sim.Tables, step: Step) -> tuple[Step, list[Array]]:
    """Gives the last step, and the moves with what each turned out to be worth."""
    rows = np.arange(TABLES)
    moves, sequels = [], []
    for _ in range(STEPS):
        inputs, masks, seats = step.observations.take(INPUTS, 1), step.masks, step.seats
        chances, values = network(inputs, masks)
        actions = (chances / luck.standard_exponential(chances.shape).clip(1e-9)).argmax(1)
        step = tables.step(actions)
        moves.append((inputs, masks, actions, chances[rows, actions], values))
        sequels.append((seats, values, step.ended, step.rewards))

    # A move is worth what its own seat expects later. The other seat's guess would not know this hand.
    values = network(step.observations.take(INPUTS, 1), step.masks)[1]
    later = values[:, None] * np.where(step.seats[:, None] == [0, 1], 1, -1)
    worths: list[Array] = []
    for seats, values, ended, rewards in reversed(sequels):
        later[ended] = rewards[ended]
        worths.insert(0, later[rows, seats])
        later[rows, seats] = values + TRACE * (worths[0] - values)
    return step, [np.concatenate(column) for column in (*zip(*moves, strict=True), worths)]


def play_itself(network: Network) -> None:
    with prsi_sim.Tables(TABLES) as tables:
        step = tables.reset(seed=1)
        for done in range(ROUNDS):
            step, (inputs, masks, actions, taken, values, worths) = play_round(network, tables, step)
            left = 1 - done / ROUNDS
            for some in batches(np.arange(len(worths))):
                chances, expected = network(inputs[some], masks[some])
                chosen = CHOICES[actions[some]]
                ratios, gains = (chances * chosen).sum(1) / taken[some], worths[some] - values[some]
                pushes = gains * ratios * ((ratios - 1) * np.sign(gains) < CLIP)
                surprises = -chances * np.log(chances + 1e-9)
                spreading = surprises - chances * surprises.sum(1, keepdims=True)
                slopes = pushes[:, None] * (chosen - chances) + ENTROPY * left * spreading
                network.improve(slopes, (worths[some] - expected) / 2, RATE * left)
            if done % 40 == 0:
                print(f"After {(done + 1) * STEPS * TABLES:,} moves:", judge(network, 4000, "on the way"))


def imitate(network: Network, passes: int = 8) -> None:
    """Takes the card that grandmaster rates best. Its draws pay only with its own endgame."""
    data = prsi_sim.record("grandmaster", "greedy", games=10_000, seed=1)
    inputs, masks = data["observations"].take(INPUTS, 1), data["masks"]
    best = np.nan_to_num(data["chances"][:, :PASS], nan=-1).argmax(1)
    for done in range(passes):
        for some in batches(np.flatnonzero(masks[:, :PASS].any(1))):
            chances, expected = network(inputs[some], masks[some])
            network.improve(CHOICES[best[some]] - chances, 0 * expected, 3 * RATE * (1 - done / passes))


def judge(network: Network, games: int, seed: str) -> str:
    me = prsi_sim.run_match(network.policy, "greedy", games=games, seed=seed)["players"][0]
    low, high = me["interval"]
    return f"{me['winRate']:.1%} ({low:.1%} to {high:.1%}) of {games:,} games against greedy."


if __name__ == "__main__":
    network, words = Network(), sys.argv[1:]
    if words and words != ["imitate"]:
        network.weights = list(np.load(words[0]).values())
        prsi_sim.serve(network.policy, batched=True)
    else:
        (imitate if words else play_itself)(network)
        np.savez("weights.npz", *network.weights)
        print("In the end it wins", judge(network, 20_000, "judge"))
