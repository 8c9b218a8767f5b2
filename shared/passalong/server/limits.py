"""Limits on the size of a request and on how often one caller may ask."""

import math
import threading
import time
from collections import Counter
from collections.abc import Callable

from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from passalong.core.wire import BODY_LIMIT, REASON_HEADER
from passalong.server.refusal import Refusal


class RateLimit:
    """Counts each caller's requests per minute, in this process only: an exchange then writes nothing."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_minute = per_minute
        self._clock = clock
        self._lock = threading.Lock()
        self._counts: Counter[str] = Counter()
        self._ends = -math.inf

    def count(self, who: str) -> None:
        """Note one request, or refuse it."""
        with self._lock:
            now = self._clock()
            if now >= self._ends:
                self._counts.clear()
                self._ends = now + 60
            self._counts[who] += 1
            if self._counts[who] > self._per_minute:
                wait = math.ceil(self._ends - now)
                detail = f"The limit is {self._per_minute:,} requests a minute. Try again in {wait} seconds."
                raise Refusal("rate_limited", detail, retry_after=wait)


class BodyLimit:
    """Stops reading a body at `BODY_LIMIT`, whether or not it declared its length."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        size = 0

        async def counted() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > BODY_LIMIT:
                # FastAPI turns any other error raised while it reads a body into a bare 400.
                detail = f"A request may hold {BODY_LIMIT:,} bytes. Send smaller batches."
                raise HTTPException(413, detail, {REASON_HEADER: "too_large"})
            return message

        await self._app(scope, counted, send)
