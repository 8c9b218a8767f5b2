"""Antigravity, on payloads and transcript rows reconstructed from its documentation and from public reports."""

from passalong.core import clock
from tests.support.payloads.base import Answer, Chat, append, relayed


class AntigravityChat(Chat):
    name = "antigravity"
    reasons = ("startup",)
    rows = calls = 0

    @property
    def logs(self):
        return self.user.home / ".gemini/antigravity-cli/brain" / self.id / ".system_generated/logs"

    def send(self, **fields):
        place = {"workspacePaths": [str(self.project)], "transcriptPath": str(self.logs / "transcript.jsonl")}
        reply = self.user.hook(self.name, {"conversationId": self.id, **place, **fields})
        assert set(reply) <= ({"injectSteps"} if "invocationNum" in fields else set())
        return relayed("".join(step["ephemeralMessage"] for step in reply.get("injectSteps", ())))

    def invoke(self):
        self.calls += 1
        return self.send(invocationNum=self.calls - 1, initialNumSteps=self.rows)

    def row(self, kind, source="MODEL", **fields):
        row = {"step_index": self.rows, "source": source, "type": kind, "status": "DONE", "created_at": clock.now()}
        append(self.logs / "transcript_full.jsonl", row | fields)
        self.rows += 1

    def start(self, reason="startup"):
        return Answer()

    def type(self, text):
        added = "<ADDITIONAL_METADATA>\nThe current local time is noon.\n</ADDITIONAL_METADATA>"
        self.row("USER_INPUT", "USER_EXPLICIT", content=f"<USER_REQUEST>\n{text}\n</USER_REQUEST>\n{added}")

    def prompt(self, text):
        self.type(text)
        self.calls = 0
        return self.invoke()

    def shell(self, command, exit, output=""):
        result = f"Created At: noon\nCompleted At: noon\n\nThe command exited with code {exit}.\nOutput:\n{output}"
        return self._used("run_command", {"CommandLine": command, "Cwd": str(self.project)}, result)

    def edit(self, path):
        self._used("replace_file_content", {"TargetFile": str(self.project / path)}, "Edited.")

    def stop(self, reply):
        self.row("PLANNER_RESPONSE", content=reply)
        return self.send(executionNum=0, terminationReason="NO_TOOL_CALL", error="", fullyIdle=True)

    def tool(self, name, /, **arguments):
        server = self.user.mcp(self.name, self.user.home, "antigravity-client")
        return server.call(name, arguments, {"antigravity.google/conversation_id": self.id})

    def _used(self, tool, arguments, result):
        self.row("PLANNER_RESPONSE", tool_calls=[{"name": tool, "args": arguments}])
        self.row("GENERIC", content=result)
        return self.invoke()
