import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from support import plugin, write

from prsi_sim import FIELDS, EngineError, InputError, record, record_in_parts, run_match


def command(line):
    subprocess.run([os.environ["PRSI_SIM"], *line.split()], check=True, capture_output=True)


def assert_same(data, expected):
    assert data.keys() <= expected.keys()
    for name, values in data.items():
        np.testing.assert_array_equal(values, expected[name])


def test_the_rows_are_the_first_players_in_the_match_and_rating_them_changes_no_game():
    lineup, options = ["mcts:iterations=30", "random"], {"games": 230, "seed": 7, "preset": "pub"}
    data = record(*lineup, **options)
    assert_same(data, record(*lineup, threads=1, kernel=False, **options))
    result = run_match(*lineup, log="games.jsonl", **options)
    logged = record(log="games.jsonl")
    chances = data.pop("chances")
    assert_same(data, {name: values[logged["players"] == 0] for name, values in logged.items()})
    assert len(set(data["games"][data["rewards"] == 1])) == result["players"][0]["wins"]
    assert np.array_equal(~np.isnan(chances), data["masks"])
    assert np.isnan(logged["chances"]).all()


def test_a_chance_is_that_of_its_action():
    rating = "analyse: (view) => view.legalMoves().map((move) => ({ move, chance: move / 200 })), choose"
    mine = plugin("return view.legalMoves()[0];")
    Path(mine).write_text(Path(mine).read_text().replace("choose", rating))
    data = record(mine, "greedy", games=20, seed=1, dtype=np.float32)
    rows, cards = np.nonzero(data["masks"][:, :32])
    np.testing.assert_allclose(data["chances"][rows, cards], cards / 200, rtol=1e-6)
    assert data["observations"].dtype == np.float32
    assert np.isnan(record("greedy", games=2)["chances"]).all()


def test_parts_are_the_same_rows():
    options = {"games": 500, "seed": 1}
    parts = list(record_in_parts("random", "greedy", rows=1000, **options))
    assert {len(part["actions"]) for part in parts[:-1]} == {1000}
    assert_same(
        {name: np.concatenate([part[name] for part in parts]) for name in parts[0]},
        record("random", "greedy", **options),
    )


def test_only_the_parts_that_are_taken_are_played():
    parts = record_in_parts("greedy", "greedy", games=10**11, rows=10)
    assert next(parts)["observations"][:, FIELDS["hand"]].any(1).all()
    parts.close()


@pytest.mark.parametrize(
    ("line", "column"),
    [
        ("tournament greedy random krejca --games 4", "matches"),
        ("series loser-more --a greedy --b random --count 2", "rounds"),
    ],
)
def test_every_move_of_a_log_has_a_row(line, column):
    command(f"{line} --seed 1 --log games.jsonl")
    text = Path("games.jsonl").read_text()
    data = record("games.jsonl")
    moves = [move for game in map(json.loads, text.splitlines()) for move in game["moves"]]
    assert data["seats"].tolist() == [move["seat"] for move in moves]
    assert data["masks"][np.arange(len(moves)), data["actions"]].all()
    assert data[column].max() > 1
    assert_same(record(log=write("saved.txt", "\ufeff" + text.replace("\n", "\r\n\r\n"))), data)


def test_a_mistake_or_a_fault_is_named():
    for lineup, options, message in [
        ([], {}, "a lineup"),
        (["greedy"], {"log": "games.jsonl"}, "or else only a log"),
        (["greedy"], {"gmes": 5}, "no option 'gmes'"),
        (["gready"], {}, "Did you mean greedy"),
        ([], {"log": "none.jsonl"}, "none.jsonl"),
        ([], {"log": write("notes.txt", "hello")}, "notes.txt"),
    ]:
        with pytest.raises(InputError, match=message):
            record(*lineup, **options)
    with pytest.raises(EngineError, match=r"(?s)mine threw Error: tired.*game 0"):
        record(plugin("throw new Error('tired');"), "greedy", games=1000)
