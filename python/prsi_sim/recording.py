"""Moves as arrays, to learn from."""

import os
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .engine import Engine
from .errors import InputError
from .flags import Path, flags_of
from .layout import number_type
from .policies import Players, lineup_in, names_of
from .reports import Layout, Reports, masks_in, rewards_of

Data = dict[str, NDArray[Any]]
_OPTIONS = ["games", "seed", "preset", "rules", "threads", "move_timeout", "kernel"]


def record(*lineup: Players, **options: Any) -> Data:
    """A row for each move of the first player in a match, or for every move of a log.

    record("grandmaster", "greedy", games=1000, seed=7)
    record(log="games.jsonl")
    """
    if "rows" in options:
        raise InputError("record gives all the rows at once. For some at a time, use record_in_parts.")
    [data] = record_in_parts(*lineup, rows=None, **options)
    return data


def record_in_parts(
    *lineup: Players,
    rows: int | None = 100_000,
    log: Path | None = None,
    dtype: DTypeLike = np.int8,
    **options: Any,
) -> Iterator[Data]:
    """The same rows, that many at a time. Games are played only as the parts are taken."""
    players = lineup_in(lineup)
    if log is None and len(players) == 1 and str(players[0]).lower().endswith(".jsonl"):
        log = str(players.pop())
    if (log is None) == (not players) or (log is not None and options):
        raise InputError("record takes a lineup and the options of its match, or else only a log.")
    for name in options.keys() - _OPTIONS:
        raise InputError(f"record has no option {name!r}. Known: {', '.join(_OPTIONS)}, dtype and log.")
    if rows is not None and not (isinstance(rows, int | np.integer) and rows >= 1):
        raise InputError(f"rows is a whole number from 1 up, not {rows!r}.")
    kind = number_type(dtype)
    flags = flags_of(player=names_of(players), **options) if log is None else ["--", os.fspath(log)]
    with closing(Engine(["environment", "--record", *flags])) as engine:
        for pieces in _parts(engine.follow(players, kind), rows):
            yield _arrays(pieces, kind, log is not None)


def _parts(
    pieces: Iterator[tuple[Layout, Reports]], size: int | None
) -> Iterator[list[tuple[Layout, Reports]]]:
    part: list[tuple[Layout, Reports]] = []
    count = 0
    for layout, rows in pieces:
        while size and count + len(rows) > size:
            yield [*part, (layout, rows[: size - count])]
            part, rows, count = [], rows[size - count :], 0
        part.append((layout, rows))
        count += len(rows)
    yield part


def _arrays(pieces: list[tuple[Layout, Reports]], dtype: DTypeLike, is_log: bool) -> Data:
    def column(name: str, kind: DTypeLike = np.int64) -> NDArray[Any]:
        return np.concatenate([rows[name] for _, rows in pieces], dtype=kind)

    seats = column("seat")
    widths = {len(layout.blank) for layout, _ in pieces}
    if len(widths) > 1:
        raise InputError(
            "only some of this log's games have the further rules, so their observations differ in size."
        )
    observations = np.empty((len(seats), *widths), dtype)
    start = 0
    for layout, rows in pieces:
        observations[start : start + len(rows)] = layout.observations(rows, dtype)
        start += len(rows)
    of_log = {"players": "player", "rounds": "round", "matches": "match"} if is_log else {}
    return {
        "observations": observations,
        "masks": np.concatenate([masks_in(rows) for _, rows in pieces]),
        "actions": column("action"),
        "rewards": rewards_of(seats, column("winner")).astype(np.float32),
        "chances": column("chances", np.float32),
        "games": column("game"),
        "seats": seats,
        **{key: column(name) for key, name in of_log.items()},
    }
