"""Where the token is kept: in the system keyring, or where there is none in the sign-in file, mode 0600.

`keyring` is slow to load, so it is imported only where a token really goes to it or comes from it.
"""

import os
from contextlib import suppress
from dataclasses import replace

from passalong.core import sign_in
from passalong.core.errors import ConfigUnreadable, NoTeam
from passalong.core.home import Home
from passalong.core.sign_in import TOKEN_VARIABLE, URL_VARIABLE, Credentials

_SERVICE = "passalong"


def keep(home: Home, credentials: Credentials) -> bool:
    """Replace the saved sign-in. True if its token went to the keyring."""
    import keyring

    former, entry = _saved(home), _entry(home, credentials)
    try:
        keyring.set_password(_SERVICE, entry, credentials.token)
        in_keyring = keyring.get_password(_SERVICE, entry) == credentials.token
    except Exception:  # Each backend has errors of its own.
        in_keyring = False
    sign_in.save(home, replace(credentials, token="") if in_keyring else credentials)
    if former and former.token_id != credentials.token_id:
        _leave_keyring(home, former)
    return in_keyring


def token_of(home: Home, credentials: Credentials) -> str:
    """The token that goes with these credentials."""
    if not credentials.url or not (credentials.token or credentials.token_id):
        raise NoTeam(f"{URL_VARIABLE} and {TOKEN_VARIABLE} go together. Set both, or neither.")
    if credentials.token:
        return credentials.token
    import keyring

    try:
        token = keyring.get_password(_SERVICE, _entry(home, credentials))
    except Exception:
        token = None
    if not token:
        raise NoTeam("The system keyring did not give up the token. Unlock it, or run `passalong login URL` again.")
    return token


def discard(home: Home) -> None:
    """Delete the saved sign-in and its token."""
    if credentials := _saved(home):
        _leave_keyring(home, credentials)
    with suppress(FileNotFoundError):
        os.unlink(home.file(sign_in.FILE))


def _saved(home: Home) -> Credentials | None:
    try:
        return sign_in.saved(home)
    except ConfigUnreadable:
        return None


def _leave_keyring(home: Home, credentials: Credentials) -> None:
    if not credentials.token:
        import keyring

        with suppress(Exception):
            keyring.delete_password(_SERVICE, _entry(home, credentials))


def _entry(home: Home, credentials: Credentials) -> str:
    # Two homes of one user may hold the same token, and sign out separately.
    return f"{credentials.token_id} in {home.path}"
