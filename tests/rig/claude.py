"""The real Claude Code, in print mode or in its terminal interface."""

import json
import shlex
from contextlib import contextmanager
from pathlib import Path

from tests.rig import sandbox, terminal
from tests.rig.model import Run, messages_stream, scripted_model

NAME = "claude"
PROGRAM = sandbox.CLIENTS / NAME / "node_modules/.bin/claude"


def tool(name, /, **arguments):
    return {"name": name, "input": arguments}


def shell(command, **extra):
    return tool("Bash", command=command, **extra)


def write(path, content):
    """Create a file."""
    return tool("Write", file_path=str(path), content=content)


def mcp(name, /, **arguments):
    """Call one of our tools."""
    return tool(f"mcp__plugin_passalong_memory__{name}", **arguments)


def environment(home):
    quiet = ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_AUTOUPDATER", "DISABLE_TELEMETRY")
    return sandbox.environment(NAME, home) | dict.fromkeys(quiet, "1")


def cli(home, project, *args, env=None):
    """Run any `claude` command."""
    return sandbox.execute([PROGRAM, *args], project, environment(home) | (env or {}))


def approve(home, project):
    """Claude Code runs a plugin's hooks without asking."""


def run(home, project, prompt, replies, *, resume="", fork="", env=None, args=()):
    """One turn, in a new chat or in the one that `resume` or `fork` names. Our tools get no allowance."""
    options = ["--allowedTools", "Bash,Edit,Write", "--output-format", "stream-json", "--verbose", *args]
    if resume or fork:
        options += ["--resume", resume or fork, *(["--fork-session"] if fork else [])]
    with scripted_model(replies, "/v1/messages", messages_stream) as (url, requests):
        model = {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": "made-up-key"}
        done = cli(home, project, "-p", prompt, "--include-hook-events", *options, env=model | (env or {}))
    rows = [json.loads(line) for line in done.stdout.split("\n") if line]
    chat = [row for row in rows if row["type"] == "result"][-1]["session_id"]
    return Run(requests, chat, "\n".join(filter(None, map(_shown, rows))))


@contextmanager
def as_command(home, prompt, replies):
    """Yields a shell command that runs one headless turn against a model of its own, and that model's requests."""
    with scripted_model(replies, "/v1/messages", messages_stream) as (url, requests):
        env = environment(home) | {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": "made-up-key"}
        settings = [f"{name}={value}" for name, value in env.items()]
        yield shlex.join(["env", *settings, str(PROGRAM), "-p", prompt]) + " </dev/null", requests


@contextmanager
def interactive(home, project, replies, opened=terminal.opened):
    """The terminal interface, past its first-run questions. Yields it, and a `Run` that fills with the requests."""
    path, key = Path(home, ".claude.json"), "made-up-key"
    answers = {
        "hasCompletedOnboarding": True,
        "customApiKeyResponses": {"approved": [key]},
        "projects": {str(project): {"hasTrustDialogAccepted": True}},
    }
    path.write_text(json.dumps((json.loads(path.read_text()) if path.exists() else {}) | answers))
    with scripted_model(replies, "/v1/messages", messages_stream) as (url, requests):
        env = environment(home) | {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": key}
        argv = [PROGRAM, "--permission-mode", "default", "--allowedTools", "Bash,Edit,Write"]
        with opened(argv, project, env) as screen:
            screen.wait("❯")
            yield screen, Run(requests, "", "")


def _shown(row):
    """The answer, and what the terminal interface prints for a hook: its notice or its failure."""
    if row.get("subtype") != "hook_response":
        return row.get("result")
    if row["outcome"] != "success":
        return f"{row['hook_name']} hook failed: {row['stderr']}"
    return json.loads(row["stdout"].strip() or "{}").get("systemMessage")
