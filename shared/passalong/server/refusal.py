"""Why the server says no, as an HTTP error or as one operation's receipt."""

from collections.abc import Iterable, Mapping
from typing import Any

from passalong.core.errors import PassalongError
from passalong.core.wire import Reason, Receipt

STATUS: dict[Reason, int] = {
    "no_token": 401,
    "unknown_token": 401,
    "expired": 401,
    "revoked": 401,
    "removed": 401,
    "bad_invitation": 401,
    "not_admitted": 403,
    "read_only": 403,
    "not_admin": 403,
    "not_author": 403,
    "not_found": 404,
    "forgotten": 409,
    "private_chat": 409,
    "history_erased": 409,
    "already_shared": 409,
    "conflict": 409,
    "too_large": 413,
    "invalid": 422,
    "bad_cursor": 422,
    "rate_limited": 429,
    "unavailable": 503,
}


class Refusal(PassalongError):
    """A request or operation that changed nothing."""

    def __init__(self, reason: Reason, detail: str, retry_after: int = 0) -> None:
        super().__init__(detail)
        self.reason = reason
        self.retry_after = retry_after

    def receipt(self) -> Receipt:
        """This refusal as the answer to one operation of a batch."""
        return Receipt(status="rejected", reason=self.reason, detail=str(self))


def invalid(errors: Iterable[Mapping[str, Any]]) -> Refusal:
    """Pydantic's findings as one sentence, without the values, which may hold secrets."""
    findings = [f"{'.'.join(map(str, error['loc']))}: {error['msg']}".removeprefix(": ") for error in errors]
    return Refusal("invalid", "; ".join(finding[:300] for finding in findings[:5]) + ".")


def removed() -> Refusal:
    """What every token of a removed member is told."""
    return Refusal("removed", "You were removed from this organisation. Ask an admin for a new invitation.")
