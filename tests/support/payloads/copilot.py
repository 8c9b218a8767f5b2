"""Copilot CLI, after tests/data/recordings/copilot."""

import json

from passalong.core import clock
from tests.support.payloads.base import Answer, Chat, append, new_id


class CopilotChat(Chat):
    name = "copilot"

    @property
    def transcript(self):
        return self.user.home / ".copilot/session-state" / self.id / "events.jsonl"

    def payload(self, event, **fields):
        common = {"session_id": self.id, "timestamp": clock.now(), "cwd": str(self.project)}
        return {"hook_event_name": event, **common, **fields}

    def send(self, event, **fields):
        return self._answer(self.payload(event, **fields))

    def start(self, reason="startup"):
        if not self.transcript.exists():
            self._header()
        if reason == "compact":
            return self.send("PreCompact", transcript_path=str(self.transcript), trigger="auto")
        return self.send("SessionStart", source="new" if reason == "startup" else reason)

    def prompt(self, text):
        answer = self.send("UserPromptSubmit", prompt=text)
        self.row("user.message", content=text, messageId=new_id())
        return answer

    def shell(self, command, exit, output=""):
        result = f"{output}\n<shellId: 0 completed with exit code {exit}>"
        self.step("bash", {"command": command}, result, shellExecution={"exitCode": exit})

    def edit(self, path):
        self.step("edit", {"path": str(self.project / path)}, "File updated with changes.")

    def stop(self, reply):
        self.row("assistant.message", content=reply, toolRequests=[])
        return self.send("Stop", transcript_path=str(self.transcript), stop_reason="end_turn", stop_hook_active=False)

    def tool(self, name, /, **arguments):
        self.send("PreToolUse", tool_name=f"passalong-{name}", tool_input=arguments)
        return self.user.mcp(self.name, self.project, "copilot-cli").call(name, arguments, {})

    def subagent(self):
        common = {"sessionId": self.id, "cwd": str(self.project), "transcriptPath": str(self.transcript)}
        return self._answer({**common, "agentName": "explore", "agent_id": new_id(), "parent_agent_id": self.id})

    def fork(self):
        fork = type(self)(self.user, self.project)
        fork._header()
        with fork.transcript.open("a", encoding="utf-8") as file:
            file.write(self.transcript.read_text(encoding="utf-8").partition("\n")[2])
        fork.row("session.info", infoType="fork", message=f'Forked from "a" ({self.id}) as "a (fork)" ({fork.id}).')
        fork.opening, fork.started = fork.start("resume"), True
        return fork

    def step(self, tool, arguments, result, **fields):
        call = new_id()
        self.row("tool.execution_start", toolCallId=call, toolName=tool, arguments=arguments)
        self.row("tool.execution_complete", toolCallId=call, success=True, result={"content": result}, **fields)

    def row(self, kind, **data):
        append(self.transcript, {"type": kind, "data": data})

    def _header(self):
        context = {"cwd": str(self.project)}
        self.row("session.start", sessionId=self.id, copilotVersion="1.0.102", startTime=clock.now(), context=context)

    def _answer(self, payload):
        options = {"cwd": self.project, "input": json.dumps(payload), "env": {"COPILOT_CLI": "1"}}
        done = self.user.run("hook", self.name, **options)
        assert not done.stderr
        *progress, reply = map(json.loads, done.stdout.splitlines())
        assert all(line["type"] == "progress" for line in progress)
        return Answer(reply.get("additionalContext", ""), "\n".join(line["message"] for line in progress))
