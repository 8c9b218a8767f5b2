"""The damaged stores that recoveries have set aside. Text cannot be cut out of one, so it is deleted whole."""

import os
from shutil import rmtree

from passalong.core import clock
from passalong.core.home import Home
from passalong.store.database import Store

FOLDER = "damaged"
# The name of the oldest folder that could hold something that has since been erased.
_OUTDATED_FROM = "purge set aside"


def new_folder(home: Home) -> str:
    """Create the folder for a store that is set aside now. It is named for that time."""
    folder = os.path.join(home.folder(FOLDER), _name(clock.now()))
    os.mkdir(folder, 0o700)
    return folder


def folders(home: Home) -> list[str]:
    """The names of the folders that hold one store each."""
    return os.listdir(home.file(FOLDER)) if os.path.isdir(home.file(FOLDER)) else []


def outdate(store: Store, created: str) -> None:
    """Have the next purge delete each store that was set aside after an erased record was created."""
    if folders(store.home):
        name = _name(created) if created <= clock.now() else "0"  # A date in the future says nothing.
        store.set_meta(_OUTDATED_FROM, min(name, store.meta(_OUTDATED_FROM) or name))


def delete_outdated(store: Store) -> bool:
    """Delete the stores that may hold erased text. False if one of them could not be deleted."""
    if not store.meta(_OUTDATED_FROM):
        return True
    with store.transaction():
        first = store.meta(_OUTDATED_FROM)
        try:
            for name in folders(store.home):
                if first and name >= first and name[0].isdigit():
                    rmtree(store.home.file(FOLDER, name))
        except OSError:
            return False
        store.set_meta(_OUTDATED_FROM, "")
    return True


def _name(moment: str) -> str:
    return moment.replace(":", "-")
