from collections.abc import Sequence
from typing import Any


class InputError(ValueError):
    """An unknown rule, opponent or option, or a value that it cannot have."""


class IllegalActionError(ValueError):
    """An action that the mask does not allow, under `on_illegal="raise"` or from a policy."""


class EngineError(RuntimeError):
    """prsi-sim is missing, does not match this package or has ended, or a strategy made a fault."""

    partial: dict[str, Any] | None = None
    """The result of a match's games so far, if there were any."""


def check_choice(name: str, value: object, choices: Sequence[object]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")
