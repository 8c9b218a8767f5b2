"""Checking Windsurf."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from passalong.clients.kit.config.values import calls_us
from passalong.clients.kit.finding import Finding
from passalong.clients.kit.payloads import USUAL_EVENTS, Payload, Turn
from passalong.clients.kit.server_list import ServerListSetup
from passalong.clients.windsurf.install import Install

_PROJECT_HOOKS = (".devin/config.json", ".devin/config.local.json", ".devin/hooks.json", ".windsurf/hooks.json")


class Checks(ServerListSetup[Install]):
    """What `doctor` and `verify` look at in Windsurf. A handoff is tried through Devin's hooks."""

    unproven = "That Windsurf's Cascade recalls: its hooks can hand nothing over, so its model must call a tool."
    events: Mapping[str, str] = USUAL_EVENTS
    one_way_events = ("pre_user_prompt", "post_cascade_response")
    project_lists = (".devin/mcp_config.local.json", ".devin/mcp_config.json")

    def payload(self, event: str, turn: Turn) -> Payload:
        if event in self.one_way_events:
            return {"agent_action_name": event, "trajectory_id": turn.id, "tool_info": {"user_prompt": turn.prompt}}
        return super().payload(event, turn)

    def hooks_file_of(self, event: str) -> Path:
        return self.installer.hooks_files["cascade" if event in self.one_way_events else "devin"]

    def rule_files(self) -> list[Path]:
        return list(self.installer.rule_files.values())

    def overrides(self) -> Iterator[Finding]:
        yield from super().overrides()
        yield from self.other_hooks(self.in_project(*_PROJECT_HOOKS))
        yield from self.other_hooks(self.in_project(".devin/hooks.v1.json"), keys=())

    def _lines(self, event: str) -> list[str]:
        # The files hold the user's own hooks too.
        return list(filter(calls_us, super()._lines(event)))
