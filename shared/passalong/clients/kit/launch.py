"""How the client that runs this hook was started: with which arguments, and from whose shell."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Iterator, Mapping

from passalong.core import requester
from passalong.core.events import Origin

# The variable that names the chat in the shell where a client's model runs commands. Our plugin sets OpenCode's.
CHAT_VARIABLES = {
    "claude": "CLAUDE_CODE_SESSION_ID",
    "codex": "CODEX_SESSION_ID",
    "dsh": "DSH_SESSION_ID",
    "copilot": "COPILOT_AGENT_SESSION_ID",
    "opencode": "PASSALONG_OPENCODE_CHAT",
}
# Claude Code gives its hooks their own chat's id, so our start hook puts a copy into the model's shell.
CLAUDE_CHAT_COPY = "PASSALONG_CLAUDE_CHAT"
_SHELLS = ("sh", "bash", "dash", "zsh", "fish", "ksh")
_MOST_ANCESTORS = 12


def started_by(origin: Origin, environment: Mapping[str, str]) -> str:
    """The client and chat whose model started this one. The chat is empty where its shell does not name it."""
    named = [("claude", CLAUDE_CHAT_COPY), *CHAT_VARIABLES.items()]
    chats = {agent: chat for agent, name in named if (chat := environment.get(name)) and chat != origin.chat}
    if environment.get("GEMINI_CLI"):
        chats["gemini"] = ""
    if environment.get("CURSOR_AGENT") and origin.agent != "cursor":
        chats["cursor"] = ""
    agent = next(iter(chats), "")
    if len(chats) > 1:  # A chain of chats. The nearest has the flags of all before it.
        others = (name for line in _ancestors() for name in chats if name != origin.agent and _runs(line, name))
        agent = next(others, agent)
    return f"{agent} {chats[agent]}" if agent else ""


def arguments(program: str) -> list[str]:
    """The command line of the client, if it is this program and the system tells. Windows does not."""
    line = next((line for line in _ancestors() if _name(line[0]) not in _SHELLS), [])
    return line if _runs(line, program) else []


def has_option(line: list[str], *options: str) -> bool:
    """Whether a command line holds one of these options, with or without `=value`."""
    return any(word.partition("=")[0] in options for word in line)


def _runs(line: list[str], program: str) -> bool:
    # Node and its options may come first.
    return program in [_name(word) for word in line if not word.startswith("-")][:2]


def _name(path: str) -> str:
    return os.path.basename(path).partition(".")[0].lstrip("-")


def _ancestors() -> Iterator[list[str]]:
    """The command lines of this process's parent, its parent, and so on."""
    process = requester.parent()
    for _ in range(_MOST_ANCESTORS if os.name == "posix" else 0):
        try:
            process, line = _parent_and_line(process)
        except (OSError, ValueError):
            return  # It has ended, or it is the first process.
        yield line


def _parent_and_line(process: int) -> tuple[int, list[str]]:
    if os.path.isdir("/proc/self"):
        with open(f"/proc/{process}/stat", "rb") as status, open(f"/proc/{process}/cmdline", "rb") as line:
            _, parent, *_ = status.read().rpartition(b")")[2].split()
            return int(parent), os.fsdecode(line.read()).split("\0")
    listed = subprocess.run(["/bin/ps", "-ww", "-o", "ppid=,args=", "-p", str(process)], capture_output=True)
    number, program, *words = os.fsdecode(listed.stdout).split()
    return int(number), [program, *words]
