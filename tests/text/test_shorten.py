import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from passalong.text.shorten import clean_ends

TOKEN = "ghp_" + "a1B2" * 9
GAP = "\n[...]\n"
FILLER = "one more line\n" * 5_000


def test_a_short_text_is_cleaned_and_kept_whole():
    assert clean_ends(f"push with {TOKEN} now", 20, 20) == "push with [redacted] now"


@pytest.mark.parametrize("unit", ["word ", "构建签名的应用。", '{"id":1},'])
@pytest.mark.parametrize("times", [100, 20_000])
@pytest.mark.parametrize(("head", "tail"), [(30, 20), (0, 20), (30, 0)])
def test_a_long_text_keeps_its_ends_with_or_without_spaces(unit, times, head, tail):
    text = unit * times
    assert clean_ends(text, head, tail) == text[:head] + GAP + text[len(text) - tail :]


@settings(max_examples=25)
@given(st.integers(1, 60))
def test_a_secret_across_the_edge_of_a_kept_end_leaves_no_piece(kept):
    shortened = clean_ends(f"{TOKEN} {FILLER} {TOKEN}", kept, kept)
    assert shortened == f"[redacted] {FILLER}"[:kept] + GAP + f"{FILLER} [redacted]"[-kept:]


@pytest.mark.parametrize("gap", [" ", ","])
def test_a_text_that_shrinks_shows_no_half_of_a_secret(gap):
    shortened = clean_ends(f"{TOKEN}{'c3D4' * 200}{gap}" * 100, 1_000, 1_000)
    assert set(shortened.replace(GAP, gap).split(gap)) == {"[redacted]", ""}


@pytest.mark.parametrize("tag", ["<private>", "<pri\u200bvate>", "<\x1b[1mprivate>"])
def test_a_private_part_that_opens_in_the_dropped_middle_stays_hidden(tag):
    shortened = clean_ends(f"{FILLER}{tag}{FILLER}my salary</private>the end", 14, 21)
    assert shortened == f"one more line\n{GAP}one more line\nthe end"
