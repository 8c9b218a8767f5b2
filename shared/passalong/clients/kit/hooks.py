"""What an adapter provides. It translates; shared code decides."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from passalong.clients.kit.about import About
from passalong.clients.kit.transcript import Extent
from passalong.core.events import Event, Origin, Reply

Payload = Mapping[str, object]


class Client:
    """The defaults describe a client that has MCP and no hooks."""

    # Lower-case prefixes of the name that the client gives in the MCP handshake.
    mcp_names: tuple[str, ...] = ()
    # Whether the client starts our MCP server in the chat's project.
    mcp_starts_in_project = False
    # True where the first request goes out without the tools unless they are listed within a second.
    waits_briefly_for_tools = False
    # The folder of its transcripts, within its own, and a glob within that. With these it has a `transcript` module.
    chats = ("", "")
    # False where hooks report all of a turn, and transcripts are read only for an import or a brief.
    is_followed = True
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
    # True where `connect` installs hooks that fire beside those it borrows from another client.
    doubles_borrowed_hooks = False
    # False where the rule comes from a file of the client's instead of our first context.
    rule_in_context = True
    # False where a hook cannot show the user a line: the model is then asked to pass it on.
    shows_notices = True
    # True where a notice in answer to a turn's end is shown, without starting the model again.
    shows_notices_at_end = False
    # True where a prompt's hook can show a text in place of a request to the model.
    answers_prompts = False

    def __init__(self, about: About) -> None:
        self.about, self.name, self.title = about, about.name, about.title
        self.shell_chat_variable = about.chat_variables[-1] if about.chat_variables else ""

    def folder(self, environment: Mapping[str, str]) -> Path:
        """The folder of the client's own settings."""
        variable = self.about.folder_variable
        return Path((variable and environment.get(variable)) or os.path.expanduser(f"~/{self.about.folder}"))

    def mark_shell(self, payload: Payload, environment: Mapping[str, str]) -> None:
        """Name the chat in the model's shell, for a client that lets a hook do so."""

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
        """Whether this client sent a payload that arrived through another client's hooks."""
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
        return (str(self.folder(environment) / self.chats[0]), self.chats[1]) if self.chats[0] else None

    def keeps(self, transcript: str, environment: Mapping[str, str]) -> bool:
        """Whether a transcript is among the chats of the profile that these variables locate."""
        place = self.transcript_pattern(environment)
        return bool(place and Path(transcript).resolve().is_relative_to(Path(place[0]).resolve()))

    def transcripts(self, folder: str, pattern: str) -> dict[str, Extent]:
        """The transcripts that `transcript_pattern` leads to, by their paths."""
        found = {}
        for path in filter(os.path.isfile, map(str, Path(folder).glob(pattern))):
            with suppress(OSError):
                found[path] = self.extent(path)
        return found

    def extent(self, transcript: str) -> Extent:
        """A transcript's size and age."""
        status = os.stat(transcript)
        return Extent(status.st_size, status.st_mtime)

    def find_transcript(self, chat: str, environment: Mapping[str, str]) -> str:
        """The transcript of a chat whose hooks named none, or nothing."""
        place = self.transcript_pattern(environment)
        return next((path for path in self.transcripts(*place) if chat in path), "") if place else ""

    def forked_from(self, transcript: str) -> Origin | None:
        """The parent chat that a fork's transcript names."""
        return None

    def last_said(self, transcript: str) -> str:
        """The time of a transcript's last message, for a client that rewinds by cutting the file short."""
        return ""

    def copied_turns(self, transcript: str) -> list[str]:
        """The ids of a fork's turns, newest first, where its transcript starts with a copy of its parent's."""
        return []


# Stands in until the client is known, or for one that we do not know.
NO_CLIENT = Client(About("", ""))
