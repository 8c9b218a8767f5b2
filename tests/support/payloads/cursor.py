"""Cursor's editor, after the reconstructed payloads in tests/data/recordings/cursor."""

import json
import re

from tests.support.payloads.base import Answer, Chat, new_id, relayed


class CursorChat(Chat):
    name = "cursor"
    reasons = ("startup", "compact")

    @property
    def transcript(self):
        slug = re.sub("[^A-Za-z0-9]+", "-", str(self.project)).strip("-")
        return self.user.home / ".cursor/projects" / slug / "agent-transcripts" / self.id / f"{self.id}.jsonl"

    def payload(self, event, **fields):
        return {
            "conversation_id": self.id,
            "session_id": self.id,
            "generation_id": self.turn_id,
            "hook_event_name": event,
            "cursor_version": "3.18.25",
            "workspace_roots": [str(self.project)],
            "user_email": "dev@example.com",
            "transcript_path": str(self.transcript) if self.transcript.exists() else None,
            **fields,
        }

    def send(self, event, **fields):
        reply = self.user.hook(self.name, self.payload(event, **fields))
        assert set(reply) <= {"continue", "additional_context"} and reply.get("continue", True)
        return relayed(reply.get("additional_context", ""))

    def start(self, reason="startup"):
        # The editor does not wait for this hook, so the scenarios must hold without its answer.
        self.send("preCompact" if reason == "compact" else "sessionStart", composer_mode="agent")
        return Answer()

    def prompt(self, text):
        self.turn_id = new_id()
        answer = self.send("beforeSubmitPrompt", prompt=text, attachments=[])
        self.say("user", f"<user_query>\n{text}\n</user_query>")
        return answer

    def shell(self, command, exit, output="", cwd=""):
        call = self._call("Shell", {"command": command, "cwd": cwd}) | {"cwd": cwd}
        if exit:
            self.send("postToolUseFailure", **call, error_message=output, failure_type="error", is_interrupt=False)
        else:
            self.send("postToolUse", **call, tool_output=json.dumps({"output": output, "exitCode": 0}))

    def edit(self, path):
        self.send("postToolUse", **self._call("Write", {"file_path": str(self.project / path)}), tool_output="{}")

    def stop(self, reply, status="completed"):
        self.say("assistant", reply)
        self.send("afterAgentResponse", text=reply)
        self.row(type="turn_ended", status="success" if status == "completed" else status)
        return self.send("stop", status=status, loop_count=0)

    def tool(self, name, /, **arguments):
        self.send("preToolUse", **self._call(f"MCP:{name}", arguments))
        return self.user.mcp(self.name, self.user.home, "cursor-vscode").call(name, arguments)

    def say(self, role, text):
        self.row(role=role, message={"content": [{"type": "text", "text": text}]})

    def row(self, **row):
        self.transcript.parent.mkdir(parents=True, exist_ok=True)
        with self.transcript.open("a", encoding="utf-8") as file:
            print(json.dumps(row, ensure_ascii=False), file=file)

    def _call(self, tool, arguments):
        self.row(role="assistant", message={"content": [{"type": "tool_use", "name": tool, "input": arguments}]})
        return {"tool_name": tool, "tool_input": arguments, "tool_use_id": new_id()}


class CursorPrintChat(CursorChat):
    """`cursor-agent -p`, which has no hook for the prompt, the reply or the end of the turn."""

    def start(self, reason="startup"):
        self.turn_id = self.id
        return self.send("sessionStart")

    def prompt(self, text):
        self.say("user", f"<user_query>\n{text}\n</user_query>")
        return Answer()

    def stop(self, reply):
        self.say("assistant", reply)
        self.row(type="turn_ended", status="success")
        return self.send("sessionEnd", reason="completed", final_status="completed")
