"""`passalong status` and `sync`."""

import os

from passalong import __version__
from passalong.cli.config import spelled
from passalong.cli.output import AsJson, fields, print_json, say
from passalong.cli.session import session
from passalong.core import trace
from passalong.core.connections import connections
from passalong.core.errors import StoreBusy
from passalong.memory import browsing
from passalong.memory.access import Store
from passalong.neural import choice
from passalong.worker import client as worker
from passalong.worker.jobs import Jobs


def status(json: AsJson = False) -> None:
    """Show what the store holds, what waits, and how search works.

    Example: passalong status --json
    """
    with session(up_to_date=False) as (store, caller):
        home, settings, counts = store.home, store.settings, browsing.counts(store)
        facts = {
            "version": __version__,
            "store": store.path,
            "bytes": os.path.getsize(store.path),
            "project": caller.project.id,
            "enabled": caller.enabled,
            **{name: getattr(settings, name) for name in ("capture", "history", "share")},
            "clients": ", ".join(connections(home)),
            "memories": counts["memories"],
            "replaced": counts["replaced"],
            "excerpts": counts["history"],
            "waiting": counts["waiting"],
            "search": _search(store),
            "worker": worker.running(home),
        }
    if json:
        return print_json(facts)
    readable = {
        "clients": facts["clients"] or "none: run `passalong connect`",
        "worker": f"running as process {facts['worker']}" if facts["worker"] else "not running; it starts when needed",
    }
    return fields({name: spelled(value) for name, value in (facts | readable).items()})


def sync() -> None:
    """Finish all pending work now: judging, indexing and delivery.

    Example: passalong sync
    """
    with session(up_to_date=False) as (store, _):
        home = store.home
    jobs = Jobs(home)
    if not any(jobs.run() for _ in range(25)):
        raise StoreBusy("Another process keeps reading the store, so erased text may linger. Try again in a moment.")
    say("Nothing is pending.")


def _search(store: Store) -> str:
    model = store.settings.model
    if model == choice.NONE:
        return "lexical only: the model is switched off"
    if choice.why_unused(store.home, store.settings):
        return f"lexical only: there is no model yet. `passalong config model {model}` fetches it"
    if failure := trace.last_failure(store.home, "model"):
        return f"lexical only: {failure.cause}"
    return f"neural and lexical, with {model}"
