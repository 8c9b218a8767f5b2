"""What clients tell us, in words that belong to no client, and what we answer."""

from dataclasses import dataclass

from passalong.core.turn import Step, Turn

NEW, RESUME, FORK, COMPACT = "new", "resume", "fork", "compact"


@dataclass(frozen=True)
class Origin:
    """Where an event came from. A field that the client does not give is empty.

    `chat` and `turn` are the client's own ids. Inside a subagent, `subagent` is its id and `chat` is the
    chat that started it, or empty if the client does not say. `parent` is the chat that this one forked.
    `headless` marks a one-shot run that a program started, in which no person types.
    `started_by` is "agent chat" for the chat whose model started this one from its shell.
    `one_way` marks an event whose hook can reach neither the model nor the user.
    """

    agent: str
    chat: str = ""
    turn: str = ""
    folder: str = ""
    transcript: str = ""
    version: str = ""
    subagent: str = ""
    parent: str = ""
    headless: bool = False
    started_by: str = ""
    one_way: bool = False


@dataclass(frozen=True)
class Event:
    """Something that happened in a chat."""

    origin: Origin


@dataclass(frozen=True)
class ChatStarted(Event):
    """A chat or a subagent is about to make its first request, or its first after compaction."""

    reason: str = NEW


@dataclass(frozen=True)
class PromptSubmitted(Event):
    """A prompt as the client sent it, with whatever it put around the user's words."""

    prompt: str


@dataclass(frozen=True)
class PromptFound(PromptSubmitted):
    """A prompt that a hook read from the transcript. Later hooks find it again, and it counts only once.

    If it `is_past`, no hook saw its turn, and it counts only for what it forbids.
    """

    is_past: bool = False


@dataclass(frozen=True)
class TurnsRewound(Event):
    """Turns that the user took back: their ids or, where hooks get none, the times between which each began."""

    turns: tuple[str, ...]
    spans: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class ConversationCopied(Event):
    """The prompts of a conversation that was copied into this chat at a time, from a chat that is not named."""

    prompts: tuple[str, ...]
    at: str


@dataclass(frozen=True)
class StepFinished(Event):
    """One of the agent's own tools has run."""

    step: Step


@dataclass(frozen=True)
class ReplyWritten(Event):
    """The agent's latest message, from a client whose turn end does not carry it."""

    reply: str


@dataclass(frozen=True)
class TurnEnded(Event):
    """`completed` is false after an interruption or an error: the reply then counts for nothing."""

    reply: str = ""
    completed: bool = True


@dataclass(frozen=True)
class ToolAnnounced(Event):
    """The model is about to call one of our MCP tools, whose server does not know the chat."""

    tool: str
    arguments: dict[str, object]
    call: str = ""


@dataclass(frozen=True)
class ToolCalled(Event):
    """The model called one of our tools through a native plugin; the reply carries the result."""

    tool: str
    arguments: dict[str, object]


@dataclass(frozen=True)
class Reply:
    """`context` goes to the model and `notice` to the user. `failed` marks a tool's result as an error.

    `ends_turn` says that the notice is the whole answer to a prompt, which the model is not to get.
    `arguments` replace those of an announced tool call, where the client allows that.
    """

    context: str = ""
    notice: str = ""
    allow_tool: bool = False
    failed: bool = False
    ends_turn: bool = False
    arguments: dict[str, object] | None = None


@dataclass(frozen=True)
class RecordedTurn:
    """A turn read from a transcript. `start` and `end` are offsets to read from; `at` is when it began.

    `finished` is false for a last turn that may still be running.
    `rewound` holds the ids of earlier turns that the user took back before this one, by a rewind or an edit.
    `copied` is another chat's conversation that was loaded just before it.
    `cut_off` marks a turn that was interrupted or ended in an error, and so has no reply. `cause` says which,
    if that is known. `remarks` are the last things that the agent said on its way, and `todos` is its todo list.
    """

    origin: Origin
    turn: Turn
    at: str
    start: int
    end: int
    finished: bool = True
    branch: str = ""
    remote: str = ""
    rewound: tuple[str, ...] = ()
    cut_off: bool = False
    cause: str = ""
    remarks: tuple[str, ...] = ()
    todos: tuple[tuple[str, str], ...] = ()
    copied: ConversationCopied | None = None
