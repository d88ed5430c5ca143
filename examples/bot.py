"""A Prší bot for prsi-sim, on the standard library alone.

    prsi-sim --a bot.py --b random

Each message is one line of JSON on standard input, and each reply one on standard output.
Print anything else to standard error. docs/reference/protocol.md describes every field.
"""

import json
import random
import sys


def choose(view, legal, rng):
    """Plays from the longest suit, and saves overs for when nothing else goes."""

    def held(suit):
        return sum(card[1] == suit and card[0] != "O" for card in view["hand"])

    plays = [move for move in legal if move not in ("draw", "stand")]
    plain = [move for move in plays if not move.startswith("O")]
    # The last letter of a play is the suit to follow after it: 9H, or OH:L.
    return max(plain or plays, key=lambda move: (held(move[-1]), rng.random()), default=legal[-1])


def reply(message):
    print(json.dumps(message), flush=True)


def main():
    rng = random.Random()
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "hello":
            reply({"protocol": 1})
        elif message["type"] == "game":
            rng.seed(message["seed"])  # This is what makes a run repeatable.
        elif message["type"] == "move":
            reply({"move": choose(message["view"], message["legal"], rng)})


if __name__ == "__main__":
    main()
