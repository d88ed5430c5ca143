"""The talk with `prsi-sim environment`, whose side of it is src/cli/environment/conversation.ts."""

import json
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import EngineError, InputError
from .fields import OBSERVATION_VERSION
from .layout import observation_in
from .program import Program

_PROTOCOL = 1
_GREETING_SECONDS = 20
_MAX_GREETING_BYTES = 1000

# In place of an action.
RESET = 254
KEEP = 255


class Engine:
    def __init__(self, flags: list[str]) -> None:
        self._program = Program(["environment", *flags])
        with self._talking():
            self._check_greeting()
            ready = json.loads(self._read())
        self.rules: dict[str, Any] = ready["rules"]
        self.blank = observation_in(np.array(ready["ruleWords"], "<i4").view(np.uint8))
        """An observation with only the rules filled in."""
        self._report = np.dtype(
            [
                ("outcome", "u1"),
                ("seat", "u1"),
                ("place", "u1"),
                ("spare", "u1"),
                ("mask", "u1", 8),
                ("game", "<i8"),
                ("bits", "u1", ready["changingBytes"]),
            ]
        )

    @property
    def is_running(self) -> bool:
        return self._program.stop.alive

    def seed(self, seeds: Sequence[int | None]) -> None:
        self._ask(b"s" + ",".join("" if seed is None else str(seed) for seed in seeds).encode())

    def step(self, actions: bytes, meanwhile: Callable[[], None]) -> NDArray[np.void]:
        """A report for each game. `meanwhile` is called while the engine plays."""
        return np.frombuffer(self._ask(b"a" + actions, meanwhile), self._report)

    def texts(self) -> list[str]:
        return list(json.loads(self._ask(b"t")))

    def close(self) -> None:
        self._program.stop()

    @contextmanager
    def _talking(self) -> Iterator[None]:
        """After any break, as by Ctrl-C, a reply could be taken for that of another request."""
        try:
            yield
        except BaseException:
            self.close()
            raise

    def _ask(self, request: bytes, meanwhile: Callable[[], None] = lambda: None) -> bytes:
        with self._talking():
            # If it has ended, reading tells why.
            with suppress(OSError):
                self._program.input.write(len(request).to_bytes(4, "little") + request)
                self._program.input.flush()
            meanwhile()
            return self._read()

    def _read_exactly(self, size: int) -> bytes:
        data = self._program.output.read(size)
        if len(data) < size:
            raise self._program.failure()
        return data

    def _read_size(self) -> int:
        return int.from_bytes(self._read_exactly(4), "little")

    def _read(self) -> bytes:
        return self._read_exactly(self._read_size())

    def _check_greeting(self) -> None:
        def mismatch(reason: object) -> EngineError:
            return EngineError(
                f"{self._program.path} does not match this version of prsi_sim. "
                f"Install both from one release, or set PRSI_SIM. Cause: {reason}"
            )

        is_late = threading.Event()

        def give_up() -> None:
            is_late.set()
            self._program.kill()

        timer = threading.Timer(_GREETING_SECONDS, give_up)
        timer.start()
        try:
            size = self._read_size()
            greeting = json.loads(self._read_exactly(size) if size <= _MAX_GREETING_BYTES else b"")
            versions = greeting["environment"], greeting["observation"]
        except (EngineError, InputError) as error:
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
