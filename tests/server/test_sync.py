"""Delivery and the exchange, between one person's machines and across a team."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from passalong.core import clock, wire
from passalong.core.memory import Excerpt, Memory, new_id
from passalong.server.database import Database
from passalong.server.delivery import admit
from passalong.server.tokens import authenticate
from passalong.server.writer import Writer
from tests.support.team_server import put_excerpt, put_memory


def texts(page):
    return [record["text"] for record in page["memories"] + page["excerpts"]]


def test_every_field_reaches_the_second_machine_and_the_server_names_the_author(owner, teammate):
    source = ("example.com/acme/shop", clock.now(), "codex")
    labels = ("category", "agent_version", "chat", "turn", "branch", "commit", "proof", "about", "folder")
    memory = Memory(
        *(new_id(), "Сборку подписывает 签名.sh 🙂", *source, "personal", "proven", "captured"),
        **{label: f"its {label}" for label in labels},
        **{link: new_id() for link in ("repeats", "replaced_by", "conflicts_with")},
        author="admin@example.com",
        files=(("scripts/sign.sh", "abc"),),
        pinned=True,
        echo=True,
        folder_only=True,
        branch_only=True,
    )
    excerpt = Excerpt(new_id(), "Who signs?", *source, "chat", "1", "user")
    operations = [
        wire.PutMemory(key=new_id(), memory=wire.WireMemory.of(memory)),
        wire.PutExcerpt(key=new_id(), excerpt=wire.WireExcerpt.of(excerpt)),
    ]
    owner.ask("POST", "/v1/operations", wire.Batch(operations=operations).model_dump(mode="json"))

    page = wire.Exchange(**owner.second_machine().pull())

    assert {*wire.WireMemory.model_fields, "state"} == set(Memory.__match_args__)
    assert [m.record() for m in page.memories] == [replace(memory, author="owner@example.com")]
    assert [e.record() for e in page.excerpts] == [excerpt]
    assert (page.identity.email, page.identity.role) == ("owner@example.com", "member")
    assert texts(teammate.pull()) == []


def test_a_retry_neither_doubles_a_memory_nor_undoes_a_later_edit(owner):
    first = put_memory("Use port 80.", id="the-port")
    assert owner.deliver(first, first) == ["delivered"] * 2
    owner.second_machine().deliver(put_memory("Use port 81.", id="the-port", pinned=True))
    assert texts(owner.pull()) == ["Use port 81."]
    assert owner.deliver(first) == ["delivered"]
    assert texts(owner.pull()) == []


def test_a_bad_item_says_why_and_holds_up_nothing(owner):
    bad = [
        None,
        {"op": "dance"},
        put_memory("x" * 2001),
        put_memory("nul \0"),
        put_memory("<private>all of it</private>"),
        put_memory(created="yesterday"),
        put_memory(created="0001-01-01T00:00:00+05:00"),
        put_memory(id="erasure:history"),
    ]
    receipts = owner.ask("POST", "/v1/operations", {"operations": [*bad, put_memory("Good.")]})["receipts"]
    assert [receipt["reason"] for receipt in receipts] == ["invalid"] * len(bad) + [None]
    assert "text" in receipts[2]["detail"] and "2000" in receipts[2]["detail"]
    assert texts(owner.pull()) == ["Good."]


def test_a_memory_cannot_be_made_huge_through_its_files(owner):
    assert owner.deliver(put_memory(files=[["a/" * 2000, ""]] * 20), put_memory()) == [
        "too_large",
        "delivered",
    ]


def test_secrets_and_private_parts_never_reach_the_database(owner, stored):
    text = "Connect to postgres://app:hunter2hunter2@db/shop <private>my salary</private> first."
    assert owner.deliver(put_memory(text, proof=text), put_excerpt(text)) == ["delivered"] * 2
    assert "hunter2" not in stored() and "my salary" not in stored()
    assert "Connect to" in texts(owner.pull())[0]


def test_promotion_keeps_id_author_and_agent_and_is_one_way(owner, teammate):
    put, promote = put_memory("Ship on Tuesdays.", id="ship-day"), {"op": "promote", "id": "ship-day"}
    assert owner.deliver(put, promote, put, promote) == ["delivered"] * 4
    assert owner.deliver(put_memory("My own aside.", id="ship-day")) == ["already_shared"]
    for person in (owner, teammate):
        page = person.pull()
        expected = put["memory"] | {"kind": "shared", "author": "owner@example.com"}
        assert [{key: memory[key] for key in expected} for memory in page["memories"]] == [expected]
        assert page["withdrawn"] == []


def test_history_cannot_be_shared(owner, teammate):
    steps = put_excerpt(id="a-prompt", kind="shared"), {"op": "promote", "id": "a-prompt"}
    assert owner.deliver(*steps) == ["delivered", "conflict"]
    assert texts(teammate.pull()) == []


@pytest.mark.parametrize("kind", ["personal", "shared"])
def test_forgotten_text_leaves_the_database_and_stays_gone(owner, stored, kind):
    put, laptop = put_memory("The Zanzibar plan.", id="the-plan", kind=kind), owner.second_machine()
    owner.deliver(put)
    assert texts(laptop.pull()) == ["The Zanzibar plan."]
    forget = {"op": "forget", "id": "the-plan"}
    assert owner.deliver(forget, put, forget) == ["delivered", "forgotten", "delivered"]
    assert laptop.pull()["withdrawn"] == ["the-plan"]
    assert "zanzibar" not in stored().lower()


@pytest.mark.parametrize("kind", ["personal", "shared"])
def test_a_put_that_arrives_after_its_forget_is_refused(owner, kind):
    owner.deliver({"op": "forget", "id": "overtaken"})
    assert owner.deliver(put_memory(id="overtaken", kind=kind)) == ["forgotten"]


def test_only_ones_own_machines_hear_that_the_words_go_too(owner, teammate):
    forget = {"op": "forget", "id": "the-rule", "words": True, "at": "2026-01-01T00:00:00.000Z"}
    owner.deliver(put_memory(id="the-rule", kind="shared"))
    assert teammate.deliver(forget) == ["not_author"] and owner.deliver(forget) == ["delivered"]
    assert (owner.pull()["erasures"], teammate.pull()["erasures"]) == ([forget], [])


def test_a_private_chat_is_erased_everywhere_except_what_was_dictated(owner, teammate, stored):
    early = {"created": clock.now(-60), "via": "captured"}
    owner.deliver(
        put_excerpt("Quokka history.", id="erased-1", **early),
        put_memory("Quokka shared.", id="erased-2", kind="shared", **early),
        put_memory("Dictated.", created=clock.now(-60)),
        put_memory("Another chat.", chat="chat-2", **early),
        put_memory("Another agent.", agent="codex", **early),
    )
    teammate.deliver(put_memory("A teammate's.", kind="shared", **early))
    private = {"op": "make_private", "agent": "claude", "chat": "chat-1", "at": clock.now(-30)}
    assert owner.deliver(put_memory("Quokka.", id="erased-3", **early), private) == ["delivered"] * 2

    assert owner.deliver(put_excerpt(**early), put_memory(kind="shared", **early)) == ["private_chat"] * 2
    assert owner.deliver(put_excerpt("After it was lifted."), private) == ["delivered"] * 2
    page = owner.second_machine().pull()
    assert set(texts(page)) == {
        "Dictated.",
        "Another chat.",
        "Another agent.",
        "A teammate's.",
        "After it was lifted.",
    }
    assert sorted(page["withdrawn"]) == ["erased-1", "erased-2", "erased-3"]
    assert page["erasures"] == [private]
    seen = teammate.pull()
    assert (seen["withdrawn"], seen["erasures"]) == (["erased-2"], [])
    assert "quokka" not in stored().lower()


def test_erasing_history_spares_memories_and_other_people(owner, teammate):
    early = {"created": clock.now(-60)}
    owner.deliver(put_excerpt(id="old-prompt", **early), put_memory("Kept.", via="captured", **early))
    teammate.deliver(put_excerpt("Theirs.", **early))
    steps = {"op": "erase_history", "at": clock.now(-30)}, put_excerpt(**early), put_excerpt("New.")
    assert owner.deliver(*steps) == ["delivered", "history_erased", "delivered"]
    page = owner.pull()
    assert (texts(page), page["withdrawn"]) == (["Kept.", "New."], ["old-prompt"])
    assert texts(teammate.pull()) == ["Theirs."]


def test_pages_cover_every_change_once(owner):
    owner.deliver(*(put_memory(f"Note {n}.", kind=("personal", "shared")[n % 3 > 0]) for n in range(30)))
    pages = [owner.pull(limit=5) for _ in range(4)]
    assert [page["more"] for page in pages] == [True, True, True, False]
    assert sorted(text for page in pages for text in texts(page)) == sorted(f"Note {n}." for n in range(30))


def test_a_page_of_long_history_is_cut_by_size(owner):
    for _ in range(2):
        owner.deliver(*(put_excerpt("字" * 20_000) for _ in range(20)))
    first, second = owner.pull(), owner.pull()
    assert first["more"] and not second["more"]
    assert len(first["excerpts"]) + len(second["excerpts"]) == 40


def test_a_cursor_works_only_for_its_own_account(owner, teammate):
    for cursor in (owner.pull()["cursor"], "damaged", "é"):
        reply = teammate.post("/v1/exchange", json={"cursor": cursor})
        assert (reply.status_code, reply.headers[wire.REASON_HEADER]) == (422, "bad_cursor")


def test_a_change_committed_late_is_never_skipped(server, sql, owner, teammate, admin):
    slow = admit(put_memory("Begun first, committed late.", kind="shared"))
    with closing(Database(server.database)) as another_copy, ThreadPoolExecutor() as pool:
        with another_copy.transaction() as tx:
            writer = Writer(tx, authenticate(tx, owner.token), [slow])
            writer.apply(slow)
            writer.save()
            quick = pool.submit(teammate.deliver, put_memory("Begun second.", kind="shared"))
            while not quick.done() and not sql("SELECT 1 FROM pg_locks WHERE NOT granted"):
                time.sleep(0.01)
            seen = texts(admin.pull())
        assert quick.result() == ["delivered"]
    assert sorted(seen + texts(admin.pull())) == ["Begun first, committed late.", "Begun second."]


def test_a_reader_among_concurrent_writers_sees_each_change_once(admin):
    def write(number):
        with admin.add(f"writer{number}@example.com") as writer:
            for turn in range(15):
                writer.deliver(put_memory(f"{number} {turn}", kind="shared"))

    seen = []
    with ThreadPoolExecutor(6) as pool:
        writers = [pool.submit(write, number) for number in range(6)]
        while not all(writer.done() for writer in writers):
            seen += texts(admin.pull())
    assert sorted(seen + texts(admin.pull())) == sorted(f"{n} {turn}" for n in range(6) for turn in range(15))
