import pytest
from hypothesis import given
from hypothesis import strategies as st

from passalong.core.errors import Declined
from passalong.core.turn import Turn
from passalong.memory.saving.verifying import Sources, leftovers, verify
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


def answered(reply, answer, note):
    left = leftovers(Turn(reply=reply))
    return verify(note, Sources(Turn(answer), left["question"], left["reply_prints"]))


def test_a_question_is_not_stated_but_a_rule_put_as_one_is():
    questions = (
        "should we use redis for sessions",
        "do we always squash?",
        "for images, which cdn do we use",
        "hm, is the staging db shared",
        "redis for sessions?",
        "how do i run the seeds",
        "why do we never mock the clock",
        "can you tell me if we use tabs",
        "мы используем редис?",
    )
    rules = (
        "why is there a sleep, we never sleep in tests",
        "why moment we dont use moment",
        "why npm, we use pnpm here?",
        "didnt i say no default exports?",
        "can you always run the linter first?",
        "what? ids are strings",
        "when we deploy, use the blue pool",
        "what i want is short answers",
        "do not touch vendor",
        "do the migrations by hand",
        "is_admin is never read from the token",
    )
    for prompts, evidence in ((questions, "noted"), (rules, "stated")):
        assert [one for one in prompts if verify(one, Sources(Turn(one))).evidence != evidence] == []
    assert verify("we use redis", Sources(Turn("do we use redis?"))).text == "do we use redis?"


def test_thanks_or_leave_to_push_approves_no_line_of_a_report():
    line = "Errors are wrapped in ApiError."
    for ending, answer in (("Want me to push?", "k"), ("Shall I commit and open a PR?", "yep"), ("", "thx, push it")):
        assert answered(f"{line} {ending}", answer, line).evidence == "noted"
    for ending in ("Shall I go ahead?", "Should I push retries into the client?", "Agreed? Shall I commit?"):
        assert answered(f"{line} {ending}", "yep", line).evidence == "stated"


@pytest.mark.parametrize("answer", ["b", "the 2nd", "go with b pls", "last one", "unleash i guess"])
def test_an_option_keeps_its_subject_however_it_is_picked_and_no_other_is_kept(answer):
    reply = "Sure. For feature flags I see two ways:\n\nA) Flagsmith, hosted\nB) Unleash, on our servers\n\nWhich one?"
    for note in (answer, "Unleash, on our servers"):
        kept = answered(reply, answer, note)
        assert kept.evidence == "stated" and "feature flags" in kept.text and "Unleash, on our servers" in kept.text
    with pytest.raises(Declined, match="another option"):
        answered(reply, answer, "Flagsmith, hosted")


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
