"""A second look for secrets, with a large catalogue of token formats, before a record leaves the machine."""

import os
from typing import TypeVar

from passalong.core.home import Home
from passalong.core.memory import ABOUT_LIMIT, Excerpt, Memory
from passalong.filters.secrets import REDACTED

Scanned = TypeVar("Scanned", Memory, Excerpt)
_TEXTS = ("text", "project", "proof", "branch")


class SecondScan:
    """Only `scan` is ever called: the library's validation would send what it finds to the token's issuer."""

    def __init__(self, home: Home) -> None:
        from kingfisher_sdk import Rules, Scanner

        # Compiling the rules takes seconds. The library's own cache would be outside our home.
        self._scanner = Scanner(Rules(cache_dir=os.environ.get("KF_RULE_CACHE_DIR") or home.file("run", "scanner")))

    def redacted(self, record: Scanned) -> Scanned:
        """The record with each secret that was found replaced."""
        changes: dict[str, object] = {n: self._text(getattr(record, n)) for n in _TEXTS if n in record.FIELDS}
        if isinstance(record, Memory):
            changes["about"] = self._text(record.about)[:ABOUT_LIMIT]
            changes["files"] = tuple((self._text(path), then) for path, then in record.files)
        return record.replace(**changes)

    def _text(self, text: str) -> str:
        content = text.encode()
        places = (finding.to_dict()["location"] for finding in self._scanner.scan(content) if finding.visible)
        found = {content[place["start_offset"] : place["end_offset"]] for place in places}
        for secret in sorted(filter(None, found), key=len, reverse=True):
            content = content.replace(secret, REDACTED.encode())
        return content.decode(errors="replace")
