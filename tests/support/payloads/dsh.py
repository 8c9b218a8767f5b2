"""DSH, as our plugin reports it, after tests/data/recordings/dsh."""

import json
import time

import zstandard

from tests.support.mcp import ToolResult
from tests.support.payloads.base import Chat, new_id, relayed


def blocks(text):
    return [{"type": "text", "text": text}]


class DshChat(Chat):
    name = "dsh"

    def __init__(self, user, project, **header):
        super().__init__(user, project)
        self.header = {"version": 4, "id": self.id, "cwd": str(project), **header}
        self.rows = []

    @property
    def transcript(self):
        return self.user.home / ".dsh/sessions" / f"--{self.project.name}--" / self.id / "session.v4.jsonl.zstd"

    def payload(self, event, **fields):
        common = {"header": self.header, "transcript": str(self.transcript), "version": "0.2.1-rc.2"}
        return {**common, "opener": self.turn_id, "event": event, **fields}

    def send(self, event, **fields):
        return relayed(self.user.hook(self.name, self.payload(event, **fields)).get("text", ""))

    def start(self, reason="startup"):
        return self.send("compaction/end") if reason == "compact" else self.send("agent/created", source=reason)

    def prompt(self, text):
        self.turn_id = new_id()
        message = {"id": self.turn_id, "role": "user", "content": blocks(text), "source": {"kind": "user"}}
        self.row("turn/start")
        answer = self.send("agent/pre-step", message=message)
        self.row("user/message", **message)
        return answer

    def shell(self, command, exit, output=""):
        self._step("bash", {"command": command}, f"{output}\n[exit code: {exit}]" if exit else output or "(no output)")

    def edit(self, path):
        self._step("edit", {"file_path": str(self.project / path)}, "Edited")

    def stop(self, reply, kind="completed"):
        message = {"role": "assistant", "content": blocks(reply)}
        self.row("assistant/message", message=message)
        self.row("turn/end", reason={"kind": kind})
        return self.send("turn/end", reason={"kind": kind}, message=message)

    def tool(self, name, /, **arguments):
        reply = self.user.hook(self.name, self.payload("tool", name=name, arguments=arguments))
        return ToolResult(reply["text"], reply["failed"])

    def subagent(self):
        child = DshChat(self.user, self.project, parentSession=self.id, origin="subagent", delegationDepth=1)
        return child.ask("Remember this: a task is not the user's word.")

    def fork(self):
        fork = DshChat(self.user, self.project, parentSession=self.id, isSeeded=True)
        fork.write(*self.rows)
        fork.opening, fork.started = fork.start(), True
        return fork

    def row(self, kind, /, **data):
        self.write({"type": kind, "time": int(time.time() * 1000), "data": data})

    def write(self, *rows):
        """Append rows to the log as one frame."""
        self.transcript.parent.mkdir(parents=True, exist_ok=True)
        frames = [rows] if self.transcript.exists() else [[{"type": "session", **self.header}], rows]
        with self.transcript.open("ab") as file:
            for frame in frames:
                file.write(zstandard.compress("".join(json.dumps(row) + "\n" for row in frame).encode()))
        self.rows += rows

    def _step(self, tool, arguments, output):
        call, result = new_id(), {"isError": False, "content": blocks(output)}
        self.row("tool/call", callId=call, name=tool, arguments=json.dumps(arguments))
        self.send("tools/result", name=tool, callId=call, arguments=arguments, result=result)
        self.row("tool/result", message={"toolCallId": call, **result})
