"""The real DSH, in its headless profile."""

import json
import os
from pathlib import Path

from tests.rig import sandbox
from tests.rig.model import Run, messages_stream, scripted_model

NAME = "dsh"
FOLDER = sandbox.CLIENTS / NAME


def tool(name, /, **arguments):
    return {"name": name, "input": arguments}


def shell(command, **extra):
    return tool("bash", command=command, description="Run a command", **extra)


def write(path, content):
    """Create a file."""
    return tool("write", file_path=str(path), content=content)


def mcp(name, /, **arguments):
    """Call one of our tools, which in DSH are native ones."""
    return tool(f"passalong_{name}", **arguments)


def environment(home):
    base = sandbox.environment(NAME, home)
    path = os.pathsep.join([str(FOLDER / "bubblewrap/usr/bin"), base["PATH"]])
    return base | {"PATH": path, "DSH_HOME": str(Path(home, ".dsh")), "DSH_TELEMETRY_DISABLED": "1"}


def program():
    # Its helpers have the same name with a suffix.
    return min(FOLDER.glob("deepseek_harness_runtime/runtime/deepseek-harness-sdk-runtime-*"))


def cli(home, project, *args, env=None):
    """Run any `dsh` command."""
    env = environment(home) | (env or {})
    return sandbox.execute([program(), *args], project, env)


def approve(home, project):
    """DSH loads a plugin without asking."""


def run(home, project, prompt, replies, *, resume="", fork="", env=None, args=()):
    """One turn, in a new chat or in the one that `resume` names. Only DSH's web interface can fork."""
    assert not fork, "headless DSH cannot fork a chat"
    options = ["--profile", "headless", *args, "--json", *(["--session-id", resume] if resume else [])]
    with scripted_model(replies, "/messages", messages_stream) as (url, requests):
        model = {"DEEPSEEK_BASE_URL": url, "DEEPSEEK_API_KEY": "made-up-key"}
        done = cli(home, project, *options, prompt, env=model | (env or {}))
    for request in requests:
        request.pop("dsh_session_log", None)  # A copy of the log for DSH's makers, which the model does not read.
    rows = [json.loads(line) for line in done.stdout.split("\n") if line]
    return Run(requests, rows[0]["sessionId"], rows[-1]["text"] + done.stderr)
