"""A second look for secrets, with a large catalogue of token formats: in the store, and before a record is sent."""

import os
import re
import threading
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from passalong.core import optional
from passalong.core.home import Home
from passalong.core.memory import ABOUT_LIMIT, Excerpt, Memory
from passalong.text.secrets.rule import REDACTED
from passalong.text.secrets.values import is_random

Scanned = TypeVar("Scanned", bound=Memory | Excerpt)
_TEXTS = ("text", "project", "proof", "branch", "about")
_RUN = re.compile(r"[\w+=-]{12,}", re.ASCII)
# The catalogue was written for code, where a space or a quote ends a token. In prose, these bytes do too.
_PROSE_MARKS = re.compile(rb"[.,!?)\]}>*|](?![\w/+=-])|[\x80-\xff]")
_BASE64 = re.compile(r"[A-Za-z\d+/]{24,}", re.ASCII)
_UNBROKEN = re.compile(r"[A-Za-z\d]{24}|(?=[A-Za-z]{0,23}\d)[A-Za-z\d]{12}", re.ASCII)


def may_hold_token(record: Memory | Excerpt) -> bool:
    """False if nothing in the record looks generated, so that the catalogue need not be loaded for it."""
    paths = [path for path, _ in record.files] if isinstance(record, Memory) else []
    texts = [getattr(record, name) for name in _TEXTS if name in record.__match_args__ and name != "project"]
    return any(map(_has_generated_run, [*texts, *paths]))


def _has_generated_run(text: str) -> bool:
    if any(_UNBROKEN.search(run) or is_random(run) for run in _RUN.findall(text)):
        return True
    return any(is_random(run) and not run.islower() for run in _BASE64.findall(text))


class SecondScan:
    """Only `scan` is ever called: the library's validation would send what it finds to the token's issuer."""

    def __init__(self, home: Home) -> None:
        from kingfisher_sdk import Rules, Scanner  # It is not published for every system.

        # Compiling the rules takes seconds. The library's own cache would be outside our home.
        self._scanner = Scanner(Rules(cache_dir=os.environ.get("KF_RULE_CACHE_DIR") or home.file("run", "scanner")))

    def redacted(self, record: Scanned) -> Scanned:
        """The record with each secret that was found replaced."""
        changes: dict[str, Any] = {n: self._text(getattr(record, n)) for n in _TEXTS if n in record.__match_args__}
        if isinstance(record, Memory):
            changes["about"] = str(changes["about"])[:ABOUT_LIMIT]
            changes["files"] = tuple((self._text(path), then) for path, then in record.files)
        return replace(record, **changes)

    def _text(self, text: str) -> str:
        content = text.encode()
        readings = {content, _PROSE_MARKS.sub(b" ", content)}
        findings = (finding for reading in readings for finding in self._scanner.scan(reading))
        places = (finding.to_dict()["location"] for finding in findings if finding.visible)
        found = {content[place["start_offset"] : place["end_offset"]] for place in places}
        for secret in sorted(found, key=len, reverse=True):
            if not _is_already_redacted(secret.decode(errors="replace")):
                content = content.replace(secret, REDACTED.encode())
        return content.decode(errors="replace")


_loading, _loaded = threading.Lock(), cache(SecondScan)


def scan_for(home: Home) -> SecondScan:
    """This process's one catalogue, loaded on first use. Dropping it would not give its memory back."""
    with _loading:
        return _loaded(home)


def for_sending(home: Home, record: Scanned) -> Scanned:
    """A record as it may leave this machine: scanned again, if the catalogue is installed."""
    return scan_for(home).redacted(record) if optional.SECOND_SCAN.is_installed else record


def _is_already_redacted(found: str) -> bool:
    """The catalogue takes `bob:[redacted]` for a user and a password."""
    return found in REDACTED or (REDACTED in found and not _has_generated_run(found))
