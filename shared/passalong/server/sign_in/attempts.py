"""Sign-ins under way. They are in the database, so that each step may reach another copy of the server."""

from typing import Literal
from uuid import UUID, uuid4

from psycopg.types.json import Jsonb
from pydantic import BaseModel, Field

from passalong.server.database import Transaction
from passalong.server.sign_in.provider import Person
from passalong.server.tokens import digest

SECONDS = 600


class Attempt(BaseModel):
    """One run of `passalong login`. It has a `query` on loopback, and a `user_code` for another device.

    `query` is its authorisation request, and `started` ours to the provider. The `person` whom the provider names
    then consents to an `organisation`. A `refusal` ends it at any step.
    """

    id: UUID = Field(default_factory=uuid4)
    query: dict[str, str] = {}
    user_code: str = ""
    started: dict[str, str] = {}
    person: Person | None = None
    organisation: UUID | None = None
    refusal: str = ""

    @property
    def is_decided(self) -> bool:
        return bool(self.organisation or self.refusal)


def save(tx: Transaction, attempt: Attempt, *, code: str = "", browser: str = "") -> None:
    """Store an attempt, with any new secret by which the command or the browser will find it again."""
    tx.run(
        "account",
        """INSERT INTO account.attempts AS old
           VALUES (%(id)s, now() + %(seconds)s * interval '1 second', %(code)s, %(user_code)s, %(browser)s, %(all)s)
           ON CONFLICT (id) DO UPDATE SET progress = excluded.progress,
               code = coalesce(excluded.code, old.code), browser = coalesce(excluded.browser, old.browser)""",
        id=attempt.id,
        seconds=SECONDS,
        code=digest(code) if code else None,
        user_code=attempt.user_code or None,
        browser=digest(browser) if browser else None,
        all=Jsonb(attempt.model_dump(mode="json")),
    )


def find(tx: Transaction, by: Literal["code", "user_code", "browser"], value: str) -> Attempt | None:
    """An attempt that has not expired, locked until the transaction ends."""
    statement = f"SELECT progress FROM account.attempts WHERE {by} = %(value)s AND expires > now() FOR UPDATE"
    rows = tx.run("account", statement, value=value if by == "user_code" else digest(value))
    return Attempt(**rows[0]["progress"]) if rows else None


def end(tx: Transaction, attempt: Attempt) -> None:
    """Delete an attempt, so that its code works only once."""
    tx.run("account", "DELETE FROM account.attempts WHERE id = %(id)s", id=attempt.id)


def delete_expired(tx: Transaction) -> None:
    """Delete the attempts that were given up."""
    tx.run("account", "DELETE FROM account.attempts WHERE expires <= now()")
