"""Windsurf's two agents, on payloads reconstructed from their documentation and from public reports."""

from tests.support.payloads.base import Answer, Chat, new_id, relayed


class DevinChat(Chat):
    name = "windsurf"

    def send(self, event, **fields):
        payload = {"hook_event_name": event, "session_id": self.id, "prompt_id": self.turn_id, **fields}
        reply = self.user.hook(self.name, payload, env={"DEVIN_PROJECT_DIR": str(self.project)})
        assert set(reply) <= {"hookSpecificOutput"}
        return relayed(reply.get("hookSpecificOutput", {}).get("additionalContext", ""))

    def start(self, reason="startup"):
        return self.send("PostCompaction") if reason == "compact" else self.send("SessionStart", source=reason)

    def prompt(self, text):
        self.turn_id = new_id()
        return self.send("UserPromptSubmit", prompt=text)

    def shell(self, command, exit, output=""):
        printed = f"Output from command in shell 1:\n{output}\n\nExit code: {exit}"
        return self._used("exec", {"command": command}, printed)

    def edit(self, path):
        self._used("edit", {"file_path": str(self.project / path)}, "Edited.")

    def stop(self, reply):
        return self.send("Stop", stop_hook_active=False, last_assistant_message=reply)

    def tool(self, name, /, **arguments):
        self.send("PreToolUse", tool_name=f"mcp__passalong__{name}", tool_input=arguments)
        return self.user.mcp(self.name, self.user.home, "devin").call(name, arguments)

    def _used(self, tool, arguments, output):
        result = {"success": True, "output": output, "error": None}
        return self.send("PostToolUse", tool_name=tool, tool_input=arguments, tool_response=result)


class CascadeChat(Chat):
    """It has no hook at a chat's start, and reads no hook's answer."""

    name = "windsurf"

    def send(self, event, **details):
        payload = {"agent_action_name": event, "trajectory_id": self.id, "execution_id": self.turn_id}
        assert self.user.hook(self.name, payload | {"tool_info": details}, cwd=self.project) == {}
        return Answer()

    def start(self, reason="startup"):
        return Answer()

    def prompt(self, text):
        self.turn_id = new_id()
        return self.send("pre_user_prompt", user_prompt=text)

    def shell(self, command, exit, output=""):
        self.send("post_run_command", command_line=command, cwd=str(self.project))

    def edit(self, path):
        self.send("post_write_code", file_path=str(self.project / path), edits=[])

    def stop(self, reply):
        account = f"### Planner Response\n\nI will look.\n\n*Viewed a file*\n\n### Planner Response\n\n{reply}"
        return self.send("post_cascade_response", response=account)

    def tool(self, name, /, **arguments):
        self.send("pre_mcp_tool_use", mcp_server_name="passalong", mcp_tool_name=name, mcp_tool_arguments=arguments)
        return self.user.mcp(self.name, self.user.home, "windsurf").call(name, arguments)
