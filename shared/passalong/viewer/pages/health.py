"""The outbox, and the doctor's findings."""

from passalong.doctor.examine import examine
from passalong.memory.browse import paging
from passalong.team import report
from passalong.viewer.visit import Show, Visit


def outbox(visit: Visit) -> Show:
    """What waits for the team server, and what it refused."""
    store = visit.store
    values = {"outbox": report.outbox(store), "queued": paging.queued(store), "has_team": bool(store.account)}
    return Show("outbox.html", values)


def doctor(visit: Visit) -> Show:
    """Every check, run now. It needs no store, which may be what is broken."""
    findings = examine(visit.home, visit.folder)
    troubles = [finding for level in ("problem", "warning") for finding in findings if finding.level == level]
    return Show("doctor.html", {"troubles": troubles, "sound": [f for f in findings if f.level == "ok"]})
