import copy
import json
import os
import pickle
import random
from dataclasses import astuple
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from support import ENV, episodes, plugin, policies, policy, python_bot, random_rules

from prsi_sim import FIELDS, PASS, EngineError, IllegalActionError, InputError, Tables, record, run_match

SERVED = "import prsi_sim, support\nprsi_sim.serve(support.policy)"
CARDS = [rank + suit for suit in "HLAB" for rank in "789TUOKA"]


def rows_in(data, which):
    return [
        (
            data["seats"][at],
            data["observations"][at].tobytes(),
            data["masks"][at].tobytes(),
            data["actions"][at],
        )
        for at in np.flatnonzero(which)
    ]


def whole_games(tables, seed, count):
    """By number, the rows and the rewards of each table's first games."""
    step = tables.reset(seed=seed)
    rows, rewards = {}, {}
    while len(rewards) < count * tables.count:
        before, actions = step, policies(step.observations, step.masks)
        step = tables.step(actions)
        for at, game in enumerate(before.games):
            seen = (
                before.seats[at],
                before.observations[at].tobytes(),
                before.masks[at].tobytes(),
                actions[at],
            )
            rows.setdefault(game, []).append(seen)
            if step.ended[at] and game < count * tables.count * tables.rules["players"]:
                rewards[game] = step.rewards[at].tolist()
        assert not step.rewards[~step.ended].any()
    return {game: (rows[game], rewards[game]) for game in rewards}


@pytest.mark.parametrize("case", range(10))
def test_under_any_rules_tables_play_the_games_of_the_match(case):
    settings = random_rules(case)
    players = settings["rules"]["players"]
    run_match(python_bot(SERVED), games=6 * players, seed="s", threads=1, log="games.jsonl", **settings)
    data = record(log="games.jsonl")
    winners = [json.loads(line)["winner"] for line in Path("games.jsonl").read_text().splitlines()]
    with Tables(3, **settings) as tables:
        games = whole_games(tables, "s", 2)
    assert sorted(games) == list(range(0, 6 * players, players))
    for game, (rows, rewards) in games.items():
        assert rows == rows_in(data, data["games"] == game)
        assert rewards == [
            0 if winners[game] is None else 2 * (seat == winners[game]) - 1 for seat in range(players)
        ]


@pytest.mark.parametrize("case", range(10, 20))
def test_under_any_rules_a_learner_plays_the_games_that_record_gives(case):
    settings = random_rules(case)
    players = settings["rules"]["players"]
    against = [["random", policies], [policies, "mc:playouts=10"], ["greedy"]][case % 3][: players - 1]
    played = list(episodes(2, 7, against=against, **settings))
    games = max(played[-1][0][4]["game"] + 1, 4 * players)
    data = record(policies, against, games=games, seed=7, **settings)
    for steps in played:
        which = data["games"] == steps[0][4]["game"]
        seen = [(step[4]["seat"], step[0].tobytes(), step[4]["action_mask"].tobytes()) for step in steps[:-1]]
        # A game that is decided before the learner's turn has one step, and no row.
        assert seen == [row[:3] for row in rows_in(data, which)] or (len(seen), which.any()) == (1, False)
        assert (data["rewards"][which] == steps[-1][1]).all()
    with Tables(2, against=against, **settings) as tables:
        for game, (rows, _) in whole_games(tables, 7, 2).items():
            assert rows == rows_in(data, data["games"] == game) or (
                len(rows) == 1 and game not in data["games"]
            )


@pytest.mark.parametrize("case", range(20, 30))
def test_under_any_rules_swapping_hidden_cards_changes_no_observation(case):
    settings = random_rules(case)
    luck = random.Random(case)
    cards = luck.sample([card for card in CARDS if card != "TB"], 31)
    others = settings["rules"]["players"] - 1

    def position():
        hidden = luck.sample(cards[4:], 27)
        hands = [cards[:4], *(hidden[3 * at : 3 * at + 3] for at in range(others))]
        return f"hands {', '.join(map(' '.join, hands))}; pile TB; talon {' '.join(hidden[3 * others :])}"

    with Tables(8, **settings) as tables:
        step = tables.reset(position=[position() for _ in range(8)])
        assert len(np.unique(step.observations, axis=0)) == len(np.unique(step.masks, axis=0)) == 1
        # The others do see the difference.
        while not step.seats.any():
            step = tables.step(step.masks.argmax(1))
        assert len(np.unique(step.observations, axis=0)) > 1


def test_each_table_fills_in_a_position_in_its_own_way():
    with Tables(40) as tables:
        tables.reset(seed=1, position="hands 7H 9L, ? ?; pile 8H")
        step = tables.step([0] * 40)
        assert set(step.seats) == {1}
        assert len(np.unique(step.observations[:, FIELDS["hand"]], axis=0)) > 20
        assert "seat 0 plays the seven of hearts" in tables.render()[0]


def test_an_illegal_action_is_refused_or_loses_for_its_seat_alone():
    with Tables(2) as tables:
        with pytest.raises(ResetNeeded):
            tables.step([PASS, PASS])
        tables.reset(seed=1)
        with pytest.raises(IllegalActionError, match="in game 1"):
            tables.step([PASS, 5])
    with Tables(2, on_illegal="lose") as tables:
        tables.reset(seed=1)
        step = tables.step([PASS, 5])
        assert (step.ended.tolist(), step.rewards.tolist(), step.games.tolist()) == (
            [False, True],
            [[0, 0], [-1, 0]],
            [0, 6],
        )


def test_a_policy_is_called_once_for_a_step_and_can_be_swapped():
    calls = []

    def passing(name):
        return lambda _, masks: calls.append((name, len(masks))) or np.full(len(masks), PASS)

    envs = gymnasium.make_vec(ENV, 600, against=passing("old"))
    envs.reset(seed=1)
    envs.step(np.full(600, PASS))
    envs.tables.against = passing("new")
    envs.step(np.full(600, PASS))
    assert calls == [("old", 300), ("old", 600), ("new", 600)]
    with pytest.raises(InputError, match="only a policy can be swapped"):
        envs.tables.against = "greedy"
    envs.tables.against = lambda *_: 1 / 0
    with pytest.raises(ZeroDivisionError):
        envs.step(np.full(600, PASS))
    with pytest.raises(ResetNeeded):
        envs.step(np.full(600, PASS))
    envs.close()


def play_on(games, observations, masks, steps):
    """Gives all that it saw, and how to go on."""
    seen = []
    for _ in range(steps):
        step = games.step(policies(observations, masks))
        is_table = isinstance(games, Tables)
        observations, masks = (
            (step.observations, step.masks) if is_table else (step[0], step[4]["action_mask"])
        )
        seen.append(astuple(step) if is_table else step)
    return seen, (observations, masks)


@pytest.mark.parametrize("copy_of", [copy.deepcopy, lambda games: pickle.loads(pickle.dumps(games))])
@pytest.mark.parametrize("against", [None, "random", policies])
def test_a_copy_plays_on_by_itself(copy_of, against):
    position = "hands 7H 9L 9B OA KA AA TL, ? ? ? ? ? ? ?; pile 8H"
    games = gymnasium.make_vec(ENV, 5, against=against) if against else Tables(5)
    step = games.reset(seed=1, **({"options": {"position": position}} if against else {"position": position}))
    start = (step[0], games.action_masks()) if against else (step.observations, step.masks)
    for steps in (4, 30):
        _, start = play_on(games, *start, steps)
        other = copy_of(games)
        ahead, after = play_on(games, *start, 5)
        assert data_equivalence(play_on(other, *start, 5)[0], ahead)
        other.close()
        start = after
    games.close()


def test_a_copy_of_the_single_environment_keeps_its_game():
    with gymnasium.make(ENV, against=plugin("return view.legalMoves()[0];"), render_mode="ansi") as env:
        env.reset(seed=3)
        observation, *_, info = env.step(PASS)
        os.chdir("..")
        with copy.deepcopy(env) as other:
            action = policy(observation, info["action_mask"])
            assert other.render() == env.render()
            assert data_equivalence(other.step(action), env.step(action))


def test_a_copy_says_when_an_opponent_does_not_repeat_itself():
    moody = plugin("return require('fs').existsSync('later') ? view.pass : view.legalMoves()[0];")
    with Tables(8, against=moody) as tables:
        tables.reset(seed=1)
        Path("later").touch()
        with pytest.raises(EngineError, match="plays them differently"):
            copy.deepcopy(tables).step([PASS] * 8)


def test_a_forked_child_plays_on_in_games_of_its_own():
    with Tables(4) as tables:
        step = tables.reset(seed=1)
        _, start = play_on(tables, step.observations, step.masks, 3)
        if (child := os.fork()) == 0:
            try:
                Path("seen").write_bytes(pickle.dumps(play_on(tables, *start, 9)[0]))
                tables.close()
            finally:
                os._exit(0)
        os.waitpid(child, 0)
        assert data_equivalence(play_on(tables, *start, 9)[0], pickle.loads(Path("seen").read_bytes()))
