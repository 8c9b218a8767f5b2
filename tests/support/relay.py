"""A loopback relay in front of a team server: it records requests, and fails as a network can."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

_PASSED_ON = ("authorization", "content-type", "passalong-reason", "retry-after")


class Relay:
    """Use as a context manager. `requests` holds (path, body) for each request.

    `fault(path, forward)` decides each request's fate: it returns the reply to give, or None to hang up.
    """

    def __init__(self, target):
        self.target, self.requests = target, []
        self._released = threading.Event()
        self.heal()

    def __enter__(self):
        relay = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                relay._serve(self)

            do_POST = do_DELETE = do_GET

            def log_message(self, *_):
                pass

        self._client = httpx.Client(base_url=self.target, timeout=120, trust_env=False, verify=False)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.heal()
        self._server.shutdown()
        self._server.server_close()
        self._client.close()

    def heal(self):
        """Pass everything on from now, and hang up on what was stalled."""
        self.fault = lambda path, forward: forward()
        self._released.set()

    def cut(self, only=""):
        """Hang up on every request, or on those for one path."""
        self.fault = lambda path, forward: None if only in ("", path) else forward()

    def stall(self):
        """Take requests and never answer."""
        released = self._released = threading.Event()
        self.fault = lambda path, forward: released.wait() and None

    def count(self, path):
        return sum(asked == path for asked, _ in self.requests)

    def sent(self):
        """Every body that the client sent."""
        return "\n".join(body for _, body in self.requests)

    def _serve(self, handler):
        body = handler.rfile.read(int(handler.headers.get("Content-Length", 0)))
        self.requests.append((handler.path, body.decode()))

        def forward():
            try:
                headers = _passed_on(handler.headers)
                return self._client.request(handler.command, handler.path, content=body, headers=headers)
            except httpx.TransportError:
                return None

        if (reply := self.fault(handler.path, forward)) is None:
            return
        try:
            handler.send_response(reply.status_code)
            for name, value in (_passed_on(reply.headers) | {"Content-Length": len(reply.content)}).items():
                handler.send_header(name, value)
            handler.end_headers()
            handler.wfile.write(reply.content)
        except ConnectionError:
            pass  # The client was killed.


def _passed_on(headers):
    return {name: value for name, value in headers.items() if name.lower() in _PASSED_ON}
