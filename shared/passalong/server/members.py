"""Organisations, their members, and the invitations that make new ones."""

from uuid import UUID, uuid4

from passalong.core.wire import (
    INVITATION_DAYS,
    INVITATION_PREFIX,
    Invitation,
    Join,
    Member,
    NewInvitation,
    NewToken,
    Role,
    SignIn,
)
from passalong.server import tokens
from passalong.server.database import Transaction
from passalong.server.refusal import Refusal, removed
from passalong.server.tokens import Caller


def found(tx: Transaction, name: str, email: str) -> SignIn:
    """Create an organisation and sign in its first admin."""
    organisation = uuid4()
    if not tx.run(
        "account",
        "INSERT INTO account.organisations VALUES (%(id)s, %(name)s) ON CONFLICT DO NOTHING RETURNING id",
        id=organisation,
        name=name,
    ):
        raise Refusal("conflict", f"{name} already exists. For a lost token, run `passalong server token`.")
    tx.run("team", "INSERT INTO team.spaces (id) VALUES (%(id)s)", id=organisation)
    return tokens.issue(tx, add(tx, organisation, email, "admin"), NewToken(label="server init"))


def recover(tx: Transaction, email: str, name: str | None, revoke_others: bool) -> SignIn:
    """A new token for someone who has none that works. For the operator only: no route leads here."""
    rows = tx.run(
        "account",
        """SELECT m.id, o.name FROM account.members m JOIN account.organisations o ON o.id = m.organisation
           WHERE m.email = %(email)s AND m.removed IS NULL AND o.name = coalesce(%(name)s, o.name)""",
        email=email,
        name=name,
    )
    if not rows:
        raise Refusal("not_found", f"{email} is not a member of {name or 'any organisation'}. Check --email.")
    if len(rows) > 1:
        names = " and ".join(sorted(row["name"] for row in rows))
        raise Refusal("conflict", f"{email} is a member of {names}. Choose one with --org.")
    member = rows[0]["id"]
    tokens.vouch_for(tx, member)  # First, so that the tokens which this revives are revoked too.
    if revoke_others:
        for token in tokens.working(tx, member):
            tokens.revoke(tx, member, token.id)
    return tokens.issue(tx, member, NewToken(label="server token"))


def organisation_named(tx: Transaction, name: str | None) -> UUID:
    """An organisation's id. The only one needs no name."""
    rows = tx.run("account", "SELECT id FROM account.organisations WHERE name = coalesce(%(name)s, name)", name=name)
    if len(rows) != 1:
        raise Refusal("not_found", "Name one of this server's organisations with --org.")
    organisation: UUID = rows[0]["id"]
    return organisation


def invite(tx: Transaction, caller: Caller, wanted: NewInvitation) -> Invitation:
    """A single-use code for someone who is not a member. It replaces any earlier code for that address."""
    if wanted.email in _roles_for_admin(tx, caller):
        raise Refusal(
            "conflict",
            f"{wanted.email} is already a member. For another machine they make a token of their own.",
        )
    code = tokens.new_secret(INVITATION_PREFIX)
    cancel_invitation(tx, caller.organisation, wanted.email)
    [row] = tx.run(
        "account",
        """INSERT INTO account.invitations
           VALUES (%(hash)s, %(organisation)s, %(email)s, %(role)s, %(inviter)s,
                   now() + %(days)s * interval '1 day')
           RETURNING expires""",
        hash=tokens.digest(code),
        organisation=caller.organisation,
        inviter=caller.member,
        days=INVITATION_DAYS,
        **wanted.model_dump(),
    )
    return Invitation(code=code, expires=row["expires"].isoformat(), **wanted.model_dump())


def join(tx: Transaction, request: Join) -> SignIn:
    """Spend an invitation. It always makes a new, empty account, so it opens nobody's personal memory."""
    code = tokens.digest(request.code.strip())
    tx.run(
        "account",
        """SELECT FROM account.organisations
           WHERE id = (SELECT organisation FROM account.invitations WHERE hash = %(code)s) FOR UPDATE""",
        code=code,
    )
    rows = tx.run(
        "account",
        """DELETE FROM account.invitations WHERE hash = %(code)s AND expires > now()
           RETURNING organisation, email, role""",
        code=code,
    )
    if not rows:
        raise Refusal("bad_invitation", "That code is used, expired or mistyped. Ask an admin for a new one.")
    return tokens.issue(tx, add(tx, **rows[0]), NewToken(label=request.label))


def everyone(tx: Transaction, organisation: UUID) -> list[Member]:
    """Members and open invitations, by address."""
    rows = tx.run(
        "account",
        """SELECT email, role, 'active' AS status FROM account.members
           WHERE organisation = %(id)s AND removed IS NULL
           UNION ALL
           SELECT email, role, 'invited' FROM account.invitations
           WHERE organisation = %(id)s AND expires > now()
           ORDER BY email""",
        id=organisation,
    )
    return [Member(**row) for row in rows]


def remove(tx: Transaction, caller: Caller, email: str) -> None:
    """End a membership or an invitation. What the member shared stays with the team."""
    roles = _roles_for_admin(tx, caller)
    if cancel_invitation(tx, caller.organisation, email):
        return
    if roles.pop(email, None) is None:
        raise Refusal("not_found", f"{email} is not a member. Run `passalong members` to see who is.")
    if "admin" not in roles.values():
        raise Refusal("conflict", f"{email} is the last admin. Invite another admin first.")
    [row] = tx.run(
        "account",
        """UPDATE account.members SET removed = now()
           WHERE organisation = %(id)s AND email = %(email)s AND removed IS NULL
           RETURNING id, personal_space""",
        id=caller.organisation,
        email=email,
    )
    # A code that they made would be a way back in.
    tx.run("account", "DELETE FROM account.invitations WHERE inviter = %(id)s", id=row["id"])
    # Nobody can sign in to this account again, so its owner could never erase what we kept.
    tx.run("personal", "DELETE FROM personal.spaces WHERE id = %(id)s", id=row["personal_space"])


def add(tx: Transaction, organisation: UUID, email: str, role: Role) -> UUID:
    """Make a new, empty account."""
    member, space = uuid4(), uuid4()
    tx.run("personal", "INSERT INTO personal.spaces (id) VALUES (%(id)s)", id=space)
    tx.run(
        "account",
        "INSERT INTO account.members VALUES (%(id)s, %(organisation)s, %(email)s, %(role)s, %(space)s)",
        id=member,
        organisation=organisation,
        email=email,
        role=role,
        space=space,
    )
    return member


def lock(tx: Transaction, organisation: UUID) -> None:
    """Membership changes one at a time, so that two admins cannot remove each other."""
    tx.run("account", "SELECT FROM account.organisations WHERE id = %(id)s FOR UPDATE", id=organisation)


def _roles_for_admin(tx: Transaction, caller: Caller) -> dict[str, Role]:
    if not caller.is_admin:
        raise Refusal("not_admin", "Only an admin can do that. Run `passalong members` to find one.")
    lock(tx, caller.organisation)
    roles = {m.email: m.role for m in everyone(tx, caller.organisation) if m.status == "active"}
    if caller.identity.email not in roles:
        raise removed()
    return roles


def cancel_invitation(tx: Transaction, organisation: UUID, email: str) -> bool:
    """End an address's invitation. False if it had none."""
    statement = "DELETE FROM account.invitations WHERE organisation = %(id)s AND email = %(email)s RETURNING 1"
    return bool(tx.run("account", statement, id=organisation, email=email))
