"""The viewer's addresses, and the one place where a page's result or error becomes a response."""

import secrets
import threading
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from functools import partial
from http import HTTPStatus
from importlib.resources import files

from starlette.responses import HTMLResponse, RedirectResponse, Response

from passalong.core import trace
from passalong.core.errors import ConfigUnreadable, NotFound, PassalongError, StoreDamaged, StoreUnavailable
from passalong.core.home import Home
from passalong.viewer.pages import chats, choices, corrections, health, memories, next_chat, selection
from passalong.viewer.patience import Patience
from passalong.viewer.place import Place
from passalong.viewer.rendering import render
from passalong.viewer.rows import chat_name, seen_chat
from passalong.viewer.visit import Done, Gone, Show, Visit

# Only POST changes anything. Where both methods are listed, GET asks for confirmation.
_PAGES: dict[tuple[str, str], Callable[[Visit], Show | Done]] = {
    ("GET", "/"): memories.listing,
    ("GET", "/memory"): memories.one,
    ("GET", "/edit"): corrections.ask_edit,
    ("POST", "/edit"): corrections.edit,
    ("POST", "/pin"): corrections.pin,
    ("POST", "/restore"): corrections.restore,
    ("GET", "/forget"): selection.ask_forget,
    ("POST", "/forget"): selection.forget,
    ("POST", "/selected"): selection.act,
    ("GET", "/promote"): corrections.ask_promote,
    ("POST", "/promote"): corrections.promote,
    ("GET", "/handoffs"): chats.listing,
    ("GET", "/chat"): chats.one,
    ("GET", "/make-private"): chats.ask_private,
    ("POST", "/make-private"): chats.make_private,
    ("GET", "/next"): next_chat.preview,
    ("GET", "/choices"): choices.listing,
    ("POST", "/choices"): choices.choose,
    ("GET", "/outbox"): health.outbox,
    ("GET", "/doctor"): health.doctor,
}
_FILES = {"/style.css": "text/css", "/icon.svg": "image/svg+xml"}
_FAILURES = (
    (StoreDamaged, HTTPStatus.SERVICE_UNAVAILABLE, "The store is damaged"),
    (StoreUnavailable, HTTPStatus.SERVICE_UNAVAILABLE, "The store cannot be used"),
    (ConfigUnreadable, HTTPStatus.SERVICE_UNAVAILABLE, "A settings file cannot be read"),
    (NotFound, HTTPStatus.NOT_FOUND, "Not found"),
    (PassalongError, HTTPStatus.BAD_REQUEST, "That cannot be done"),
    (Exception, HTTPStatus.INTERNAL_SERVER_ERROR, "Something went wrong"),
)


class Site:
    """The pages of one launch, for requests that the server has let in."""

    def __init__(self, home: Home, folder: str, token: str) -> None:
        self._home, self._folder, self.token = home, folder, token
        # A notice waits here for the page after a change: in the address, it would stay in the browser's history.
        self._notices: dict[str, str] = {}
        self._patience = Patience()
        # A double click sends a form twice at once. The second must see what the first did.
        self._changing = threading.Lock()

    def link(self, path: str, **query: object) -> str:
        """The address of a page, without the fields that are empty."""
        return str(Place(path, {**query, "token": self.token}))

    def link_to(self, place: Place) -> str:
        """The address of a place. The browser scrolls to its row."""
        return str(place.having(token=self.token)) + ("#here" if place.query.get("row") else "")

    def respond(self, method: str, path: str, fields: Mapping[str, str]) -> Response:
        """A file, a page, or after a change the way to the next page."""
        if method == "GET" and path in _FILES:
            content = files("passalong.viewer").joinpath("static", path[1:]).read_text(encoding="utf-8")
            return Response(content, media_type=_FILES[path])
        alone = self._changing if method == "POST" else nullcontext()
        with alone, Visit(self._home, self._folder, fields, self._patience) as visit:
            try:
                if (method, path) not in _PAGES:
                    raise NotFound("The viewer has no such page. Choose one from the menu.")
                return self._response(visit, _PAGES[method, path](visit))
            except Gone as error:
                return self._response(visit, Done(str(error), visit.back().list_behind()))
            except Exception as error:
                status, title = next((status, title) for kind, status, title in _FAILURES if isinstance(error, kind))
                values = {"title": title, "cause": trace.describe(error), "ours": status >= 500}
                return self._response(visit, Show("error.html", values, status))

    def _response(self, visit: Visit, result: Show | Done) -> Response:
        if isinstance(result, Done):
            key = secrets.token_hex(4)
            self._notices[key] = result.notice
            return RedirectResponse(self.link_to(result.place.having(notice=key)), HTTPStatus.SEE_OTHER)
        around = {"token": self.token, "notice": self._notices.pop(visit["notice"], ""), "remarks": visit.remarks}
        whence = {"back": visit["back"] and visit.back(), "row": visit.row(), "ticked": visit["ticked"].split()}
        links = {"link": self.link, "link_to": self.link_to}
        naming = {"chat_name": partial(chat_name, visit), "seen_chat": partial(seen_chat, visit)}
        page = render(result.template, {**around, **whence, **links, **naming, **result.values})
        return HTMLResponse(page.encode(errors="replace"), result.status)
