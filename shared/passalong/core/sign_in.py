"""Which team account a process acts for: the one in its environment, or else the one that `login` saved."""

import json
from dataclasses import asdict, dataclass, replace
from hashlib import blake2b

from passalong.core import requester
from passalong.core.errors import ConfigUnreadable
from passalong.core.home import Home, write_atomically

FILE = "sign-in.json"
URL_VARIABLE, TOKEN_VARIABLE = "PASSALONG_API_URL", "PASSALONG_API_TOKEN"
# A remote MCP client has no folder and no session, so its configuration names the project and the client.
PROJECT_HEADER, CLIENT_HEADER = "Passalong-Project", "Passalong-Client"


@dataclass(frozen=True)
class Credentials:
    """A server and a token for it. `token` is empty while it is in the keyring, under `token_id`.

    `account` is a digest of the server and the account's id. For a token from the environment it is a digest
    of the server and the token: a stand-in, which the store replaces once the server has said whose it is.
    """

    url: str
    account: str
    token: str = ""
    token_id: str = ""

    def __repr__(self) -> str:
        return f"Credentials for {self.url}"


def digest(*parts: str) -> str:
    """A name that is safe in SQL and gives none of its parts away."""
    return blake2b(json.dumps(parts).encode(), digest_size=12).hexdigest()


def saved(home: Home) -> Credentials | None:
    """What `login` saved, if anything."""
    path = home.file(FILE)
    try:
        with open(path, encoding="utf-8-sig") as file:
            found = Credentials(**json.load(file))
        return replace(found, account=bytes.fromhex(found.account).hex())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, TypeError) as error:
        raise ConfigUnreadable(f"{path} cannot be read. Delete it and run `passalong login URL`.") from error


def save(home: Home, credentials: Credentials) -> None:
    """Sign in every later hook, tool call and command."""
    home.folder()
    write_atomically(home.file(FILE), (json.dumps(asdict(credentials), indent=2) + "\n").encode())


def override(home: Home) -> Credentials | None:
    """What the environment sets. A token alone is for the saved server; a URL alone never gets the saved token."""
    url, token = (requester.variables().get(name, "").strip() for name in (URL_VARIABLE, TOKEN_VARIABLE))
    if not url and not token:
        return None
    login = None if url and token else saved(home)
    url = url.rstrip("/") or (login.url if login else "")
    if token:
        return Credentials(url, digest(url, token), token)
    # With no token it cannot connect, and whoever tries is told why.
    return Credentials(url, login.account) if login and url != login.url else None


def current(home: Home) -> Credentials | None:
    """The credentials that this process uses."""
    return override(home) or saved(home)


def account(home: Home) -> str:
    """This process's account, or its stand-in, or nothing."""
    credentials = current(home)
    return credentials.account if credentials else ""
