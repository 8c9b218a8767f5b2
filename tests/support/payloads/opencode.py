"""OpenCode, after tests/data/recordings/opencode, with what our plugin adds to each callback."""

from tests.support.payloads.base import Answer, Chat, new_id


class OpenCodeChat(Chat):
    name = "opencode"
    _copied_from = None

    def payload(self, hook, args, **fields):
        chat = {"id": self.id, "directory": str(self.project), "version": "1.19.5"}
        return {"hook": hook, "args": args, "chat": chat, **fields}

    def send(self, hook, args, **fields):
        return Answer(**self.user.hook(self.name, self.payload(hook, args, **fields)))

    def start(self, reason="startup"):
        return self._event("session.compacted") if reason == "compact" else Answer()

    def prompt(self, text):
        self.turn_id = new_id()
        copied_from, self._copied_from = self._copied_from, None
        return self._message(self.id, text, copiedFrom=copied_from)

    def shell(self, command, exit, output=""):
        self._step("bash", {"command": command}, {"output": output, "metadata": {"exit": exit}})

    def edit(self, path):
        self._step("edit", {"filePath": str(self.project / path)}, {"output": "Edit applied successfully."})

    def stop(self, reply):
        last = {"info": {"role": "assistant", "finish": "stop"}, "parts": [{"type": "text", "text": reply}]}
        return self._event("session.idle", last=last)

    def tool(self, name, /, **arguments):
        self.send("tool.execute.before", {"input": self._call(f"passalong_{name}"), "output": {"args": arguments}})
        return self.user.mcp(self.name, self.project, "opencode").call(name, arguments, {})

    def subagent(self):
        return self._message(new_id(), "Remember this: a task is not the user's word.")

    def fork(self):
        fork = type(self)(self.user, self.project)
        fork.opening, fork._copied_from = Answer(), self.id
        return fork

    def _message(self, session, text, **fields):
        output = {"message": {"id": self.turn_id}, "parts": [{"type": "text", "text": text}]}
        return self.send("chat.message", {"input": {"sessionID": session}, "output": output}, **fields)

    def _event(self, kind, **fields):
        return self.send("event", {"type": kind, "properties": {"sessionID": self.id}}, **fields)

    def _call(self, tool):
        return {"tool": tool, "sessionID": self.id, "callID": new_id()}

    def _step(self, tool, arguments, output):
        self.send("tool.execute.after", {"input": {**self._call(tool), "args": arguments}, "output": output})
