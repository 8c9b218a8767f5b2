"""One prompt with its tool results and reply, and what may be kept of it."""

from dataclasses import dataclass

SHELL, EDIT, ANSWER, READ = "shell", "edit", "answer", "read"


@dataclass(frozen=True)
class Step:
    """Something that happened within a turn.

    `subject` is the command (SHELL), the file (EDIT), what the client's question tool asked (ANSWER), or any
    other tool that brought the model text, such as a file or a web page (READ). `output` is what the tool
    returned, or the user's answer. `exit` is None unless the command really finished: a background, timed-out or
    interrupted command has no status.
    """

    kind: str
    subject: str
    exit: int | None = None
    output: str = ""
    id: str = ""


@dataclass(frozen=True)
class Turn:
    """`reply` is the final message, and is empty if the turn was interrupted or ended in an error."""

    prompt: str = ""
    steps: tuple[Step, ...] = ()
    reply: str = ""


@dataclass(frozen=True)
class Outcome:
    """Sentences of a turn that are worth keeping, in their original words.

    `category` is decision, convention, preference, gotcha, approved-proposal, recipe or fix.
    `proof` is the command that passed, when `evidence` is proven.
    """

    text: str
    category: str
    evidence: str
    everywhere: bool = False
    proof: str = ""
