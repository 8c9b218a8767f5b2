"""Claude Code, after tests/data/recordings/claude-code."""

import re

from tests.support.payloads.base import Chat, answer_of, append, new_id


class ClaudeChat(Chat):
    name = "claude"
    _copied = ""

    @property
    def transcript(self):
        return self.user.home / ".claude/projects" / self.project.name / f"{self.id}.jsonl"

    def payload(self, event, **fields):
        common = {"session_id": self.id, "transcript_path": str(self.transcript), "cwd": str(self.project)}
        return {**common, "prompt_id": self.turn_id, "hook_event_name": event, **fields}

    def send(self, event, **fields):
        return self.user.hook(self.name, self.payload(event, **fields))

    def start(self, reason="startup"):
        return answer_of(self.send("SessionStart", source=reason))

    def prompt(self, text):
        self.turn_id = new_id()
        answer = answer_of(self.send("UserPromptSubmit", prompt=text))
        if self._copied:  # A fork's file appears only after its first prompt.
            copy = re.sub(r'"promptId": "[^"]*"', f'"promptId": "{self.turn_id}"', self._copied)
            self.transcript.write_text(copy, encoding="utf-8")
            self._copied = ""
        self._row("user", text, promptId=self.turn_id, turnPromptId=self.turn_id, promptSource="typed")
        return answer

    def shell(self, command, exit, output=""):
        error = f"Exit code {exit}\n{output}" if exit else None
        return self._step("Bash", {"command": command}, {"stdout": output, "stderr": "", "interrupted": False}, error)

    def edit(self, path):
        self._step("Edit", {"file_path": str(self.project / path)}, {}, None)

    def answer(self, question, answer):
        """The user answers the question tool."""
        self._step("AskUserQuestion", {"questions": [{"question": question}]}, {"answers": {question: answer}}, None)

    def stop(self, reply):
        self._row("assistant", [{"type": "text", "text": reply}], stop_reason="end_turn")
        return answer_of(self.send("Stop", last_assistant_message=reply, stop_hook_active=False))

    def hit_limit(self):
        self._row("assistant", "Usage limit reached.", isApiErrorMessage=True, error="rate_limit")
        self.send("StopFailure", error="rate_limit")

    def tool(self, name, /, **arguments):
        call = new_id()
        self.send(
            "PreToolUse", tool_name=f"mcp__plugin_passalong_memory__{name}", tool_input=arguments, tool_use_id=call
        )
        server = self.user.mcp(self.name, self.project, "claude-code")
        return server.call(name, arguments, {"claudecode/toolUseId": call})

    def subagent(self):
        return answer_of(self.send("SubagentStart", agent_id=new_id(), agent_type="general-purpose"))

    def fork(self):
        fork = type(self)(self.user, self.project)
        fork._copied = self.transcript.read_text(encoding="utf-8")
        fork.opening, fork.started = fork.start("fork"), True
        return fork

    def _step(self, tool, arguments, result, error):
        call = new_id()
        self._row("assistant", [{"type": "tool_use", "id": call, "name": tool, "input": arguments}])
        event, outcome = (
            ("PostToolUseFailure", {"error": error}) if error else ("PostToolUse", {"tool_response": result})
        )
        reply = self.send(event, tool_name=tool, tool_input=arguments, tool_use_id=call, **outcome)
        block = {"type": "tool_result", "tool_use_id": call, "content": error or "", "is_error": bool(error)}
        self._row("user", [block], toolUseResult=result)
        return answer_of(reply)

    def _row(self, role, content, stop_reason=None, **fields):
        message = {"role": role, "content": content, "stop_reason": stop_reason}
        source = {"uuid": new_id(), "sessionId": self.id, "cwd": str(self.project), "version": "2.1.358"}
        append(self.transcript, {"type": role, "message": message, **source, **fields})
