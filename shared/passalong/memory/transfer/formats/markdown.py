"""An instructions file such as CLAUDE.md, cut into one statement for each bullet or paragraph."""

import re
from collections.abc import Iterator

from passalong.core.memory import DICTATED_LIMIT
from passalong.memory.transfer.formats.text import Line, numbered
from passalong.text.clean import clean

_BULLET = re.compile(r"(?:[-*+•]|\d{1,3}[.)])\s+")
_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_UNDERLINED = re.compile(r"(?m)(?:\A|(?<=\n\n))(\w[^\n]{0,80})\n(?:(={3,})|-{3,})[ \t]*$")
# A line that leads up to a list: "Never:", "**Never:**" or "**Never**".
_LEAD = re.compile(r"(?s)(\*\*|__)([^*\n]+?)[:：]?\1[:：]?|(.*)[:：][*_]*")
# A heading like these turns round the sense of its subsections too.
_WARNS = re.compile(
    r"(?i)\b(?:never|not|don['’]?ts?|avoid|forbidden|banned|prohibited|deprecated|obsolete|anti-?patterns?|mistakes"
    r"|никогда|нельзя|запрещ\w+|nunca|nie|niemals|jamais)\b|禁止|不要|금지|❌"
)
_RULER = re.compile(r"[-*_=]{3,}")
_NOT_STATEMENTS = re.compile(r"\A---\n(?:[\w-]++:[^\n]*+\n|[ \t-][^\n]*+\n)+?---\n|<!--(?:[^-<]++|-(?!->))*+-->")


def read(content: bytes) -> Iterator[Line]:
    """Each statement with its line. "Push to main" under "Never" keeps the heading that gives it its sense."""
    # The filter sees the whole file, since a private passage or a key may span several bullets.
    text = clean("\n".join(line for _, line in numbered(content)) + "\n")
    text = _NOT_STATEMENTS.sub(lambda found: "\n" * found[0].count("\n"), text)
    text = _UNDERLINED.sub(lambda found: f"{'#' if found[2] else '##'} {found[1]}\n", text)
    blocks = list(_blocks(text))
    headings: dict[int, str] = {}
    lead = ""
    titled = sum(block.startswith("# ") for _, block in blocks) == 1 and len(blocks) > 1
    for (number, block), (_, following) in zip(blocks, [*blocks[1:], (0, "")], strict=False):
        bullet = _BULLET.match(block)
        if found := _HEADING.fullmatch(block):
            title = found[2].strip("#: ")
            level, lead = len(found[1]), ""
            headings = {above: name for above, name in headings.items() if above < level and _WARNS.search(name)}
            headings[level] = "" if titled and level == 1 and title.lower().endswith(".md") else title
        elif not bullet and (found := _LEAD.fullmatch(block)) and _BULLET.match(following):
            lead = found[2] or found[3]
        else:
            lead = lead if bullet else ""
            prefix = "".join(f"{part[:200]}: " for part in (*headings.values(), lead) if part)
            for piece in _pieces(block[bullet.end() if bullet else 0 :], DICTATED_LIMIT - len(prefix)):
                yield number, {"text": prefix + piece}


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Headings, top-level bullets and paragraphs. Code and indented lines belong to what they follow."""
    start, lines, fenced, closed = 0, list[str](), False, False
    for number, line in enumerate(text.split("\n"), 1):
        line = line.rstrip()
        fence = line.lstrip().startswith(("```", "~~~"))
        if not fenced and (not line or _RULER.fullmatch(line)):
            closed = True
            continue
        after_heading = len(lines) == 1 and _HEADING.match(lines[0])
        attached = (fenced or fence or line[0] in " \t") and not after_heading
        if lines and not attached and (closed or after_heading or _BULLET.match(line) or _HEADING.match(line)):
            yield start, "\n".join(lines).strip()
            lines = []
        start, fenced, closed = start if lines else number, fenced != fence, False
        lines.append(line)
    if lines:
        yield start, "\n".join(lines).strip()


def _pieces(statement: str, limit: int) -> Iterator[str]:
    start = 0
    while len(statement) - start > limit:
        window = statement[start : start + limit]
        end = window.rfind("\n") + 1 or window.rfind(". ") + 1 or window.rfind(" ") + 1 or limit
        yield from filter(None, [window[:end].strip()])
        start += end
    yield from filter(None, [statement[start:].strip()])
