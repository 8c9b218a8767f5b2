"""A client may fire the hook that ends a turn before it has written that turn to its transcript."""

import os
import time

import pytest

from tests.support.payloads.codex import CodexChat
from tests.support.payloads.copilot import CopilotChat
from tests.support.payloads.cursor import CursorPrintChat
from tests.support.stories import CONVENTION, FIX_PROMPT, FIX_REPLY, FIX_STEPS

READ_FROM_TRANSCRIPTS = [CopilotChat, CodexChat, CursorPrintChat]


def lagging(chat, share, meanwhile=lambda: None):
    """The chat, with only this share of its transcript on disk until a second after each turn's end."""
    send = chat.send

    def send_early(event, **fields):
        if event not in ("Stop", "sessionEnd"):
            return send(event, **fields)
        whole = chat.transcript.read_bytes()
        written = int(len(whole) * share)
        os.truncate(chat.transcript, written)
        answer = send(event, **fields)
        time.sleep(1)
        meanwhile()
        with chat.transcript.open("ab") as file:
            file.write(whole[written:])
        return answer

    chat.send = send_early
    return chat


@pytest.mark.parametrize("share", [0, 0.5, 0.99])
@pytest.mark.parametrize("client", READ_FROM_TRANSCRIPTS)
def test_a_fix_is_kept_when_its_rows_come_late(user, client, share):
    user.run("config", "capture_headless", "on")
    lagging(client(user, user.project()), share).turn(FIX_PROMPT, FIX_REPLY, FIX_STEPS, saves=FIX_REPLY)
    assert [(memory["evidence"], memory["proof"]) for memory in user.memories()] == [("proven", FIX_STEPS[-1][0])]


def test_a_late_failure_still_disproves_a_fix(user):
    steps = [*FIX_STEPS, (FIX_STEPS[-1][0], 1, "1 failed\n" * 300)]
    lagging(CodexChat(user, user.project()), 0.6).turn(FIX_PROMPT, FIX_REPLY, steps, saves=FIX_REPLY)
    assert [memory["evidence"] for memory in user.memories()] == ["noted"]


def test_a_privacy_command_reaches_a_turn_that_waits_for_its_rows(user):
    chat = CopilotChat(user, user.project())
    lagging(chat, 0.5, lambda: chat.send("UserPromptSubmit", prompt="Do not remember this"))
    chat.turn(FIX_PROMPT, FIX_REPLY, FIX_STEPS, saves=FIX_REPLY)
    assert user.memories() == []


def test_a_turn_whose_rows_never_come_is_judged_on_what_the_hooks_saw(user):
    chat = CopilotChat(user, user.project())
    chat.ask(CONVENTION)
    chat.send("Stop")
    assert user.texts() == [CONVENTION]
