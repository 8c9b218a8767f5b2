"""Real team server processes, and people who talk to them over HTTP."""

import secrets
import subprocess
import tempfile
import time

import httpx

from passalong.core import clock
from passalong.core.memory import new_id
from passalong.server import commands
from tests.support.user import PASSALONG

MCP_HEADERS = {"Accept": "application/json, text/event-stream", "MCP-Protocol-Version": "2025-11-25"}


class TeamServer:
    """One `server run` process, as a context manager. Found an organisation in its database first."""

    def __init__(self, database, *options):
        self.database = database
        self.url = None
        self._options = options
        self._port = "0"

    def __enter__(self):
        self._log = tempfile.NamedTemporaryFile(prefix="passalong-server-")
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self._log.close()

    def start(self):
        """Start, or start again on the same port, and wait until it answers."""
        command = [PASSALONG, "server", "run", "--database", self.database, "--port", self._port, *self._options]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=self._log, text=True, env={})
        first = self._process.stdout.readline()
        deadline = time.monotonic() + 60
        while "Application startup complete" not in self.log().rpartition(f"[{self._process.pid}]")[2]:
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The team server did not start:\n{self.log()}")
            time.sleep(0.02)
        self.url = first.split()[-1]
        self._port = self.url.rpartition(":")[2]

    def kill(self):
        """End it at once, whatever it is doing."""
        self._process.kill()
        self._process.wait()
        self._process.stdout.close()

    def log(self):
        with open(self._log.name) as log:
            return log.read()


def found(database, email="admin@example.com", organisation=None):
    """What `server init` does: a new organisation, and its admin's token."""
    return commands.init(database, organisation or f"org-{secrets.token_hex(4)}", email).token


class Person(httpx.Client):
    """Someone with a token, or with none."""

    def __init__(self, url, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        # Plain HTTP on loopback: loading certificates would only cost time.
        super().__init__(base_url=url, headers=headers, timeout=60, trust_env=False, verify=False)
        self.token = token
        self.cursor = ""

    def ask(self, method, path, body=None, **query):
        """The JSON of a reply that must succeed."""
        reply = self.request(method, path, json=body, params=query)
        assert reply.is_success, f"{method} {path}: {reply.status_code} {reply.text}"
        return reply.json() if reply.content else None

    def invite(self, email, role="member"):
        """The code of a new invitation."""
        return self.ask("POST", "/v1/invitations", {"email": email, "role": role})["code"]

    def add(self, email, role="member"):
        """A new member, invited by this admin and signed in."""
        return Person(self.base_url, self.ask("POST", "/v1/join", {"code": self.invite(email, role)})["token"])

    def second_machine(self, **token):
        return Person(self.base_url, self.ask("POST", "/v1/tokens", {"label": "second", **token})["token"])

    def rpc(self, method, headers=None, **params):
        """The result of one request to `/mcp`, which must be answered."""
        reply = self.post("/mcp", json=rpc(method, **params), headers=MCP_HEADERS | (headers or {}))
        assert reply.is_success, f"{method}: {reply.status_code} {reply.text}"
        return reply.json()["result"]

    def tool(self, name, /, headers=None, failing=False, **arguments):
        """A remote tool's text."""
        result = self.rpc("tools/call", headers, name=name, arguments=arguments)
        assert result.get("isError", False) == failing, result
        return result["content"][0]["text"]

    def deliver(self, *operations):
        """Each operation's fate: "delivered", or the reason for its rejection."""
        receipts = self.ask("POST", "/v1/operations", {"operations": operations})["receipts"]
        return [receipt["reason"] or receipt["status"] for receipt in receipts]

    def pull(self, **options):
        """The next page of changes."""
        page = self.ask("POST", "/v1/exchange", {"cursor": self.cursor, **options})
        self.cursor = page["cursor"]
        return page


def rpc(method, **params):
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


def _record(text):
    source = {"project": "example.com/acme/shop", "agent": "claude", "chat": "chat-1", "turn": "1"}
    return {"id": new_id(), "text": text, "created": clock.now(), **source}


def put_memory(text="Releases are signed by scripts/sign.sh.", **fields):
    return {"op": "put_memory", "key": new_id(), "memory": _record(text) | fields}


def put_excerpt(text="How are releases signed?", **fields):
    return {"op": "put_excerpt", "key": new_id(), "excerpt": _record(text) | {"role": "user"} | fields}
