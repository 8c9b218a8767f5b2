"""Watching a handoff between two real clients, as the user types into them."""

import time
from collections.abc import Callable

from passalong.clients.registry import client_named
from passalong.core import clock, trace
from passalong.core.home import Home
from passalong.doctor.decision import Decision
from passalong.doctor.verify import Handoff, Verdict
from passalong.memory.chats.caller import Store
from passalong.memory.saving import trial_memories

STEP_SECONDS = 300
_POLL_SECONDS = 0.2

Tell = Callable[[str], None]


def watch(home: Home, writer: str, reader: str, tell: Tell, seconds: float = STEP_SECONDS) -> Verdict:
    """Give the two prompts, `tell` each step as it arrives, and remove the decision whatever happens."""
    decision = Decision()
    with Store(home) as store:
        try:
            trial_memories.end(store)  # A check that was killed may have left its memory.
            trial_memories.await_code_word(store, decision.code_word)
            failure = _Watch(store, decision, tell, seconds).follow(writer, reader)
        finally:
            trial_memories.end(store)
            tell("The test decision has been removed.")
    unproven = f"That {client_named(reader).title}'s model used it. Its answer should be {decision.number}."
    return Verdict([Handoff(writer, reader, failure)], [unproven])


class _Watch:
    """Waits for each step of one handoff."""

    def __init__(self, store: Store, decision: Decision, tell: Tell, seconds: float) -> None:
        self._store, self._decision, self._tell, self._seconds = store, decision, tell, seconds

    def follow(self, writer: str, reader: str) -> str:
        """Why the handoff failed, or nothing."""
        store, decision = self._store, self._decision
        first, second = client_named(writer).title, client_named(reader).title
        self._tell(f"1. Type this into {first}:\n\n{decision.dictation}\n")
        self._tell(f"2. Then type this into a new chat in {second}, in another project:\n\n{decision.question}\n")
        if silence := self._wait(writer, lambda: bool(trial_memories.saved(store, decision.code_word))):
            return f"The decision was not saved. {silence}"
        memory = trial_memories.saved(store, decision.code_word)[0]
        if memory.agent != writer or str(decision.number) not in memory.text:
            return f"The decision was saved from {memory.agent} as: {memory.text}"
        self._tell(f"Saved from {first}, in chat {memory.chat} of {memory.project}.")

        def was_handed() -> bool:
            return any(
                agent == reader and chat != memory.chat
                for agent, chat in trial_memories.readers(store, decision.code_word)
            )

        if silence := self._wait(reader, was_handed):
            return f"The decision was saved, and was not handed to {second}. {silence}"
        self._tell(f"Handed to {second}, with its source.")
        return ""

    def _wait(self, client: str, arrived: Callable[[], bool]) -> str:
        """Nothing once a step has arrived, or else what the client's hooks did meanwhile."""
        home, title = self._store.home, client_named(client).title
        since, deadline, fired = clock.now(), time.monotonic() + self._seconds, False
        while not arrived():
            if not fired and trace.last_fired(home, client) > since:
                fired = True
                self._tell(f"A hook of {title} has fired.")
            if (failure := trace.last_failure(home, client)) and failure.at > since:
                return f"A hook of {title} failed: {failure.cause}"
            if time.monotonic() > deadline:
                waited = f"in {self._seconds:.0f} s"
                return f"That prompt did not come {waited}." if fired else f"No hook of {title} fired {waited}."
            time.sleep(_POLL_SECONDS)
        return ""
