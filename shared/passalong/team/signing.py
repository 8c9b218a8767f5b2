"""Signing this machine in and out."""

import platform

from passalong.core import sign_in, wire
from passalong.core.errors import BadInput, PassalongError
from passalong.core.home import Home
from passalong.core.sign_in import Credentials
from passalong.team import vault
from passalong.team.api import Api
from passalong.team.connection import Connection, account_of


def redeem(url: str, secret: str) -> tuple[Credentials, wire.Identity]:
    """Spend an invitation code, or check a token. Nothing is saved."""
    if not secret.startswith((wire.INVITATION_PREFIX, wire.TOKEN_PREFIX)) or len(secret) > 200:
        raise BadInput(
            f"That is neither an invitation code ({wire.INVITATION_PREFIX}...) nor a token ({wire.TOKEN_PREFIX}...). "
            "Copy all of it again."
        )
    if secret.startswith(wire.INVITATION_PREFIX):
        with Api(url) as api:
            joined = api.ask("POST", "/v1/join", wire.SignIn, wire.Join(code=secret, label=platform.node()))
        token, identity = joined.token, joined.identity
    else:
        with Api(url, secret) as api:
            token, identity = secret, api.ask("GET", "/v1/me", wire.Identity)
    return Credentials(api.url, account_of(api.url, identity).id, token, identity.token_id), identity


def former_token(home: Home, url: str) -> str:
    """The token that this machine holds for a server, if any. It ties a browser sign-in to an older account."""
    saved = sign_in.saved(home)
    try:
        return vault.token_of(home, saved) if saved and saved.url == url else ""
    except PassalongError:
        return ""


def revoke_unless_last(connection: Connection) -> bool:
    """End this machine's token, unless that would lock its owner out. True if it was ended."""
    me, held = connection.identity(), connection.api.ask("GET", "/v1/tokens", wire.Tokens).items
    if not (me.issuer or me.read_only or any(token.id != me.token_id and not token.read_only for token in held)):
        return False
    connection.api.send("POST", "/v1/logout")
    return True
