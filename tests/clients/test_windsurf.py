"""Windsurf's Cascade, whose hooks are only listened to. Its Devin agent runs all the scenarios."""

from tests.support.payloads.windsurf import CascadeChat
from tests.support.stories import DICTATE_NORTH, NORTH

RULE = "Invoices are numbered per tenant."


def test_cascade_saves_verified_words_and_recalls_through_the_tool(user):
    chat = CascadeChat(user, user.project())
    chat.turn(DICTATE_NORTH)
    chat.turn(f"{RULE} Fix the export.", steps=["export.py", ("make test", 0)], saves=RULE)
    saved = {(m["text"], m["agent"], m["project"], m["evidence"]) for m in user.memories()}
    assert saved == {(text, "windsurf", "example.com/acme/shop", "stated") for text in (NORTH, RULE)}

    later = CascadeChat(user, user.project())
    later.ask("How are invoices numbered?")
    with user.store() as store:
        assert not store.value("SELECT count(*) FROM chats WHERE preloaded")
        assert not store.value("SELECT count(*) FROM turns WHERE reminded")
    assert RULE in later.tool("session_context").text


def test_cascade_obeys_privacy_commands_in_that_chat_alone(user):
    user.remember(NORTH)
    chat, other = CascadeChat(user, user.project()), CascadeChat(user, user.project())
    chat.turn("Make this chat private. Do not use memory.")
    chat.turn("From now on, always deploy from the zanzibar branch.", "Using zanzibar.", saves="Deploy from zanzibar.")
    assert NORTH not in chat.tool("session_context").text
    other.ask("hello")
    assert NORTH in other.tool("session_context").text
    assert user.texts() == [NORTH] and not user.files_holding("zanzibar")


def test_a_privacy_command_holds_in_a_cascade_whose_prompts_name_no_chat(user):
    user.run("config", "history", "on")
    chat = CascadeChat(user, user.project())
    chat.id, named = "", chat.id
    chat.ask("Make this chat private.")
    chat.id = named
    chat.tool("remember", note="Deploy from zanzibar.")
    chat.stop("Using zanzibar.")
    assert user.texts() == [] and not user.files_holding("zanzibar")
