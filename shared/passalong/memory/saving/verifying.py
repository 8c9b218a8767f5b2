"""Deciding what evidence a model's note has, by finding where its words come from."""

import re
from dataclasses import dataclass

from passalong.core import words
from passalong.core.errors import Declined
from passalong.core.memory import APPROVED, FIX, NOTED, PROVEN, STATED, Memory
from passalong.core.turn import ANSWER, READ, SHELL, Outcome, Step, Turn
from passalong.judge import evidence
from passalong.text import quotes
from passalong.text.machine_text import approved_plan, own_words

_QUESTION_KEPT, _QUESTION_SHOWN, _ANSWER_SHOWN = 4_000, 200, 120
# Of a quotation that takes in a paste, this share must be the user's own.
_OWN_SHARE = 0.25
_OPTION = r"(?im)^[ \t#*|-]*(?:option |вариант |方案)?\(?({label})(?:[.):、：]|\*\*| [-–—])"
_ANY_OPTION = re.compile(_OPTION.format(label="[1-9a-e]"))
_LABEL = re.compile(r"(?i)\W*(?:option |вариант |方案)?([1-9a-e])\W*")
_ASKED = re.compile(r"(?:[^\n.!?。！？]|[.!?](?=\S))+[?？]")
_DECLINES = re.compile(
    r"(?i)\W*(?:no(?:pe|t)?|nah|never|neither|none|don'?t|do not|stop|wait|cancel|skip|wrong"
    r"|meh|idk|dunno|i don'?t know|(?:maybe )?later(?=\W*$|,)|unrelated|off topic"
    r"|нет|не|стоп|não|nein|non)\b"
    r"(?! (?:problem|worries|objection))|\W*(?:不|别|算了|いいえ|いや|やめ|아니)"
)
_OWN_WORDS = "Save what the user said, or explain a fix in your own words."


@dataclass(frozen=True)
class Sources:
    """All that a note may have come from. `question` is the reply that the turn's prompt answers, if we have it."""

    turn: Turn = Turn()  # noqa: RUF009
    question: str = ""
    reply_prints: str = ""
    prompt_prints: tuple[str, ...] = ()
    handed: tuple[Memory, ...] = ()
    briefed: tuple[str, ...] = ()


def verify(note: str, sources: Sources) -> Outcome:
    """The words to keep and their evidence. A note that copies what nobody vouches for is `Declined`."""
    turn = sources.turn
    if stated := _chosen(note, sources) or typed(note, sources):
        return stated
    if copied := [memory for memory in sources.handed if quotes.copies(note, memory.text)]:
        # This turn may have proved what was only noted before.
        if all(memory.evidence == NOTED for memory in copied) and (proved := proven(note, turn)):
            return proved
        raise Declined("That copies a memory which this chat was handed, so it was not saved again.")
    if any(quotes.copies(note, said) for said in sources.briefed):
        raise Declined(f"That copies the brief of an earlier chat, so it was not saved. {_OWN_WORDS}")
    if approved := _approved(note, sources):
        return approved
    if quotes.find(note, turn.prompt):
        raise Declined(f"That copies text which the user only pasted, so it was not saved. {_OWN_WORDS}")
    if copies_output(note, turn.steps):
        raise Declined(f"That copies the output of a tool, so it was not saved. {_OWN_WORDS}")
    return proven(note, turn) or Outcome(quotes.tidy(note), "", NOTED)


def typed(note: str, sources: Sources) -> Outcome | None:
    """The user's own words, if the note quotes this prompt or an earlier one."""
    prompt = sources.turn.prompt
    own = own_words(prompt)
    spans = quotes.find(note, own) or quotes.find(note, prompt)
    if spans and _size(own, spans) >= _OWN_SHARE * _size(prompt, spans):
        return Outcome(quotes.tidy(quotes.widened(prompt, spans)), "", STATED)
    if any(quotes.is_printed(note, printed) for printed in sources.prompt_prints):
        return Outcome(quotes.tidy(note), "", STATED)
    return None


def proven(note: str, turn: Turn) -> Outcome | None:
    """The note with the error that it explains, if the command that showed the error then passed."""
    proof = evidence.proof(turn, note)
    if proof is None:
        return None
    text = quotes.tidy(note)
    unsaid = proof.error and not quotes.find(proof.error, text)
    return Outcome(f"{text}\nError: {proof.error}" if unsaid else text, FIX, PROVEN, proof=proof.command)


def copies_output(note: str, steps: tuple[Step, ...]) -> bool:
    """Whether a tool printed the note. What the agent put into the command itself does not count."""
    printed = (step for step in steps if step.kind in (SHELL, READ))
    return any(quotes.copies(note, step.output) and not quotes.copies(note, step.subject) for step in printed)


def leftovers(turn: Turn) -> dict[str, str]:
    """The checksums and the question that let a later note be verified against a turn whose text is erased."""
    # A line that the agent only passed on from a tool cannot be approved: anyone can plant text there.
    reply = quotes.without_copies(turn.reply, "\n".join(step.output for step in turn.steps if step.kind != ANSWER))
    asks = _ASKED.search(reply[-_QUESTION_KEPT:]) or len(_ANY_OPTION.findall(reply)) > 1
    return {
        "prompt_prints": quotes.prints(own_words(turn.prompt)),
        "reply_prints": quotes.prints(reply),
        "question": reply[-_QUESTION_KEPT:] if asks else "",
    }


def _chosen(note: str, sources: Sources) -> Outcome | None:
    """A note that is only the user's short answer, such as "2", gets the option and the question that it answers."""
    for step in sources.turn.steps:
        if step.kind == ANSWER and step.output and _is_about(note, step):
            return _approval(step.subject, step.output, "")
    answer = sources.turn.prompt
    if len(words.tokens(answer)) > 2 or len(answer) > 16 or quotes.prints(note) != quotes.prints(answer):
        return None
    label = _LABEL.fullmatch(answer)
    option = label and re.findall(f"{_OPTION.format(label=label[1])}(.+)", sources.question)
    if option:
        return _approval(_question_near(sources.question, option[-1][1]), option[-1][1], answer)
    if not label and words.key_terms(answer) and (question := _question_near(sources.question, answer)):
        return _approval(question, "", answer)
    if label or not words.key_terms(answer):
        raise Declined("That says nothing on its own, so it was not saved. Quote what the user chose or approved.")
    return None


def _is_about(note: str, step: Step) -> bool:
    return bool(quotes.find(note, f"{step.subject} {step.output}") or quotes.find(step.output, note))


def _approved(note: str, sources: Sources) -> Outcome | None:
    """The agent's proposal, if the note quotes the reply that the user has just answered without declining it."""
    answer = own_words(sources.turn.prompt).strip()
    if spans := quotes.find(note, plan := approved_plan(sources.turn.prompt)):
        return _approval("", quotes.widened(plan, spans), "")
    only_asks = _ASKED.fullmatch(answer) and not quotes.find(note, answer)
    if not answer or only_asks or _DECLINES.match(answer):
        return None
    if spans := quotes.find(note, sources.question):
        if _is_passed_over(sources.question, spans[0][0], answer):
            return None
        return _approval(_question_near(sources.question, note), quotes.widened(sources.question, spans), answer)
    return _approval("", note, answer) if quotes.is_printed(note, sources.reply_prints) else None


def _is_passed_over(reply: str, place: int, answer: str) -> bool:
    """Whether a place lies on the line of another option than the one that the user named."""
    label, line = _LABEL.fullmatch(answer), _ANY_OPTION.match(reply, reply.rfind("\n", 0, place) + 1)
    offered = {found.lower() for found in _ANY_OPTION.findall(reply)}
    return bool(label and line and label[1].lower() in offered and line[1].lower() != label[1].lower())


def _question_near(reply: str, proposal: str) -> str:
    """The question that gives a short proposal its subject: the last one before it, or else the first after it."""
    if len(proposal) > _QUESTION_SHOWN // 2:
        return ""
    place = next((start for start, _ in quotes.find(proposal, reply)), len(reply))
    asked = [found for found in _ASKED.finditer(reply) if len(words.key_terms(found[0])) > 1]
    nearest = min(asked, key=lambda found: (found.start() > place, abs(place - found.start())), default=None)
    return nearest[0] if nearest and len(nearest[0]) <= _QUESTION_SHOWN else ""


def _approval(question: str, proposal: str, answer: str) -> Outcome:
    parts = [quotes.tidy(part.strip()) for part in (question, proposal)]
    text = quotes.GAP.join(filter(None, parts[:1] if parts[1] in parts[0] else parts))
    answer = " ".join(answer.split())
    answer = answer if len(answer) <= _ANSWER_SHOWN else f"{answer[:_ANSWER_SHOWN]}…"
    return Outcome(f"{text}\nThe user answered: {answer}" if answer else text, APPROVED, STATED)


def _size(text: str, spans: list[tuple[int, int]]) -> int:
    return sum(len("".join(text[start:end].split())) for start, end in spans)
