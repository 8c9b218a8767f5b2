"""Signing in and out, tokens, invitations and members."""

from fastapi import APIRouter, Depends

from passalong.core import wire
from passalong.server import members, tokens
from passalong.server.routes.access import Db, MayWrite, SignedIn, count_stranger

router = APIRouter(prefix="/v1", tags=["account"])


@router.post("/join", status_code=201, dependencies=[Depends(count_stranger)])
def join(db: Db, body: wire.Join) -> wire.SignIn:
    """Trade an invitation code for a new account and its first token."""
    with db.transaction() as tx:
        return members.join(tx, body)


@router.get("/me")
def whoami(caller: SignedIn) -> wire.Identity:
    """Check a token, and say whose it is."""
    return caller.identity


@router.post("/renew")
def renew(db: Db, caller: SignedIn) -> wire.Identity:
    """Restart the lifetime of the token in use."""
    with db.transaction() as tx:
        return tokens.renew(tx, caller)


@router.post("/logout", status_code=204)
def logout(db: Db, caller: SignedIn) -> None:
    """Revoke the token in use."""
    with db.transaction() as tx:
        tokens.revoke(tx, caller.member, caller.identity.token_id)


@router.post("/tokens", status_code=201)
def create_token(db: Db, caller: MayWrite, body: wire.NewToken) -> wire.SignIn:
    """Make a token for another of one's own machines."""
    with db.transaction() as tx:
        return tokens.mint(tx, caller, body)


@router.get("/tokens")
def list_tokens(db: Db, caller: SignedIn) -> wire.Tokens:
    """One's own working tokens."""
    with db.transaction() as tx:
        return wire.Tokens(items=tokens.working(tx, caller.member))


@router.delete("/tokens/{id}", status_code=204)
def revoke_token(db: Db, caller: MayWrite, id: wire.Id) -> None:
    """Revoke one of one's own tokens."""
    with db.transaction() as tx:
        tokens.revoke(tx, caller.member, id)


@router.post("/invitations", status_code=201)
def invite(db: Db, caller: MayWrite, body: wire.NewInvitation) -> wire.Invitation:
    """Make a single-use code for someone new. Admins only."""
    with db.transaction() as tx:
        return members.invite(tx, caller, body)


@router.get("/members")
def list_members(db: Db, caller: SignedIn) -> wire.Members:
    """The organisation's members and open invitations."""
    with db.transaction() as tx:
        return wire.Members(items=members.everyone(tx, caller.organisation))


@router.delete("/members/{email}", status_code=204)
def remove_member(db: Db, caller: MayWrite, email: wire.Email) -> None:
    """Remove a member, or cancel an invitation. Admins only."""
    with db.transaction() as tx:
        members.remove(tx, caller, email)
