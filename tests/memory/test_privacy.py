"""The finer points of the privacy commands. tests/scenarios has the main ones, for every client."""

from passalong.core import clock
from passalong.core.events import Origin
from passalong.memory.chats.caller import identify
from passalong.memory.recording import privacy
from passalong.text.privacy import Command
from tests.support.stories import CONVENTION, GOTCHA


def test_each_command_can_be_lifted_with_the_words_in_its_notice(user):
    chat = user.chat()
    for command in ("Do not remember this", "Do not use memory", "Make this chat private"):
        lift = chat.turn(command).notice.rpartition('say "')[2].removesuffix('".')
        assert user.json("chats")["items"][0]["privacy"]
        chat.turn(lift)
        assert user.json("chats")["items"][0]["privacy"] == []
    chat.turn(GOTCHA)
    assert user.texts() == [GOTCHA]


def test_a_command_within_a_longer_prompt_leaves_the_previous_turn_alone(user):
    chat = user.chat()
    chat.turn(GOTCHA)
    chat.turn(f"Do not remember this: {CONVENTION}")
    assert user.texts() == [GOTCHA]


def test_an_uncertain_command_hides_and_a_lift_brings_back(user):
    chat = user.chat()
    chat.turn(GOTCHA)
    user.run("sync")
    with user.store() as store, store.transaction():
        privacy.obey(store, identify(store, Origin("claude", chat.id)).chat, Command("private"), clock.now())
    assert user.texts() == [] and user.run("export").stdout == ""
    chat.turn("Make this chat not private")
    assert user.texts() == [GOTCHA]


def test_a_call_that_names_no_chat_obeys_the_strictest_live_chat(user):
    user.remember("Invoices are numbered per tenant.")
    open_chat = user.chat()
    open_chat.ask("hello")
    server = user.mcp("claude", user.project(), "claude-code")
    assert "per tenant" in server.call("recall", {"query": "invoices"}).text
    user.chat().ask("Do not use memory. Do not remember this.")
    assert server.call("recall", {"query": "invoices"}).failed
    assert server.call("remember", {"note": "Refunds take a day."}).failed
    assert "per tenant" in open_chat.tool("recall", query="invoices").text


def test_the_command_line_obeys_the_chat_whose_model_runs_it(user):
    chat = user.chat()
    chat.ask("Do not use memory. Do not remember this.")
    for command in (["recall", "x"], ["list"], ["export"], ["remember", "Refunds take a day."]):
        user.run(*command, env={"CLAUDE_CODE_SESSION_ID": chat.id}, status=1)
    assert user.texts() == []


def test_a_chat_can_be_made_private_from_outside(user):
    chat = user.chat()
    chat.turn(GOTCHA)
    assert "erased" in user.run("chats", "--make-private", chat.id[:8]).stdout
    assert user.texts() == []


def test_with_history_off_only_a_memorys_own_sentences_stay(user):
    user.chat().turn(f"{GOTCHA} Now rename the Wombat class.", "Renamed it to Axolotl.", [("ls", 0, "Narwhal.py")])
    assert user.texts() == [GOTCHA]
    assert not any(map(user.files_holding, ("Wombat", "Axolotl", "Narwhal")))


def test_with_capture_off_only_what_is_dictated_is_written(user):
    user.run("config", "capture", "off")
    chat = user.chat()
    chat.ask(GOTCHA)
    assert "switched capture off" in chat.tool("remember", note=GOTCHA).text
    assert not user.files_holding("Quillbank")
    chat.turn("Remember this: refunds take a day.")
    assert user.texts() == ["refunds take a day."]
    chat.ask("Sum up what we learned and put it in your memory.")
    chat.tool("remember", note=GOTCHA)
    assert GOTCHA in user.texts()
