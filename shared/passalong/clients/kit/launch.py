"""How the client that runs this hook was started: with which arguments, and from whose shell."""

import os
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from passalong.clients.kit.about import About
from passalong.core import requester
from passalong.core.events import Origin

_SHELLS = ("sh", "bash", "dash", "zsh", "fish", "ksh")
_MOST_ANCESTORS = 12


def started_by(origin: Origin, environment: Mapping[str, str], clients: Sequence[About]) -> str:
    """The client and chat whose model started this one. The chat is empty where its shell does not name it."""
    named = [(about.name, name) for about in clients for name in about.chat_variables]
    chats = {agent: chat for agent, name in named if (chat := environment.get(name)) and chat != origin.chat}
    marked = [about for about in clients if about.shell_mark and environment.get(about.shell_mark)]
    # A mark that a client's own hooks get too says least, so it comes last.
    chats |= {about.name: "" for about in marked if not about.marks_own_hooks}
    chats |= {about.name: "" for about in marked if about.marks_own_hooks and about.name != origin.agent}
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


def value_of(line: list[str], *options: str) -> str:
    """The value that a command line gives to one of these options, after `=` or as the next word."""
    for word, following in pairwise([*line, ""]):
        option, equals, value = word.partition("=")
        if option in options:
            return value if equals else following
    return ""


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
