import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from support import plugin, policies, python_bot

from prsi_sim import EngineError, IllegalActionError, InputError, run_match


def test_the_lineup_may_be_named_in_any_way():
    options = {"games": 1000, "seed": 7, "rules": {"handSize": 5}}
    results = [
        run_match("greedy", "random", **options),
        run_match(["greedy", "random"], **options),
        run_match(players=["greedy", "random"], kernel=False, **options),
        run_match(a="greedy", b="random", out=[Path("a.html"), "b.csv"], **options),
    ]
    assert all(result["players"] == results[0]["players"] for result in results)
    assert (results[0]["games"], results[0]["seed"], results[0]["rules"]["handSize"]) == (1000, "7", 5)
    assert sorted(path.name for path in Path().iterdir()) == ["a.html", "b.csv"]


def test_a_value_is_never_taken_for_a_flag():
    assert run_match("greedy", "random", games=2, seed="--help; $HOME")["seed"] == "--help; $HOME"


@pytest.mark.parametrize(
    ("lineup", "options", "message"),
    [
        (["gready"], {}, "Did you mean greedy"),
        (["greedy"], {"gmes": 5}, "unknown option '--gmes'.*--games"),
        (["greedy"], {"a": "random"}, "given twice"),
        (["greedy"], {"players": 3}, "rules={'players': 3}"),
        (["greedy"] * 7, {}, "at most 6"),
        ([5], {}, "or a function"),
        ([policies], {"gmes": 5}, "unknown option '--gmes'"),
        ([policies], {"on_fault": "forfeit"}, "prsi_sim.serve"),
        ([lambda *_: 48], {}, "a whole number for each of"),
        ([lambda _, masks: (masks.argmax(1), None)], {}, "a whole number for each of"),
    ],
)
def test_a_mistake_is_named(lineup, options, message):
    with pytest.raises(InputError, match=f"(?s){message}"):
        run_match(*lineup, **options)


def test_a_fault_keeps_the_games_before_it():
    mine = plugin("if (view.turns > 40) throw new Error('tired'); return view.legalMoves()[0];")
    with pytest.raises(EngineError, match="strategy mine threw Error: tired") as caught:
        run_match(mine, "greedy", games=10_000, seed=1)
    assert 0 < caught.value.partial["games"] < 10_000


def test_the_traceback_of_a_served_policy_is_shown(capsys):
    with pytest.raises(EngineError, match="exited with status 1"):
        run_match(python_bot("import prsi_sim\nprsi_sim.serve(lambda *_: 1 / 0)"), "greedy", threads=1)
    assert "ZeroDivisionError" in capsys.readouterr().err


SERVED = "import prsi_sim, support\nprsi_sim.serve(support.policies, batched=True)"


def figures(result):
    named = {"strategy", "label", "spec", "command", "hash"}
    players = [{key: one[key] for key in one.keys() - named} for one in result["players"]]
    return {**result, "players": players, "timing": None}


@pytest.mark.parametrize(
    ("lineup", "options"),
    [
        (["me", "greedy"], {"games": 2500}),
        (
            ["mcts:iterations=20", "me", "random"],
            {"games": 90, "preset": "pub", "rules": {"finish": "places"}},
        ),
        (["me", "me"], {"games": 60, "rules": {"handSize": 1}, "kernel": False}),
        (["me", "random"], {"sprt": True, "elo0": -100, "elo1": 100}),
    ],
)
def test_a_policy_gets_the_result_and_the_log_that_it_gets_as_a_bot(lineup, options):
    def played_by(me):
        result = run_match([me if one == "me" else one for one in lineup], seed=7, log="log.jsonl", **options)
        return figures(result), [
            json.loads(line)["moves"] for line in Path("log.jsonl").read_text().splitlines()
        ]

    assert played_by(policies) == played_by(python_bot(SERVED))


def test_a_policy_is_asked_in_large_batches_that_are_the_same_in_every_run():
    def sizes():
        seen = []
        run_match(lambda _, masks: seen.append(len(masks)) or masks.argmax(1), "greedy", games=10_000, seed=1)
        return seen

    first = sizes()
    assert (first == sizes(), max(first), np.mean(first) > 200) == (True, 2048, True)


def test_a_policy_meets_a_plugin_and_a_time_limit():
    result = run_match(policies, plugin("return view.legalMoves()[0];"), time="3s", out="result.html")
    assert (result["outOfTime"], result["games"] > 0, Path("result.html").exists()) == (True, True, True)


def test_what_goes_wrong_beside_a_policy_is_raised():
    with pytest.raises(ZeroDivisionError):
        run_match(lambda *_: 1 / 0, "greedy")
    with pytest.raises(IllegalActionError, match="action 5 is not legal for the policy in game 0"):
        run_match(lambda _, masks: np.full(len(masks), 5), "greedy")
    with pytest.raises(EngineError, match="strategy mine threw Error: tired"):
        run_match(policies, plugin("throw new Error('tired');"))


def test_policies_are_told_apart_by_identity_and_get_the_numbers_that_they_ask_for():
    @dataclass
    class Agent:
        weights: np.ndarray

        def __call__(self, observations, masks):
            assert observations.dtype == np.float32
            return np.full(len(masks), 5)

    result = run_match(Agent(np.ones(2)), Agent(np.ones(2)), games=10, dtype=np.float32, on_illegal="replace")
    assert [player["label"] for player in result["players"]] == ["python:policy1", "python:policy2"]
