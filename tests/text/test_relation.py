import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from passalong.text.relations import CONFLICT, REPEAT, REVERSAL, relation, vocabulary

DATA = Path(__file__).parents[1] / "data"
PAIRS = [json.loads(line) for line in (DATA / "relations.jsonl").read_bytes().splitlines()]
PHRASES = sorted({p.replace("_", " ") for phrases in vocabulary.ROLES.values() for p in phrases.split()})
SOUP = st.lists(st.sampled_from([*PHRASES, *["tabs", "npm", "3", "before", "port", "x"] * 60]) | st.text(max_size=3))
seeded = settings(derandomize=True, deadline=None, max_examples=150)


def test_no_labelled_pair_is_wrongly_merged_or_replaced():
    assert [p for p in PAIRS if relation(p["old"], p["new"]) in {REPEAT, REVERSAL} - {p["relation"]}] == []


@pytest.mark.parametrize("kind", [REPEAT, REVERSAL, CONFLICT, None])
@pytest.mark.parametrize("language", ["en", "ru", "zh"])
def test_most_labelled_pairs_are_right(kind, language):
    answers = [relation(p["old"], p["new"]) for p in PAIRS if (p["relation"], p["lang"]) == (kind, language)]
    assert answers.count(kind) >= 0.9 * len(answers) > 0


@pytest.mark.parametrize(
    ("wordings", "reversal"),
    [
        (
            ["I prefer tabs", "again, use tabs please", "Always indent with tabs.", "Tabs, not spaces, like I said."],
            "Actually, use spaces instead of tabs.",
        ),
        (["Я предпочитаю табы.", "Ещё раз: используй табы.", "Отступы делай табами."], "Теперь пробелы, а не табы."),
        (["我喜欢用制表符缩进。", "再说一遍，请用制表符。", "缩进用制表符，不要用空格。"], "改用空格缩进。"),
    ],
)
def test_a_preference_is_repeated_in_other_words_and_then_reversed(wordings, reversal):
    assert {relation(old, new) for old in wordings for new in wordings} == {REPEAT}
    assert {relation(old, reversal) for old in wordings} == {REVERSAL}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Use tabs and single quotes.", "Don't use tabs."),
        ("Use Redis.", "Don't use Redis for sessions."),
        ("The timeout is 30 seconds.", "Maybe the timeout is 60 seconds."),
        ("Use pnpm.", "Use npm for now."),
    ],
)
def test_a_partial_or_doubtful_reversal_is_only_a_conflict(old, new):
    assert relation(old, new) == CONFLICT


@seeded
@given(
    st.sampled_from(
        [
            ("{} listens on 8080", "{} listens on 9090"),
            ("{} uses Redis", "{} no longer uses Redis"),
            ("Use npm in {}", "Switch from npm to pnpm in {}"),
            ("Never edit {}", "Never edit {}"),
            ("The timeout for {} is 5 seconds", "Actually the timeout for {} is 9 seconds"),
            ("В {} используем npm", "В {} больше не используем npm"),
            ("{} 用 npm", "{} 改用 pnpm"),
        ]
    ),
    st.lists(st.from_regex(r"[a-z]{2,5}[-_/.][a-z0-9]{1,4}", fullmatch=True), min_size=2, max_size=2, unique=True),
)
def test_only_statements_about_the_same_identifier_merge_or_replace(wordings, names):
    old, new = wordings
    assert relation(old.format(names[0]), new.format(names[0])) in (REPEAT, REVERSAL)
    assert relation(old.format(names[0]), new.format(names[1])) is None


@seeded
@given(SOUP.map(" ".join), SOUP.map(" ".join))
def test_any_text_gets_an_answer_and_repeats_itself(old, new):
    assert relation(old, new) in (REPEAT, REVERSAL, CONFLICT, None)
    assert relation(old, old) == REPEAT


def test_text_longer_than_any_memory_is_only_its_own_repeat():
    text = "use tabs, not spaces. " * 5_000
    assert relation(text, text.upper()) == REPEAT
    assert relation(text, "use spaces, not tabs") is None


def test_a_change_announced_among_chatter_is_heard_and_nothing_else_is():
    for pair in map(json.loads, (DATA / "changes.jsonl").read_bytes().splitlines()):
        allowed = {pair["relation"], CONFLICT} if pair["relation"] else {None}
        assert relation(pair["old"], pair["new"]) in allowed, pair
