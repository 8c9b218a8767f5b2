"""The git checkouts that have been seen, each with the project that it then belonged to."""

from dataclasses import asdict, dataclass

from passalong.store.database import Store


@dataclass(frozen=True)
class Sighting:
    """`repository` is the folder of the main checkout, and `birth` is `Checkout.birth`.

    A folder without git has no `repository`, and its `birth` is the folder's own.

    `addresses` lists the project's other addresses, so that a change in them shows.
    """

    root: str
    repository: str
    birth: str
    head: str
    project: str
    addresses: str


def at(store: Store, root: str) -> list[Sighting]:
    """The checkouts that have been in a folder, the latest first."""
    return _select(store, "root = ?", root)


def born(store: Store, birth: str) -> list[Sighting]:
    """The checkouts of the repository that was made at one moment, the latest first."""
    return _select(store, "birth = ?", birth)


def every(store: Store) -> list[Sighting]:
    """All checkouts, the latest first."""
    return _select(store, "1")


def put(store: Store, sighting: Sighting) -> None:
    """Record a checkout as it is now."""
    store.run("DELETE FROM checkouts WHERE root = ? AND birth = ?", sighting.root, sighting.birth)
    store.insert("checkouts", **asdict(sighting))


def _select(store: Store, where: str, *values: object) -> list[Sighting]:
    sql = f"SELECT {', '.join(Sighting.__match_args__)} FROM checkouts WHERE {where} ORDER BY key DESC"
    return [Sighting(*row) for row in store.rows(sql, *values)]
