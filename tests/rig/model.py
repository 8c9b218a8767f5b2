"""The scripted model, and the record of one turn with it."""

import json
import threading
import uuid
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Run:
    """`requests` are the bodies that the model received. `shown` is the text that the user saw."""

    requests: list
    chat: str
    shown: str

    def sent(self, index=-1):
        """All the text in one request, without JSON's escapes. The last one holds the whole turn."""
        return "\n".join(strings(self.requests[index]))


def strings(value):
    """Every string within a JSON value."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from strings(part)


def new_id(prefix):
    return f"{prefix}_{uuid.uuid4().hex[:12]}"


def offers_tools(body):
    return bool(body.get("tools"))


@contextmanager
def scripted_model(replies, endpoint, stream, is_turn=offers_tools):
    """Serve `replies` in order, and yield the base URL and a list that fills with the requests.

    `stream(reply, body)` gives the events of one reply in the client's wire format. A side request, such
    as one for the chat's title, fails `is_turn`: it uses up no reply and is not recorded. A reply that is a
    number is an HTTP error.
    """
    script, requests = iter(replies), []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            content = self.rfile.read(int(self.headers["Content-Length"]))
            if not self.path.split("?")[0].endswith(endpoint):
                self.send_error(404)
                return
            body, reply = json.loads(content), "ok"
            if is_turn(body):
                requests.append(body)
                reply = next(script, "The script has no more replies.")
            if isinstance(reply, int):
                self.send_error(reply)
                return
            data = "".join(map(_event, stream(reply(body) if callable(reply) else reply, body))).encode()
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", requests
        finally:
            server.shutdown()


def _event(event):
    if isinstance(event, str):
        return f"data: {event}\n\n"
    return (f"event: {event['type']}\n" if "type" in event else "") + f"data: {json.dumps(event)}\n\n"


def messages_stream(reply, body):
    """Anthropic's Messages format. A tool call is `{"name": ..., "input": ...}`."""
    if isinstance(reply, str):
        block, reason = {"type": "text", "text": ""}, "end_turn"
        delta = {"type": "text_delta", "text": reply}
    else:
        block = {"type": "tool_use", "id": new_id("toolu"), "name": reply["name"], "input": {}}
        delta, reason = {"type": "input_json_delta", "partial_json": json.dumps(reply["input"])}, "tool_use"
    usage = {"input_tokens": 10, "output_tokens": 5}
    message = {"id": new_id("msg"), "type": "message", "role": "assistant", "model": body["model"]}
    return [
        {"type": "message_start", "message": {**message, "content": [], "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage},
        {"type": "message_stop"},
    ]
