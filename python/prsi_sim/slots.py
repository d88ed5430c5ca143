"""Games in the engine, and what it takes to set them up in another: for a copy, or in a forked child."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from gymnasium.error import ClosedEnvironmentError, ResetNeeded
from numpy.typing import NDArray

from .engine import Engine
from .errors import EngineError
from .layout import Mask
from .reports import DEAL, GOING, KEEP, SHOW, Layout, Observations, Reports, with_rows

Orders = NDArray[np.uint8]
Numbers = NDArray[np.int64]

_MANY = 512


class Slots:
    def __init__(self, count: int, words: list[str]) -> None:
        self._count = count
        self._words = words
        self._folder = os.getcwd()
        self._engine: Engine | None = None
        self._is_closed = False
        self.is_dealt = False
        with self._talking():
            self.reports: Reports = np.zeros(count, self.layout.report)
        self._rows = np.arange(count)
        self._seeds = [""] * count
        # Each game in play: its position if it had one, and the actions since.
        self._positions = np.full(count, None, object)
        self._is_set_up = np.zeros(count, np.bool_)
        self._actions = np.zeros((1, count), np.uint8)
        self._lengths = np.zeros(count, np.intp)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_engine": None, "_is_closed": False}

    def start(
        self, which: Mask, numbers: Numbers, seeds: Sequence[str | None], positions: Sequence[str | None]
    ) -> None:
        """A slot without a seed keeps the one that it has."""
        if which.all():
            # There is then nothing to set up again.
            self.is_dealt = False
        with self._talking() as engine:
            for at in np.flatnonzero(which).tolist():
                self._seeds[at] = seeds[at] or self._seeds[at]
                self._positions[at] = positions[at]
                self._is_set_up[at] = positions[at] is not None
            self._start(engine, which, numbers)
            self._lengths[which] = 0
        self.is_dealt = True

    def play(
        self, orders: Orders, numbers: Numbers, deals_again: bool, seen: Observations | None = None
    ) -> None:
        """`numbers` are the games to deal. `seen` is worked on while the engine plays."""
        self.check_dealt()
        with self._talking() as engine:
            engine.send(_message(orders, numbers, deals_again))
            if self._lengths.max() == len(self._actions):
                self._actions = np.concatenate([self._actions, self._actions])
            self._actions[self._lengths, self._rows] = orders
            self._lengths += orders < SHOW
            is_old = orders != DEAL
            self._receive(engine, orders, seen)
            if deals_again:
                is_old &= (self.reports["outcome"] == GOING) | (orders == KEEP)
            self._lengths *= is_old
            self._is_set_up &= is_old

    def texts(self, outcomes: NDArray[np.uint8]) -> list[str]:
        self.check_dealt()
        with self._talking() as engine:
            engine.send(b"t" + outcomes.tobytes())
            return list(engine.read_json())

    def check_dealt(self) -> None:
        self._check_open()
        if not self.is_dealt:
            raise ResetNeeded("no game is in play. Call reset first.")

    def close(self) -> None:
        self._is_closed = True
        self._drop()

    def _check_open(self) -> None:
        if self._is_closed:
            raise ClosedEnvironmentError("the environment is closed.")

    def _drop(self) -> None:
        if self._engine:
            self._engine.stop()
        self._engine = None

    @contextmanager
    def _talking(self) -> Iterator[Engine]:
        self._check_open()
        try:
            if self._engine is None or self._engine.owner != os.getpid():
                self._engine = Engine(self._words, self._folder if os.path.isdir(self._folder) else None)
                self.layout = Layout(self._engine.read_json())
                if self._count >= _MANY:
                    self._engine.widen_output()
                if self.is_dealt:
                    self._set_up_again(self._engine)
            yield self._engine
        except BaseException:
            # After any break, as by Ctrl-C, a reply could be taken for that of another request.
            self.is_dealt = False
            self._drop()
            raise

    def _receive(self, engine: Engine, orders: Orders, seen: Observations | None = None) -> None:
        """The reports come in parts, and only for the slots that had an order."""
        [rows] = (orders != KEEP).nonzero()
        is_whole = len(rows) == self._count
        size = self.layout.report.itemsize
        data = np.empty(len(rows) * size, np.uint8)
        news = data.view(self.layout.report)
        if seen:
            seen.room()
        end = 0
        while end < len(rows):
            part = slice(end, end := end + engine.read_into(data[end * size :]) // size)
            if seen:
                seen.see(news[part], part if is_whole else rows[part])
        self.reports = news if is_whole else with_rows(self.reports, rows, news)

    def _start(self, engine: Engine, which: Mask, numbers: Numbers) -> None:
        starts = zip(
            self._seeds,
            np.where(self._is_set_up, self._positions, np.array(None)),
            numbers.tolist(),
            strict=True,
        )
        engine.send(
            b"s"
            + json.dumps(
                [one if is_due else None for one, is_due in zip(starts, which, strict=True)]
            ).encode()
        )
        engine.read()
        orders = np.where(which, np.where(self._is_set_up, SHOW, DEAL), KEEP).astype(np.uint8)
        engine.send(_message(orders, numbers, False))
        self._receive(engine, orders)

    def _set_up_again(self, engine: Engine) -> None:
        before, numbers = self.reports, self.reports["game"]
        self._start(engine, np.ones(len(before), np.bool_), numbers)
        for turn in range(self._lengths.max()):
            orders = np.where(turn < self._lengths, self._actions[turn], np.uint8(KEEP))
            engine.send(_message(orders, numbers, False))
            self._receive(engine, orders)
        if not np.array_equal(before["bits"], self.reports["bits"]):
            raise EngineError(
                "a copy cannot go on with these games, since an opponent now plays them differently."
            )


def _message(orders: Orders, numbers: Numbers, deals_again: bool) -> bytes:
    return (b"O" if deals_again else b"o") + orders.tobytes() + numbers.astype("<f8").tobytes()
