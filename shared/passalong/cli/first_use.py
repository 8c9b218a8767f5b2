"""How `passalong connect` ends in a terminal: it offers to read past chats, and proves one handoff."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from passalong.cli.import_chats import import_chats
from passalong.cli.output import confirm, say, warn
from passalong.clients.registry import client_named
from passalong.clients.setups import with_hooks
from passalong.core.connections import connections
from passalong.core.errors import PassalongError
from passalong.core.home import Home
from passalong.doctor.verify import verify
from passalong.memory.chats.caller import Store
from passalong.memory.transfer import past_chats


def offer_past_chats(home: Home) -> None:
    """Say how many chats each client has that were not imported, and import them if the user agrees."""
    with Store(home) as store:
        if not (store.settings.capture or store.settings.history):
            return
        if not (counts := Counter(file.agent for file in past_chats.to_import(store))):
            return
        found = ", ".join(f"{count:,} from {client_named(name).title}" for name, count in counts.items())
        say("", f"Past chats on this machine: {found}.")
        if not confirm("Read them now, through the same filters as a live chat?", False):
            say("`passalong import --chats` reads them later.")
            return
        try:
            import_chats(store, dry_run=False)
        except PassalongError as error:
            warn(str(error))


def prove_handoff(home: Home, names: Sequence[str]) -> None:
    """Send a test decision from one of these clients to another connected one, or else to its own next chat."""
    hooked = [name for name in dict.fromkeys((*names, *connections(home))) if name in with_hooks()]
    if not set(hooked) & set(names):
        return
    pair = (hooked * 2)[:2]
    route = "from {} to {}".format(*(client_named(name).title for name in pair))
    try:
        failure = verify(home, pair, Path.cwd()).handoffs[0].failure
    except PassalongError as error:
        failure = str(error)
    if failure:
        warn("", f"A test decision did not get {route}. {failure} `passalong doctor` names the fix.")
    else:
        live = f"`passalong verify {' '.join(pair)} --live` tries the clients themselves."
        say("", f"A test decision went {route} through the installed hooks, and was deleted.", live)
