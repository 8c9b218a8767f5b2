"""Running a command from a client's configuration, within a time limit."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from passalong.core.errors import CommandFailed

_LONGEST_OUTPUT = 1024 * 1024
_QUOTED = 300


@dataclass(frozen=True)
class ConfiguredCommand:
    """`source` is the file that names it."""

    argv: tuple[str, ...]
    source: Path
    environment: Mapping[str, str] = field(default_factory=dict)


class Running:
    """A process that reads and writes JSON."""

    def __init__(self, process: "subprocess.Popen[bytes]", errors: IO[bytes]) -> None:
        assert process.stdin and process.stdout
        self._process, self._input, self._output, self._errors = process, process.stdin, process.stdout, errors
        self.timed_out = False

    def answer(self, payload: Mapping[str, object]) -> dict[str, Any]:
        """Give a hook its payload, and wait for its reply and its exit."""
        self.send(payload)
        with suppress(OSError):
            self._input.close()
        output = self._output.read(_LONGEST_OUTPUT)
        if status := self._process.wait():
            raise self.failure(f"It exited with status {status}.")
        return self._object(output)

    def send(self, message: Mapping[str, object]) -> None:
        """Write one line. If the process has gone, reading says so."""
        with suppress(OSError):
            self._input.write(json.dumps(message).encode() + b"\n")
            self._input.flush()

    def call(self, method: str, **parameters: object) -> Any:
        """The result of a JSON-RPC request."""
        self.send({"jsonrpc": "2.0", "id": method, "method": method, "params": parameters})
        while line := self._output.readline(_LONGEST_OUTPUT):
            if (message := self._object(line)).get("id") == method:
                if "result" not in message:
                    raise self.failure(f"It refused `{method}`: {json.dumps(message.get('error'))[:_QUOTED]}.")
                return message["result"]
        raise self.failure(f"It ended without answering `{method}`.")

    def failure(self, cause: str) -> CommandFailed:
        """An error that quotes the end of what the process said on standard error."""
        self._errors.seek(max(0, self._errors.seek(0, os.SEEK_END) - _QUOTED))
        said = " ".join(self._errors.read().decode(errors="replace").split())
        return CommandFailed("It did not answer in time." if self.timed_out else cause + (said and f" It said: {said}"))

    def time_out(self) -> None:
        """Give up on the process."""
        self.timed_out = True
        self.end()

    def end(self) -> None:
        """End the process with its children, any of which may be holding our pipe."""
        with suppress(OSError):
            if sys.platform == "win32":
                subprocess.run(["taskkill", "/T", "/F", "/PID", str(self._process.pid)], capture_output=True)
            else:
                os.killpg(self._process.pid, signal.SIGKILL)

    def _object(self, output: bytes) -> dict[str, Any]:
        with suppress(ValueError):
            if isinstance(value := json.loads(output), dict):
                return value
        raise self.failure(f"It printed something other than a JSON object: {output[:80].decode(errors='replace')!r}.")


@contextmanager
def started(
    command: ConfiguredCommand, folder: Path, environment: Mapping[str, str], seconds: float
) -> Iterator[Running]:
    """Start a command. It is ended after the block, or after `seconds`. `environment` has the last word."""
    with tempfile.TemporaryFile() as errors:
        try:
            process = subprocess.Popen(
                command.argv,
                cwd=folder,
                env={**command.environment, **environment},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            raise CommandFailed(f"It could not be started: {error}.") from error
        running = Running(process, errors)
        limit = threading.Timer(seconds, running.time_out)
        try:
            limit.start()
            yield running
        finally:
            limit.cancel()
            running.end()
            with suppress(OSError):
                process.__exit__(None, None, None)
            process.wait()
