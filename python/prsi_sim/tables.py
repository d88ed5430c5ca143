"""Many games side by side. The Gymnasium environments and the opponents that are policies all play here."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .errors import InputError, check_choice
from .flags import Rules, flags_of
from .layout import Mask, Observation, number_type
from .policies import (
    Lineup,
    Players,
    Policy,
    actions_in,
    are_legal,
    ask_policies,
    check_range,
    lineup_in,
    names_of,
    refusal,
    replace_illegal,
)
from .reports import DEAL, GOING, ILLEGAL, KEEP, Observations, masks_in, rewards_of
from .slots import Numbers, Orders, Slots

Positions = str | Sequence[str | None] | None
_Self = TypeVar("_Self", bound="Tables")
_YOU = "python:you"


@dataclass(frozen=True)
class Step:
    """Each array has a row for each table."""

    observations: Observation
    """What the seat to move knows."""
    masks: Mask
    seats: NDArray[np.int64]
    """The seat to move."""
    games: Numbers
    """The number of the game in play, in the match with the same seed."""
    ended: Mask
    """Whether a game has just ended. The fields above are then of the next one."""
    rewards: NDArray[np.float64]
    """By seat, for the game that has just ended. Who had just moved is in the `seats` of the step before."""


def _positions_in(given: Positions, count: int) -> Sequence[str | None]:
    if given is None or isinstance(given, str):
        return [given] * count
    is_list = isinstance(given, list | tuple) and len(given) == count
    if not (is_list and all(one is None or isinstance(one, str) for one in given)):
        raise InputError(f"a position is text, such as 'hands 7H 9L, ? ?; pile 8H', or a list of {count}.")
    return given


class Tables:
    """Every seat is yours. With `against` only one is, and it goes round."""

    def __init__(
        self,
        count: int,
        *,
        against: Players | None = None,
        preset: str | None = None,
        rules: Rules | None = None,
        on_illegal: Literal["raise", "lose", "replace"] = "raise",
        dtype: DTypeLike = np.int8,
        copy: bool = True,
        move_timeout: float | None = None,
        kernel: bool = True,
        **unknown: object,
    ) -> None:
        for name in unknown:
            raise InputError(
                f"there is no setting {name!r}. Known: against, preset, rules, on_illegal, dtype, copy, "
                "move_timeout and kernel. Rules go together, as in rules={'players': 3, 'maxTurns': 100}."
            )
        if isinstance(count, bool) or not isinstance(count, int | np.integer):
            raise InputError(f"the number of games is a whole number, not {count!r}.")
        check_choice("on_illegal", on_illegal, ["lose", "raise", "replace"])
        self._lineup = lineup_in(_YOU if against is None else [_YOU, against])
        if against is not None and len(self._lineup) == 1:
            raise InputError("against must name at least one opponent.")
        self._has_policies = any(map(callable, self._lineup))
        self.dtype = number_type(dtype)
        flags = flags_of(preset=preset, rules=rules, move_timeout=move_timeout, kernel=kernel)
        self._slots = Slots(
            count, ["environment", *flags_of(games=count, player=names_of(self._lineup)), *flags]
        )
        self.count = count
        self.rules = self._slots.layout.rules
        """Every rule in force."""
        self._on_illegal = on_illegal
        self._seen = Observations(self._slots.layout, count, self.dtype, copy)
        self._rows = np.arange(count)
        self._all = np.ones(count, np.bool_)
        self._dealt = np.zeros(count, np.int64)
        """The games that each table has had since its seed."""

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def against(self) -> tuple[str | Policy, ...]:
        """The opponents. Between steps, a policy can be replaced by another."""
        return tuple(self._lineup[1:])

    @against.setter
    def against(self, players: Players) -> None:
        def named(lineup: Lineup) -> list[str | None]:
            return [one if isinstance(one, str) else None for one in lineup]

        lineup = lineup_in([_YOU, players])
        if named(lineup) != named(self._lineup):
            raise InputError(
                "only a policy can be swapped, for another. Give as many opponents as before, in their order."
            )
        self._lineup = lineup

    def reset(self, *, seed: int | str | None = None, position: Positions = None) -> Step:
        """Table i plays the deals i, i + count and so on of the seed's match. With no seed, it goes on."""
        if seed is None and not self._slots.is_dealt:
            seed = secrets.randbits(53)
        self._deal(self._all, None if seed is None else [str(seed)] * self.count, position)
        return self._step(~self._all, np.zeros((self.count, self.rules["players"])))

    def step(self, actions: ArrayLike) -> Step:
        """Makes a move at each table, and deals again where that ends the game."""
        seats = self._slots.reports["seat"]
        outcomes, winners, _ = self._move(actions, deals_again=True)
        ended = outcomes != GOING
        rewards = np.zeros((self.count, self.rules["players"]))
        rewards[ended] = rewards_of(np.arange(rewards.shape[1]), winners[ended, None])
        if self._on_illegal == "lose":
            lost = outcomes == ILLEGAL
            rewards[lost] = -1.0 * (np.arange(rewards.shape[1]) == seats[lost, None])
        return self._step(ended, rewards)

    def render(self) -> list[str]:
        """Each table as text."""
        return self._slots.texts(np.full(self.count, GOING, np.uint8))

    def close(self) -> None:
        self._slots.close()

    def _step(self, ended: Mask, rewards: NDArray[np.float64]) -> Step:
        reports = self._slots.reports
        seats, games = reports["seat"].astype(np.int64), reports["game"].copy()
        return Step(self._seen.take(reports), masks_in(reports), seats, games, ended, rewards)

    def _next_games(self) -> Numbers:
        """No two are of one deal, because a learner that remembers would then know hidden cards."""
        players: int = self.rules["players"]
        numbers = (self._dealt * self.count + self._rows) * players
        return numbers + (self._dealt + self._rows) % players if self.against else numbers

    def _deal(self, which: Mask, seeds: Sequence[str | None] | None, position: Positions) -> None:
        positions = _positions_in(position, self.count)
        if seeds:
            self._dealt[which & np.array([seed is not None for seed in seeds])] = 0
        numbers = self._next_games()
        if seeds or position is not None:
            self._seen.is_current = False
            self._slots.start(which, numbers, seeds or [None] * self.count, positions)
        else:
            self._slots.play(np.where(which, DEAL, KEEP).astype(np.uint8), numbers, False, self._seen)
        self._dealt += which
        self._play_policies(numbers, deals_again=False)

    def _move(
        self, given: ArrayLike, *, deals_again: bool, to_deal: Mask | None = None
    ) -> tuple[NDArray[np.uint8], NDArray[np.int8], Mask]:
        """Gives the outcomes, the winners, and which actions were illegal. Those of `to_deal` are ignored."""
        slots = self._slots
        slots.check_dealt()
        actions = actions_in(given, self.count)
        if to_deal is not None:
            actions = actions * ~to_deal
        check_range(actions)
        orders = actions.astype(np.uint8)
        if to_deal is not None:
            orders[to_deal] = DEAL
        is_illegal = None if self._on_illegal == "lose" else self._mend(orders)
        numbers = self._next_games() if deals_again or to_deal is not None else self._dealt
        self._seen.is_current = True
        slots.play(orders, numbers, deals_again, self._seen)
        outcomes, winners = self._play_policies(numbers, deals_again)
        if deals_again:
            self._dealt += outcomes != GOING
        if to_deal is not None:
            self._dealt += to_deal
        return outcomes, winners, outcomes == ILLEGAL if is_illegal is None else is_illegal

    def _mend(self, orders: Orders) -> Mask:
        """Replaces or refuses the illegal actions, and says where they were."""
        reports = self._slots.reports
        is_illegal: Mask = ~are_legal(orders, reports) & (orders != DEAL)
        if self._on_illegal == "raise":
            for at in np.flatnonzero(is_illegal)[:1]:
                raise refusal(orders[at], reports[at], f" in game {at}" if self.count > 1 else "")
        elif is_illegal.any():
            orders[is_illegal] = replace_illegal(orders[is_illegal], masks_in(reports)[is_illegal])
        return is_illegal

    def _play_policies(
        self, numbers: Numbers, deals_again: bool
    ) -> tuple[NDArray[np.uint8], NDArray[np.int8]]:
        """Until it is your turn at every table. Gives the outcomes and winners of the games in play."""
        slots = self._slots
        outcomes, winners = slots.reports["outcome"].copy(), slots.reports["winner"].copy()
        while self._has_policies and slots.reports["player"].any():
            reports = slots.reports
            # A policy that fails leaves tables at which it is not your turn.
            slots.is_dealt = False
            replaces = self._on_illegal == "replace"
            orders = ask_policies(self._lineup, reports, self._seen.of(reports), replaces)
            slots.is_dealt = True
            slots.play(orders, numbers, deals_again, self._seen)
            is_open = (outcomes == GOING) & (orders != KEEP)
            np.copyto(outcomes, slots.reports["outcome"], where=is_open)
            np.copyto(winners, slots.reports["winner"], where=is_open)
        return outcomes, winners
