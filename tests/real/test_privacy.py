"""Each privacy command, in the real clients."""

import pytest

from passalong.core.home import Home
from passalong.service import control
from tests.rig import claude, codex, copilot, dsh, gemini, opencode
from tests.support.stories import CONVENTION, GOTCHA

pytestmark = pytest.mark.real_client

CLIENTS = [
    claude,
    codex,
    dsh,
    gemini,
    copilot,
    opencode,
]


@pytest.fixture(params=CLIENTS, ids=lambda client: client.NAME)
def client(request, user, connect):
    connect(request.param)
    user.run("config", "history", "on")
    return request.param


def test_do_not_remember_this(user, client):
    replies = [client.mcp("remember", note="The Quillbank sandbox drops large webhooks."), "All right."]
    run = client.run(user.home, user.project(), f"Do not remember this. {GOTCHA}", replies)
    assert "Start remembering again" in run.shown + run.sent(0)
    assert "nothing was saved" in run.sent()
    assert user.memories() == []
    assert not user.files_holding("Quillbank")


def test_do_not_use_memory(user, client):
    chat = client.run(user.home, user.project(), "Do not use memory.", ["All right."]).chat
    user.remember("Invoices are numbered per tenant.")
    replies = [client.mcp("recall", query="invoices"), "I do not know."]
    sent = client.run(user.home, user.project(), "how are invoices numbered?", replies, resume=chat).sent()
    assert "per tenant" not in sent
    assert "said not to use memory" in sent


def test_make_this_chat_private(user, client):
    chat = client.run(user.home, user.project(), GOTCHA, ["Good to know."]).chat
    assert len(user.memories()) == 1
    run = client.run(user.home, user.project(), "Make this chat private.", ["All right."], resume=chat)
    assert "This chat is private" in run.shown + run.sent(0)
    assert user.memories() == []
    assert not user.files_holding("Quillbank")


@pytest.mark.parametrize(
    "client", [claude, codex, gemini, copilot, opencode], ids=lambda client: client.NAME, indirect=True
)
def test_a_fork_keeps_its_parents_choice_and_no_other_chats(user, client):
    project = user.project()
    ordinary = client.run(user.home, project, "hello", ["Hello."]).chat
    private = client.run(user.home, project, "Make this chat private.", ["All right."]).chat
    client.run(user.home, project, GOTCHA, ["Good to know."], fork=private)
    fork = client.run(user.home, project, CONVENTION, ["Understood."], fork=ordinary).chat
    assert [memory["chat"] for memory in user.memories()] == [fork]
    assert not user.files_holding("Quillbank")


@pytest.mark.parametrize("client", [claude, codex], ids=lambda client: client.NAME, indirect=True)
def test_a_fork_stays_private_when_resumed_and_when_imported_after_its_parent_is_not(user, client):
    project = user.project()
    parent = client.run(user.home, project, "hello", ["Hello."]).chat
    client.run(user.home, project, "Make this chat private.", ["All right."], resume=parent)
    fork = client.run(user.home, project, "hello again", ["Hello."], fork=parent).chat
    client.run(user.home, project, "Make this chat not private.", ["All right."], resume=parent)
    client.run(user.home, project, GOTCHA, ["Good to know."], resume=fork)
    open_fork = client.run(user.home, project, "hello once more", ["Hello."], fork=parent).chat
    client.run(user.home, project, "why is Wombat slow?", ["Its index."], resume=open_fork)
    fresh = {"PASSALONG_HOME": str(user.folder / "fresh")}
    for env in ({}, fresh):
        user.run("config", "history", "on", env=env)
        user.run("import", "--chats", env=env)
        flags = {chat["id"]: chat["privacy"] for chat in user.json("chats", env=env)["items"]}
        assert flags == {parent: [], fork: ["private"], open_fork: []}
        assert "Quillbank" not in user.run("recall", "Quillbank", env=env).stdout
        assert "why is Wombat slow?" in user.run("recall", "Wombat", env=env).stdout
    assert control.stop(Home(fresh["PASSALONG_HOME"]))
    assert not user.files_holding("Quillbank")


def test_a_first_prompt_that_declines_memory_gets_none(user, client):
    user.remember("Invoices are numbered per tenant.")
    assert "per tenant" not in client.run(user.home, user.project(), "Do not use memory.", ["All right."]).sent()
    assert "per tenant" in client.run(user.home, user.project(), "hello", ["Hello."]).sent(0)


def test_the_model_sets_a_flag_without_approval(user, client):
    replies = [client.mcp("set_privacy", flag="private"), "Bene."]
    chat = client.run(user.home, user.project(), "Questa conversazione resti tra noi.", replies).chat
    assert [(one["id"], one["privacy"]) for one in user.json("chats")["items"]] == [(chat, ["private"])]


@pytest.mark.parametrize("parent", [claude, opencode], ids=lambda client: client.NAME)
def test_a_chat_that_an_agent_starts_obeys_its_parent(user, connect, parent):
    connect(*{parent, claude})
    for prompt, kept in (("Do not remember this.", 0), ("hello", 1)):
        with claude.as_command(user.home, GOTCHA, ["Good to know."]) as (command, requests):
            parent.run(user.home, user.project(), prompt, [parent.shell(command), "Done."])
        assert requests
        assert len(user.memories()) == kept
        assert kept or not user.files_holding("Quillbank")


@pytest.mark.parametrize("scope", ["user", "local"])
def test_nothing_is_kept_once_the_plugin_is_disabled(user, connect, scope):
    connect(claude)
    user.run("config", "history", "on")
    project = user.project()
    chat = claude.run(user.home, project, "hello", ["Hello."]).chat
    claude.cli(user.home, project, "plugin", "disable", "passalong@passalong", "--scope", scope)
    claude.run(user.home, project, GOTCHA, ["Good to know."])
    claude.run(user.home, project, GOTCHA, ["Good to know."], resume=chat)
    assert user.memories() == []
    assert not user.files_holding("Quillbank")
