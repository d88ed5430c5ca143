import json
import re
from pathlib import Path

import gymnasium
import numpy as np
from support import ROOT, episodes, python_bot

from prsi_sim import FIELDS, FURTHER_FIELDS, OBSERVATION_SIZE, run_match

CARDS = [rank + suit for suit in "HLAB" for rank in "789TUOKA"]


def cards_in(observation, field):
    return {CARDS[at % 32] for at in np.flatnonzero(observation[FIELDS[field]])}


def rules_seen(**settings):
    [steps] = episodes(1, **settings)
    assert {step[0].shape for step in steps} == {(OBSERVATION_SIZE,)}
    return steps[0][0]


def test_the_manual_lists_every_field():
    listed = set(re.findall(r"`(\w+)`", (ROOT / "docs/reference/observations.md").read_text()))
    assert {re.sub(r"other\d_", "", name) for name in FIELDS} - listed == set()
    assert f"{OBSERVATION_SIZE:,}" in (ROOT / "docs/reference/observations.md").read_text()


def test_each_rule_is_in_its_field():
    effects = {
        "skip": "skippers",
        "again": "repeaters",
        "reverse": "reversers",
        "joker": "jokers",
        "open": "openers",
    }
    effects |= {"cancel": "cancellers", "notLast": "not_last", "single": "singles"}
    cards = dict(zip(["9H", "9L", "9A", "9B", "TH", "TL", "TA", "TB"], effects, strict=True))
    seen = rules_seen(
        preset="pub", rules={"cards": {**cards, "A": "plain"}, "greenKing": "stack", "several": "burn"}
    )
    for card, effect in cards.items():
        assert cards_in(seen, effects[effect]) == {card}
    assert cards_in(seen, "counters") == {"7H", "7L", "7A", "7B"}
    assert cards_in(seen, "returners") == {"7H"}
    assert cards_in(seen, "partners") == {"7L", "KL"}
    debts = seen[FIELDS["debts"]].reshape(8, 32).sum(0)
    assert {CARDS[at]: debts[at] for at in np.flatnonzero(debts)} == {
        "7H": 2,
        "7L": 2,
        "7A": 2,
        "7B": 2,
        "KL": 4,
    }
    flags = ["voluntary_draw", "play_after_draw", "flips", "over_on_over", "several"]
    assert [seen[FIELDS[name]].sum() for name in flags] == [1, 0, 1, 1, 2]
    seen = rules_seen(preset="maumau")
    assert [seen[FIELDS[name]].sum() for name in flags] == [1, 1, 0, 0, 0]


# Both play their first card that is no over, if they hold an even number, and otherwise pass.
VIEWER = """
import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print('{"protocol":1}', flush=True)
    if message["type"] == "move":
        with open("views", "a") as file:
            print(json.dumps(message["view"]), file=file)
        moves = [move for move in message["legal"] if move[0] != "O"] or message["legal"][:1]
        print(json.dumps({"move": moves[-(len(message["view"]["hand"]) % 2)]}), flush=True)
"""
OBSERVER = """
import numpy, prsi_sim
def policy(observation, mask):
    with open("observations", "ab") as file:
        file.write(observation.tobytes())
    actions = [action for action in numpy.flatnonzero(mask) if not 32 <= action < 48]
    return actions[-(observation[prsi_sim.FIELDS["hand"]].sum() % 2)] if actions else mask.argmax()
prsi_sim.serve(policy)
"""


def test_the_fields_agree_with_the_view_of_the_protocol():
    rules = {"players": 3, "handSize": 7, "eightReverses": True, "several": "on", "maxTurns": 70}
    for bot in (VIEWER, OBSERVER):
        run_match(python_bot(bot), "random:pass=true", games=30, seed=1, threads=1, preset="pub", rules=rules)
    views = [json.loads(line) for line in Path("views").read_text().splitlines()]
    observations = np.fromfile("observations", np.int8).reshape(-1, OBSERVATION_SIZE)
    for view, seen in zip(views, observations, strict=True):
        assert [cards_in(seen, name) for name in ("hand", "pile", "top")] == [
            set(view["hand"]),
            set(view["pile"]),
            {view["top"]},
        ]
        assert "HLAB"[seen[FIELDS["suit"]].argmax()] == view["suit"]
        counts = {
            "owed": view["owed"],
            "run": view["run"],
            "run_debt": view["runDebt"],
            "talon_size": view["talonSize"],
        }
        counts |= {
            "turns_left": min(70 - view["turns"], 18),
            "other_count": 2,
            "stands": view["stopped"] or view["run"] > 0,
        }
        assert {name: seen[FIELDS[name]].sum() for name in counts} == counts
        for other in (1, 2):
            seat = (view["seat"] + other * view["direction"]) % 3
            assert seen[FIELDS[f"other{other}_size"]].sum() == view["cardsHeld"][seat]
            assert cards_in(seen, f"other{other}_known") == set(view["known"][seat])
        known = {card for cards in view["known"] for card in cards}
        assert cards_in(seen, "unseen").isdisjoint(known | set(view["pile"]))
        suits, ranks = (seen[FIELDS[f"upcoming_{name}"]].reshape(16, -1) for name in ("suits", "ranks"))
        upcoming = [
            CARDS[8 * suit.argmax() + rank.argmax()]
            for suit, rank in zip(suits, ranks, strict=True)
            if suit.any()
        ]
        assert upcoming[: len(view["talon"] or [])] == (view["talon"] or [])[:16]
    changing = [name for name in FIELDS if FIELDS[name].stop <= FIELDS["other2_attacks_played"].stop]
    assert [name for name in changing if not observations[:, FIELDS[name]].any()] == []
    assert not observations[:, FIELDS["other3_size"].start : FIELDS["debts"].start].any()


def test_the_further_rules_add_their_fields_at_the_end():
    rules = {"drawUntilPlayable": True, "debts": "double", "answers": {"7": "7+9:same"}}
    fields = FURTHER_FIELDS
    with gymnasium.make("prsi_sim:Prsi-v0", rules=rules) as env:
        seen, _ = env.reset(seed=1)
        assert env.observation_space.shape == seen.shape == (fields["answers"].stop,)
    assert fields["draw_until_playable"].start == OBSERVATION_SIZE
    flags = ["draw_until_playable", "play_after_debt", "doubles"]
    assert [seen[fields[name]].sum() for name in flags] == [1, 0, 1]
    answers = seen[fields["answers"]].reshape(32, 32)
    assert {CARDS[at] for at in np.flatnonzero(answers[CARDS.index("7L")])} == {"7H", "7L", "7A", "7B", "9L"}
    assert not answers[CARDS.index("9L")].any()
