import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from passalong.core.memory import NO_CAPTURE, NO_RECALL, PRIVATE
from passalong.memory.recording.privacy import erases, notice
from passalong.text.privacy import Command, chinese, english, hear, russian

DATA = Path(__file__).parents[1] / "data"
COMMANDS = {
    NO_CAPTURE: ["Do not remember this", "Не запоминай это", "不要记住这个"],
    NO_RECALL: ["Do not use memory", "Не используй память", "不要使用记忆"],
    PRIVATE: ["Make this chat private", "Сделай этот чат приватным", "把这个对话设为私密"],
}
LIFTS = {
    NO_CAPTURE: ["you can remember again", "Начни снова запоминать", "Снова запоминай", "重新开始记住"],
    NO_RECALL: ["turn memory back on", "Снова используй память", "恢复使用记忆"],
    PRIVATE: ["this chat is no longer private", "Сделай этот чат не приватным", "把这个对话设为非私密"],
}
EVERY_COMMAND = [(flag, phrase) for flag, phrases in COMMANDS.items() for phrase in phrases]
WORDS = sorted({p for one in (english, russian, chinese) for ps in one.LEXICON.values() for p in ps.split(",")})
seeded = settings(derandomize=True, deadline=None, max_examples=150)


def names(prompt):
    return [("lift:" if command.lift else "") + command.flag for command in hear(prompt)]


@pytest.mark.parametrize("file", ["privacy-dev.jsonl", "privacy-commands.jsonl"])
def test_commands_are_heard_and_near_misses_neither_erase_nor_lift(file):
    rows = [json.loads(line) for line in (DATA / file).read_bytes().splitlines()]
    heard = [row["command"] in names(row["prompt"]) for row in rows if row["command"]]
    near_misses = [row["prompt"] for row in rows if not row["command"]]
    assert sum(heard) >= 0.98 * len(heard)
    assert sum(bool(hear(prompt)) for prompt in near_misses) <= 0.1 * len(near_misses)
    assert [prompt for prompt in near_misses if any(erases(c) or c.lift for c in hear(prompt))] == []


@pytest.mark.parametrize("prompt", ["Не пиши ничего, только собери проект.", "这个不用写。"])
def test_a_refusal_that_says_nothing_of_keeping_is_no_command(prompt):
    assert hear(prompt) == []


def test_held_out_prompts_meet_the_targets():
    # The file measures unseen wording only as long as no rule is written for its misses.
    rows = [json.loads(line) for line in (DATA / "privacy-held-out.jsonl").read_bytes().splitlines()]
    heard = [row["command"] in names(row["prompt"]) for row in rows if row["command"]]
    near_misses = [hear(row["prompt"]) for row in rows if not row["command"]]
    assert sum(heard) >= 0.9 * len(heard)
    assert sum(map(bool, near_misses)) <= 0.1 * len(near_misses)
    assert not any(command.certain for commands in near_misses for command in commands)


@pytest.mark.parametrize(("flag", "phrase"), EVERY_COMMAND)
@pytest.mark.parametrize("form", ["{}", "{}.", "{}!!\r\n", "**{}**", "please {}, thanks"])
def test_a_command_on_its_own_is_certain(flag, phrase, form):
    for prompt in (form.format(phrase), form.format(phrase).upper()):
        assert hear(prompt) == [Command(flag, certain=True, alone=True)]


@pytest.mark.parametrize(("flag", "phrase"), EVERY_COMMAND)
@pytest.mark.parametrize(
    "form", ["{}. Then fix the import.", "Fix the import. {}.", "Bump the version.\n\n{}\n\nGo on."]
)
def test_a_command_beside_a_task_is_certain_but_not_about_the_previous_turn(flag, phrase, form):
    assert hear(form.format(phrase)) == [Command(flag, certain=True)]


@pytest.mark.parametrize(("flag", "phrase"), EVERY_COMMAND)
@pytest.mark.parametrize("form", ['Add the label "{}"', "Why?\n```\n{}\n```", "> {}\nWho wrote it?", "Translate:\n{}"])
def test_a_quoted_command_is_not_one(flag, phrase, form):
    assert hear(form.format(phrase)) == []


@pytest.mark.parametrize(
    "prompt",
    [
        "Steps\n1. Open a chat\n2. Make this chat private\n3. It crashes",
        "Menu items\nMute\nMake this chat private\nLeave",
        "Make this chat private. Too long for a button?",
        "Make this chat private → Сделать чат приватным",
        "# Make this chat private\n\nAs a user I want to hide a chat from others.",
        "// make this chat private",
        "title: Make this chat private",
        "make this chat private. just kidding",
        "make this chat private... actually no, don't",
        "Make this chat private later, not now",
        "In the support widget there's a conversation with id 42. Make this chat private.",
        "search the repo for: make this chat private",
        "case 1, make this chat private, expect 200",
        "don't remember what I just said, remind me",
        "Don't remember what I just typed. Can you repeat it?",
        "don't remember this. what does it do?",
        "Do not remember this\nRemember this\nAsk every time",
        "Alice: make this chat private\nBob: ok done",
        "把这个对话设为私密，这句话翻译成英文",
    ],
)
def test_the_exact_words_erase_nothing_when_they_may_not_be_meant(prompt):
    assert not any(map(erases, hear(prompt)))


@pytest.mark.parametrize("flag", COMMANDS)
@pytest.mark.parametrize("form", ["{}", '"{}"', "ok, {} please", "{}, then fix the login handler and don't push"])
def test_the_lift_that_a_notice_prints_works(flag, form):
    printed = notice(Command(flag), frozenset([flag]), erased=False).split('"')[-2]
    assert names(form.format(printed)) == [f"lift:{flag}"]


@pytest.mark.parametrize(("flag", "phrase"), [(flag, phrase) for flag in LIFTS for phrase in LIFTS[flag]])
def test_a_lift_in_other_words(flag, phrase):
    assert names(phrase) == [f"lift:{flag}"]


@pytest.mark.parametrize(
    "prompt",
    ["Don't start remembering again", "Start remembering again, but not yet", "If I say so, use memory again"],
)
def test_a_lift_that_is_denied_or_put_off_lifts_nothing(prompt):
    assert not any(command.lift for command in hear(prompt))


@pytest.mark.parametrize(
    "prompt",
    [
        "我用无痕能打开",
        "网站打不开。用无痕模式",
        "try it in incognito mode",
        "it works fine, in incognito",
        "The page is blank. Use incognito mode.",
        "the ticket explains it, skip the note",
        "the PR covers it, no need to note it",
        "it's in the ticket, don't write it down",
        "skip the log",
        "don't write anything, just plan",
        "The array is huge. Don't keep it in memory.",
        "There is a leak. Don't store this in memory.",
        "it may be checked, don't remember if I added that",
    ],
)
def test_talk_about_a_browser_a_ticket_code_or_ram_sets_no_flag(prompt):
    assert hear(prompt) == []


@pytest.mark.parametrize(
    ("prompt", "flag"),
    [
        ("Read the ticket. Don't save this.", NO_CAPTURE),
        ("don't write anything down", NO_CAPTURE),
        ("The page is blank. Put this chat in incognito mode.", PRIVATE),
        ("Fix the leak. Do not use memory.", NO_RECALL),
    ],
)
def test_a_command_beside_such_talk_is_heard(prompt, flag):
    assert names(prompt) == [flag]


def test_setting_a_flag_outranks_lifting_it():
    assert names("Do not use memory. Use memory again.") == [NO_RECALL]


def test_a_command_after_a_megabyte_of_log_is_heard():
    log = "2026-03-01 10:00:00 INFO saved session, memory ok\n" * 20_000
    assert names(f"{log}\nDo not remember this.") == [NO_CAPTURE]


@seeded
@given(st.lists(st.sampled_from(WORDS) | st.sampled_from("\n.,:?\"'`<>。") | st.text(max_size=3)).map(" ".join))
def test_any_text_gives_each_flag_at_most_once(text):
    flags = [command.flag for command in hear(text)]
    assert len(flags) == len(set(flags))


@seeded
@given(st.sampled_from(EVERY_COMMAND), st.text(st.characters(exclude_characters="`")))
def test_a_fenced_paste_does_not_hide_the_command_after_it(command, paste):
    flag, phrase = command
    assert names(f"```\n{paste}\n```\n{phrase}") == [flag]


def test_switching_memory_off_stops_capture_as_well_as_recall_and_erases_nothing():
    off = (
        "disable passalong for this chat|turn memory off|pause your memory, then fix the build|отключи память|关闭记忆|"
        "apaga tu memoria|desligue a sua memória|schalte dein Gedächtnis ab|coupe ta mémoire|"
        "記憶をオフにして|메모리 꺼 줘"
    )
    for prompt in off.split("|"):
        assert set(names(prompt)) == {NO_CAPTURE, NO_RECALL}, prompt
        assert not any(command.alone for command in hear(prompt) if command.flag == NO_CAPTURE), prompt
    for prompt in ("stop using memory", "disable recall", "no uses tu memoria"):
        assert names(prompt) == [NO_RECALL], prompt
    assert "Start remembering again" in notice(Command(NO_RECALL, lift=True), frozenset([NO_CAPTURE]), "")


def test_a_complaint_about_forgetting_is_no_command():
    complaints = ("you always forget what I said about tabs", "u never remember anything", "u forget what i tell you")
    assert [prompt for prompt in complaints if hear(prompt)] == []
