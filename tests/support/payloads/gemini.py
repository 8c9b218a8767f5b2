"""Gemini CLI, after tests/data/recordings/gemini-cli."""

from passalong.core import clock
from tests.support.payloads.base import Chat, answer_of, append, new_id


class GeminiChat(Chat):
    name = "gemini"
    reasons = ("startup", "resume")

    @property
    def transcript(self):
        return self.user.home / ".gemini/tmp" / self.project.name / f"chats/session-{self.id[:8]}.jsonl"

    def payload(self, event, **fields):
        common = {"session_id": self.id, "transcript_path": str(self.transcript), "cwd": str(self.project)}
        return {**common, "hook_event_name": event, "timestamp": clock.now(), **fields}

    def send(self, event, **fields):
        return answer_of(self.user.hook(self.name, self.payload(event, **fields)))

    def start(self, reason="startup"):
        if not self.transcript.exists():
            append(self.transcript, {"sessionId": self.id, "kind": "main"})
        return self.send("SessionStart", source=reason)

    def prompt(self, text):
        answer = self.send("BeforeAgent", prompt=text)
        self._row("user", [{"text": text}])
        return answer

    def shell(self, command, exit, output=""):
        lines = [f"Output: {output or '(empty)'}", *([f"Exit Code: {exit}"] if exit else []), "Process Group PGID: 7"]
        result = "\n".join(["<untrusted_context>", *lines, "</untrusted_context>"])
        self._step("run_shell_command", {"command": command}, result)

    def edit(self, path):
        self._step("replace", {"file_path": str(self.project / path)}, "Successfully modified file.")

    def stop(self, reply):
        self._row("gemini", reply)
        return self.send("AfterAgent", prompt_response=reply, stop_hook_active=False)

    def tool(self, name, /, **arguments):
        self.send("BeforeTool", tool_name=f"mcp_passalong_{name}", tool_input=arguments)
        return self.user.mcp(self.name, self.project, "gemini-cli-mcp-client").call(name, arguments, {})

    def fork(self):
        fork = type(self)(self.user, self.project)
        fork.opening, fork.started = fork.start("resume"), True
        fork._row("info", f"Imported session from {self.transcript}")
        return fork

    def load(self, *prompts):
        """Write what `/chat resume` does for a checkpoint with these prompts. No hook fires."""
        for prompt in prompts:
            self._row("user", [{"text": prompt}, {"text": "<hook_context>passalong: a reminder</hook_context>"}])
            self._row("gemini", [{"text": "Done."}])

    def _step(self, tool, arguments, result):
        self.send("AfterTool", tool_name=tool, tool_input=arguments, tool_response={"llmContent": result})

    def _row(self, kind, content):
        append(self.transcript, {"id": new_id(), "type": kind, "content": content})
