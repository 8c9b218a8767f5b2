import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from passalong.core.memory import NO_CAPTURE, NO_RECALL, PRIVATE
from passalong.memory.recording.privacy import erases
from passalong.text import languages
from passalong.text.dictation import dictated
from passalong.text.privacy import Command, hear

FLAGS = (NO_CAPTURE, NO_RECALL, PRIVATE)
MANUAL = (Path(__file__).parents[2] / "docs/privacy.md").read_text("utf-8")
TABLES = languages.TABLES
every_language = pytest.mark.parametrize("table", TABLES, ids=lambda table: table.cues.split()[0])


def lines(text):
    return [line.strip() for line in text.splitlines()]


def first(phrases):
    return phrases.partition(",")[0]


def heard(prompt):
    return [("lift:" if c.lift else "") + c.flag for c in hear(prompt)] + [d.text for d in dictated(prompt)]


@every_language
def test_a_table_hears_its_examples_and_none_of_its_near_misses(table):
    assert set(table.examples) == {*FLAGS, *(f"lift:{flag}" for flag in FLAGS), "remember"}
    wanted = {prompt: [] for prompt in lines(table.near_misses)}
    for name, prompts in table.examples.items():
        for prompt in lines(prompts):
            wanted[re.sub("[{}]", "", prompt)] = re.findall("{(.*)}", prompt) or [name]
    assert {prompt: heard(prompt) for prompt in wanted if heard(prompt) != wanted[prompt]} == {}


@every_language
@pytest.mark.parametrize("flag", FLAGS)
def test_the_phrases_in_the_manual_work_however_they_are_typed(table, flag):
    command, lift = first(table.exact[flag]), first(table.lifts[flag])
    assert command in MANUAL
    assert lift in MANUAL
    for typed in (str, str.upper, languages.unaccented, "**{}!**".format):
        assert hear(typed(command)) == [Command(flag, certain=True, alone=True)]
        assert hear(typed(lift)) == [Command(flag, lift=True)]
    assert hear(f"Bump the version.\n\n{command}.\n\nGo on.") == [Command(flag, certain=True)]


@every_language
@pytest.mark.parametrize("form", ['Add the label "{}"', "Why?\n```\n{}\n```", "> {}\nWho wrote it?", "Translate:\n{}"])
def test_a_quoted_phrase_is_not_heard(table, form):
    request = re.sub("[{}]", "", lines(table.examples["remember"])[0])
    for phrase in (request, *map(first, (*table.exact.values(), *table.lifts.values()))):
        assert heard(form.format(phrase)) == []


@every_language
@pytest.mark.parametrize(
    "form",
    [
        "{}?",
        "1. Open\n2. {}\n3. Crash",
        "Mute\n{}\nLeave",
        "# {}",
        "title: {}",
        "Ana: {}",
        "{}, {hedge}",
        "{}. {hedge}",
    ],
)
def test_a_phrase_that_may_not_be_meant_neither_erases_nor_lifts(table, form):
    for phrase in map(first, (*table.exact.values(), *table.lifts.values())):
        for hedge in table.hedges.split(","):
            prompt = form.format(phrase, hedge=hedge.strip())
            assert not any(erases(command) or command.lift for command in hear(prompt)), prompt


def test_a_command_after_talk_of_another_chat_erases_nothing():
    assert hear("Hay una conversación con id 42. Haz este chat privado.") == [Command(PRIVATE)]


def test_a_command_after_a_dictation_is_no_part_of_it():
    assert heard("Merk dir das: wir nutzen pnpm. Mach diesen Chat privat.") == [PRIVATE, "wir nutzen pnpm."]


def test_no_table_applies_to_an_english_prompt():
    prompt = "Remember this: the guard keeps private records in memory. Save the conversation and note precedence."
    assert languages.cued(prompt) == []


PIECES = sorted({line for table in TABLES for text in table.examples.values() for line in lines(text)})


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from(PIECES) | st.sampled_from("\n.,:?\"'`。、") | st.text(max_size=3)).map(" ".join))
def test_any_text_gives_each_flag_once_and_dictates_only_what_was_typed(text):
    flags = [command.flag for command in hear(text)]
    assert len(flags) == len(set(flags))
    assert all("".join(d.text.split()) in "".join(text.split()) for d in dictated(text))
