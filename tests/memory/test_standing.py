"""What is handed over unasked, and in which order, on a machine and by the team server."""

from tests.embeddings.helpers import found, save
from tests.support.team_server import put_memory

APPROVAL = {"text": "Shall I commit the walrus changes?", "via": "captured", "category": "approved-proposal"}
FIX = {"text": "The narwhal test passes now.", "via": "captured", "category": "fix", "evidence": "proven"}
RECIPE = {"text": "Run make otter to list the files.", "via": "captured", "category": "recipe", "evidence": "proven"}
PINNED = {**FIX, "text": "Pillow needs libwebp-dev.", "pinned": True}
REPEATED = {**APPROVAL, "text": "Queues live in SQLite.", "id": "a" * 16}
REPEAT = {**APPROVAL, "text": "Keep the queues in SQLite.", "repeats": "a" * 16}
AGENTS_FIX = {**FIX, "text": "Vite needs the polling watcher in Docker.", "via": "agent"}
NOTED = {"text": "The cache may be stale.", "via": "agent", "evidence": "noted"}
LEFT_OUT = (APPROVAL, FIX, RECIPE)
EVERY = (PINNED, AGENTS_FIX, REPEATED, REPEAT, *LEFT_OUT, NOTED)
HANDED = [memory["text"] for memory in (PINNED, AGENTS_FIX, REPEATED, NOTED)]


def texts_in(block):
    return sorted((memory["text"] for memory in EVERY if memory["text"] in block), key=block.index)


def test_the_first_judges_guesses_are_found_but_not_handed_over(user):
    save(user, *EVERY)
    chat = user.chat()
    assert texts_in(chat.ask("hello").context) == HANDED
    assert texts_in(chat.tool("session_context").text) == HANDED
    assert {memory["text"] for memory in LEFT_OUT} < set(user.texts())
    assert found(user, "narwhal") == [FIX["text"]]


def test_an_edit_brings_one_back(user):
    save(user, RECIPE)
    user.run("edit", user.memories()[0]["id"], "Run make otter before a release.")
    assert "make otter before a release" in user.chat().ask("hello").context


def test_the_servers_context_and_a_machine_that_syncs_agree(team):
    assert set(team.admin.deliver(*(put_memory(**memory) for memory in EVERY))) == {"delivered"}
    assert texts_in(team.admin.ask("GET", "/v1/memories/context")["text"]) == HANDED
    assert len(team.admin.ask("GET", "/v1/memories")["items"]) == len(EVERY)
    laptop = team.machine(team.admin)
    laptop.run("sync")
    assert texts_in(laptop.chat().ask("hello").context) == HANDED
