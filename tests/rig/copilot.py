"""The real Copilot CLI, in prompt mode."""

import json
import re
import subprocess
import threading
from contextlib import contextmanager

from tests.rig import sandbox
from tests.rig.chat_completions import ENDPOINT, stream, tool
from tests.rig.model import Run, scripted_model

NAME = "copilot"
PROGRAM = sandbox.CLIENTS / NAME / "node_modules/.bin/copilot"


def shell(command, **extra):
    return tool("bash", command=command, description="Run a command", **extra)


def write(path, content):
    """Create a file."""
    return tool("create", path=str(path), file_text=content)


def mcp(name, /, **arguments):
    """Call one of our tools."""
    return tool(f"passalong-{name}", **arguments)


def subagent(task):
    """Start a subagent, which takes the replies that follow, up to and including `finish`."""
    return tool("task", agent_type="general-purpose", name="child", description="A task", prompt=task)


def finish(answer):
    """A subagent's last reply."""
    return answer


def environment(home):
    return sandbox.environment(NAME, home) | {
        "COPILOT_OFFLINE": "true",
        "COPILOT_AUTO_UPDATE": "false",
        # The program unpacks 235 MB of itself, which every HOME can share.
        "COPILOT_PKG_CACHE_HOME": str(sandbox.CLIENTS / NAME / "unpacked"),
    }


def cli(home, project, *args, env=None):
    """Run any `copilot` command."""
    return sandbox.execute([PROGRAM, *args], project, environment(home) | (env or {}))


def approve(home, project):
    """Copilot runs the user's hooks without asking."""


def run(home, project, prompt, replies, *, resume="", fork="", env=None, args=()):
    """One turn, in a new chat or in the one that `resume` or `fork` names. Our tools get no allowance."""
    options = ["--allow-tool=shell", "--allow-tool=write", *args]
    with scripted_model(replies, ENDPOINT, stream) as (url, requests):
        model = _model(url) | (env or {})
        if resume or fork:
            options.append(f"--resume={resume or _fork(project, environment(home) | model, fork)}")
        done = cli(home, project, "-p", prompt, *options, env=model)
    # The JSON output would name the chat more plainly, but it leaves out what hooks show.
    chat = re.search(r"--resume=(\S+)", done.stderr)[1]
    return Run(requests, chat, " ".join(done.stdout.split()))  # Copilot wraps long lines.


def _fork(project, env, chat):
    """Make the call that /fork makes, which prompt mode has no option for."""
    with _server(project, env) as call:
        return call("sessions.fork", sessionId=chat)["sessionId"]


def rewind(home, project, chat):
    """Make the calls with which /rewind takes back a chat's last turn."""
    with scripted_model([], ENDPOINT, stream) as (url, _), _server(project, environment(home) | _model(url)) as call:
        call("session.resume", sessionId=chat)
        last = call("session.history.listRewindPoints", sessionId=chat)["points"][-1]
        return call("session.history.rewind", sessionId=chat, eventId=last["eventId"], mode="conversation")


def _model(url):
    key = {"COPILOT_PROVIDER_API_KEY": "made-up-key"}
    return {"COPILOT_PROVIDER_BASE_URL": f"{url}/v1", **key, "COPILOT_MODEL": "scripted"}


@contextmanager
def _server(project, env):
    """The runtime behind Copilot's interface. Yields a function that calls one of its methods."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([PROGRAM, "--headless", "--stdio"], cwd=project, env=env, **pipes) as server:

        def call(method, **params):
            request = json.dumps({"jsonrpc": "2.0", "id": method, "method": method, "params": params})
            server.stdin.write(f"Content-Length: {len(request)}\r\n\r\n{request}".encode())
            server.stdin.flush()
            while True:
                size = int(server.stdout.readline().partition(b":")[2])
                server.stdout.readline()
                if (answer := json.loads(server.stdout.read(size))).get("id") == method:
                    assert "result" in answer, answer
                    return answer["result"]

        deadline = threading.Timer(sandbox.SECONDS, server.terminate)
        deadline.start()
        try:
            yield call
        finally:
            server.stdin.close()
            server.stdout.read()
            deadline.cancel()
