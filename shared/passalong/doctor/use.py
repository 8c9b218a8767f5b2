"""Whether a client really uses passalong: its rule, and what its hooks last did."""

import re
from collections.abc import Iterator

from passalong.clients.kit.checks import Setup
from passalong.clients.kit.config.file import ConfigFile
from passalong.clients.kit.finding import Finding, when
from passalong.core import clock, trace
from passalong.core.bundle import rule
from passalong.memory.browse import lookup
from passalong.memory.chats.caller import Store

# A client whose last run failed this long ago is no longer in use.
_STALE_SECONDS = 7 * 24 * 3600
# About one turn in twelve holds something worth saving.
_TURNS_WITHOUT_SAVING = 50


def rule_files(setup: Setup) -> Iterator[Finding]:
    """The rule, where the client reads it from a file."""
    for path in setup.rule_files():
        text = ConfigFile.read(path).text
        if rule() not in text:
            yield setup.problem("rule", f"The rule in {path} is {'outdated' if text else 'missing'}.")
        elif setup.always and not re.search(rf"(?m)^{re.escape(setup.always)}\s*$", text.partition("\n---")[0]):
            yield setup.problem("rule", f"The rule in {path} is not always applied: it lacks `{setup.always}`.")
        else:
            yield setup.ok("rule", f"The rule in {path} is always applied.")


def activity(setup: Setup) -> Iterator[Finding]:
    """When a hook last fired and last failed."""
    if not setup.events:
        return
    home, title = setup.installer.home, setup.installer.title
    fired, failure = trace.last_fired(home, setup.name), trace.last_failure(home, setup.name)
    retry = f"Fix any other problem listed here, restart {title} and send it a prompt."
    if fired:
        yield setup.ok("use", f"A hook last fired at {when(fired)}.")
    else:
        yield setup.warning("use", f"No hook has fired yet: {title} has not called passalong.", retry)
    if failure is None:
        return
    message = f"A hook last failed at {when(failure.at)}: {failure.cause}"
    if fired > failure.at:
        yield setup.ok("use", f"{message} Hooks have run well since.")
    elif home.path in failure.cause or failure.at < clock.now(-_STALE_SECONDS):
        # Our own files have checks of their own, which say whether this still holds.
        yield setup.warning("use", message, retry)
    else:
        yield setup.problem("use", message, retry)


def reminders(store: Store, client: str) -> Finding:
    """How often a client's model was reminded to save, and how often it did."""
    reminded, saves = lookup.reminders_and_saves(store, client)
    message = f"Its model was reminded in {reminded:,} turns and saved {saves:,} notes."
    if saves or reminded < _TURNS_WITHOUT_SAVING:
        return Finding(client, "use", "ok", message)
    advice = (
        f"Ask the model whether it has passalong's `remember` tool. If not, run `passalong connect {client}` and "
        "restart the client. If it has, try a stronger model. Until then only plainly stated rules are kept, and "
        'whatever you dictate with "Remember this: ...".'
    )
    return Finding(client, "use", "warning", message, advice)


def captured(store: Store, client: str) -> Finding:
    """When a client last gave a memory."""
    last = lookup.last_saved(store, client)
    message = f"It last captured or saved a memory at {when(last)}." if last else "It has captured nothing yet."
    return Finding(client, "use", "ok", message)
