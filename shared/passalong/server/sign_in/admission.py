"""Which account a person whom the provider vouches for may have. An account is the issuer and the subject.

An address only lets someone in for the first time. It never opens an account that exists: whoever made that account's
invitation chose its address, and nobody verified it.
"""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from passalong.core.wire import NewToken, Role, SignIn
from passalong.server import members, tokens
from passalong.server.database import Transaction
from passalong.server.refusal import Refusal
from passalong.server.sign_in.provider import Person


@dataclass(frozen=True)
class Entry:
    """A way into one organisation: as its `member`, by a `link` to an account made with a code, or as someone `new`."""

    organisation: UUID
    name: str
    way: Literal["member", "link", "new"]
    email: str
    role: Role
    member: UUID | None


def entries(tx: Transaction, person: Person) -> list[Entry]:
    """Every organisation that a person can enter, or a refusal that says why there is none."""
    rows = tx.run(
        "account",
        """SELECT DISTINCT ON (o.name) o.id AS organisation, o.name, way, email, role, member FROM (
               SELECT 1 AS rank, organisation, 'member' AS way, email, role, id AS member FROM account.members
               WHERE issuer = %(issuer)s AND subject = %(subject)s AND removed IS NULL
               UNION ALL
               SELECT 2, organisation, CASE WHEN issuer = %(issuer)s THEN 'taken' ELSE 'link' END, email, role, id
               FROM account.members WHERE email = %(email)s AND removed IS NULL
               UNION ALL
               SELECT 3, organisation, 'new', email, role, NULL FROM account.invitations
               WHERE email = %(email)s AND expires > now()
               UNION ALL
               SELECT 4, organisation, 'removed', email, role, NULL FROM account.members
               WHERE removed IS NOT NULL AND (email = %(email)s OR issuer = %(issuer)s AND subject = %(subject)s)
               UNION ALL
               SELECT 5, organisation, 'new', %(email)s, 'member', NULL FROM account.domains
               WHERE name = split_part(%(email)s, '@', 2)
           ) ways JOIN account.organisations o ON o.id = organisation ORDER BY o.name, rank""",
        **vars(person),
    )
    closed = {row["way"] for row in rows} & {"taken", "removed"}
    if found := [Entry(**row) for row in rows if row["way"] not in closed]:
        return found
    if "removed" in closed:
        why = "You were removed from this organisation. Ask an admin for a new invitation."
    elif "taken" in closed:
        why = f"{person.email} belongs to a member with another identity. An admin must remove them and invite you."
    elif person.email:
        why = f"{person.email} is not invited. Ask an admin to run `passalong invite {person.email}`."
    else:
        why = "Your identity provider has not verified your address. Verify it there, and sign in again."
    raise Refusal("not_admitted", why)


def admit(tx: Transaction, person: Person, organisation: UUID, label: str, former_token: str) -> SignIn:
    """A token for the person's account in an organisation, which is made or linked first if need be."""
    members.lock(tx, organisation)
    entry = next((entry for entry in entries(tx, person) if entry.organisation == organisation), None)
    if entry is None:
        raise Refusal("not_admitted", "You may no longer join that organisation. Ask an admin for an invitation.")
    member = entry.member or members.add(tx, organisation, entry.email, entry.role)
    if entry.way == "link" and not tokens.once_held(tx, member, former_token):
        raise Refusal(
            "not_admitted",
            f"{entry.email} has an account that is not linked to this identity yet. Run `passalong login` once on a "
            "machine that is signed in to it, or first sign in here with one of its tokens: `passalong login --code`.",
        )
    if entry.way != "member":
        members.cancel_invitation(tx, organisation, entry.email)
        link = "UPDATE account.members SET issuer = %(issuer)s, subject = %(subject)s WHERE id = %(id)s"
        tx.run("account", link, id=member, **vars(person))
    tokens.vouch_for(tx, member)
    return tokens.issue(tx, member, NewToken(label=label))


def add_domain(tx: Transaction, organisation: UUID, name: str) -> None:
    """Let the verified addresses of exactly this domain join as members."""
    statement = "INSERT INTO account.domains VALUES (%(name)s, %(id)s) ON CONFLICT DO NOTHING"
    tx.run("account", statement, name=name, id=organisation)


def remove_domain(tx: Transaction, organisation: UUID, name: str) -> None:
    """Let nobody else join by this domain."""
    statement = "DELETE FROM account.domains WHERE name = %(name)s AND organisation = %(id)s RETURNING 1"
    if not tx.run("account", statement, name=name, id=organisation):
        raise Refusal("not_found", f"That organisation is not open to {name}. Nothing was changed.")


def domains(tx: Transaction) -> list[tuple[str, str]]:
    """Each domain, with the name of the organisation that is open to it."""
    rows = tx.run(
        "account",
        """SELECT d.name, o.name AS organisation FROM account.domains d
           JOIN account.organisations o ON o.id = d.organisation ORDER BY 1, 2""",
    )
    return [(row["name"], row["organisation"]) for row in rows]
