"""`passalong status` and `sync`."""

import os
from dataclasses import asdict
from typing import Annotated

import typer

from passalong import __version__
from passalong.cli.config import spelled
from passalong.cli.output import AsJson, fields, print_json, say, warn
from passalong.cli.session import session
from passalong.core import optional, sign_in, trace
from passalong.core.connections import connections
from passalong.core.errors import NoTeam, StoreBusy
from passalong.core.frame import SHORT_ID
from passalong.embeddings import installed
from passalong.memory.browse import lookup
from passalong.memory.chats.caller import Store
from passalong.memory.transfer import sign_ins
from passalong.service import background, control
from passalong.service.background import scanning
from passalong.service.background.jobs import Jobs
from passalong.service.tools.searching import WAIT_SECONDS
from passalong.team import report


def status(json: AsJson = False) -> None:
    """Show what the store holds, what waits, and how search works.

    Example: passalong status --json
    """
    with session(up_to_date=False) as (store, caller):
        warn(*background.exchange(store, WAIT_SECONDS))
        credentials, outbox = sign_in.current(store.home), report.outbox(store)
        home, settings, counts = store.home, store.settings, lookup.counts(store)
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
            "server": credentials.url if credentials else "",
            "account": store.email,
            "outbox": asdict(outbox) | {"rejected": [asdict(item) for item in outbox.rejected]},
            "search": _search(store),
            "missing": [feature.absence for feature in optional.missing()],
            "worker": control.running(home),
        }
    if json:
        return print_json(facts)
    readable = {
        "clients": facts["clients"] or "none: run `passalong connect`",
        "outbox": "\n".join(_outbox(outbox)) if credentials or outbox.elsewhere else "",
        "missing": "\n".join(feature.absence for feature in optional.missing()),
        "worker": f"running as process {facts['worker']}" if facts["worker"] else "not running; it starts when needed",
    }
    return fields({name: spelled(value) for name, value in (facts | readable).items()})


def sync(
    upload: Annotated[bool, typer.Option("--upload", help="Also upload what was stored before you signed in.")] = False,
) -> None:
    """Finish all pending work now: judging, indexing and delivery.

    Example: passalong sync
    """
    with session(up_to_date=False) as (store, _):
        home, signed_in = store.home, bool(store.account)
        if upload and not signed_in:
            raise NoTeam("There is no account to upload to. Run `passalong login URL` first.")
        if upload:
            sign_ins.upload_local(store)
    jobs = Jobs(home)
    jobs.run()
    scanning.scan_new(home)
    if signed_in:
        warn(*map(_rejection, jobs.settle_with_server().rejected))
    if not any(jobs.run() for _ in range(25)):
        raise StoreBusy("Another process keeps reading the store, so erased text may linger. Try again in a moment.")
    say("Nothing is pending.")


def _outbox(outbox: report.Outbox) -> list[str]:
    counts = f"{outbox.queued:,} queued, {outbox.delivered:,} delivered, {len(outbox.rejected):,} rejected"
    failure = [f"The last attempt failed: {outbox.failure}"] if outbox.failure else []
    elsewhere = [f"{outbox.elsewhere:,} more wait for another account."] if outbox.elsewhere else []
    return [counts, *failure, *map(_rejection, outbox.rejected), *elsewhere]


def _rejection(item: report.Rejection) -> str:
    return f"{item.id[:SHORT_ID]} was rejected ({item.reason}): {item.detail}"


def _search(store: Store) -> str:
    model = store.settings.model
    if model == installed.NONE:
        return "lexical only: the model is switched off"
    if not optional.MEANING.is_installed:
        return f"lexical only: {installed.why_unused(store.home, store.settings)}"
    if installed.why_unused(store.home, store.settings):
        return f"lexical only: there is no model yet. `passalong config model {model}` fetches it"
    if failure := trace.last_failure(store.home, "model"):
        return f"lexical only: {failure.cause}"
    return f"neural and lexical, with {model}"
