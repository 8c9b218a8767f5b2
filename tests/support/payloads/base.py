"""What the scenarios need of a client."""

import json
import re
import uuid
from dataclasses import astuple, dataclass

from passalong.core import clock
from passalong.memory.chats.reminders import AT_PROMPT
from passalong.memory.resuming.recent import MENTION


@dataclass
class Answer:
    """What the model was given, and what the user was shown. A reminder and a mention of a chat are set apart."""

    context: str = ""
    notice: str = ""
    reminder: str = ""
    mention: str = ""

    def __post_init__(self):
        if mention := re.search(f"{MENTION}.*\n*", self.context):
            self.context, self.mention = self.context.replace(mention[0], ""), mention[0].strip()
        context, reminder, _ = self.context.partition(AT_PROMPT)
        self.context, self.reminder = context.strip(), self.reminder or reminder

    def __add__(self, other):
        return Answer(*("\n".join(filter(None, pair)) for pair in zip(astuple(self), astuple(other), strict=True)))


def new_id():
    return str(uuid.uuid4())


class Chat:
    """A client gives `start`, `prompt`, `shell`, `edit`, `stop` and `tool`.

    Where it has them it also gives `fork()`, which returns the new chat, and `subagent()`, which returns the
    answer to a subagent's start. `reasons` lists what `start` takes.
    """

    name = ""
    reasons = ("startup", "resume", "compact")

    def __init__(self, user, project):
        self.user, self.project = user, project
        self.id, self.turn_id, self.started = new_id(), "", False

    def start(self, reason="startup") -> Answer:
        raise NotImplementedError

    def prompt(self, text) -> Answer:
        raise NotImplementedError

    def shell(self, command, exit, output=""):
        raise NotImplementedError

    def edit(self, path):
        raise NotImplementedError

    def stop(self, reply) -> Answer:
        raise NotImplementedError

    def tool(self, name, /, **arguments):
        """Call one of our tools as the model would, and return a `ToolResult`."""
        raise NotImplementedError

    def ask(self, text):
        """Type a prompt, starting the chat if this is its first."""
        opening = Answer() if self.started else self.start()
        self.started = True
        return opening + self.prompt(text)

    def preload(self):
        """What the model is handed with a first prompt that asks for nothing."""
        return self.ask("hello").context

    def without_preload(self):
        """The chat as if its start block had been empty, so that a prompt's answer holds only what bears on it."""
        self.start()
        with self.user.store() as store:
            store.run("UPDATE chats SET preloaded = 1 WHERE id = ?", self.id)
        self.started = True
        return self

    def turn(self, text, reply="Done.", steps=(), saves=""):
        """A whole turn, in which the model `saves` a note. A step is an edited path, or (command, status, output)."""
        answer = self.ask(text)
        for step in steps:
            self.edit(step) if isinstance(step, str) else self.shell(*step)
        if saves:
            self.tool("remember", note=saves)
        return answer + self.stop(reply)


def append(transcript, row):
    """Add a dated row to a transcript."""
    transcript.parent.mkdir(parents=True, exist_ok=True)
    with transcript.open("a", encoding="utf-8") as file:
        file.write(json.dumps({"timestamp": clock.now(), **row}, ensure_ascii=False) + "\n")


def relayed(context):
    """The answer for a client that shows no notices, whose model is asked to pass them on."""
    request, _, rest = context.partition("\n\n")
    return Answer(rest, request) if request.startswith("Begin your reply by showing") else Answer(context)


def answer_of(reply):
    """The answer in a reply of Claude Code's hook format."""
    return Answer(reply.get("hookSpecificOutput", {}).get("additionalContext", ""), reply.get("systemMessage", ""))
