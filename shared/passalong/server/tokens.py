"""Tokens: issued once, stored as hashes, and checked on every request.

The tokens of a member who signs in through an identity provider work only while its last word on them is recent.
Neither renewing a token nor making another prolongs that, so someone whom the provider has disabled loses access.
"""

import hashlib
import secrets
from dataclasses import dataclass
from uuid import UUID

from passalong.core.memory import new_id
from passalong.core.wire import TOKEN_DAYS, TOKEN_PREFIX, TOKENS_PER_MEMBER, Identity, NewToken, SignIn, Token
from passalong.server.database import Transaction
from passalong.server.refusal import Refusal, removed

# When the token `t` of the member `m` stops working. Without a provider `vouched_until` is null, and is passed over.
_END = "least(t.expires, m.vouched_until)"


@dataclass(frozen=True)
class Caller:
    """A signed-in member, and the two spaces that they can reach."""

    member: UUID
    organisation: UUID
    personal_space: UUID
    identity: Identity

    @property
    def is_admin(self) -> bool:
        """Whether they may invite, remove, and forget what others shared."""
        return self.identity.role == "admin"

    def require_writing(self) -> None:
        """Refuse a change if the token is read-only."""
        if self.identity.read_only:
            raise Refusal("read_only", "This token is read-only, so nothing was changed.")


def digest(secret: str) -> bytes:
    """What is stored for a token or invitation. They hold 256 random bits, so a slow hash adds nothing."""
    return hashlib.sha256(secret.encode()).digest()


def new_secret(prefix: str) -> str:
    """A token or invitation code. The prefix lets `login` and secret scanners tell what it is."""
    return prefix + secrets.token_hex(32)


def authenticate(tx: Transaction, token: str) -> Caller:
    """Whose token this is, or a refusal that says why it does not work."""
    rows = tx.run(
        "account",
        f"""SELECT m.id, m.organisation, m.personal_space, m.email, m.role, m.removed, m.issuer, o.name,
                  t.id AS token_id, t.read_only, t.revoked, {_END} AS expires, {_END} <= now() AS expired
           FROM account.tokens t
           JOIN account.members m ON m.id = t.member
           JOIN account.organisations o ON o.id = m.organisation
           WHERE t.hash = %(hash)s""",
        hash=digest(token),
    )
    if not rows:
        raise Refusal("unknown_token", "This server does not know that token. Run `passalong login` again.")
    [row] = rows
    if row["removed"]:
        raise removed()
    if row["revoked"]:
        raise Refusal("revoked", "This token was revoked. Run `passalong login` with a new one.")
    if row["expired"] and row["issuer"]:
        raise Refusal("expired", "This sign-in has expired. Run `passalong login` to sign in again in your browser.")
    if row["expired"]:
        raise Refusal(
            "expired",
            "This sign-in has expired. Run `passalong login` with a new token, from a machine where you "
            "are signed in or from the server's operator (`passalong server token`).",
        )
    identity = Identity(
        account=str(row["id"]),
        email=row["email"],
        organisation=row["name"],
        role=row["role"],
        token_id=row["token_id"],
        token_expires=row["expires"].isoformat(),
        read_only=row["read_only"],
        issuer=row["issuer"] or "",
    )
    return Caller(row["id"], row["organisation"], row["personal_space"], identity)


def once_held(tx: Transaction, member: UUID, token: str) -> bool:
    """Whether this is a full token of that member's which was never revoked. It may have expired."""
    statement = """SELECT 1 FROM account.tokens
                   WHERE hash = %(hash)s AND member = %(member)s AND revoked IS NULL AND NOT read_only"""
    return bool(tx.run("account", statement, hash=digest(token), member=member))


def issue(tx: Transaction, member: UUID, wanted: NewToken) -> SignIn:
    """A new token for a member."""
    token = new_secret(TOKEN_PREFIX)
    tx.run(
        "account",
        """INSERT INTO account.tokens (id, hash, member, label, read_only, lifetime, expires)
           VALUES (%(id)s, %(hash)s, %(member)s, %(label)s, %(read_only)s,
                   %(days)s * interval '1 day', now() + %(days)s * interval '1 day')""",
        id=new_id(),
        hash=digest(token),
        member=member,
        **wanted.model_dump(),
    )
    return SignIn(token=token, identity=authenticate(tx, token).identity)


def vouch_for(tx: Transaction, member: UUID) -> None:
    """Let a member's tokens work for another term, on the word of their identity provider or of the operator."""
    statement = """UPDATE account.members SET vouched_until = now() + %(days)s * interval '1 day'
                   WHERE id = %(id)s AND issuer IS NOT NULL"""
    tx.run("account", statement, id=member, days=TOKEN_DAYS)


def mint(tx: Transaction, caller: Caller, wanted: NewToken) -> SignIn:
    """A further token for the caller, within the limit."""
    tx.run("account", "SELECT FROM account.members WHERE id = %(id)s FOR NO KEY UPDATE", id=caller.member)
    if len(working(tx, caller.member)) >= TOKENS_PER_MEMBER:
        raise Refusal("conflict", f"You have {TOKENS_PER_MEMBER} tokens, which is the limit. Revoke one.")
    return issue(tx, caller.member, wanted)


def working(tx: Transaction, member: UUID) -> list[Token]:
    """A member's tokens that are neither expired nor revoked."""
    rows = tx.run(
        "account",
        f"""SELECT t.id, label, read_only, to_json(created) AS created, to_json({_END}) AS expires
           FROM account.tokens t JOIN account.members m ON m.id = t.member
           WHERE member = %(member)s AND revoked IS NULL AND {_END} > now() ORDER BY t.created""",
        member=member,
    )
    return [Token(**row) for row in rows]


def renew(tx: Transaction, caller: Caller) -> Identity:
    """Restart the token's lifetime. The secret stays the same, so a lost reply signs nobody out."""
    [row] = tx.run(
        "account",
        f"""UPDATE account.tokens t SET expires = now() + lifetime FROM account.members m
           WHERE t.id = %(id)s AND m.id = t.member RETURNING {_END} AS expires""",
        id=caller.identity.token_id,
    )
    return Identity(**caller.identity.model_dump() | {"token_expires": row["expires"].isoformat()})


def revoke(tx: Transaction, member: UUID, token_id: str) -> None:
    """End one of a member's own tokens."""
    if not tx.run(
        "account",
        """UPDATE account.tokens SET revoked = coalesce(revoked, now())
           WHERE id = %(id)s AND member = %(member)s RETURNING id""",
        id=token_id,
        member=member,
    ):
        raise Refusal("not_found", "You have no token with that id. List them with GET /v1/tokens.")
