"""Codex, after tests/data/recordings/codex."""

from tests.support.payloads.base import Chat, answer_of, append, new_id


class CodexChat(Chat):
    name = "codex"

    @property
    def transcript(self):
        return self.user.home / ".codex/sessions/2026/12/31" / f"rollout-{self.id}.jsonl"

    def payload(self, event, **fields):
        common = {"session_id": self.id, "transcript_path": str(self.transcript), "cwd": str(self.project)}
        return {**common, "turn_id": self.turn_id, "hook_event_name": event, **fields}

    def send(self, event, **fields):
        reply = self.user.hook(self.name, self.payload(event, **fields))
        assert set(reply) <= {"hookSpecificOutput", "systemMessage"}  # Any other key voids the reply.
        return reply

    def start(self, reason="startup", parent=None):
        if not self.transcript.exists():
            header = {"id": self.id, "cwd": str(self.project), "cli_version": "0.177.4", "forked_from_id": parent}
            append(self.transcript, {"type": "session_meta", "payload": header})
        return answer_of(self.send("SessionStart", source=reason))

    def prompt(self, text):
        self.turn_id = new_id()
        answer = answer_of(self.send("UserPromptSubmit", prompt=text))
        self._item("UserMessage", content=[{"type": "text", "text": text}])
        return answer

    def shell(self, command, exit, output=""):
        result = {"status": "failed" if exit else "completed", "exit_code": exit, "aggregated_output": output}
        self._item("CommandExecution", command=["/bin/bash", "-lc", command], **result)

    def edit(self, path):
        self._item("FileChange", changes={str(self.project / path): {"type": "update"}}, status="completed")

    def stop(self, reply):
        self._item("AgentMessage", content=[{"type": "Text", "text": reply}])
        answer = answer_of(self.send("Stop", last_assistant_message=reply, stop_hook_active=False))
        self._event("task_complete", last_agent_message=reply)
        return answer

    def tool(self, name, /, **arguments):
        meta = {"sessionId": self.id, "threadId": self.id, "x-codex-turn-metadata": {"turn_id": self.turn_id}}
        return self.user.mcp(self.name, self.project, "codex-mcp-client").call(name, arguments, meta)

    def subagent(self):
        return answer_of(self.send("SubagentStart", agent_id=new_id()))

    def fork(self):
        fork = type(self)(self.user, self.project)
        fork.opening, fork.started = fork.start("fork", parent=self.id), True
        return fork

    def _item(self, kind, **fields):
        self._event("item_completed", item={"type": kind, "id": new_id(), **fields})

    def _event(self, kind, **fields):
        append(self.transcript, {"type": "event_msg", "payload": {"type": kind, "turn_id": self.turn_id, **fields}})
