import pytest

from passalong.core.memory import DICTATED_LIMIT, NO_CAPTURE, PRIVATE
from passalong.text.dictation import dictated
from passalong.text.long_prompts import READ_AT_EACH_END, within_limit
from passalong.text.privacy import hear

PASTES = {
    "lines": "Row 7 was saved in memory.\n",
    "one line": "row 7, saved; ",
    "one word": "x",
    "Japanese": "記録の行。",
}


def paste(piece, size=10_000_000):
    return piece * (size // len(piece))


@pytest.mark.parametrize("piece", PASTES.values(), ids=list(PASTES))
def test_ten_megabytes_are_read_only_at_their_ends_where_commands_are_heard(piece):
    prompt = f"Do not remember this. {paste(piece)}\n\nHaz este chat privado.\n\nRemember this: we use pnpm."
    assert len(within_limit(prompt)) < 2.1 * READ_AT_EACH_END
    assert [command.flag for command in hear(prompt)] == [NO_CAPTURE, PRIVATE]
    assert [dictation.text for dictation in dictated(prompt)] == ["we use pnpm."]


@pytest.mark.parametrize("before", [0, 100_000])
def test_a_code_block_keeps_its_bounds_when_the_middle_is_left_out(before):
    lines = PASTES["lines"]
    block = f"```\n{paste(lines, 200_000)}\nMake this chat private.\n\nmore\n```"
    prompt = f"{paste(lines, before)}{block}\nDo not remember this.\n\nThanks."
    assert [command.flag for command in hear(prompt)] == [NO_CAPTURE]


def test_a_statement_that_the_limit_cuts_is_too_long_to_be_kept():
    opening = "x" * (READ_AT_EACH_END - 30) + "\n\nRemember this: deploy on Friday only if Ana agrees.\n\n"
    [dictation] = dictated(opening + paste("y\n\n", 200_000))
    assert len(dictation.text) > DICTATED_LIMIT
