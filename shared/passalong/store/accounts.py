"""The team accounts that this store has been used with, and how far each has read its server's changes."""

from dataclasses import asdict, dataclass

from passalong.store.database import Store


@dataclass(frozen=True)
class Account:
    """`team` is shared by the accounts of one organisation. `with_history` says whether pulls kept excerpts.

    `old_server` is set while its server may lack the fields that version 0.1.0 drops.
    """

    id: str
    team: str = ""
    email: str = ""
    role: str = ""
    cursor: str = ""
    with_history: int = 0
    old_server: int = 0


def current(store: Store) -> Account:
    """The account that the store acts for. It has only an id until its server has answered once."""
    rows = store.rows(f"SELECT {', '.join(Account.__match_args__)} FROM accounts WHERE id = ?", store.account)
    return Account(*rows[0]) if rows else Account(store.account)


def save(store: Store, account: Account) -> None:
    """Add or replace an account."""
    store.run("INSERT OR REPLACE INTO accounts VALUES (?, ?, ?, ?, ?, ?, ?)", *asdict(account).values())


def rewind(store: Store, name: str) -> None:
    """Have an account, or each account of a team, pull everything again."""
    store.update("accounts", "? IN (id, team)", name, cursor="")


def resolve(store: Store, stand_in: str, account: Account) -> None:
    """Move to an account the records filed under a placeholder before the server said whose token it was."""
    known = store.meta(f"account {stand_in}") == account.id
    # A hook that opened the store a moment earlier may still have written under the stand-in.
    if known and not store.value("SELECT 1 FROM outbox WHERE account = ?", stand_in):
        return
    with store.transaction():
        store.set_meta(f"account {stand_in}", account.id)
        store.update("memories", "account = ?", stand_in, account=account.id, author=account.email)
        store.update("history", "account = ?", stand_in, account=account.id)
        store.run("UPDATE OR REPLACE outbox SET account = ? WHERE account = ?", account.id, stand_in)
