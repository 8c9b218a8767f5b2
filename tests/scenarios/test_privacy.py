import pytest

from tests.support.payloads import CHATS
from tests.support.stories import CONVENTION, FIX_PROMPT, FIX_REPLY, FIX_STEPS, GOTCHA


def flags(user, chat):
    return next(row["privacy"] for row in user.json("chats")["items"] if row["id"] == chat.id)


def test_do_not_remember_this(user, client):
    user.run("config", "history", "on")
    chat = user.chat(client)
    chat.turn(CONVENTION)
    chat.turn(GOTCHA)
    assert len(user.memories()) == 2
    assert "Start remembering again" in chat.turn("Do not remember this").notice
    chat.ask("We always deploy from the Zanzibar runner, never from a laptop.")
    assert chat.tool("remember", note="Deploys run on the Zanzibar runner.").failed
    chat.stop("Understood.")
    chat.turn("Remember this: the cache is flushed on Mondays.")
    cache, kept = user.texts()
    assert "flushed on Mondays" in cache and "UTC" in kept
    assert not user.files_holding("Quillbank") and not user.files_holding("Zanzibar")
    assert flags(user, chat) == ["no-capture"]


def test_do_not_use_memory(user, client):
    chat = user.chat(client)
    assert "Use memory again" in chat.turn("Do not use memory").notice
    user.remember("Invoices are numbered per tenant.")
    assert "per tenant." not in chat.ask("how are invoices numbered per tenant?").context
    for result in (chat.tool("recall", query="invoices"), chat.tool("session_context")):
        assert result.failed and "per tenant" not in result.text
    chat.stop("I do not know.")
    chat.turn(CONVENTION)
    assert any("UTC" in text for text in user.texts())
    assert "numbered per tenant" in chat.turn("Use memory again").context


def test_make_this_chat_private(user, client):
    user.run("config", "history", "on")
    chat = user.chat(client)
    chat.turn("Remember this: the cache is flushed on Mondays.")
    chat.turn(GOTCHA)
    assert len(user.memories()) == 2
    assert "what you dictated stays" in chat.turn("Make this chat private").notice
    chat.turn(CONVENTION)
    assert user.texts() == ["the cache is flushed on Mondays."]
    assert not user.files_holding("Quillbank") and not user.files_holding("timestamps")
    assert flags(user, chat) == ["private"]


def test_private_tags(user, client):
    user.run("config", "history", "on")
    user.chat(client).turn(
        "Remember this: we bill monthly <private>since Okapi Ltd pays late</private>", "Okapi: noted."
    )
    (text,) = user.texts()
    assert text.startswith("we bill monthly")
    assert not user.files_holding("Okapi")


def test_an_agent_that_retells_a_private_part_later_leaves_no_trace_of_it(user, client):
    user.run("config", "history", "on")
    chat, retold = user.chat(client), f"This only happens for Okapi Ltd. {FIX_REPLY}"
    assert "only your own words" in chat.turn("<private>the customer is Okapi Ltd</private> have a look").notice
    chat.turn(FIX_PROMPT, retold, [("grep -r Okapi .", 0, "Okapi"), *FIX_STEPS])
    chat.ask(CONVENTION)
    assert chat.tool("remember", note="Okapi Ltd sends its files as UTF-16.").failed
    chat.stop(retold)
    if hasattr(chat, "fork"):
        fork = chat.fork()
        fork.turn(FIX_PROMPT, retold, FIX_STEPS)
        fork.turn("thanks", retold)
    assert user.texts() == [CONVENTION]
    assert not user.files_holding("Okapi")
    other = user.chat(client)
    other.ask(FIX_PROMPT)
    assert not other.tool("remember", note=FIX_REPLY).failed


def test_a_private_answer_to_the_question_tool_counts_like_a_private_prompt(user):
    user.run("config", "history", "on")
    chat = user.chat()
    chat.ask("draft the invoice")
    chat.answer("Which customer is it for?", "<private>Okapi Ltd</private>")
    chat.stop("I drafted it for Okapi Ltd.")
    chat.turn("make it shorter", "Okapi Ltd pays on Friday.")
    assert user.memories() == []
    assert user.files_holding("make it shorter") and not user.files_holding("Okapi")


@pytest.mark.parametrize("client", ["claude", "codex", "dsh"])
def test_a_retold_private_part_stays_out_of_an_import_too(user, client):
    chat = user.chat(client)
    chat.turn("<private>the customer is Okapi Ltd</private> draft a note")
    chat.turn("make it shorter", "Okapi Ltd signs on Friday.")
    user.run("config", "history", "on")
    user.run("import", "--chats")
    assert user.files_holding("make it shorter") and not user.files_holding("Okapi")


@pytest.mark.parametrize("client", ["claude", "codex", "dsh"])
def test_a_fork_keeps_a_choice_that_its_parent_lifts_afterwards(user, client):
    chat = user.chat(client)
    chat.turn("Do not remember this.")
    fork = chat.fork()
    chat.turn("Start remembering again")
    fork.turn("hello")
    fork.turn(GOTCHA)
    assert user.memories() == []
    assert flags(user, fork) == ["no-capture"]


@pytest.mark.parametrize("client", ["claude", "codex", "dsh"])
def test_a_forks_first_turn_obeys_a_choice_that_its_parent_has_lifted_since(user, client):
    user.remember("Invoices are numbered per tenant.")
    chat = user.chat(client)
    chat.turn("Do not use memory. Do not remember this.")
    fork = chat.fork()
    chat.turn("Use memory again. Start remembering again.")
    assert flags(user, chat) == []
    assert "per tenant." not in fork.ask(f"{GOTCHA} Are invoices numbered per tenant?").context
    assert not user.files_holding("Quillbank")
    fork.stop("Done.")
    assert user.texts() == ["Invoices are numbered per tenant."]


def test_a_forks_own_hooks_find_its_parent(user):
    ordinary, other = user.chat(), user.chat()
    ordinary.turn("hello")
    other.turn("Do not use memory")
    user.remember("Invoices are numbered per tenant.")
    user.keep_service_away()
    fork = ordinary.fork()
    assert "per tenant." not in fork.ask("Are invoices numbered per tenant?").context
    assert "per tenant." in fork.ask("Well, are invoices numbered per tenant?").context


@pytest.mark.parametrize("client", [name for name, chat in CHATS.items() if hasattr(chat, "fork")])
def test_a_choice_holds_through_resume_and_fork(user, client):
    user.remember("Invoices are numbered per tenant.")
    chat = user.chat(client)
    chat.turn("Do not use memory. Do not remember this.")
    assert "per tenant" not in chat.start("resume").context
    chat.turn(GOTCHA)
    fork = chat.fork()
    assert "per tenant." not in (fork.opening + fork.turn(f"{CONVENTION} Are invoices numbered per tenant?")).context
    assert user.texts() == ["Invoices are numbered per tenant."]
    assert flags(user, fork) == ["no-capture", "no-recall"]


def test_another_chats_choice_does_not_cost_a_fork_its_first_turn(user):
    ordinary, private = user.chat(), user.chat()
    ordinary.turn("hello")
    private.turn("Make this chat private")
    private.fork().turn(GOTCHA)
    ordinary.fork().turn(f"{GOTCHA} Do not remember this.")
    fork = ordinary.fork()
    fork.turn(CONVENTION)
    assert [memory["chat"] for memory in user.memories()] == [fork.id]
    assert not user.files_holding("Quillbank")
