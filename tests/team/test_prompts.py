"""Hooks and tools with a server that works, stalls or is gone."""

import json
import subprocess
import sys

import pytest

from tests.support.team_server import put_memory
from tests.support.user import eventually

RUNBOOK, RULE = "The rollback runbook is in ops/runbook.md.", "Invoices are numbered per tenant."
FAILURE = "Team memory is unavailable, not empty"


@pytest.fixture
def member(team):
    team.admin.deliver(put_memory(RUNBOOK, id="the-runbook", kind="shared"))
    user = team.machine(team.member("ann"))
    user.remember(RULE)
    eventually(lambda: len(user.memories()) == 2)  # The service is warm from here on.
    return user


def answered(chat, prompt):
    """A prompt's answer. A busy machine may miss the deadline, which the product then reports."""
    return eventually(lambda: FAILURE not in (answer := chat.prompt(prompt)).context and answer)


def test_each_search_makes_one_exchange(team, member):
    chat = member.chat()
    for search in (
        chat.preload,
        lambda: chat.tool("recall", query="rollback runbook").text,
        lambda: member.run("recall", "rollback runbook").stdout,
    ):
        before = len(team.relay.requests)
        assert RUNBOOK in search()
        assert [path for path, _ in team.relay.requests[before:]] == ["/v1/exchange"]
    team.admin.deliver(put_memory("The wombat queue is drained by hand.", kind="shared"))
    assert "drained by hand" in answered(chat, "how is the wombat queue drained?").context


@pytest.mark.parametrize("fault", ["stall", "cut"])
def test_a_failing_server_is_reported_and_its_memory_arrives_with_a_later_prompt(team, member, fault):
    getattr(team.relay, fault)()
    chat = member.chat()
    start = chat.ask("hello")
    assert RULE in start.context and RUNBOOK not in start.context
    assert FAILURE in start.context and FAILURE in start.notice
    # The stalled request is still open, so these hooks answered at their own deadline.
    again = chat.prompt("where is the rollback runbook?")
    assert FAILURE in again.context and RUNBOOK not in again.context and again.notice == ""
    team.relay.heal()
    late = answered(chat, "carry on")
    assert RUNBOOK in late.context and RULE not in late.context
    assert answered(chat, "carry on again").context == ""


def test_memory_that_was_withdrawn_is_gone_at_the_very_next_prompt(team, member):
    chat = member.chat()
    team.admin.deliver({"op": "forget", "id": "the-runbook"})
    assert RUNBOOK not in chat.prompt("where is the rollback runbook?").context
    answered(chat, "carry on")
    eventually(lambda: not member.files_holding("ops/runbook"))


def test_a_tool_fails_where_it_would_otherwise_find_nothing(team, member):
    team.relay.cut()
    chat = member.chat()
    nothing, something = chat.tool("recall", query="rollback runbook"), chat.tool("recall", query="invoices")
    assert nothing.failed and FAILURE in nothing.text
    assert not something.failed and RULE in something.text and FAILURE in something.text
    assert "team memory is unavailable" in chat.tool("read_source", id="the-runbook").text


def test_with_no_account_a_hook_imports_nothing_of_the_client(user):
    chat = user.chat()
    payload = json.dumps(chat.payload("UserPromptSubmit", prompt="how are invoices numbered?"))
    command = [sys.executable, "-X", "importtime", "-m", "passalong", "hook", "claude"]
    imported = subprocess.run(command, input=payload, env=user.environment, capture_output=True, text=True).stderr
    assert "passalong.service.hooks.handover" in imported
    assert not any(name in imported for name in ("httpx", "keyring", "pydantic", "numpy"))
