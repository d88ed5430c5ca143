import os
import random
import shlex
import subprocess
import sys
import time
import zlib
from pathlib import Path

import gymnasium
import numpy as np

ROOT = Path(__file__).parents[2]
ENV = "prsi_sim:Prsi-v0"


def policy(observation, mask):
    """It depends on every bit, and passes only when it must."""
    plays = np.flatnonzero(mask[:48])
    return plays[zlib.crc32(observation.tobytes()) % len(plays)] if len(plays) else 48


def policies(observations, masks):
    return [policy(*pair) for pair in zip(observations, masks, strict=True)]


def random_rules(seed):
    """Keyword arguments, with some of every kind of rule."""
    luck = random.Random(seed)
    choices = {
        "players": [2, 3, 4, 6],
        "handSize": [1, 3, 4],
        "maxTurns": [20, 80],
        "finish": ["first", "places"],
        "recycle": ["shuffle", "flip"],
        "several": ["off", "on", "burn"],
        "cards": [{}, {"8": "reverse"}, {"9": "again", "KL": "draw4"}],
        **dict.fromkeys(["voluntaryDraw", "playAfterDraw", "redSevenReturns"], (False, True)),
        **dict.fromkeys(["drawUntilPlayable", "playAfterDebt"], (False, False, True)),
    }
    return {"rules": {name: luck.choice(values) for name, values in choices.items()}, "kernel": seed % 4 > 0}


def episodes(count, seed=1, **settings):
    """Each is a list of `(observation, reward, terminated, truncated, info)`, from its reset on."""
    with gymnasium.make(ENV, **settings) as env:
        for episode in range(count):
            observation, info = env.reset(seed=seed if episode == 0 else None)
            steps = [(observation, 0, False, False, info)]
            while not any(steps[-1][2:4]):
                steps.append(env.step(policy(steps[-1][0], env.unwrapped.action_masks())))
            yield steps


def write(name, text):
    Path(name).write_text(text)
    Path(name).chmod(0o755)
    return f"./{name}"


def python_bot(text, name="bot.py"):
    return "exec:" + shlex.join([sys.executable, write(name, text)])


def plugin(choose):
    return write(
        "mine.cjs", f"module.exports = {{ name: 'mine', create: () => ({{ choose(view) {{ {choose} }} }}) }};"
    )


def _processes():
    listing = subprocess.Popen(["ps", "-A", "-o", "pid=,ppid=,stat="], stdout=subprocess.PIPE, text=True)
    rows = [line.split() for line in listing.communicate()[0].splitlines()]
    return {
        int(pid): int(parent) for pid, parent, state in rows if state[0] != "Z" and int(pid) != listing.pid
    }


def children(pid=None):
    return [child for child, parent in _processes().items() if parent == (pid or os.getpid())]


def is_alive(pid):
    return pid in _processes()


def eventually(check):
    for _ in range(600):
        if check():
            return
        time.sleep(0.05)
    raise AssertionError("it did not happen in 30 s")
