"""Checking Antigravity."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from passalong.clients.antigravity.install import Install
from passalong.clients.kit.config.values import calls_us, hook_lines, read
from passalong.clients.kit.fields import at
from passalong.clients.kit.finding import Finding
from passalong.clients.kit.names import NAME
from passalong.clients.kit.payloads import PROMPT, STOP, Payload, Turn
from passalong.clients.kit.server_list import ServerListSetup


class Checks(ServerListSetup[Install]):
    """What `doctor` and `verify` look at in Antigravity."""

    always = "trigger: always_on"
    unproven = "That your version of Antigravity passes a hook's context on to its model."
    events: Mapping[str, str] = {PROMPT: "PreInvocation", STOP: "Stop"}
    context_keys = ("injectSteps", 0, "ephemeralMessage")
    hooks_key = NAME
    project_lists = (".agents/mcp_config.json",)

    def payload(self, event: str, turn: Turn) -> Payload:
        """The hook reads the prompt from a transcript, so this also writes one into the trial's project."""
        transcript = Path(turn.folder, f"{turn.chat}.jsonl")
        row = {"step_index": 0, "source": "USER_EXPLICIT", "type": "USER_INPUT", "content": turn.prompt}
        transcript.write_text(json.dumps(row) + "\n", encoding="utf-8")
        moment: Payload = {"terminationReason": "NO_TOOL_CALL"} if event == "Stop" else {"invocationNum": 0}
        return {
            "conversationId": turn.chat,
            "workspacePaths": [turn.folder],
            "transcriptPath": str(transcript),
        } | moment

    @property
    def hooks_file(self) -> Path:
        return self.installer.hooks_file

    def rule_files(self) -> list[Path]:
        return [self.installer.rule_file]

    def in_shell(self, line: str) -> tuple[str, ...]:
        return ("cmd", "/d", "/c", line) if self.installer.machine.windows else super().in_shell(line)

    def hook_switches(self) -> Iterator[Finding]:
        if at(read(self.hooks_file), NAME, "enabled") is False:
            yield self.disabled("Our hooks are", '"enabled": false', self.hooks_file)

    def overrides(self) -> Iterator[Finding]:
        yield from super().overrides()
        yield from self.other_hooks(self.in_project(".agents/hooks.json"), keys=())
        for name, hooks in read(self.hooks_file).items():
            if name != NAME and any(map(calls_us, hook_lines(hooks))):
                message = f"The hooks are doubled: `{name}` in {self.hooks_file} calls passalong too."
                yield self.problem("configuration", message, f"Remove `{name}` from {self.hooks_file}.")
