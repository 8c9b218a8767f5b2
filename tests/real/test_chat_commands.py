"""Correcting memory in the real interactive clients."""

import pytest

from tests.rig import claude, codex, tmux
from tests.support.stories import IN_PASSING

pytestmark = pytest.mark.real_client

STRIPE = "Stripe webhooks are retried for three days."


@pytest.mark.parametrize(
    ("client", "interface", "prefix"), [(claude, claude.interactive, "/"), (codex, codex.in_terminal, "$")]
)
def test_memory_is_corrected_without_leaving_the_chat(user, connect, client, interface, prefix):
    connect(client, defaults=True)
    user.start_service()
    user.chat("cursor").turn("port the Okapi importer to the new queue", "Half of it is done.")
    refunds = user.remember("Refunds need two approvals.")
    quotation = {"words": refunds["text"]}  # In Claude Code our hook adds it.
    erase = client.mcp("forget", id=refunds["id"][:8], **({} if client is claude else quotation))
    replies = ["Fixed the import.", "Sorry about that.", erase, "It is gone.", "Carrying on."]
    with interface(user.home, user.project(), replies, tmux.opened) as (screen, run):
        for command, shown in (
            (f"remember {STRIPE}", "Remembered for"),
            ("list", "2. " + refunds["id"][:8]),
            ("forget stripe", "Withdrew"),
            ("restore", "Restored"),
        ):
            screen.enter(f"{prefix}passalong:{command}")
            screen.wait(shown)
        assert not run.requests

        screen.enter(IN_PASSING)
        screen.wait("Fixed the import.")
        (captured,) = [memory for memory in user.memories() if "sqlite" in memory["text"]]
        screen.wait(f"id {captured['id'][:8]}")
        screen.enter("no, that's wrong")
        screen.wait(f"Withdrew {captured['id'][:8]}")
        screen.wait("Sorry about that.")
        assert captured["id"][:8] in run.sent()

        screen.enter("the refunds note is obsolete, erase it for good")
        screen.wait('words: "Refunds need' if client is claude else "words: Refunds need")
        screen.press("Enter")
        screen.wait("It is gone.")
        screen.enter(f"{prefix}passalong:resume cursor")
        screen.wait("Carrying on.")
        assert "port the Okapi importer" in run.sent()
        screen.enter(f"{prefix}passalong:private")
        screen.wait("This chat is private")
        assert len(run.requests) == len(replies)
    assert user.texts() == [STRIPE]
