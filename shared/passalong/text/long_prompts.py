"""Bound the time that reading a prompt for commands and dictation can take."""

from passalong.core.memory import DICTATED_LIMIT

READ_AT_EACH_END = 50_000
# Longer than a dictation may be, so a statement that runs into the gap is refused and never kept in part.
_GAP = "_" * (DICTATED_LIMIT + 1)
_FENCES = ("```", "~~~")


def within_limit(prompt: str) -> str:
    """The prompt, or the two ends of a very long one. People type before and after a paste, not within it."""
    if len(prompt) <= 2 * (READ_AT_EACH_END + len(_GAP)):
        return prompt
    head, tail = READ_AT_EACH_END, len(prompt) - READ_AT_EACH_END
    # A line is known for a log or a quotation by its beginning, so the tail starts with a whole line if it can.
    line = prompt.rfind("\n", tail - len(_GAP) // 2, tail)
    tail = tail if line < 0 else line
    # A code block that opens or closes in the middle must still do so.
    fences = "".join(f"\n{fence}\n" for fence in _FENCES if prompt.count(f"\n{fence}", head, tail) % 2)
    return prompt[:head] + _GAP + fences + prompt[tail:]
