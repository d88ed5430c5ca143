"""Python's values as the flags of prsi-sim, which alone knows whether they are right."""

import os
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

Path = str | os.PathLike[str]
Rules = Mapping[str, Any] | Path
"""Changes to the preset, such as `{"handSize": 5, "cards": {"8": "skip"}}`, or a rule file."""


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool | np.bool_) else str(value)


def _assignments(rules: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for name, value in rules.items():
        if isinstance(value, Mapping):
            yield from _assignments(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}={_text(value)}"


def flags_of(**options: object) -> list[str]:
    """`move_timeout=2` is `--move-timeout=2`. A list repeats its flag, and None leaves it out."""
    words: list[str] = []
    for name, value in options.items():
        flag = name.replace("_", "-")
        if name == "rules" and isinstance(value, Mapping):
            words += flags_of(rule=list(_assignments(value)))
        elif name == "kernel":
            words += [] if value else ["--no-kernel"]
        elif isinstance(value, bool | np.bool_):
            words += [f"--{flag}"] if value else []
        elif isinstance(value, list | tuple):
            words += [f"--{flag}={item}" for item in value]
        elif value is not None:
            words.append(f"--{flag}={value}")
    return words
