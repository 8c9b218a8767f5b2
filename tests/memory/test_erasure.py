"""An erasure reaches all that belongs to a memory, keeps it from coming back, and reaches nothing else."""

import json
import sqlite3
from contextlib import closing

import pytest

from passalong.core import clock
from passalong.core.statement import digest, lead, plain_words
from passalong.memory import editing
from passalong.store import memories
from passalong.store.migrations import MIGRATIONS
from tests.support.stories import CONVENTION, GOTCHA

NAMED = "Ask Ingeborg before each release of the billing service."
UNNAMED = "Ask the owner before each release of the billing service."


def history(user):
    user.run("sync")
    with user.store() as store:
        return store.column("SELECT text FROM history ORDER BY key")


def id_of(user, words):
    (found,) = [memory["id"] for memory in user.memories() if words in memory["text"]]
    return found


def delete_store(user):
    user.stop_worker()
    for path in user.state.glob("memory.db*"):
        path.unlink()


def damage_and_recover(user):
    user.stop_worker()
    with (user.state / "memory.db").open("r+b") as file:
        file.write(b"\xff" * 100)
    user.run("doctor", "--recover", status=None)
    assert list(user.state.glob("damaged/*/memory.db"))


@pytest.mark.parametrize("words", ["test", "run the test"])
def test_forgetting_everyday_words_erases_no_other_text_and_bars_none(user, words):
    user.run("config", "history", "on")
    memory = user.remember(words)
    for project in ("shop", "north"):
        user.chat(project=user.project(project)).turn(f"{words} again please", f"I will {words} now.")
    before = history(user)
    assert "It is erased." in user.run("forget", memory["id"]).stdout
    assert history(user) == before and len(before) == 4
    user.run("config", "history", "off")
    user.run("config", "history", "on")
    user.run("import", "--chats")
    assert sorted(history(user)) == sorted(before)


def test_the_same_rule_in_another_project_is_left_alone(user):
    user.run("config", "history", "on")
    north = user.project("north")
    user.chat(project=north).turn(f"Remember this: {NAMED}", "Noted for Axolotl.")
    user.chat().turn(f"Remember this: {NAMED}", "Noted for Wombat.")
    user.run("forget", user.json("list")["items"][0]["id"])
    assert history(user) == [f"Remember this: {NAMED}", "Noted for Axolotl."]
    line = json.dumps({"text": NAMED, "project": "example.com/acme/south"})
    assert "Imported 1" in user.run("import", "-", input=line).stdout


def test_forgetting_reaches_the_turns_of_repeats_and_what_a_reader_quoted(user):
    rule = "Deploys leave from Zanzibar."
    user.run("config", "history", "on")
    user.chat().turn(f"Remember this: {rule}", "Wombat agrees.")
    user.chat("codex").turn(f"Remember this: {rule}", "Axolotl agrees.")
    reader = user.chat()
    reader.turn("where do deploys leave from?", f"As you told me: {rule}")
    reader.turn("thanks", "Welcome.")
    user.run("forget", id_of(user, "Zanzibar"))
    assert history(user) == ["where do deploys leave from?", "thanks", "Welcome."]
    user.run("import", "--chats")
    assert not any(map(user.files_holding, ("Zanzibar", "Wombat", "Axolotl")))


@pytest.mark.parametrize("edited", [UNNAMED, f"{NAMED} Fridays too."])
def test_an_earlier_wording_and_its_turns_stay_gone_when_history_is_imported(user, edited):
    user.chat().turn(f"Remember this: {NAMED}", "Wombat agrees.")
    user.chat("codex").turn(f"Remember this: {NAMED}", "Axolotl agrees.")
    user.chat().turn("who signs off a billing release?", f"You said: {NAMED}")
    memory = id_of(user, "Ingeborg")
    user.run("edit", memory, edited)
    user.run("forget", memory)
    user.run("config", "history", "on")
    user.run("import", "--chats")
    assert "1 forgotten" in user.run("import", "-", input=json.dumps({"text": NAMED})).stdout
    assert history(user) == ["who signs off a billing release?"]
    assert not any(map(user.files_holding, ("Ingeborg", "Wombat", "Axolotl")))


def test_only_an_edit_that_takes_words_out_erases_history(user):
    user.run("config", "history", "on")
    user.chat().turn(f"Remember this: {NAMED}", "I will ask Ingeborg.")
    memory = id_of(user, "Ingeborg")
    assert "old wording" not in user.run("edit", memory, f"{NAMED} Fridays too.").stdout
    assert len(history(user)) == 2
    assert "The old wording and its traces are erased." in user.run("edit", memory, UNNAMED).stdout
    assert user.texts() == [UNNAMED] and not user.files_holding("Ingeborg")


@pytest.mark.parametrize("opposite", ["Never deploy on Fridays.", "Deploy on Mondays."])
def test_old_sources_do_not_back_an_edited_memory(user, opposite):
    chats = [user.chat(), user.chat("codex")]
    for chat in chats:
        chat.turn("Do not use memory")  # A chat that was handed the rule would only echo it.
        chat.turn("Remember this: Deploy on Fridays.")
    memory = id_of(user, "Fridays")
    assert (shown := user.json("show", memory))["fact"], shown["sources"]
    user.run("edit", memory, opposite)
    assert [source["text"] for source in user.json("show", memory)["sources"]] == [opposite]
    chats[1].turn(f"Remember this: {opposite}")
    assert not user.json("show", memory)["fact"]


def test_an_edited_capture_and_its_retellings_go_when_its_chat_is_made_private(user):
    user.run("config", "history", "on")
    chat, edited = user.chat(), "The Quillbank sandbox drops large webhooks."
    chat.turn(GOTCHA)
    user.run("edit", id_of(user, "Quillbank"), edited)
    assert [memory["via"] for memory in user.memories()] == ["dictated"]
    reader = user.chat()
    reader.ask("anything known?")
    reader.tool("recall", query="webhooks")
    reader.stop(f"Yes. {edited}")
    user.run("sync")
    assert "captured outcomes are erased." in chat.turn("Make this chat private").notice
    assert history(user) == ["anything known?"] and not user.files_holding("Quillbank")


def test_a_description_goes_with_its_memory(user):
    line = json.dumps({"text": NAMED, "about": "Sign-off by the Narwhal team"})
    user.run("import", "-", input=line)
    assert user.files_holding("Narwhal")
    user.run("forget", id_of(user, "Ingeborg"))
    assert not user.files_holding("Narwhal")


def test_forgetting_reaches_a_turn_that_waits_in_the_spool(user):
    chat = user.chat()
    chat.turn(f"Remember this: {NAMED}")
    memory = id_of(user, "Ingeborg")
    user.stop_worker()
    with user.store() as store:
        with store.transaction():
            chat.ask(f"Why did I say this? {NAMED}")
        assert list(user.state.glob("spool/*.json"))
        editing.forget(store, memories.get(store, memory))
    user.run("sync")
    assert not user.files_holding("Ingeborg")


@pytest.mark.parametrize("how", ["forget", "edit", "private"])
def test_a_store_that_was_set_aside_goes_with_the_first_thing_erased_from_it(user, how):
    chat = user.chat()
    chat.turn(GOTCHA)
    memory = id_of(user, "Quillbank")
    damage_and_recover(user)
    assert "set aside" not in user.run("forget", user.remember("Refunds take a day.")["id"]).stdout
    assert list(user.state.glob("damaged/*/memory.db"))
    if how == "forget":
        assert "set aside held it too, and is deleted" in user.run("forget", memory).stdout
    else:
        user.run(*(("edit", memory, UNNAMED) if how == "edit" else ("chats", "--make-private", chat.id)))
    assert not user.files_holding("Quillbank")


def test_a_new_store_starts_from_now_and_an_import_leaves_out_what_was_erased(user):
    since = {"since": clock.now(), "environment": {"HOME": str(user.home)}}
    user.run("config", "history", "on")
    (user.state / "connections.json").write_text(json.dumps({"claude": since}))
    spoken, secret = user.chat(), user.chat()
    spoken.turn(GOTCHA, "Wombat agrees.")
    spoken.turn("Remember this: Refunds take a day.")
    secret.turn(CONVENTION)
    user.run("forget", id_of(user, "Quillbank"))
    user.run("chats", "--make-private", secret.id)
    delete_store(user)
    user.chat().turn("hello")
    assert user.texts() == []
    user.run("import", "--chats")
    assert user.texts() == ["Refunds take a day."]
    assert not any(map(user.files_holding, ("Quillbank", "Wombat", "timestamps")))


def test_what_the_first_release_forgot_or_edited_is_honoured(user):
    user.state.mkdir()
    words = plain_words(NAMED)
    with closing(sqlite3.connect(user.state / "memory.db")) as database, database:
        database.executescript(f"{MIGRATIONS[0]} PRAGMA user_version = 1;")
        database.execute(
            "INSERT INTO forgotten VALUES (?, ?, ?, ?)", (digest(words), lead(words[0]), len(words), "2026")
        )
        blanks = "agent_version, turn, author, branch, 'commit', proof, repeats, replaced_by, conflicts_with, digest"
        database.execute(
            f"""INSERT INTO memories (id, text, project, created, agent, chat, kind, evidence, via, category, files,
                                      pinned, echo, state, turn_key, {blanks})
                VALUES ('abcdef12', 'Edited.', 'everywhere', '2026-01-01T00:00:00.000Z', 'claude', 'c', 'personal',
                        'stated', 'dictated', 'gotcha', '[]', 0, 0, 'saved', 1{", ''" * 10})"""
        )
        database.execute("INSERT INTO memories_index (rowid, terms) VALUES (1, 'edit')")
        database.execute("INSERT INTO chats (agent, id, created, seen) VALUES ('claude', 'c', '2026', '2026')")
    assert user.texts() == ["Edited."]
    user.run("chats", "--make-private", "c")
    assert user.texts() == []
    delete_store(user)
    line = json.dumps({"text": NAMED, "project": "example.com/acme/south"})
    assert "1 forgotten" in user.run("import", "-", input=line).stdout


def test_a_text_is_never_cut_short_at_a_private_tag(user):
    memory = user.remember("Wrap secrets in tags.")
    for text in ("Wrap secrets in <private> tags.", "Put them between <private> and </private> always."):
        assert "angle brackets" in user.run("edit", memory["id"], text, status=1).stderr
    assert "never closed" in user.run("remember", "Use the <private> tag for keys.", status=1).stderr
    user.remember("Log in with ssh -i<private> from the attic</private> <private key>.")
    assert sorted(user.texts()) == ["Log in with ssh -i <private key>.", "Wrap secrets in tags."]
