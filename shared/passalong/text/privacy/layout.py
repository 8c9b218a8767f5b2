"""Split a prompt into the sentences that a person says, and tell prose from lists, menus and code."""

from passalong.text.machine_text import unquoted

LIST_MARKS = tuple("-*•・123456789")
COMMENT_MARKS = ("//", "/*")
_CODE_MARKS = (*COMMENT_MARKS, "#", "<", "{", "→", "->", "=>", "|", "\t")
_MENU_LINES, _LONGEST_MENU_ITEM = 3, 30
_LONGEST_PHRASE = 60
_SENTENCE_ENDS = (". ", "! ", "? ", ".\t", "。", "！", "？", "…")


def spoken_sentences(own: str) -> tuple[list[str], bool]:
    """The sentences of a person's own words with quotations masked, and whether the whole was one copied phrase."""
    spoken = unquoted(own)
    # Our notices quote the phrases, and people copy them with the quotation marks.
    copied = len(own) < _LONGEST_PHRASE and not spoken.strip("_.!。！ \n") and "`" not in own
    return _sentences(own if copied else spoken), copied


def _sentences(text: str) -> list[str]:
    """The sentences and lines of a text, with an empty string for each break between paragraphs."""
    text = text.replace("**", "").replace("：", ":").replace("\r\n", "\n").replace("\r", "\n")
    for tag in ("<private>", "</private>", "<PRIVATE>", "</PRIVATE>", "<Private>", "</Private>"):
        text = text.replace(tag, ". ")
    text = text.replace(":\n\n", ":\n")
    found = []
    for line in text.split("\n"):
        for end in _SENTENCE_ENDS:
            line = line.replace(end, end + "\n")
        found += [part.strip() for part in line.strip().split("\n")]
    return found


def is_laid_out(parts: list[str], index: int) -> bool:
    """Whether a sentence looks like a step, a menu item or a piece of code."""
    if parts[index].startswith(LIST_MARKS) or any(mark in parts[index] for mark in _CODE_MARKS):
        return True
    near = parts[max(0, index - 2) : index] + parts[index + 1 : index + 3]
    items = sum(part[-1:].isalpha() and len(part) < _LONGEST_MENU_ITEM for part in near)
    items += parts[index][-1:].isalpha() and len(parts[index]) < _LONGEST_PHRASE
    return items >= _MENU_LINES or (index > 0 and parts[index - 1][:-1].isdigit())
