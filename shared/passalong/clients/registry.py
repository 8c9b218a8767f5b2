"""The clients. A part of a client's package is loaded only when it is needed, since a hook needs just one."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from importlib import import_module
from types import ModuleType

from passalong.clients.kit import launch
from passalong.clients.kit.about import About
from passalong.clients.kit.hooks import Client, Payload
from passalong.clients.kit.transcript import Transcript
from passalong.core.errors import BadInput
from passalong.core.events import ChatStarted, Event, PromptSubmitted, RecordedTurn

NAMES = (
    "claude",
    "codex",
    "cursor",
    "dsh",
    "gemini",
    "copilot",
    "opencode",
    "windsurf",
    "antigravity",
    "claude-desktop",
)


def part(name: str, module: str = "") -> ModuleType:
    """A client's package, or one of its modules: `hooks`, `transcript`, `notes`, `install` or `checks`."""
    if name not in NAMES:
        raise BadInput(f"There is no client {name!r}. The clients are {', '.join(NAMES)}.")
    return import_module(f"passalong.clients.{name.replace('-', '_')}.{module}".rstrip("."))


def abouts() -> list[About]:
    """The facts about every client."""
    return [part(name).ABOUT for name in NAMES]


def title_of(name: str) -> str:
    """A client's name for people. An agent that we do not know keeps its own."""
    return str(part(name).ABOUT.title) if name in NAMES else name


def client_named(name: str) -> Client:
    """A client's adapter."""
    client: Client = part(name, "hooks").Hooks(part(name).ABOUT)
    return client


def real_sender(named: Client, payload: Payload, environment: Mapping[str, str]) -> Client:
    """The client that really sent a payload: some run another's hooks."""
    if not named.may_be_borrowed(payload, environment):
        return named
    return next((client for client in map(client_named, NAMES) if client.runs(payload, environment)), named)


def by_handshake(name: str) -> Client | None:
    """The client that gives this name in the MCP handshake."""
    return next((c for c in map(client_named, NAMES) if name.lower().startswith(c.mcp_names)), None)


def hook_events(client: Client, payload: Payload, environment: Mapping[str, str]) -> list[Event]:
    """The events in a hook payload, with who started the chat. A start or a prompt also says if it is headless."""
    client.mark_shell(payload, environment)
    events = []
    for event in client.parse(payload):
        origin = replace(event.origin, started_by=launch.started_by(event.origin, environment, abouts()))
        if isinstance(event, ChatStarted | PromptSubmitted):
            origin = replace(origin, headless=client.is_headless(origin, payload, environment))
        events.append(replace(event, origin=origin))
    return events


def recorded_turns(name: str, transcript: Transcript) -> Iterator[RecordedTurn]:
    """The turns from a transcript's offset on, with only what a person typed as their prompts."""
    if client_named(name).chats[0]:
        yield from part(name, "transcript").turns(transcript)
