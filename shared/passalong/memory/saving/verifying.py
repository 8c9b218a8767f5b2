"""Deciding what evidence a model's note has, by finding where its words come from."""

from dataclasses import dataclass

from passalong.core import words
from passalong.core.errors import Declined
from passalong.core.memory import APPROVED, FIX, NOTED, PROVEN, STATED, Memory
from passalong.core.turn import ANSWER, READ, SHELL, Outcome, Step, Turn
from passalong.judge import evidence
from passalong.text import answers, options, questions, quotes
from passalong.text.machine_text import approved_plan, own_words

_QUESTION_KEPT, _QUESTION_SHOWN, _ANSWER_SHOWN = 4_000, 200, 120
# Of a quotation that takes in a paste, this share must be the user's own.
_OWN_SHARE = 0.25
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
        return _said(quotes.widened(prompt, spans))
    if any(quotes.is_printed(note, printed) for printed in sources.prompt_prints):
        return _said(note)
    return None


def _said(quotation: str) -> Outcome:
    """To ask something is not to state it."""
    return Outcome(quotes.tidy(quotation), "", NOTED if questions.only_asks(quotation) else STATED)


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
    reply = answers.offered(reply)
    asks = answers.ASKED.search(reply[-_QUESTION_KEPT:]) or any(listed[1:] for listed in options.lists(reply))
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
    answer, reply = sources.turn.prompt, sources.question
    if len(answer) > answers.LONGEST_CHOICE:
        return None
    lists = options.lists(reply)
    if quotes.find(note, answer) and (chosen := options.picked(lists, answer)):
        lines = [one.line.strip() for one in chosen]
        # An answer that also says something of its own is quoted for that.
        if quotes.find(answer, note) or options.picked(lists, note):
            return _approval(_subject_of(reply, lines[0]), quotes.GAP.join(lines), answer)
    if len(words.tokens(answer)) > 2 or len(answer) > 16 or quotes.prints(note) != quotes.prints(answer):
        return None
    if options.is_label(answer) or not words.key_terms(answer):
        raise Declined("That says nothing on its own, so it was not saved. Quote what the user chose or approved.")
    question = _subject_of(reply, answer)
    return _approval(question, "", answer) if question else None


def _is_about(note: str, step: Step) -> bool:
    return bool(quotes.find(note, f"{step.subject} {step.output}") or quotes.find(step.output, note))


def _approved(note: str, sources: Sources) -> Outcome | None:
    """The agent's proposal, if the note quotes the reply that the user has just agreed to."""
    answer = own_words(sources.turn.prompt).strip()
    if spans := quotes.find(note, plan := approved_plan(sources.turn.prompt)):
        return _approval("", quotes.widened(plan, spans), "")
    reply = sources.question
    if spans := quotes.find(note, reply):
        if answers.is_passed_over(reply, spans, answer):
            raise Declined("The user chose another option, so that was not saved. Quote the one that they chose.")
        if not answers.approves(reply, spans, answer):
            return None
        return _approval(_subject_of(reply, note), quotes.widened(reply, spans), answer)
    agreed = answers.agrees(answer, note) and not answers.approves_only_a_chore(reply, answer)
    return _approval("", note, answer) if agreed and quotes.is_printed(note, sources.reply_prints) else None


def _subject_of(reply: str, proposal: str) -> str:
    """The question that gives a short proposal its subject: the last one before it, or else the first after it.

    If no question comes before an option, the sentence that introduces its list does that too.
    """
    if len(proposal) > _QUESTION_SHOWN // 2:
        return ""
    place = next((start for start, _ in quotes.find(proposal, reply)), len(reply))
    lists = options.lists(reply)
    option = next(iter(options.within(lists, [(place, place + 1)])), None)
    if option and (heading := options.heading(lists, option)):
        return heading.line[:_QUESTION_SHOWN]
    introduction = next((options.introduction(reply, listed) for listed in lists if option in listed), "")
    asked = [found for found in answers.ASKED.finditer(reply) if len(words.key_terms(found[0])) > 1]
    nearest = min(asked, key=lambda found: (found.start() > place, abs(place - found.start())), default=None)
    subject = nearest[0] if nearest else ""
    if len(words.key_terms(introduction)) > 1 and not (nearest and nearest.start() < place):
        subject = f"{introduction}{quotes.GAP}{subject.strip()}" if subject else introduction
    return subject if len(subject) <= _QUESTION_SHOWN else ""


def _approval(question: str, proposal: str, answer: str) -> Outcome:
    parts = [quotes.tidy(part.strip()) for part in (question, proposal)]
    text = quotes.GAP.join(filter(None, parts[:1] if parts[1] in parts[0] else parts))
    answer = " ".join(answer.split())
    answer = answer if len(answer) <= _ANSWER_SHOWN else f"{answer[:_ANSWER_SHOWN]}…"
    return Outcome(f"{text}\nThe user answered: {answer}" if answer else text, APPROVED, STATED)


def _size(text: str, spans: list[tuple[int, int]]) -> int:
    return sum(len("".join(text[start:end].split())) for start, end in spans)
