"""One marked block of ours in a text file: a rule in Markdown, or rows in a YAML list."""

import re

from passalong.clients.kit.config.file import Broken

MARKDOWN = ("<!-- passalong: begin -->", "<!-- passalong: end -->")
YAML = ("# passalong: begin", "# passalong: end")
PARKED = "# passalong: in place of "


def put(text: str, body: str, marks: tuple[str, str] = MARKDOWN) -> str:
    """Write our block where it already stands, or else at the end."""
    block = f"{marks[0]}\n{body.rstrip()}\n{marks[1]}"
    if span := _find(text, marks):
        return text[: span[0]] + block + text[span[1] :]
    return f"{text}\n{block}\n" if text else f"{block}\n"


def remove(text: str, marks: tuple[str, str] = MARKDOWN) -> str:
    """Take out our block and the line breaks that came with it."""
    if not (span := _find(text, marks)):
        return text
    before, after = text[: span[0]], text[span[1] :].removeprefix("\r").removeprefix("\n")
    return (before.removesuffix("\n") if before.endswith("\n\n") or not after else before) + after


def put_rows(text: str, rows: str) -> str:
    """Add rows to a file that must stay one YAML list. It is never parsed, as it may hold custom tags."""
    text = re.sub(r"(?m)^(?=\[ *\][ \t]*(#.*)?\r?$)", PARKED, text)
    first = _first_row(text)
    if first and not re.match(r"-\s", text[first.start(1) :]):
        raise Broken.at(text, first.start(), "expected a YAML list with one `- ` row per entry")
    indent = first[0][: first.start(1) - first.start()] if first else ""
    return put(text, "".join(indent + line for line in rows.splitlines(keepends=True)), YAML)


def remove_rows(text: str) -> str:
    """Take out our rows. Comments alone are not a list, so they get an empty one."""
    if not _find(text, YAML):
        return text
    text = remove(text, YAML)
    if not text or _first_row(text):
        return re.sub(rf"(?m)^{PARKED}.*\n?", "", text)
    return text.replace(PARKED, "") if PARKED in text else f"{text.rstrip()}\n[]\n"


def _first_row(text: str) -> re.Match[str] | None:
    return re.search(r"(?m)^(?!---\s*(?:#.*)?$) *([^#\s])", text)


def _find(text: str, marks: tuple[str, str]) -> tuple[int, int] | None:
    begins, ends = (list(re.finditer(rf"(?m)^{re.escape(mark)}(?=[ \t]*\r?$)", text)) for mark in marks)
    if not begins and not ends:
        return None
    if len(begins) != 1 or len(ends) != 1 or ends[0].start() < begins[0].start():
        raise Broken.at(text, (begins + ends)[-1].start(), f"expected one `{marks[0]}`, then one `{marks[1]}`")
    return begins[0].start(), ends[0].end()
