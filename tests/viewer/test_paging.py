"""Every filter pages through exactly the memories that pass it, in both directions."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from passalong.core.home import Home
from passalong.core.memory import Memory
from passalong.memory.browse import paging
from passalong.memory.browse.paging import Filter
from passalong.memory.chats.caller import Store
from passalong.memory.saving import keeping
from passalong.store import memory_writes

VALUES = {
    "project": ["example.com/acme/shop", "everywhere"],
    "agent": ["claude", "codex"],
    "chat": ["first", "second"],
    "kind": ["personal", "shared"],
    "evidence": ["stated", "noted"],
}


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """A store, and the memories that may be seen in it in their order of arrival. Many share a time."""
    chance = random.Random(1)
    batch = [
        Memory(
            id=f"{n:016x}",
            text=f"Rule {n} is about {chance.choice(['invoices', 'refunds'])}.",
            created=f"2026-01-0{chance.randint(1, 5)}T00:00:00.000Z",
            pinned=chance.random() < 0.3,
            replaced_by="0" * 16 if chance.random() < 0.2 else "",
            repeats="0" * 16 if chance.random() < 0.1 else "",
            **{name: chance.choice(values) for name, values in VALUES.items()},
        )
        for n in range(400)
    ]
    with Store(Home(str(tmp_path_factory.mktemp("home")))) as store:
        store.shared_readable = True
        with store.transaction():
            keeping.add(store, list(map(memory_writes.prepared, batch[:350])))
            keeping.add(store, list(map(memory_writes.prepared, batch[350:])), hidden=True)
        yield store, [memory for memory in batch[:350] if not memory.repeats]


@given(
    st.builds(
        Filter,
        text=st.sampled_from(["", "invoice", "the refund rules"]),
        status=st.sampled_from(["", "pinned", "replaced"]),
        **{name: st.sampled_from(["", "", "", *values]) for name, values in VALUES.items()},
    )
)
def test_pages_hold_each_match_once_newest_first(stored, wanted):
    store, visible = stored
    expected = [
        memory
        for memory in visible
        if all(getattr(wanted, name) in ("", getattr(memory, name)) for name in VALUES)
        and bool(memory.replaced_by) == (wanted.status == "replaced")
        and (memory.pinned or wanted.status != "pinned")
        and (not wanted.text or ("invoice" in wanted.text) == ("invoice" in memory.text))
    ]
    if not wanted.text:
        expected.sort(key=lambda memory: memory.created)
    pages = [paging.page(store, wanted)]
    while pages[-1].older:
        pages.append(paging.page(store, wanted, pages[-1].older))
    assert [memory.id for page in pages for memory in page.memories] == [memory.id for memory in reversed(expected)]
    assert [paging.page(store, wanted, page.newer) for page in pages[1:]] == pages[:-1]
    assert [paging.page(store, wanted, page.cursor) for page in pages] == pages
    assert paging.total(store, wanted) == len(expected)


def test_a_page_whose_memories_have_all_gone_leads_to_the_last(stored):
    store, visible = stored
    oldest = min((memory for memory in visible if not memory.replaced_by), key=lambda memory: memory.created)
    last = paging.page(store, Filter(), "older_1_2020")
    assert last.memories[-1].id == oldest.id and last.newer and not last.older


def test_a_search_matches_every_start_of_a_word_and_no_other_word(tmp_path):
    texts = [
        "Deployment needs RefundLedger.",
        "Running normalizations.",
        "Подписывает скрипт.",
        "We deploy at runtime.",
    ]
    with Store(Home(str(tmp_path))) as store:
        with store.transaction():
            made = [Memory(f"{n:016x}", text, "everywhere", "2026", "cli") for n, text in enumerate(texts)]
            keeping.add(store, list(map(memory_writes.prepared, made)))

        def found(text):
            return [memory.text for memory in paging.page(store, Filter(text=text)).memories]

        for text in texts:
            for word in text.rstrip(".").split():
                assert [end for end in range(1, len(word) + 1) if text not in found(word[:end])] == [], word
        assert [found(text) for text in ("deploym", "running", "ployment")] == [texts[:1], texts[1:2], []]


@given(st.text(max_size=30) | st.sampled_from(['"', "a OR", "NEAR(", "*", "terms:x", "C++", "don't", "\0"]))
def test_no_search_is_a_syntax_error(stored, text):
    store, visible = stored
    assert {memory.id for memory in paging.page(store, Filter(text=text)).memories} <= {m.id for m in visible}
