"""The shipped judge on plain cases. benchmarks/capture.py measures the hard ones."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from passalong.core.memory import CAPTURED_LIMIT, STATED
from passalong.core.turn import EDIT, SHELL, Step, Turn
from passalong.judge.judge import Judge

RULE = "In this repo we always store durations as integer milliseconds, never as floats."
TEMPLATE = "## Arguments\n\n```text\n{}\n```\n\n## Rules\n\n- Dates always use the ISO format."


@pytest.fixture(scope="module")
def judge():
    return Judge()


def texts(judge, prompt):
    return [outcome.text for outcome in judge.outcomes(Turn(prompt))]


@pytest.mark.parametrize(
    ("prompt", "kept", "left"),
    [
        (f"{RULE} Can you fix the failing import?", "integer milliseconds", "import"),
        ("nah, sqlite is enough for this service, now fix the import", "sqlite is enough for this service", "import"),
        ("We use pnpm here, not npm. Now run the linter.", "pnpm here, not npm", "linter"),
        ("Мы решили, что все отчёты строим только в Superset. Почини сборку.", "Superset", "сборку"),
        ("我们项目的日志统一用 zap，不用 logrus。帮我看看这个报错。", "zap", "报错"),
    ],
)
def test_a_statement_is_cut_out_of_its_request(judge, prompt, kept, left):
    [outcome] = judge.outcomes(Turn(prompt, reply="Done."))
    assert (outcome.evidence, outcome.everywhere) == (STATED, False)
    assert outcome.text in prompt
    assert kept in outcome.text
    assert left not in outcome.text


def test_a_personal_habit_holds_everywhere_and_keeps_what_it_points_to(judge):
    [outcome] = judge.outcomes(Turn("Keep your answers to me short. That goes for every project of mine, always."))
    assert outcome.everywhere
    assert "answers to me short" in outcome.text


@pytest.mark.parametrize(
    "prompt",
    [
        "thanks, that worked",
        "frontend only",
        "staged files only",
        "desktop only btw",
        "The save button should turn grey while it uploads, but it doesn't. Fix it.",
        "Do we always store durations as milliseconds?",
        "Don't push yet, I'm still reading the diff.",
        f"What does this mean?\n```\n{RULE}\n```",
        f"> {RULE}\nIs that true?",
        "почему падает этот тест?",
        "把这个按钮改成蓝色",
    ],
)
def test_ordinary_prompts_leave_nothing(judge, prompt):
    assert judge.outcomes(Turn(prompt, reply="Done.")) == []


@pytest.mark.parametrize(
    ("prompt", "kept"),
    [
        ("We decided to use Huey for periodic tasks.", "Huey for periodic tasks"),
        ("We chose Garage because it runs on small machines.", "Garage"),
        ("Decision: use Zitadel for customer accounts.", "Zitadel for customer accounts"),
        ("Change of plan: use Redpanda for the click stream instead of Kinesis.", "Redpanda for the click stream"),
        ("I changed my mind: use Leaflet, not OpenLayers.", "Leaflet, not OpenLayers"),
        ("We are going with Quarkus.", "Quarkus"),
        ("Our convention is lowercase names for storage buckets.", "lowercase names for storage buckets"),
        ("Note that the label printer ignores margins, so always pad the image.", "margins, so always pad the image"),
        ("We are switching from Karma to Web Test Runner.", "Web Test Runner"),
        ("I prefer keyword arguments to positional flags.", "keyword arguments"),
        ("我们决定用 Doris 做实时分析。", "Doris"),
    ],
)
def test_a_plain_statement_is_kept(judge, prompt, kept):
    [outcome] = judge.outcomes(Turn(prompt, reply="Done."))
    assert kept in outcome.text


@pytest.mark.parametrize(
    "prompt",
    [
        "We decided to meet again on Monday.",
        "Decision: push it after lunch.",
        "Change of plan: look at the failing build first.",
        "I changed my mind, undo that rename.",
        "We are going with Sam to the workshop tomorrow.",
        "Note that I am away this afternoon.",
        "Should we use Huey for periodic tasks?",
        "We might switch to Quarkus.",
    ],
)
def test_the_same_openings_without_a_lasting_statement_leave_nothing(judge, prompt):
    assert judge.outcomes(Turn(prompt, reply="Done.")) == []


@pytest.mark.parametrize(
    "prompt",
    [
        "Never push directly to main. Always open a pull request.",
        "pagination is cursor based, never offset",
        "dates: use date-fns, moment is banned",
        "squash merge only btw",
        "ok zustand was a mistake, switch to jotai",
        "We switched to pnpm.",
        "switch from jest to vitest",
        "we no longer use Redis",
        "we dont rebase anymore",
        "its poetry now",
        "moving from Travis to Buildkite",
        "we don't use Sass anymore",
        "мы больше не используем Redis",
        "If a migration touches the orders table, we always take a backup first.",
        "When a snapshot test fails, fix the code, never the snapshot.",
        "We never use mocks for the database. Unless the test is about a lost connection.",
        "Things we never do in this repo:\n- force push\n- commit generated files",
    ],
)
def test_a_rule_or_a_change_of_mind_is_kept_whole_with_its_negation_and_condition(judge, prompt):
    assert texts(judge, prompt) == [prompt]


def test_a_rule_inside_a_complaint_is_kept_without_the_complaint(judge):
    prompt = "tests are red, fix them. and why is there a print in there, we dont print from library code, use logging"
    assert texts(judge, prompt) == ["we dont print from library code, use logging"]


@pytest.mark.parametrize(
    "prompt",
    [
        "migrate auth to JWT. keep /v1/login working, dont touch billing/",
        "yes go on",
        "We always deploy on Fridays. jk",
        "we switched to Biome. nvm, wrong repo",
        "I always forget the tar flags, show me",
        "we don't use that helper anymore so remove it",
        "we dropped staging by mistake",
        "For this task only, always use the staging database.",
        "For now:\n- never run the migrations\n- always use the mock server",
        "that rename was a mistake, go back to the old name",
        "switch to the branch for story 7",
        f"Implement the following plan:\n\n{RULE}",
        f"# Plan\n\n## Constraints\n\n{RULE}",
        TEMPLATE.format("sprint 9"),
    ],
)
def test_a_task_its_limits_and_inserted_text_leave_nothing(judge, prompt):
    assert texts(judge, prompt) == []


def test_what_the_user_typed_into_a_template_is_read(judge):
    assert texts(judge, TEMPLATE.format(RULE)) == [RULE]


@pytest.mark.parametrize("prompt", ["commit", "do it", "OK"])
def test_a_go_ahead_a_report_and_a_receipt_leave_nothing(judge, prompt):
    steps = (Step(EDIT, "timer.py"), Step(SHELL, "git commit -am timer", 0, "1 file changed"))
    assert judge.outcomes(Turn(prompt, steps, f"Committed. {RULE}")) == []


PIECES = [RULE, "yes", ", now fix it", "- ", "1. ", ":", "：", "\n", "\n\n", "```", " ", "That ", "以后", "İ", "## "]


@settings(max_examples=100, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=16).map("".join))
def test_a_memory_is_short_and_in_the_original_words(judge, prompt):
    for text in texts(judge, prompt):
        assert 0 < len(text) <= CAPTURED_LIMIT
        assert text in prompt


@pytest.mark.parametrize("unit", ["a", "(", "1. ", "`", "的", "\ud800 ", "a\n", "- a:\n"], ids=ascii)
def test_a_megabyte_of_noise_leaves_nothing(judge, unit):
    assert texts(judge, unit * (1_000_000 // len(unit))) == []
