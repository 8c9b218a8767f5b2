"""What an adapter provides. It translates; shared code decides."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace

from passalong.clients.kit import launch
from passalong.clients.kit.transcript import Transcript
from passalong.core.events import ChatStarted, Event, Origin, PromptSubmitted, RecordedTurn, Reply

Payload = Mapping[str, object]


class Client:
    """The defaults describe a client that has MCP and no hooks."""

    name = ""
    title = ""
    # Lower-case prefixes of the name that the client gives in the MCP handshake.
    mcp_names: tuple[str, ...] = ()
    # Whether the client starts our MCP server in the chat's project.
    mcp_starts_in_project = False
    # True where the first request goes out without the tools unless they are listed within a second.
    waits_briefly_for_tools = False
    # The most context that one hook may return, in UTF-8 bytes.
    context_limit = 9_500
    # False where context from a start hook is lost or does harm: the first prompt then carries it.
    preloads_at_start = True
    # True where context from the start hook sometimes arrives: the start and the first prompt both carry it.
    start_may_be_lost = False
    # True where hooks do not report every step, so a turn cannot be judged without its rows in the transcript.
    steps_from_transcript = False
    # True where several folders can be open, and only a turn's steps say which one it is about.
    has_several_roots = False
    # True where `connect` installs hooks that fire beside those it borrows from Claude Code.
    doubles_borrowed_hooks = False
    # False where the rule comes from a file of the client's instead of our first context.
    rule_in_context = True
    # False where a hook cannot show the user a line: the model is then asked to pass it on.
    shows_notices = True
    # True where a notice in answer to a turn's end is shown, without starting the model again.
    shows_notices_at_end = False

    @property
    def shell_chat_variable(self) -> str:
        """The variable that names the chat in the shell where the client's model runs commands."""
        return launch.CHAT_VARIABLES.get(self.name, "")

    def events(self, payload: Payload, environment: Mapping[str, str]) -> list[Event]:
        """The events in a hook payload, with who started the chat. A start or a prompt also says if it is headless."""
        events = []
        for event in self.parse(payload):
            origin = replace(event.origin, started_by=launch.started_by(event.origin, environment))
            if isinstance(event, ChatStarted | PromptSubmitted):
                origin = replace(origin, headless=self.is_headless(origin, payload, environment))
            events.append(replace(event, origin=origin))
        return events

    def is_headless(self, origin: Origin, payload: Payload, environment: Mapping[str, str]) -> bool:
        """Whether this hook belongs to a one-shot run. An editor or an app that drives the client is a person."""
        return False

    def is_switched_on(self, folder: str, environment: Mapping[str, str]) -> bool:
        """False if the user has disabled our plugin or all hooks for this folder. It guards reading transcripts."""
        return True

    def may_be_borrowed(self, payload: Payload, environment: Mapping[str, str]) -> bool:
        """A quick test of whether another client may be running this one's hooks."""
        return False

    def runs(self, payload: Payload, environment: Mapping[str, str]) -> bool:
        """Whether this client sent a payload that arrived through Claude Code's hooks."""
        return False

    def parse(self, payload: Payload) -> list[Event]:
        """The events in a hook payload. Clients add events between releases: an unknown one gives none."""
        return []

    def render(self, payload: Payload, reply: Reply) -> dict[str, object]:
        """The JSON that the client expects in answer to this payload. It must be valid for any payload."""
        return {}

    def lines_before(self, reply: Reply) -> list[dict[str, object]]:
        """Lines of JSON to print ahead of the answer, for a client that shows a notice only that way."""
        return []

    def caller(self, meta: Payload) -> Origin | None:
        """The chat that an MCP call's `_meta` names, if it names one."""
        return None

    def call_id(self, meta: Payload) -> str:
        """The id under which a hook announced this MCP call, if `_meta` has it."""
        return ""

    def transcript_pattern(self, environment: Mapping[str, str]) -> tuple[str, str] | None:
        """The folder of the client's chats and a glob within it, if they can be imported."""
        return None

    def turns(self, transcript: Transcript) -> Iterator[RecordedTurn]:
        """The turns from the transcript's offset on, with only what a person typed as their prompts."""
        return iter(())

    def forked_from(self, transcript: str) -> Origin | None:
        """The parent chat that a fork's transcript names."""
        return None

    def copied_turns(self, transcript: str) -> list[str]:
        """The ids of a fork's turns, newest first, where its transcript starts with a copy of its parent's."""
        return []
