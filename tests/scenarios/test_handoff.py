from itertools import permutations

import pytest

from passalong.core import clock
from tests.support.payloads import CHATS
from tests.support.stories import ASK_NORTH, DICTATE_NORTH, NORTH


@pytest.mark.parametrize("writer, reader", list(permutations(CHATS, 2)))
def test_a_decision_reaches_another_agent_in_another_project(user, writer, reader):
    assert "Remembered" in user.chat(writer, user.project("school")).ask(DICTATE_NORTH).notice
    context = user.chat(reader).ask(ASK_NORTH).context
    assert NORTH in context
    assert f"{writer}, {clock.now()[:10]}, stated" in context
    assert "example.com/acme/school" in context


def test_a_chat_starts_with_its_own_projects_memories_and_gets_each_once(user, client):
    user.remember("Invoices are numbered per tenant.")
    user.remember("Answer in British English.", "--project", "everywhere")
    user.remember("Lessons last 45 minutes.", cwd=user.project("school"))
    chat = user.chat(client)
    context = chat.turn("hello").context
    assert context.count("Invoices are numbered per tenant.") == context.count("British English") == 1
    assert "45 minutes" not in context
    if "resume" in chat.reasons:
        assert not chat.start("resume").context
    assert not chat.turn("how are invoices numbered per tenant?").context


def test_a_memory_made_elsewhere_meanwhile_arrives_only_with_a_prompt_that_it_bears_on(user, client):
    chat = user.chat(client)
    chat.turn("hello")
    user.remember("Refunds go through RefundLedger, never straight to the gateway.")
    assert not chat.turn("thanks, looks good").context
    assert "never straight to the gateway" in chat.turn("add partial refunds to RefundLedger").context


@pytest.mark.parametrize("client", [name for name, chat in CHATS.items() if "compact" in chat.reasons])
def test_memory_comes_back_after_compaction(user, client):
    user.remember("Invoices are numbered per tenant.")
    chat = user.chat(client)
    chat.turn("hello")
    assert (chat.start("compact") + chat.ask("go on")).context.count("Invoices are numbered per tenant.") == 1


@pytest.mark.parametrize("client", [name for name, chat in CHATS.items() if hasattr(chat, "subagent")])
def test_a_subagent_gets_its_own_block_unless_its_chat_refuses_memory(user, client):
    user.remember("Invoices are numbered per tenant.")
    chat = user.chat(client)
    chat.ask("look into billing")
    assert "numbered per tenant" in chat.subagent().context
    chat.ask("Do not use memory")
    assert not chat.subagent().context


def test_tools_know_their_chat_and_take_no_provenance_from_arguments(user, client):
    chat = user.chat(client)
    chat.ask("look around")
    assert not chat.tool("remember", note="The nightly export needs 6 GB of RAM.", agent="someone-else").failed
    (memory,) = user.memories()
    assert (memory["agent"], memory["chat"], memory["evidence"]) == (client, chat.id, "noted")
    assert memory["project"] == "example.com/acme/shop"
    assert "6 GB of RAM" in chat.tool("recall", query="nightly export").text
