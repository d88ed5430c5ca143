import json
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from .engine import Engine
from .errors import EngineError, InputError, check_choice
from .flags import flags_of
from .layout import number_type
from .policies import Players, lineup_in, names_of

_LETTERS = "abcdef"


def run_match(
    *lineup: Players,
    players: Players = (),
    dtype: DTypeLike = np.int8,
    on_illegal: str = "raise",
    **options: Any,
) -> dict[str, Any]:
    """Plays a match, and gives its result as `prsi-sim --json` prints it.

        run_match("greedy", "./mine.ts", games=10_000, seed=7, preset="pub", rules={"handSize": 5})

    The lineup may also be one list, or `players`. Any flag of the command is an option.
    A policy is played in this process, in many games at once, with `dtype` and `on_illegal` as at `Tables`.
    """
    if isinstance(players, int):
        raise InputError(f"players is the lineup. For a number, write rules={{'players': {players}}}.")
    named = lineup_in([*lineup, players])
    if len(named) > len(_LETTERS):
        raise InputError(f"a table seats at most {len(_LETTERS)} players, not {len(named)}.")
    seats = [f"--{letter}={one}" for letter, one in zip(_LETTERS, names_of(named), strict=False)]
    check_choice("on_illegal", on_illegal, ["raise", "replace"])
    if any(map(callable, named)):
        options = {"queue": "", **options}
    program = Engine(["--python", *seats, *flags_of(**options), "--json"])
    try:
        list(program.follow(named, number_type(dtype), on_illegal == "replace"))
        printed = program.output.read()
        status = program.wait()
    finally:
        program.stop()
    result = None
    with suppress(ValueError):
        result = json.loads(printed)
    if status != 0:
        error = program.failure()
        if isinstance(error, EngineError):
            error.partial = result
        raise error
    if not isinstance(result, dict) or result.get("kind") != "match":
        raise EngineError(f"{program.path} printed no result of prsi-sim. Is PRSI_SIM right?")
    return result
