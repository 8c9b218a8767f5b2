"""A real MCP server process, spoken to as a client would."""

import itertools
import json
import subprocess
import tempfile
from typing import NamedTuple


class ToolResult(NamedTuple):
    text: str
    failed: bool


class McpServer:
    def __init__(self, command, folder, environment, handshake):
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            command, cwd=folder, env=environment, stdin=pipe, stdout=pipe, stderr=self._errors, encoding="utf-8"
        )
        self.pid = self._process.pid
        self._ids = itertools.count()
        client = {"name": handshake, "version": "1.2.3"}
        self.greeting = self.request("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        self._send({"method": "notifications/initialized"})

    def request(self, method, **params):
        self._send({"id": next(self._ids), "method": method, "params": params})
        return json.loads(self._process.stdout.readline())["result"]

    def call(self, tool, arguments, meta=None):
        result = self.request("tools/call", name=tool, arguments=arguments, _meta=meta or {})
        assert "structuredContent" not in result
        return ToolResult(result["content"][0]["text"], result.get("isError", False))

    def close(self):
        self._process.communicate(timeout=60)
        with self._errors as errors:
            errors.seek(0)
            assert errors.read() == b""

    def _send(self, message):
        print(json.dumps({"jsonrpc": "2.0", **message}), file=self._process.stdin, flush=True)
