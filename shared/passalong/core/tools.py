"""What a model is told about each tool."""

import re
from dataclasses import dataclass

from passalong.core.errors import BadInput
from passalong.core.memory import FLAGS

# How many memories `recall` gives, and in how many characters.
RECALL_RESULTS, RECALL_BUDGET = 10, 20_000
_WHOLE_NUMBER = re.compile(r"[0-9]{1,9}(\.0)?")


@dataclass(frozen=True)
class Parameter:
    """One argument of a tool."""

    name: str
    description: str
    required: bool = False
    type: str = "string"
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Tool:
    """A tool as the model sees it."""

    name: str
    description: str
    parameters: tuple[Parameter, ...] = ()
    reads: bool = False
    needs_approval: bool = False

    @property
    def schema(self) -> dict[str, object]:
        """The JSON Schema of the arguments."""
        properties = {
            p.name: {"type": p.type, "description": p.description, **({"enum": list(p.choices)} if p.choices else {})}
            for p in self.parameters
        }
        return {"type": "object", "properties": properties, "required": [p.name for p in self.parameters if p.required]}

    def checked(self, arguments: dict[str, object]) -> dict[str, object]:
        """The arguments that this tool takes. Any other, such as a claimed agent or chat, is ignored."""
        given = {p: arguments[p.name] for p in self.parameters if arguments.get(p.name) not in (None, "")}
        for parameter in self.parameters:
            if parameter.type == "integer" and _WHOLE_NUMBER.fullmatch(number := str(given.get(parameter))):
                given[parameter] = int(float(number))  # Models also write 4000 as "4000" or 4000.0.
            expected = str if parameter.type == "string" else int
            if type(given[parameter]) is not expected if parameter in given else parameter.required:
                raise BadInput(f"{self.name} needs `{parameter.name}` as a value of type {parameter.type}.")
        return {parameter.name: value for parameter, value in given.items()}


_ID = Parameter("id", "As shown.", required=True)

TOOLS = (
    Tool(
        "session_context",
        "This project's standing decisions and preferences. Call it once, only if no hook gave you passalong text.",
        reads=True,
    ),
    Tool(
        "recall",
        "Search what the user decided, prefers or found out in earlier chats with any coding agent. "
        "Call it before assuming, asking the user or searching files about an earlier decision.",
        (
            Parameter("query", "A few words; try English too. Omit it for the newest."),
            Parameter("project", "owner/name, or everywhere. Omit it to search all."),
        ),
        reads=True,
    ),
    Tool(
        "read_source",
        "Read on in an excerpt, or read a memory's provenance.",
        (_ID, Parameter("offset", "As recall gave it.", type="integer")),
        reads=True,
    ),
    Tool(
        "last_chat",
        "A brief of the last chat here, in any agent, when the user asks to continue it.",
        (Parameter("id", "Another chat."),),
        reads=True,
        needs_approval=True,
    ),
    Tool(
        "remember",
        "Save what will still hold in a new chat next month: a decision, convention, preference or trap that the "
        "user states or chooses, or a non-obvious fix that you proved. Never tasks, go-aheads, reports or secrets.",
        (
            Parameter(
                "note",
                "The user's exact words that carry it, in their language, with enough around them to be clear alone. "
                "If they chose your proposal, its exact "
                "words. For a fix, its cause and cure.",
                required=True,
            ),
            Parameter("about", "One English line: the subject, and the later tasks in which it matters."),
            Parameter("replaces", "The id of the memory that this overturns."),
            Parameter("kind", "personal, unless the user asked to share it.", choices=("personal", "shared")),
            Parameter("project", "everywhere, if it holds in all the user's projects. Omit it for this project."),
        ),
    ),
    Tool(
        "set_privacy",
        "Call it at once when the user asks, in any language or wording, that this chat not be remembered "
        "(no-capture), not use memory (no-recall) or be made private. It cannot lift a flag.",
        (Parameter("flag", "What the user asked for.", required=True, choices=FLAGS),),
    ),
    Tool(
        "promote",
        "Share a personal memory with the user's team. It cannot be undone: only when the user asks.",
        (_ID,),
        needs_approval=True,
    ),
    Tool(
        "forget",
        "Erase a memory or an excerpt for good, when the user asks.",
        (_ID, Parameter("words", "Always quote its text: the user approves by it.")),
        needs_approval=True,
    ),
)
