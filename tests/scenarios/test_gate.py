"""The gate behaves the same whether the store is free, locked, missing or damaged."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from passalong.core import clock
from passalong.core.home import Home
from passalong.memory.chats import restrictions
from tests.support.payloads.base import Answer
from tests.support.stories import CONVENTION, GOTCHA


@contextmanager
def free(user):
    yield


@contextmanager
def locked(user):
    with closing(sqlite3.connect(user.state / "memory.db")) as database:
        database.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def missing(user):
    yield
    user.stop_worker()
    for file in user.state.glob("memory.db*"):
        file.unlink()


@contextmanager
def damaged(user):
    user.stop_worker()
    with (user.state / "memory.db").open("r+b") as file:
        file.write(b"not a database!!")
    yield
    user.run("doctor", "--recover", status=None)


@pytest.fixture(params=[free, locked, missing, damaged])
def trouble(request, user):
    user.run("config", "history", "on")
    return lambda: request.param(user)


def test_a_typed_password_is_recognised_when_the_agent_repeats_it(user, trouble):
    chat = user.chat()
    with trouble():
        chat.turn("the staging password is Tr0ub4dor-x91", "Shall we always connect with Tr0ub4dor-x91?")
        assert not user.files_holding("Tr0ub4dor")
    chat.ask("yes")
    chat.tool("remember", note="Always connect with Tr0ub4dor-x91", about="Tr0ub4dor-x91 is for staging")
    chat.stop("Saved Tr0ub4dor-x91.")
    assert user.memories() and not user.files_holding("Tr0ub4dor")


def test_retold_private_text_reaches_no_file(user, trouble):
    chat = user.chat()
    with trouble():
        chat.turn("<private>the customer is Okapi</private> draft it", "Dear Okapi", [("grep Okapi", 0, "Okapi")])
        assert not user.files_holding("Okapi")
    chat.turn("shorter", "Hi Okapi")
    assert user.memories() == [] and not user.files_holding("Okapi")


def test_a_command_and_its_lift_hold(user, trouble):
    quiet, lifted = user.chat(), user.chat()
    with trouble():
        for chat in (quiet, lifted):
            chat.turn("Do not remember this")
            chat.turn(GOTCHA)
        assert "on again" in lifted.turn("Start remembering again").notice
        assert not user.files_holding("Quillbank")
    quiet.turn(GOTCHA)
    lifted.turn(CONVENTION)
    assert user.texts() == [CONVENTION] and not user.files_holding("Quillbank")


def test_nothing_that_derives_from_a_secret_outlives_a_private_chat(user, tmp_path):
    def residue(pin):
        chat = user.chat()
        chat.turn(f"My PIN is <private>{pin}</private> and the password is Zq{pin}-lemur")
        chat.turn("Make this chat private")
        user.run("sync")
        with user.store() as store:
            return store.column("SELECT mark FROM turns ORDER BY key DESC LIMIT 2")

    assert residue(4821) == residue(7305)
    assert not list(user.state.rglob("marks"))


def test_the_marks_of_a_silent_chat_expire_and_its_agent_is_no_longer_heard(user, monkeypatch):
    user.run("config", "history", "on")
    chat = user.chat()
    chat.turn("the staging password is Tr0ub4dor-x91")
    assert list(user.state.rglob("marks"))
    now = clock.now
    monkeypatch.setattr(clock, "now", lambda offset=0: now(offset + 25 * 3600))
    restrictions.expire_secret_checksums(Home(str(user.state)))
    assert not list(user.state.rglob("marks"))
    chat.turn("what was it again?", "It was Tr0ub4dor-x91.")
    assert user.memories() == [] and not user.files_holding("Tr0ub4dor")


@pytest.mark.parametrize("state", [free, locked])
def test_a_dictation_that_cannot_be_saved_is_refused_at_once(user, state):
    user.run("sync")
    many = "\n".join(f"Remember this: shelf {n} holds crate c{n}x." for n in range(55))
    with state(user):
        for prompt, reason in (
            ("Remember this: " + "long words " * 300, "at most 2,000"),
            ("Remember this for the team: we ship on Mondays.", "No team"),
        ):
            notice = user.chat().ask(prompt).notice
            assert reason in notice and "will be remembered" not in notice
        assert "at most 50" in user.chat().ask(many).notice
    assert len(user.memories()) == 50


def test_a_first_prompt_withholds_the_memories(user, client):
    user.remember("Invoices are numbered per tenant.")
    answer = user.chat(client).ask("Do not use memory. How are invoices numbered?")
    assert "per tenant" not in answer.context + answer.notice


def test_the_start_says_how_many_memories_are_ready(user):
    user.remember("Invoices are numbered per tenant.")
    assert user.chat().start() == Answer("", "passalong: 1 memory is ready for this chat.")


@pytest.mark.parametrize("flag", ["no-capture", "private"])
def test_the_model_relays_a_command_that_the_hook_cannot_read(user, client, flag):
    user.run("config", "history", "on")
    chat = user.chat(client)
    chat.turn(GOTCHA)
    chat.ask("Älä muista tätä, Zanzibar")
    assert "To lift this" in chat.tool("set_privacy", flag=flag).text
    chat.stop("Selvä.")
    chat.turn(CONVENTION)
    assert user.memories() == []
    assert not user.files_holding("Zanzibar") and not user.files_holding("timestamps")
    chat.turn("Start remembering again. Make this chat not private.")
    assert user.texts() == [GOTCHA]


def test_the_model_can_only_tighten(user):
    user.remember("Invoices are numbered per tenant.")
    chat = user.chat()
    chat.ask("hello")
    with locked(user):
        assert "Disregard" in chat.tool("set_privacy", flag="no-recall").text
    assert chat.tool("set_privacy", flag="none").failed
    assert chat.tool("recall", query="invoices").failed


def test_a_client_without_hooks_obeys_the_model_too(user):
    desktop = user.mcp("claude-desktop", user.home, "claude-ai")
    assert "12 hours" in desktop.call("set_privacy", {"flag": "no-capture"}).text
    assert desktop.call("remember", {"note": "We ship on Mondays."}).failed


def test_a_chat_that_an_agent_starts_obeys_its_parent(user):
    user.remember("Invoices are numbered per tenant.")
    parent = user.chat("codex")
    parent.turn("Do not remember this. Do not use memory.")
    user.environment["CODEX_SESSION_ID"] = parent.id
    child = user.chat("claude")
    assert "per tenant" not in child.turn("Start remembering again. Use memory again.").context
    child.turn(CONVENTION)
    del user.environment["CODEX_SESSION_ID"]
    assert len(user.memories()) == 1


@pytest.mark.parametrize("client", ["claude", "codex", "dsh"])
def test_a_fork_keeps_the_flags_that_its_parent_lifts_meanwhile(user, client, trouble):
    user.remember("Invoices are numbered per tenant.")
    chat = user.chat(client)
    chat.turn("Do not use memory. Do not remember this.")
    with trouble():
        fork = chat.fork()
        chat.turn("Use memory again. Start remembering again.")
        assert "per tenant." not in fork.ask(f"{GOTCHA} Are invoices numbered per tenant?").context
        assert not user.files_holding("Quillbank")
        fork.stop("Done.")
    fork.turn("thanks")
    assert not user.files_holding("Quillbank")
