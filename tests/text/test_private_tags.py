import pytest
from hypothesis import given
from hypothesis import strategies as st

from passalong.text.private_tags import private_parts, without_private


@pytest.mark.parametrize(
    ("text", "public", "parts"),
    [
        ("a <private>b</private> c <private>d</private>", "a  c ", ["b", "d"]),
        ("a < PRIVATE >b\nc</ Private >d", "a d", ["b\nc"]),
        ('a<private why="pay">b</private>c', "ac", ["b"]),
        ("a<private note>b</private>c", "ac", ["b"]),
        ("a<private>b<private>c</private>d</private>e", "ae", ["b", "c", "d"]),
        ("a<private>b\nc", "a", ["b\nc"]),
        ("a<private>b<private>c</private>d", "a", ["b", "c", "d"]),
        ("a<pri<private>b</private>vate>c", "a", ["b", "c"]),
    ],
)
def test_private_text_is_dropped(text, public, parts):
    assert without_private(text) == public
    assert private_parts(text) == parts


@pytest.mark.parametrize(
    "text", ["ssh -i <private key> host", "<private-ip>:80", "List<PrivateKey> keys", "a</private>b"]
)
def test_what_only_resembles_a_tag_stays(text):
    assert without_private(text) == text
    assert private_parts(text) == []


@given(st.lists(st.sampled_from(["<private>", "</private>", "<pri", "vate>", "a", "\n"])).map("".join))
def test_no_opening_tag_is_left(text):
    assert "<private>" not in without_private(text)
