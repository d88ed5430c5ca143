from pathlib import Path

import pytest
from support import plugin, python_bot

from prsi_sim import EngineError, InputError, run_match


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
        ([len], {}, "prsi_sim.serve"),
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
