"""Learns Prší from nothing by playing itself, with NumPy alone, and has prsi-sim judge the result.

    python3 learn.py            # by self-play; saves weights.npz
    python3 learn.py imitate    # from grandmaster's ratings instead
    prsi-sim league add "exec:python3 learn.py weights.npz" --name learner

A network rates the position after each legal move, and the best is played. It learns by Q(λ).
It needs the package prsi_sim: see docs/guides/python.md.
"""

import sys
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

import prsi_sim
from prsi_sim import ACTIONS, FIELDS, OBSERVATION_SIZE, PASS, Step

TABLES, STEPS, ROUNDS, BATCH = 512, 32, 600, 256
WIDTHS, RATE, TRACE = [96, 32, 1], 0.004, 0.4
# The share of moves made at random. From about 0.4, it ends up much weaker.
EXPLORING = 0.25
# Without a cost for each choice, putting off the end looks as good as winning.
DISCOUNT = 0.997

# By action: the card, and the suit to follow.
CARDS = np.array([*range(32), *np.repeat([5, 13, 21, 29], 4), 0])
SUITS = np.array([*np.repeat(range(4), 8), *np.tile(range(4), 4), 0])
# By rank: what the card does.
PLAIN, SEVEN, ACE, OVER = range(4)
KINDS = np.array([SEVEN, PLAIN, PLAIN, PLAIN, PLAIN, OVER, PLAIN, ACE])
OF_KIND = np.eye(4, dtype=np.float32)[:, KINDS]

Array = NDArray[Any]
luck = np.random.default_rng(1)


def tally(counts: Array, most: int) -> Array:
    """A count of n as n ones and then zeros, which a network reads better than a number."""
    return np.asarray(counts[..., None, :] > np.arange(most, dtype=counts.dtype)[:, None])


def positions_after(observations: Array, masks: Array) -> Array:
    """The network's inputs, with a row for each legal move. Until then the moves are the last axis."""
    games, actions = np.divmod(np.flatnonzero(masks), ACTIONS)
    moves, plays = np.arange(len(actions)), actions != PASS

    def field(name: str, bits: int = 32) -> Array:
        return observations[:, FIELDS[name]][:, :bits].T.take(games, 1)

    top = np.where(plays, CARDS[actions], observations[:, FIELDS["top"]].argmax(1)[games])
    suit = np.where(plays, SUITS[actions], observations[:, FIELDS["suit"]].argmax(1)[games])
    sets = np.stack([field(name) for name in ("hand", "unseen", "other1_known", "other1_declined")])
    sets[0, top, moves] = 0
    cards = sets.reshape(4, 4, 8, -1)
    counts = (OF_KIND @ cards).astype(np.int8)  # By set, suit and kind.

    # The suits are alike, so they go from the hand's weakest to its strongest, and then the one to follow.
    strengths = np.array([4, 6, 5, 0], np.float32) @ counts[0]
    strengths[suit, moves] = np.inf
    by_suit = counts[:, strengths.argsort(0), :, moves].transpose(2, 0, 3, 1).copy()
    totals = counts[:3].sum(1, np.int8)
    kind = np.where(plays, KINDS[top % 8], -1)
    owed = field("owed", 8)
    drawn = ~plays * np.maximum(owed.sum(0, np.int8), 1 - field("stands")[0])
    facts = [
        tally(by_suit[:3, :, PLAIN], 4),
        by_suit[:, :, [SEVEN, ACE]] > 0,
        by_suit[3, :, PLAIN] > 0,
        tally(totals, 4),
        tally(totals[0].sum(0, np.int8) + drawn, 14),
        tally(totals[0, PLAIN] + totals[0, OVER] + drawn, 10),
        tally(cards[:3].sum(1, np.int8)[:, top % 8, moves] * (kind == PLAIN), 2),
        tally(drawn, 6),
        kind == np.arange(-1, 4)[:, None],
        owed[::2] * plays,
        field("other1_size", 14),
        field("other1_recent_draws", 4),
        field("talon_size", 24)[::2],
    ]
    return np.concatenate([fact.reshape(-1, len(moves)) for fact in facts]).T


class Network:
    def __init__(self) -> None:
        inputs = positions_after(np.zeros((1, OBSERVATION_SIZE), np.int8), np.ones((1, ACTIONS))).shape[1]
        self.weights: list[Array] = []
        for size, width in pairwise([inputs, *WIDTHS]):
            self.weights += [luck.normal(0, size**-0.5, (size, width)).astype("f4"), np.zeros(width, "f4")]
        self.means = [np.zeros_like(one) for one in self.weights]
        self.squares = [np.ones_like(one) for one in self.weights]

    def __call__(self, positions: Array) -> Array:
        """The chance of winning from each."""
        self.layers: list[Array] = []
        layer = positions.astype(np.float32)
        for weights, biases in zip(self.weights[::2], self.weights[1::2], strict=True):
            self.layers.append(layer * (layer > 0) if self.layers else layer)
            layer = self.layers[-1] @ weights + biases
        return np.asarray(0.5 + 0.5 * np.tanh(layer[:, 0] / 2))

    def learn(self, positions: Array, chances: Array, rate: float) -> None:
        """One pass of Adam towards those chances, where they are known."""
        known = luck.permutation(np.flatnonzero(~np.isnan(chances)))
        for some in np.array_split(known, len(known) // BATCH):
            slope = (chances[some] - self(positions[some])).astype(np.float32)[:, None]
            slopes: list[Array] = []
            for at, layer in reversed(list(enumerate(self.layers))):
                slopes[:0] = [layer.T @ slope, slope.sum(0)]
                if at > 0:
                    slope = slope @ self.weights[2 * at].T * (layer > 0)
            for one, slope, mean, square in zip(self.weights, slopes, self.means, self.squares, strict=True):
                # The tiny term keeps unused weights' means from becoming denormal, which is slow.
                mean += 0.1 * (slope + 1e-10 - mean)
                square += 0.01 * (slope**2 + 1e-10 - square)
                one += rate * mean / (np.sqrt(square) + 1e-3)

    def chances(self, positions: Array, masks: Array) -> Array:
        """By game and action, and below 0 for an illegal one."""
        chances = np.full(masks.shape, -1, np.float32)
        chances[masks] = self(positions)
        return chances

    def policy(self, observations: Array, masks: Array) -> Array:
        return np.asarray(self.chances(positions_after(observations, masks), masks).argmax(1))


def play_round(network: Network, tables: prsi_sim.Tables, step: Step) -> tuple[Step, Array, Array]:
    """Gives the last step, and the positions that were chosen, with what each turned out to be worth."""
    rows = np.arange(TABLES)
    chosen, sequels = [], []
    for _ in range(STEPS):
        masks, seats = step.masks, step.seats
        positions = positions_after(step.observations, masks)
        chances = network.chances(positions, masks)
        actions = chances.argmax(1)
        explores = luck.random(TABLES) < EXPLORING
        actions[explores] = (luck.random((explores.sum(), ACTIONS)) * masks[explores]).argmax(1)
        chosen.append(positions[np.searchsorted(np.flatnonzero(masks), ACTIONS * rows + actions)])
        step = tables.step(actions)
        sequels.append((seats, masks.sum(1) > 1, chances.max(1), chances[rows, actions], step))

    # A choice is worth what its own seat expects at its next ones, as far as those were its best.
    later = np.full((TABLES, 2), np.nan)
    worths: list[Array] = []
    for seats, is_choice, best, taken, after in reversed(sequels):
        later[after.ended] = after.rewards[after.ended] > 0
        worth = later[rows, seats]
        worths.insert(0, np.where(is_choice, worth, np.nan))
        mixed = best + TRACE * (taken == best) * np.nan_to_num(worth - best)
        later[rows, seats] = np.where(is_choice, DISCOUNT * mixed, worth)
    return step, np.concatenate(chosen), np.concatenate(worths)


def play_itself(network: Network) -> None:
    with prsi_sim.Tables(TABLES, copy=False) as tables:
        step = tables.reset(seed=1)
        for done in range(ROUNDS):
            step, positions, worths = play_round(network, tables, step)
            network.learn(positions, worths, RATE * (1 - done / ROUNDS))
            if done % 100 == 0:
                print(f"After {(done + 1) * STEPS * TABLES:,} moves:", judge(network, 2000, "on the way"))


def imitate(network: Network, passes: int = 10) -> None:
    data = prsi_sim.record("grandmaster", "greedy", games=5000, seed=1)
    positions = np.ascontiguousarray(positions_after(data["observations"], data["masks"]))
    chances = data["chances"][data["masks"]]
    for done in range(passes):
        network.learn(positions, chances, RATE / 2 * (1 - done / passes))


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
