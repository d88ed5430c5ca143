"""The talk with prsi-sim, whose side of it is in src/cli/environment."""

import json
import os
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .errors import EngineError, InputError
from .fields import OBSERVATION_VERSION
from .policies import Lineup, ask_policies
from .program import Program
from .reports import GOING, KEEP, Layout, Reports, rows_of

_PROTOCOL = 2
_GREETING_SECONDS = 20
_MAX_GREETING_BYTES = 1000


class Engine(Program):
    def __init__(self, words: list[str], folder: str | None = None) -> None:
        super().__init__(words, folder)
        self.owner = os.getpid()
        try:
            self._check_greeting(words[0])
        except BaseException:
            self.stop()
            raise

    def send(self, message: bytes) -> None:
        # If it has ended, reading tells why.
        with suppress(OSError):
            self.input.write(len(message).to_bytes(4, "little") + message)
            self.input.flush()

    def read(self) -> bytes:
        return self._read_exactly(self._read_size())

    def read_into(self, room: NDArray[np.uint8]) -> int:
        """Gives the message's size."""
        size = self._read_size()
        if self.output.readinto(room.data[:size]) < size:
            raise self.failure()
        return size

    def read_json(self) -> Any:
        return json.loads(self.read())

    def follow(
        self, lineup: Lineup, dtype: DTypeLike, replaces: bool = False
    ) -> Iterator[tuple[Layout, Reports]]:
        """Answers for the lineup's policies, and yields any rows, until the engine has no more."""
        while heading := self.read_json():
            if "layout" in heading:
                layout = Layout(heading["layout"])
            if heading["kind"] == "rows":
                yield layout, np.frombuffer(self.read(), layout.row)
                continue
            reports = np.frombuffer(self.read(), layout.report)
            is_going = reports["outcome"] == GOING
            orders = np.full(len(reports), KEEP, np.uint8)
            going = rows_of(reports, is_going)
            orders[is_going] = ask_policies(lineup, going, layout.observations(going, dtype), replaces)
            self.send(orders.tobytes())

    def _read_exactly(self, size: int) -> bytes:
        data = self.output.read(size)
        if len(data) < size:
            raise self.failure()
        return data

    def _read_size(self) -> int:
        return int.from_bytes(self._read_exactly(4), "little")

    def _check_greeting(self, first_word: str) -> None:
        def mismatch(reason: object) -> EngineError:
            return EngineError(
                f"{self.path} does not match this version of prsi_sim. "
                f"Install both from one release, or set PRSI_SIM. Cause: {reason}"
            )

        is_late = threading.Event()

        def give_up() -> None:
            is_late.set()
            self.kill()

        timer = threading.Timer(_GREETING_SECONDS, give_up)
        timer.start()
        try:
            size = self._read_size()
            greeting = json.loads(self._read_exactly(size) if size <= _MAX_GREETING_BYTES else b"")
            versions = greeting["environment"], greeting["observation"]
        except (EngineError, InputError) as error:
            # A match's other flags are the user's.
            if isinstance(error, InputError) and first_word.startswith("-") and first_word not in str(error):
                raise
            raise mismatch(
                f"it said nothing for {_GREETING_SECONDS} s." if is_late.is_set() else error
            ) from None
        except (ValueError, LookupError, TypeError):
            raise mismatch("what it printed is no greeting of prsi-sim.") from None
        finally:
            timer.cancel()
        if versions != (_PROTOCOL, OBSERVATION_VERSION):
            raise mismatch(
                f"its messages have version {versions[0]} and its observations {versions[1]}, "
                f"not {_PROTOCOL} and {OBSERVATION_VERSION}."
            )
