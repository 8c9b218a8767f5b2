"""The real OpenCode, through `opencode run`."""

import json
import subprocess
from contextlib import contextmanager
from urllib.request import ProxyHandler, Request, build_opener

from tests.rig import sandbox
from tests.rig.chat_completions import ENDPOINT, stream, tool
from tests.rig.model import Run, scripted_model

NAME = "opencode"
PROGRAM = sandbox.CLIENTS / NAME / "node_modules/.bin/opencode"
QUIET = ("AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS")


def shell(command, **extra):
    return tool("bash", command=command, description="Run a command", **extra)


def write(path, content):
    """Create a file."""
    return tool("write", filePath=str(path), content=content)


def mcp(name, /, **arguments):
    """Call one of our tools."""
    return tool(f"passalong_{name}", **arguments)


def subagent(task):
    """Start a subagent, which takes the replies that follow, up to and including `finish`."""
    return tool("task", subagent_type="general", description="A task", prompt=task)


def finish(answer):
    """A subagent's last reply."""
    return answer


def environment(home):
    quiet = {f"OPENCODE_DISABLE_{feature}": "1" for feature in QUIET}
    return sandbox.environment(NAME, home) | quiet | {"npm_config_offline": "true"}


def cli(home, project, *args, env=None):
    """Run any `opencode` command."""
    return sandbox.execute([PROGRAM, *args], project, environment(home) | (env or {}))


def approve(home, project):
    """OpenCode runs a plugin without asking."""


def run(home, project, prompt, replies, *, resume="", fork="", env=None, args=()):
    """One turn, in a new chat or in the one that `resume` or `fork` names. Nothing is approved."""
    options = ["--format", "json", *args]
    if resume or fork:
        options += ["--session", resume or fork, *(["--fork"] if fork else [])]
    with scripted_model(replies, ENDPOINT, stream) as (url, requests):
        done = cli(home, project, "run", *options, prompt, env=model_settings(url) | (env or {}))
    rows = [json.loads(line) for line in done.stdout.split("\n") if line]
    said = [row["part"]["text"] for row in rows if row["type"] == "text"]
    return Run(requests, rows[0]["sessionID"], "\n".join([done.stderr, *said]))


@contextmanager
def interactive(home, project, replies):
    """The server behind OpenCode's interfaces. Yields a function that posts to a path under a new session."""
    with scripted_model(replies, ENDPOINT, stream) as (url, _):
        argv, env = (
            [PROGRAM, "serve", "--hostname", "127.0.0.1", "--port", "0"],
            environment(home) | model_settings(url),
        )
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
        with subprocess.Popen(argv, cwd=project, env=env, text=True, **pipes) as server:
            try:
                address = next(line for line in server.stdout if "listening on" in line).split()[-1]

                def post(path, /, **body):
                    request = Request(address + path, json.dumps(body).encode(), {"Content-Type": "application/json"})
                    with build_opener(ProxyHandler({})).open(request, timeout=sandbox.SECONDS) as response:
                        return json.load(response)

                session = post("/session")["id"]
                yield lambda path, /, **body: post(f"/session/{session}/{path}", **body)
            finally:
                server.kill()


def model_settings(url):
    """The variable that makes the scripted model the only one."""
    options = {"baseURL": f"{url}/v1", "apiKey": "made-up-key"}
    provider = {"npm": "@ai-sdk/openai-compatible", "options": options, "models": {"model": {}}}
    settings = {"model": "scripted/model", "enabled_providers": ["scripted"], "provider": {"scripted": provider}}
    return {"OPENCODE_CONFIG_CONTENT": json.dumps(settings | {"share": "disabled"})}
