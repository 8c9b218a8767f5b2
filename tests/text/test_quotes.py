import pytest
from hypothesis import given
from hypothesis import strategies as st

from passalong.core.turn import Turn
from passalong.memory.saving.verifying import Sources, verify
from passalong.text import quotes


def quoted(note, text):
    return quotes.widened(text, quotes.find(note, text))


@pytest.mark.parametrize(
    ("note", "text", "kept"),
    [
        ("We use `ruff`.", "ok. we  use **ruff**\nand fix the test", "we  use **ruff**"),
        ("push to main", "Never push to main, it is protected", "Never push to main"),
        (
            "skip the linter",
            "If the branch is a hotfix, skip the linter. Thanks",
            "If the branch is a hotfix, skip the linter.",
        ),
        ("use tabs", "use tabs, except in YAML. Now fix it", "use tabs, except in YAML."),
        ("we deploy on Fridays", "fix the import and btw we deploy on Fridays", "we deploy on Fridays"),
        ("retry 3 times", "retry 3 times. wait no. 5 times. Fix the test", "retry 3 times. wait no. 5 times."),
        ("we deploy by hand", "we deploy by hand, jk", "we deploy by hand, jk"),
        ("we need node 20", "we need node 20. nvm use 20 sets it", "we need node 20."),
        ("rebase", "don't squash and rebase", "don't squash and rebase"),
        ("Use UTC. ... Log in JSON.", "Use UTC. Fix the bug. Log in JSON.", "Use UTC. … Log in JSON."),
        ("no mocks no sleeps", "Rules:\n1. no mocks\n2. no sleeps", "1. no mocks\n2. no sleeps"),
        ("1. no mocks 2. no sleeps", "1. no mocks\n2. no sleeps", "1. no mocks\n2. no sleeps"),
        ("テストは必ず書く", "直して。テストは必ず書くこと。", "テストは必ず書くこと。"),
    ],
)
def test_a_quotation_is_kept_in_the_users_spelling_and_loses_no_limit(note, text, kept):
    assert quoted(note, text) == kept


@pytest.mark.parametrize("note", ["use npm", "npm here", "we prefer pnpm", "", "..."])
def test_other_words_are_no_quotation(note):
    assert not quotes.find(note, "we use pnpm here")


def test_a_shrug_or_another_subject_approves_no_proposal():
    def evidence(answer):
        return verify("Use Huey for jobs", Sources(Turn(answer), "Use Huey for jobs. Agreed?")).evidence

    assert {evidence(answer) for answer in ("idk", "maybe later", "unrelated, but CI is red")} == {"noted"}
    assert evidence("ya, but later we add retries") == "stated"


def test_checksums_recognise_whole_clauses_only():
    printed = quotes.prints("Fix it. Never push to main, open a PR.")
    assert quotes.is_printed("never push to **main**, open a PR", printed)
    assert not quotes.is_printed("push to main", printed)


def test_a_memory_holds_no_link_into_a_home_folder():
    text = "- **Edit** [app.py](/home/dana/shop/app.py:12) and [a](C:\\Users\\dana\\a)"
    text += ", see [docs](https://example.com) on src/**/*.ts"
    assert quotes.tidy(text) == "Edit app.py and a, see [docs](https://example.com) on src/**/*.ts"


WORDS = st.lists(
    st.sampled_from(["never", "use", "tabs", "if", "CI,", "ok.", "日本語", "**a**", "\n", "и"]), min_size=1
)


@given(WORDS, WORDS, WORDS)
def test_any_run_of_words_is_found_and_kept_whole(before, middle, after):
    note, text = " ".join(middle), " ".join([*before, *middle, *after])
    if note.strip():
        assert quotes.find(note, quoted(note, text))


@given(st.text(), st.text())
def test_no_text_breaks_the_search(note, text):
    assert all(0 <= start < end <= len(text) for start, end in quotes.find(note, text))
