"""A policy is a function from a batch of observations and a batch of masks to a batch of actions."""

import inspect
import os
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import IllegalActionError, InputError
from .fields import ACTIONS, PASS
from .flags import Path
from .layout import Mask, Observation
from .reports import KEEP, Reports, masks_in, rows_of

Policy = Callable[[Observation, Mask], ArrayLike]
Player = Path | Policy
Players = Player | Sequence[Player]
Lineup = list[str | Policy]


def lineup_in(given: object) -> Lineup:
    if isinstance(given, list | tuple):
        return [player for one in given for player in lineup_in(one)]
    if isinstance(given, str | os.PathLike):
        return [os.fspath(given)]
    if not callable(given):
        raise InputError(
            f"a player is text, such as 'greedy', or a function of observations and masks, not {given!r}."
        )
    return [given]


def _numbers_in(lineup: Lineup) -> list[int | None]:
    """For each policy, its first place in the lineup. A method is a new object each time it is named."""
    keys = [one if inspect.ismethod(one) else id(one) for one in lineup]
    return [keys.index(key) if callable(one) else None for key, one in zip(keys, lineup, strict=True)]


def names_of(lineup: Lineup) -> list[str]:
    """As the command takes them."""
    numbers = _numbers_in(lineup)
    distinct = sorted({number for number in numbers if number is not None})
    return [
        str(one) if number is None else f"python:policy{distinct.index(number) + 1 if distinct[1:] else ''}"
        for one, number in zip(lineup, numbers, strict=True)
    ]


def actions_in(given: object, count: int) -> NDArray[np.integer[Any]]:
    """A whole number for each game, though perhaps no action."""
    try:
        actions = np.asarray(given)
    except ValueError:
        raise InputError(
            f"expected a whole number for each of {count} games, not a mixed {type(given).__name__}."
        ) from None
    if actions.shape != (count,) or actions.dtype.kind not in "iu":
        raise InputError(
            f"expected a whole number for each of {count} games, "
            f"not an array of shape {actions.shape} and type {actions.dtype}."
        )
    return actions


def check_range(actions: NDArray[np.integer[Any]]) -> None:
    if actions.astype(np.uint64).max() >= ACTIONS:
        stray = actions[(actions < 0) | (actions >= ACTIONS)][0]
        raise InputError(f"an action is from 0 to {ACTIONS - 1}, not {stray}.")


def are_legal(actions: NDArray[np.integer[Any]], reports: Reports) -> Mask:
    masks = reports["mask"].view("<u8")[:, 0]
    return np.asarray((masks >> actions.astype(np.uint64)) & np.uint64(1), np.bool_)


def refusal(action: int, report: Reports, where: str) -> IllegalActionError:
    legal = np.flatnonzero(masks_in(report)).tolist()
    return IllegalActionError(f"action {action} is not legal{where}. Legal actions: {legal}.")


def replace_illegal(actions: ArrayLike, masks: Mask) -> NDArray[np.int64]:
    """Each action if it is legal, or else the next card that is, going round. It passes only if it must."""
    distances = (np.arange(ACTIONS) - np.asarray(actions, np.int64)[..., None]) % ACTIONS
    distances[..., PASS] = np.where(distances[..., PASS] == 0, 0, ACTIONS)
    return np.asarray(np.where(masks, distances, ACTIONS + 1).argmin(-1))


def ask_policies(
    lineup: Lineup, reports: Reports, observations: Observation, replaces: bool = False
) -> NDArray[np.uint8]:
    """An order for each report. Each policy is called once, for all the games in which it is to move."""
    orders = np.full(len(reports), KEEP, np.uint8)
    numbers = _numbers_in(lineup)
    for place, policy in enumerate(lineup):
        if isinstance(policy, str) or numbers[place] != place:
            continue
        # The last of a lineup fills any empty seats.
        is_due = np.array([number == place for number in numbers]).take(reports["player"], mode="clip")
        due = rows_of(reports, is_due)
        if len(due) == 0:
            continue
        actions = actions_in(policy(observations[is_due], masks_in(due)), len(due))
        check_range(actions)
        if replaces:
            actions = replace_illegal(actions, masks_in(due))
        for at in np.flatnonzero(~are_legal(actions, due))[:1]:
            raise refusal(actions[at], due[at], f" for the policy in game {due['game'][at]}")
        orders[is_due] = actions
    return orders
