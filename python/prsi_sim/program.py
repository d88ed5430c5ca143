"""A running prsi-sim: starting it, hearing why it ended, and leaving nothing of it behind."""

import io
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import weakref
from collections import deque
from contextlib import suppress
from typing import IO, Any, cast

from .errors import EngineError, InputError

_USAGE_STATUS = 2
_LAST_LINES = 40
_LEAVING_SECONDS = 2
"""It needs under a second to save its work and stop its bots."""


def _find() -> str:
    name = os.environ.get("PRSI_SIM", "").strip() or "prsi-sim"
    path = shutil.which(os.path.expanduser(name))
    if path is None:
        raise EngineError(
            f"cannot find the program {name!r}. Install prsi-sim with npm, or set PRSI_SIM to its path."
        )
    return path


def _in_windows_quotes(word: str) -> str:
    if re.search(r"[\r\n]", word):
        raise InputError(f"on Windows an option cannot have a line break, as {word!r} has.")
    return '"' + re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", word) + '"'


def _launch(command: list[str]) -> dict[str, Any]:
    """The arguments of `Popen`. Ctrl-C reaches only Python, which then stops the program in good order."""
    if sys.platform != "win32":
        return {"args": command, "start_new_session": True}
    apart = {"creationflags": subprocess.CREATE_NO_WINDOW}
    if not command[0].lower().endswith((".bat", ".cmd")):
        return {"args": command, **apart}
    # npm installs a batch file. cmd.exe expands a variable once, so a % in the variable's value stays text.
    shell = os.environ.get("COMSPEC", "cmd.exe")
    variables = {**os.environ, "PRSI_SIM_LINE": " ".join(map(_in_windows_quotes, command))}
    return {"args": f'"{shell}" /d /q /v:off /s /c "%PRSI_SIM_LINE%"', "env": variables, **apart}


def _pass_on(errors: IO[bytes], last_lines: deque[str]) -> None:
    """Through `sys.stderr`, which a notebook shows. The program's last error becomes an exception instead."""
    held = ""
    with errors:
        for raw in errors:
            line = raw.decode(errors="replace")
            last_lines.append(line)
            if held and line.startswith((" ", "(")):
                held += line
                continue
            is_last = line.startswith("error: ") or line == "Interrupted.\n"
            shown, held = (held, line) if is_last else (held + line, "")
            with suppress(OSError, ValueError):
                sys.stderr.write(shown)


def _signal(process: subprocess.Popen[bytes], is_forced: bool) -> None:
    # To its whole group, since PRSI_SIM may name a wrapper.
    with suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/f", "/t", "/pid", str(process.pid)], capture_output=True)
        else:
            os.killpg(process.pid, signal.SIGKILL if is_forced else signal.SIGTERM)


def _stop(process: subprocess.Popen[bytes], parent: int) -> None:
    if os.getpid() != parent:
        return
    try:
        with suppress(OSError):
            cast(IO[bytes], process.stdin).close()
        if process.poll() is None:
            _signal(process, is_forced=False)
        with suppress(subprocess.TimeoutExpired):
            process.wait(_LEAVING_SECONDS)
    finally:
        if process.poll() is None:
            _signal(process, is_forced=True)
        process.wait()
        cast(IO[bytes], process.stdout).close()


class Program:
    def __init__(self, words: list[str], folder: str | None) -> None:
        self.path = _find()
        pipe = subprocess.PIPE
        try:
            self._process: subprocess.Popen[bytes] = subprocess.Popen(
                **_launch([os.path.abspath(self.path), *words]),
                cwd=folder,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
            )
        except OSError as error:
            raise EngineError(f"cannot start {self.path}: {error.strerror}.") from None
        self.stop = weakref.finalize(self, _stop, self._process, os.getpid())
        """Also called when this object, or Python, comes to its end."""
        self.input = cast(IO[bytes], self._process.stdin)
        self.output = cast(io.BufferedReader, self._process.stdout)
        self._last_lines: deque[str] = deque(maxlen=_LAST_LINES)
        self._listener = threading.Thread(
            target=_pass_on, args=(self._process.stderr, self._last_lines), daemon=True
        )
        self._listener.start()

    def widen_output(self) -> None:
        """So that it can play on while Python is busy. Only Linux allows it, and only up to a quota."""
        if sys.platform == "linux":
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(self.output, fcntl.F_SETPIPE_SZ, 2**20)

    def kill(self) -> None:
        _signal(self._process, is_forced=True)

    def close(self) -> None:
        self.stop()

    def wait(self) -> int:
        """The exit status, once its output has ended."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_LEAVING_SECONDS)
        self.stop()
        self._listener.join(_LEAVING_SECONDS)
        return self._process.returncode

    def failure(self) -> EngineError | InputError:
        """Why it ended."""
        status = self.wait()
        said = "".join(self._last_lines).strip()
        _, is_explained, reason = f"\n{said}".rpartition("\nerror: ")
        if is_explained and status in (1, _USAGE_STATUS):
            return InputError(reason) if status == _USAGE_STATUS else EngineError(reason)
        if status < 0:
            how = f"was killed by signal {-status} ({signal.strsignal(-status)})"
        else:
            how = f"exited with status {status}"
        return EngineError(f"{self.path} {how}." + (f" The end of what it printed:\n{said}" if said else ""))
