"""A signed-in connection to the server, and the account in the store that it stands for."""

from collections.abc import Iterator
from contextlib import contextmanager

from passalong.core import sign_in, wire
from passalong.core.errors import NoTeam, ServerFailure
from passalong.core.home import Home
from passalong.core.sign_in import TOKEN_VARIABLE, Credentials
from passalong.memory.transfer import sign_ins
from passalong.store import accounts, outbox
from passalong.store.accounts import Account
from passalong.store.database import Store
from passalong.team import vault
from passalong.team.api import Api

_REMOVED = (
    "You were removed from this organisation, so its shared memory is erased here. Your personal memory stays on "
    "this machine. Run `passalong logout`, or ask an admin for a new invitation."
)


def account_of(url: str, identity: wire.Identity) -> Account:
    """The store's names for a member and their organisation. They hold for this one server only."""
    team = outbox.TEAM + sign_in.digest(url, identity.organisation)
    return Account(sign_in.digest(url, identity.account), team, identity.email, identity.role)


class Connection:
    def __init__(self, home: Home, credentials: Credentials) -> None:
        self.credentials = credentials
        token = vault.token_of(home, credentials)
        self.api = Api(credentials.url, token)
        self.renewed = False

    @staticmethod
    def current(home: Home) -> "Connection":
        """The connection for this process's sign-in."""
        credentials = sign_in.current(home)
        if credentials is None:
            raise NoTeam("You are not signed in to a team server. Run `passalong login URL`.")
        return Connection(home, credentials)

    @property
    def from_environment(self) -> bool:
        return not self.credentials.token_id

    def identity(self) -> wire.Identity:
        """Check the token, and say whose it is."""
        with self._naming_the_fix():
            return self.api.ask("GET", "/v1/me", wire.Identity)

    @contextmanager
    def acting(self, store: Store) -> Iterator[None]:
        """Make the store act for this connection's account. If access has ended, erase the team's memories."""
        store.use_account(self.credentials.account)
        try:
            with self._naming_the_fix():
                if not store.team:
                    self._introduce(store)
                if self.from_environment:
                    accounts.resolve(store, self.credentials.account, accounts.current(store))
                yield
        except ServerFailure as failure:
            if failure.reason in ("removed", "revoked"):
                sign_ins.drop_shared(store)
            if failure.reason == "removed":
                sign_ins.make_local(store, server_keeps=False)
                raise ServerFailure(_REMOVED, failure.reason) from None
            raise

    def _introduce(self, store: Store) -> None:
        account = account_of(self.api.url, self.api.ask("GET", "/v1/me", wire.Identity))
        with store.transaction():
            store.use_account(account.id)
            if not store.team:
                accounts.save(store, account)
        store.use_account(account.id)

    @contextmanager
    def _naming_the_fix(self) -> Iterator[None]:
        try:
            yield
        except ServerFailure as failure:
            if self.from_environment and failure.reason in ("unknown_token", "expired", "revoked"):
                note = f"The token in use comes from {TOKEN_VARIABLE}: replace it there, or unset that."
                raise ServerFailure(f"{failure} {note}", failure.reason) from None
            raise
