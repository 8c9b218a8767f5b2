import pytest
from hypothesis import given
from hypothesis import strategies as st

from passalong.text.clean import clean, hidden_values

TOKEN = "ghp_" + "a1B2" * 9
UNSEEN = ["\0", "\x1b[0m", "\x1b", "\u200b", "\u200d", "\u202e", "\ufeff", "\xad", "\U000e0041"]


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("\x1b[1;31mfailed\x1b[0m\r\n\tnext\rlast\x07", "failed\n\tnext\nlast"),
        ("\x1b]8;;https://example.com\x1b\\link\x1b]8;;\x07", "link"),
        ("half \ud83d pair", "half \ufffd pair"),
        ("a\x1b]0;<private>\x07b", "a]0;"),
    ],
)
def test_only_what_a_reader_sees_is_kept(text, cleaned):
    assert clean(text) == cleaned


@pytest.mark.parametrize(
    "text",
    [
        "👩\u200d💻 ❤\ufe0f",
        "می\u200cخواهم",
        "Привет,\xa0世界",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    ],
)
def test_emoji_and_other_scripts_are_untouched(text):
    assert clean(text) == text


@pytest.mark.parametrize("unseen", UNSEEN)
def test_an_unseen_character_saves_neither_a_tag_nor_a_secret(unseen):
    assert clean(f"a<pri{unseen}vate>b<pri{unseen}vate>c</private>d</pri{unseen}vate>e") == "ae"
    assert clean(f"use {TOKEN[:9]}{unseen}{TOKEN[9:]} now") == "use [redacted] now"


def test_a_secret_split_by_a_private_part_is_redacted():
    assert clean(f"{TOKEN[:9]}<private>x</private>{TOKEN[9:]}") == "[redacted]"


def test_hidden_values_are_what_a_reply_must_not_repeat():
    text = f"<private>my password is hunter2</private> Push with {TOKEN}, yes, {TOKEN}"
    assert hidden_values(text) == ["my password is hunter2", TOKEN, "hunter2"]
    assert hidden_values("nothing to hide") == []


PIECES = [*UNSEEN, TOKEN, "<private>", "</private>", "password=", "\r", "\n", " ", "[0m", "\ud800"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=5)).map("".join))
def test_clean_text_can_be_stored_and_stays_as_it_is(text):
    cleaned = clean(text)
    assert b"\x1b" not in cleaned.encode()
    assert clean(cleaned) == cleaned
