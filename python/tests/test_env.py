import warnings
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ClosedEnvironmentError, ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from support import ENV, episodes, plugin, write

from prsi_sim import FIELDS, PASS, IllegalActionError, InputError, replace_illegal


@pytest.mark.parametrize("settings", [{}, {"against": ["random", "mc"], "preset": "faraon"}])
def test_gymnasium_finds_no_fault(settings):
    with gymnasium.make(ENV, **settings) as env, warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.filterwarnings("ignore", "An illegal action")
        check_env(env.unwrapped)


def test_a_seed_gives_its_own_games_and_the_seats_take_turns():
    first, again, other = (list(episodes(6, seed, rules={"players": 3})) for seed in (7, 7, 8))
    assert data_equivalence(first, again)
    assert not data_equivalence(first[0], other[0])
    assert sorted(steps[0][4]["seat"] for steps in first) == [0, 0, 1, 1, 2, 2]
    assert first[0][0][4]["seat"] != other[0][0][4]["seat"]


def test_only_the_end_of_a_game_is_rewarded():
    rewards = set()
    for *earlier, (last, reward, terminated, truncated, info) in episodes(40):
        assert {step[1] for step in earlier} == {0}
        assert (terminated, truncated) == (True, False)
        assert (reward == 1) == (not last[FIELDS["hand"]].any()) == (info["place"] == 1)
        assert np.flatnonzero(info["action_mask"]).tolist() == [PASS]
        rewards.add(reward)
    assert rewards == {1, -1}


def test_max_turns_truncates():
    assert {steps[-1][1:4] for steps in episodes(8, rules={"maxTurns": 3})} == {(0, False, True)}


def test_a_game_that_is_lost_before_the_first_turn_counts():
    lost = [
        steps
        for steps in episodes(40, rules={"handSize": 1})
        if steps[0][0][FIELDS["other_count"]].sum() == 0
    ]
    assert len(lost) > 0
    assert {(len(steps), steps[-1][1]) for steps in lost} == {(2, -1)}


def test_under_places_the_learner_plays_for_its_place_and_only_the_first_wins():
    ends = {
        (steps[-1][4]["place"], steps[-1][1])
        for steps in episodes(40, rules={"players": 3, "finish": "places"})
    }
    assert ends == {(1, 1), (2, -1), (3, -1)}


def test_an_illegal_action_loses_and_warns_once():
    with gymnasium.make(ENV, render_mode="ansi") as env, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for seed in range(3):
            env.reset(seed=seed)
            _, reward, terminated, truncated, info = env.step(5)
            assert (reward, terminated, truncated, info["illegal_action"]) == (-1, True, False, True)
        assert "illegal action" in env.render()
    assert [str(warning.message)[:17] for warning in caught] == ["An illegal action"]


def test_or_it_is_an_error_that_changes_nothing():
    with gymnasium.make(ENV, on_illegal="raise", render_mode="ansi") as env:
        env.reset(seed=1)
        before = env.render()
        with pytest.raises(IllegalActionError, match=r"action 5 is not legal\. Legal actions: \[.*48\]"):
            env.step(5)
        assert env.render() == before
        assert env.step(PASS)[4]["illegal_action"] is False


def test_misuse_is_named():
    env = gymnasium.make(ENV).unwrapped
    with pytest.raises(ResetNeeded):
        env.step(PASS)
    for wrong in ({"seed": -1}, {"seed": "1"}, {"options": {"handSize": 5}}):
        with pytest.raises(InputError):
            env.reset(**wrong)
    env.reset(seed=np.int64(1))
    for action in (49, -1, 304, 1.0, "7H", [1, 2], True):
        with pytest.raises(InputError, match="an action is"):
            env.step(action)
    with pytest.warns(UserWarning, match="illegal"):
        env.step(5)
    with pytest.raises(ResetNeeded):
        env.step(PASS)
    env.close()
    with pytest.raises(ClosedEnvironmentError):
        env.reset()


def test_the_text_shows_the_table_from_the_learners_seat(capsys):
    with gymnasium.make(ENV, against=["greedy", "random"], preset="pub", render_mode="human") as env:
        env.reset(seed=1)
    assert capsys.readouterr().out.splitlines() == [
        "The over of acorns is turned up. greedy starts.",
        "greedy plays the over of hearts and names leaves.",
        "random draws 1 card.",
        "Top card: over of hearts. Suit to follow: leaves. Talon: 18 cards.",
        "Against you: greedy (3 cards), random (5 cards).",
        "Your hand: TH 7L 7A KB.",
        "Legal actions: 8 = 7L, 48 = draw.",
        "",
    ]


def test_rules_may_be_nested_loosely_spelt_or_in_a_file():
    typed = {"hand_size": np.int64(5), "aceCounter": np.False_, "cards": {8: "skip"}}
    file = write("house.toml", '\ufeffhandSize = 5\r\naceCounter = false\r\n[cards]\r\n8 = "skip"\r\n')
    for rules in (typed, file):
        with gymnasium.make(ENV, preset="Pub", rules=rules) as env:
            found = env.unwrapped.rules
        assert [found[name] for name in ("handSize", "aceCounter", "cards", "recycle")] == [
            5,
            False,
            {"8": "skip"},
            "flip",
        ]


def test_a_plugin_plays_and_what_it_prints_is_shown(capsys):
    mine = plugin("console.log('thinking'); return view.pass;")
    assert {steps[-1][1] for steps in episodes(2, against=mine, rules={"maxTurns": 30})} <= {0, 1}
    assert "thinking" in capsys.readouterr().err


def test_an_illegal_action_can_be_replaced_by_the_next_legal_one():
    with gymnasium.make(ENV, on_illegal="replace") as env, gymnasium.make(ENV) as other:
        assert np.flatnonzero(env.reset(seed=0)[1]["action_mask"]).tolist() == [2, 48]
        for given, made in [(1, 2), (2, 2), (40, 2), (48, 48)]:
            env.reset(seed=0)
            other.reset(seed=0)
            (*ours, info), (*theirs, _) = env.step(given), other.step(made)
            assert data_equivalence(ours, theirs)
            assert info["illegal_action"] == (given != made)
    masks = np.array([np.isin(range(49), legal) for legal in ([3], [48], [3, 9, 48], [3, 9, 48])])
    assert replace_illegal([48, 3, 4, 10], masks).tolist() == [3, 48, 9, 3]


def test_the_spaces_sample_by_our_masks():
    makers = [
        gymnasium.make,
        *(partial(gymnasium.make_vec, num_envs=3, vectorization_mode=mode) for mode in (None, "sync")),
    ]
    for make in makers:
        env = make(ENV)
        mask = env.reset(seed=1)[1]["action_mask"]
        assert mask.dtype == np.bool_
        for _ in range(20):
            assert np.take_along_axis(mask, np.asarray(env.action_space.sample(mask))[..., None], -1).all()
        env.close()


def test_floats_are_the_same_numbers():
    ints, floats = (next(episodes(1, **settings))[0][0] for settings in ({}, {"dtype": np.float32}))
    assert (ints.dtype, floats.dtype, np.array_equal(ints, floats)) == (np.int8, np.float32, True)


def test_the_picture_shows_the_hand():
    with gymnasium.make(ENV, render_mode="rgb_array") as env:
        observation = env.reset(seed=1)[0]
        corners = env.render()[8::64, 8::48][:4, :8].reshape(32, 3)
    assert np.array_equal(corners[:, 0] > 200, observation[FIELDS["hand"]])


def test_the_learner_takes_the_seat_that_is_to_move_in_a_position():
    position = "hands ? ?, 7H 9L, ?; pile 8H; talon KB *; seat 1; turns 30"
    with gymnasium.make(ENV, against=["greedy", plugin("return view.pass;")], render_mode="ansi") as env:
        observation, info = env.reset(seed=1, options={"position": position})
        assert (info["seat"], np.flatnonzero(observation[FIELDS["hand"]]).tolist()) == (1, [0, 10])
        env.step(PASS)
        assert "Your hand: 7H 9L KB" in env.render()
        assert env.reset()[0][FIELDS["hand"]].sum() == 4
        with pytest.raises(InputError, match="7H is in two places"):
            env.reset(options={"position": "hands 7H, 7H, ?; pile 8H"})
