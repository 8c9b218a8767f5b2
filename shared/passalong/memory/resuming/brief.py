"""Writing a brief: the chat's own words and facts, the most needed first, until the room is used."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from passalong.core import frame, words
from passalong.core.errors import BadInput
from passalong.core.turn import Step
from passalong.judge.evidence import output
from passalong.memory.resuming.recent import Source, described
from passalong.memory.resuming.work import Exchange, Work
from passalong.text import continuing

LIMIT = 6_000
_SECTIONS = _TALK, _TODOS, _FAILED, _COMMANDS, _FILES, _REPOSITORY, _OTHERS = (
    "What was said, oldest first, with gaps",
    "Its todo list",
    "Failed, and not seen to pass since",
    "Its last commands and what they really returned",
    "Files that it edited",
    "The repository then and now",
    "Other recent chats here",
)
_SUBSTANTIAL_WORDS, _LEAST_ROOM = 4, 120


@dataclass(frozen=True)
class _Line:
    """`place` orders a section. `text` is quoted after the label, and is shortened to `room`."""

    section: str
    place: tuple[int, ...]
    label: str
    text: str = ""
    room: int = 0


def written(work: Work, repository: Sequence[str] = (), others: Sequence[str] = (), byte_limit: int = 4 * LIMIT) -> str:
    """The framed brief."""
    opening, closing = _opening(work), _reading_on(work.source, 1)
    spent = "\n".join((frame.OPENING, opening, closing, frame.CLOSING, *(f"{one}:" for one in _SECTIONS)))
    characters, size = LIMIT - len(spent), byte_limit - len(spent.encode())
    chosen: dict[tuple[str, tuple[int, ...]], str] = {}
    for line in _by_need(work, repository, others):
        room = min(line.room, int(0.8 * min(characters, size)) - len(line.label))
        if (line.section, line.place) in chosen or (line.text and room < min(_LEAST_ROOM, len(line.text))):
            continue
        text = f"- {frame.label(line.label)}{f' {_quoted(line.text, room)}' if line.text else ''}"
        if len(text) < characters and len(text.encode()) < size:
            chosen[line.section, line.place] = text
            characters, size = characters - len(text) - 1, size - len(text.encode()) - 1
    body = []
    for section in _SECTIONS:
        lines = [text for (own, _), text in sorted(chosen.items()) if own == section]
        body += [f"{section}:", *lines] if lines else []
    return "\n".join((frame.OPENING, opening, *body, closing, frame.CLOSING))


def page(work: Work, number: int) -> str:
    """A page of what was said, at greater length. Page 1 is the end of the chat."""
    pages, size = [list[str]()], 0
    for exchange in reversed(work.exchanges):
        said = [("User", exchange.prompt), *(("Agent, on its way", remark) for remark in exchange.remarks)]
        for who, text in reversed(
            [*said, *(("User answered", a) for a in exchange.answers), ("Agent", exchange.reply)]
        ):
            line = f"- {who}: {_quoted(text, LIMIT * 2 // 3)}"[: LIMIT - 600] if text else ""
            if size + len(line) > LIMIT - 500:
                pages, size = [*pages, []], 0
            pages[-1], size = [line, *pages[-1]] if line else pages[-1], size + len(line) + 1
    if not 1 <= number <= len(pages):
        raise BadInput(f"This chat has the pages 1 to {len(pages)}.")
    heading = f"{described(work.source)}: page {number} of {len(pages)}, counted from its end."
    more = [_reading_on(work.source, number + 1)] if number < len(pages) else []
    return "\n".join((frame.OPENING, heading, *pages[number - 1], *more, frame.CLOSING))


def listed(work: Work) -> str:
    """One line by which the user can tell a chat from others."""
    asked = " ".join(next((one.prompt for one in work.exchanges if is_substantial(one.prompt)), "").split())
    ending = ", unfinished" if work.ending else ""
    return f"{described(work.source)}{ending}, id {frame.label(work.source.id)}: {_quoted(asked, 120)}"


def is_substantial(prompt: str) -> bool:
    """Whether a prompt says what to do, unlike "yes" or "go on"."""
    return len(words.tokens(prompt[:200])) >= _SUBSTANTIAL_WORDS and not continuing.request_in(prompt)


def _opening(work: Work) -> str:
    source = work.source
    facts = f"{described(source)} ({source.last[:16].replace('T', ' ')} UTC), {work.turns} turn{'s' * (work.turns > 1)}"
    withheld = " Parts are left out at the user's wish." if work.withheld else ""
    return f"Brief of a {facts}. Its last turn {work.ending or 'ended with a reply'}.{withheld}"


def _reading_on(source: Source, number: int) -> str:
    name = frame.label(f"{source.id}:{number}")
    return f'To read on: last_chat(id="{name}"), or `passalong resume {name}`.'


def _by_need(work: Work, repository: Sequence[str], others: Sequence[str]) -> Iterator[_Line]:
    """Every line that a brief could hold, the most needed first."""
    turns = list(enumerate(work.exchanges))
    asked = [(n, one) for n, one in turns if is_substantial(one.prompt)] or turns[-1:]
    answered = [(n, one) for n, one in turns if one.reply or one.remarks]
    yield from _prompts(asked[-1:], 1_400)
    yield from (_result(_FAILED, n, step, 420) for n, step in enumerate(work.failures[:1]))
    yield from _files(work.exchanges[-3:], (), 0, "In its last three turns:", 2_000)
    yield from _prompts(turns[asked[-1][0] :][-5:], 160)
    yield from _words_of_agent(answered[-1:], 1_100, remarks=1)
    yield from _caveat(work, answered)
    yield from (_Line(_REPOSITORY, (n,), line[:300]) for n, line in enumerate(repository))
    yield from (_result(_FAILED, n, step, 160) for n, step in enumerate(work.failures))
    yield from [_Line(_TODOS, (0,), "", "\n".join(work.todos), 600)] if work.todos else []
    yield from _prompts([*asked[:1], *asked[-2:]], 450)
    yield from (_Line(_OTHERS, (n,), line) for n, line in enumerate(others))
    yield from (_result(_COMMANDS, -n, step, 100) for n, step in enumerate(reversed(work.commands[-2:])))
    yield from _words_of_agent(answered[-2:], 550, remarks=3)
    yield from _prompts(asked[-6:], 300)
    yield from (_result(_COMMANDS, -n, step, 100) for n, step in enumerate(reversed(work.commands)))
    yield from _files(work.exchanges[:-3], work.exchanges[-3:], 1, "Earlier:", 400)
    for turn in reversed(turns):
        yield from _prompts([turn], 250)
        yield from _words_of_agent([turn], 300, remarks=1)


def _prompts(turns: Sequence[tuple[int, Exchange]], room: int) -> Iterator[_Line]:
    for n, one in reversed(turns):
        if one.prompt:
            yield _Line(_TALK, (n, 0), "User:", one.prompt, room)
        yield from (_Line(_TALK, (n, 1, k), "User answered:", said, 200) for k, said in enumerate(one.answers[-3:]))


def _words_of_agent(turns: Sequence[tuple[int, Exchange]], room: int, remarks: int) -> Iterator[_Line]:
    for n, one in reversed(turns):
        if one.reply:
            yield _Line(_TALK, (n, 3), "Agent:", one.reply, room)
        # A finding is the longest of them more often than the last.
        longest = sorted(enumerate(one.remarks), key=lambda remark: -len(remark[1]))[:remarks]
        for k, remark in [] if one.reply and remarks == 1 else [*enumerate(one.remarks)][-1:] + longest:
            yield _Line(_TALK, (n, 2, k), "Agent, on its way:", remark, room // 2)


def _caveat(work: Work, answered: Sequence[tuple[int, Exchange]]) -> Iterator[_Line]:
    """What the record says, right after the agent's last words, which may claim more."""
    facts = ["a command failed and was not seen to pass (below)"] * bool(work.failures)
    facts += ["no command ran after the last edit"] * work.unchecked
    if answered and facts:
        yield _Line(_TALK, (len(work.exchanges),), f"By the record, whatever the agent said: {'; '.join(facts)}.")


def _files(turns: Sequence[Exchange], besides: Sequence[Exchange], place: int, label: str, room: int) -> list[_Line]:
    shown = {path for one in besides for path in one.files}
    paths = dict.fromkeys(path for one in reversed(turns) for path in one.files if path not in shown)
    return [_Line(_FILES, (place,), label, ", ".join(paths), room)] if paths else []


def _result(section: str, place: int, step: Step, room: int) -> _Line:
    printed = output.readable(step.output).strip()
    error = output.error_line(printed) if section == _FAILED else ""
    end = printed[-room:].partition("\n")[2] or printed[-room:] if len(printed) > room else printed
    lines = (f"$ {_shortened(step.subject, 200)}", *([error] if error not in " ".join(end.split()) else []), end)
    label = "No exit status:" if step.exit is None else f"Exit {step.exit}:"
    return _Line(section, (place,), label, "\n".join(filter(None, lines)), room + 400)


def _quoted(text: str, room: int) -> str:
    return frame.quoted(_shortened("\n".join(line.rstrip() for line in text.splitlines() if line.strip()), room))


def _shortened(text: str, room: int) -> str:
    """The two ends of a long text. Clients count bytes, so a script of several bytes a letter gets fewer letters."""
    room = int(room * min(1, 1.5 * len(text) / max(len(text.encode()), 1)))
    return text if len(text) <= room else f"{text[: room * 2 // 3]} [...] {text[len(text) - room // 3 :]}"
