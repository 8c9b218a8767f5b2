import random
import string
from dataclasses import replace

import pytest

from passalong.core.home import Home
from passalong.core.memory import Excerpt, Memory
from passalong.store import history, memories, memory_writes, projects, scanned
from passalong.text.clean import clean
from passalong.text.secrets.catalogue import SecondScan, may_hold_token
from tests.support.user import SCANNER_CACHE, eventually

ALNUM = string.ascii_letters + string.digits
BODY = "".join(random.Random(2).choices(ALNUM, k=36))
TOKEN = f"pnu_{BODY}"
SAID, KEPT = (f"The scheduler runs as {token} on staging." for token in (TOKEN, "[redacted]"))
WHEN = "2026-01-01T00:00:00Z"


@pytest.fixture
def user(user):
    assert clean(SAID) == SAID
    user.run("config", "model", "off")
    return user


def memory(text, **fields):
    return Memory("a" * 16, text, "everywhere", WHEN, "cli", **fields)


def test_the_worker_redacts_a_token_from_the_command_line_unasked(user):
    user.remember(SAID)
    eventually(lambda: not user.files_holding(BODY))
    assert user.texts() == [KEPT]


def test_a_token_in_a_chat_leaves_its_memory_its_history_and_the_files(user):
    user.run("config", "history", "on")
    user.chat().turn(f"Remember this: {SAID}", f"Noted: {TOKEN}.")
    assert user.texts() == [KEPT]
    assert not user.files_holding(BODY)
    assert "[redacted]" in user.run("recall", "scheduler staging").stdout
    with user.store() as store:
        assert "Noted: [redacted]." in [excerpt.text for excerpt in history.select(store, "1").values()]


def test_what_a_store_already_holds_is_redacted_in_every_field_and_keeps_its_place(user):
    user.run("config", "history", "on")
    user.stop_worker()
    held = memory(SAID, proof=SAID, about=SAID, branch=TOKEN, files=((f"{TOKEN} copy", "1"),), pinned=True)
    texts = [SAID, "Run curl -u bob:[redacted] on 3f9a1c07be3f9a1c07be.", *["Nothing to see."] * 250, SAID]
    with user.store() as store, store.transaction():
        projects.add(store, "shop", [])
        memory_writes.insert(store, [memory_writes.prepared(replace(held, project="shop"))], unannounced=True)
        excerpts = [Excerpt(f"{n:016}", text, "shop", WHEN, "claude", "c", "t", "user") for n, text in enumerate(texts)]
        history.insert(store, excerpts)
    user.run("sync")
    assert not user.files_holding(BODY)
    with user.store() as store:
        (kept,) = memories.select_any(store, "unannounced AND pinned")
        assert (kept.id, kept.text, kept.proof, kept.about) == (held.id, KEPT, KEPT, KEPT)
        assert [excerpt.text for excerpt in history.select(store, "1").values()] == [KEPT, *texts[1:-1], KEPT]
        assert [scanned.waiting(store, table, 1) for table in scanned.TABLES] == [([], 0)] * 2


def test_the_catalogue_is_not_loaded_for_ordinary_words(user):
    user.environment.pop("KF_RULE_CACHE_DIR")
    user.remember("Internationalization lives in src/i18n/message_catalogue.ts since v2.14.0-rc1.")
    user.run("sync")
    assert not (user.state / "run" / "scanner").exists()


def test_the_punctuation_of_prose_hides_no_token(tmp_path, monkeypatch):
    monkeypatch.setenv("KF_RULE_CACHE_DIR", str(SCANNER_CACHE))
    scan = SecondScan(Home(str(tmp_path)))
    for sentence in ("Use {}.", "Use {}, then go", "It ({}) works", "**{}**", "用{}登录。", "«{}»?"):
        assert scan.redacted(memory(sentence.format(TOKEN))).text == sentence.format("[redacted]")


@pytest.mark.parametrize("alphabet", [ALNUM, ALNUM + "-_", ALNUM + "+/", "0123456789abcdef", string.ascii_lowercase])
def test_generated_values_reach_the_catalogue(alphabet):
    chance = random.Random(3)
    assert all(may_hold_token(memory(f"Use {''.join(chance.choices(alphabet, k=32))}.")) for _ in range(300))
