"""`passalong mcp`: each request goes to the service with the handshake that came before it.

The service keeps nothing between requests, so an open chat's tools survive its crash, upgrade or idle exit. What it
answers to a handshake depends only on our build and the protocol's version, so those answers are kept in files: a
client that waits only a second for its tools gets them while the service is still starting.
"""

import _thread
import json
import os
import sys
import time

from passalong.relay import Handler, Message, channel, place

_HANDSHAKE = ("server/discover", "initialize", "tools/list")
_VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
_START_SECONDS, _REPLY_SECONDS = 5, 60


def run(client: str, handle_here: Handler) -> None:
    """Serve until the client closes our input. Without `client`, the handshake says who it is."""
    opening: list[bytes] = []
    running: list[_thread.LockType] = []
    writing = _thread.allocate_lock()

    def answer(request: Message, done: _thread.LockType) -> None:
        try:
            # Once the core is loaded here, waiting for a service that will not start gains nothing.
            patience = 0 if "passalong.service.mcp" in sys.modules else _START_SECONDS
            output = _saved_answer(request) or _ask(request, patience) or handle_here(request)["output"]
            with writing:
                sys.stdout.buffer.write(output)
                sys.stdout.buffer.flush()
        finally:
            done.release()

    _warm()
    for line in sys.stdin.buffer:
        message = _parsed(line)
        method = message.get("method")
        if "id" in message and method is not None:
            running = [done for done in running if done.locked()] + [_thread.allocate_lock()]
            running[-1].acquire()
            before = [] if method == "initialize" else opening
            _thread.start_new_thread(answer, (place.request("mcp", client=client, lines=[*before, line]), running[-1]))
        if method in ("initialize", "notifications/initialized"):
            opening = [line] if method == "initialize" else [*opening[:1], line]
    for done in running:
        done.acquire()


def answer_file(request: Message) -> str:
    """Where the result of a handshake request is kept, or nothing for any other request."""
    first, last = _parsed(request["lines"][0]), _parsed(request["lines"][-1])
    try:
        version = last.get("params", {}).get("_meta", {}).get(_VERSION_KEY) or first["params"]["protocolVersion"]
        usable = last["method"] in _HANDSHAKE and version.replace("-", "").isdecimal() and len(version) == 10
    except (AttributeError, LookupError, TypeError):
        return ""
    name = f"{place.build()} {version} {last['method'].replace('/', '-')}"
    return os.path.join(request["home"], "run", "handshakes", name) if usable else ""


def _saved_answer(request: Message) -> bytes:
    try:
        with open(answer_file(request), "rb") as file:
            result = json.load(file)
    except (OSError, ValueError):
        return b""
    return json.dumps({"jsonrpc": "2.0", "id": _parsed(request["lines"][-1])["id"], "result": result}).encode() + b"\n"


def _ask(request: Message, patience: float) -> bytes:
    """The service's answer. It is worth a wait: answering here would keep the whole core in this chat's memory."""
    deadline = time.monotonic() + patience
    while True:
        if connection := channel.connect(request["home"]):
            try:
                return bytes(connection.ask(request, _REPLY_SECONDS)["output"])
            except OSError:
                pass  # It has died in the call. The next one takes the request.
            finally:
                connection.socket.close()
        if not channel.start_service(request["home"]) or time.monotonic() >= deadline:
            return b""
        time.sleep(0.05)


def _warm() -> None:
    """Have the service load the SDK before the first tool is called."""
    if not channel.tell(place.home(), place.request("mcp", client="", lines=[])):
        _thread.start_new_thread(channel.start_service, (place.home(),))


def _parsed(line: bytes) -> Message:
    try:
        message = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return message if isinstance(message, dict) else {}
