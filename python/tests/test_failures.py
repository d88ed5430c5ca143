"""Each names its cause. conftest.py checks that no process is left."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import gymnasium
import pytest
from gymnasium.error import ResetNeeded
from support import ENV, children, eventually, is_alive, plugin, python_bot, write

import prsi_sim
from prsi_sim import PASS, EngineError, InputError

MAKERS = [gymnasium.make, lambda name, **settings: gymnasium.make_vec(name, 2, **settings)]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"against": "gready"}, "Did you mean greedy"),
        ({"against": "./none.ts"}, "no strategy file ./none.ts"),
        ({"against": "exec:./none"}, "cannot start ./none"),
        ({"against": "mcts:iterations=0"}, "iterations must be"),
        ({"against": ["greedy"] * 6}, "at most 6 players"),
        ({"against": []}, "at least one"),
        ({"against": "champion", "preset": "faraon"}, "champion"),
        ({"against": "self"}, "is no strategy: only train has"),
        ({"preset": "pubb"}, "Did you mean pub"),
        ({"rules": {"handSise": 5}}, "Did you mean handSize"),
        ({"rules": {"cards": {"8": "skipp"}}}, "Did you mean skip"),
        ({"rules": "none.toml"}, "none.toml"),
        ({"players": 3}, "no setting 'players'.*rules="),
        ({"on_illegal": "error"}, "'lose', 'raise'"),
        ({"dtype": "flaot"}, "dtype is a type of number"),
        ({"against": None}, "prsi_sim.Tables"),
    ],
)
def test_a_mistake_in_the_settings(settings, message, capsys):
    for make in MAKERS:
        with pytest.raises(InputError, match=message):
            make(ENV, **settings)
    assert capsys.readouterr().err == ""


def greeting(text):
    return f"printf '\\{len(text):03o}\\0\\0\\0%s' '{text}'; exec sleep 100"


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("echo 'error: unknown command \"environment\".' >&2; exit 2", "does not match.*unknown command"),
        ("echo hello there; exec sleep 100", "does not match.*no greeting"),
        ("exit 0", "does not match.*exited with status 0"),
        ("trap '' TERM; sleep 100", "does not match.*said nothing"),
        (greeting('{"environment":2,"observation":2}'), "does not match.*observations 2, not 2 and 1"),
    ],
)
def test_another_program(script, message, monkeypatch):
    monkeypatch.setattr(prsi_sim.engine, "_GREETING_SECONDS", 1 if "nothing" in message else 60)
    monkeypatch.setenv("PRSI_SIM", write("other", f"#!/bin/sh\n{script}\n"))
    with pytest.raises(EngineError, match=message):
        gymnasium.make(ENV)


def test_no_program(monkeypatch):
    monkeypatch.setenv("PRSI_SIM", "nowhere")
    for start in (lambda: gymnasium.make(ENV), prsi_sim.run_match):
        with pytest.raises(EngineError, match=r"cannot find the program 'nowhere'.*PRSI_SIM"):
            start()


@pytest.mark.parametrize(("name", "message"), [("SIGKILL", "killed by signal 9"), ("SIGTERM", "Interrupted")])
def test_an_engine_that_dies_is_started_again_by_reset(name, message):
    with gymnasium.make(ENV) as env:
        first, _ = env.reset(seed=1)
        os.kill(children()[0], getattr(signal, name))
        eventually(lambda: not children())
        with pytest.raises(EngineError, match=message):
            env.step(PASS)
        with pytest.raises(ResetNeeded):
            env.step(PASS)
        assert (env.reset(seed=1)[0] == first).all()


@pytest.mark.parametrize(
    ("deed", "message"),
    [
        (
            "throw new Error('no');",
            r"mine threw Error: no\n.*mine\.cjs.*Where: +seed 1, game 1, turn 1.*Position",
        ),
        ("return 200;", "mine made an illegal move"),
        ("for (;;);", "mine took longer than 1 s"),
        ("process.exit(3);", r"mine called process\.exit\(3\)"),
    ],
)
def test_an_opponents_fault(deed, message):
    with (
        gymnasium.make(ENV, against=plugin(deed), move_timeout=1) as env,
        pytest.raises(EngineError, match=f"(?s){message}"),
    ):
        env.reset(seed=1)


DEAF_BOT = """
import os, time
input()
print('{"protocol":1}', flush=True)
with open("pid.new", "w") as file:
    file.write(str(os.getpid()))
os.rename("pid.new", "pid")
time.sleep(100)
"""
# As in a notebook, Python lives on after Ctrl-C, and still holds the environment.
INTERRUPTED = """
import gymnasium, prsi_sim, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
bot = sys.argv[1]
try:
    {}
except KeyboardInterrupt:
    print("interrupted", flush=True)
    input()
"""


@pytest.mark.parametrize(
    "work",
    [
        f"env = gymnasium.make('{ENV}', against=bot, move_timeout=0); env.reset(seed=1)",
        "prsi_sim.run_match(bot, 'greedy', move_timeout=0, threads=1)",
    ],
)
def test_ctrl_c_leaves_no_process(work):
    line = [sys.executable, "-c", INTERRUPTED.format(work), python_bot(DEAF_BOT)]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as python:
        eventually(Path("pid").exists)
        [engine] = children(python.pid)
        python.send_signal(signal.SIGINT)
        assert python.stdout.readline() == "interrupted\n"
        assert not is_alive(engine)
        eventually(lambda: not is_alive(int(Path("pid").read_text())))
        python.communicate("\n")


@pytest.mark.parametrize("end", ["1 / 0", "os.kill(os.getpid(), 9)", "del env; gc.collect(); input()"])
def test_an_environment_that_is_never_closed_leaves_no_process(end):
    script = f"import gc, gymnasium, os; env = gymnasium.make('{ENV}'); print(flush=True); input(); {end}"
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0
    ) as python:
        python.stdout.readline()
        [engine] = children(python.pid)
        python.stdin.write(b"\n")
        eventually(lambda: not is_alive(engine))


def test_a_match_ends_when_python_is_killed():
    script = "import prsi_sim; prsi_sim.run_match('mc', 'greedy', games=10**10, threads=1, log='games.jsonl')"
    with subprocess.Popen([sys.executable, "-c", script]) as python:
        eventually(Path("games.jsonl").exists)
        [engine] = children(python.pid)
        python.kill()
    eventually(lambda: not is_alive(engine))
