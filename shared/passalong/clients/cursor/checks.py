"""Checking Cursor."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from passalong.clients.cursor.install import PLUGIN, Install
from passalong.clients.kit.checks import ClientSetup
from passalong.clients.kit.commands import ConfiguredCommand
from passalong.clients.kit.config.values import calls_us, read, server_in
from passalong.clients.kit.fields import mapping
from passalong.clients.kit.finding import Finding
from passalong.clients.kit.payloads import PROMPT, START, STOP, Payload, Turn


class Checks(ClientSetup[Install]):
    """What `doctor` and `verify` look at in Cursor."""

    always = "alwaysApply: true"
    unproven = "That your version of Cursor passes a hook's context on to its model."
    events: Mapping[str, str] = {START: "sessionStart", PROMPT: "beforeSubmitPrompt", STOP: "stop"}
    context_keys = ("additional_context",)

    def payload(self, event: str, turn: Turn) -> Payload:
        return {
            "hook_event_name": event,
            "conversation_id": turn.chat,
            "generation_id": turn.id,
            "cursor_version": "",
            "workspace_roots": [turn.folder],
            "prompt": turn.prompt,
            "status": "completed",
        }

    @property
    def hooks_file(self) -> Path:
        return self.installer.hooks_file

    def servers(self) -> list[ConfiguredCommand]:
        return server_in(self.installer.plugin_folder / "mcp.json", "mcpServers", "passalong")

    def rule_files(self) -> list[Path]:
        return [self.installer.plugin_folder / "rules" / "passalong.mdc"]

    def in_shell(self, line: str) -> tuple[str, ...]:
        return super().in_shell(f"$input | {line}" if self.installer.machine.windows else line)

    def moved(self) -> str:
        folder = self.installer.plugin_folder
        return f"{folder} is a link, which Cursor refuses." if folder.is_symlink() else ""

    def hook_switches(self) -> Iterator[Finding]:
        # A newer Cursor may know the event, so this is no certain failure.
        for event in self.installer.unknown_events():
            message = (
                f"{self.hooks_file} has hooks for `{event}`. A Cursor that does not know it ignores the whole file."
            )
            yield self.warning("configuration", message, f"Remove or rename `{event}`, unless your Cursor lists it.")

    def overrides(self) -> Iterator[Finding]:
        if doubled := [event for event in mapping(read(self.hooks_file), "hooks") if len(self._lines(event)) > 1]:
            message = f"The hooks are doubled: {self.hooks_file} calls passalong twice for {', '.join(doubled)}."
            yield self.problem("configuration", message, "Remove them all, then run `passalong connect cursor`.")
        yield from self.other_hooks(self.in_project(".cursor/hooks.json"))
        for path in (self.installer.folder / "mcp.json", *self.in_project(".cursor/mcp.json")):
            yield from self.other_servers(path, "mcpServers")
        for folder in self.installer.folder.glob(f"plugins/cache/*/{PLUGIN}"):
            if (published := self.installer.published_copy()) and published.is_relative_to(folder):
                continue
            message = f"The marketplace plugin in {folder} wins over ours, which has the same name."
            yield self.problem("configuration", message, "Uninstall that plugin in Cursor.")

    def _lines(self, event: str) -> list[str]:
        # The file holds the user's own hooks too.
        return list(filter(calls_us, super()._lines(event)))
