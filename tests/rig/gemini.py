"""The real Gemini CLI, headless."""

import json
from pathlib import Path

from tests.rig import sandbox
from tests.rig.model import Run, scripted_model

NAME = "gemini"
PROGRAM = sandbox.CLIENTS / NAME / "node_modules/.bin/gemini"
SETTINGS = {
    "security": {"auth": {"selectedType": "gemini-api-key"}},
    "privacy": {"usageStatisticsEnabled": False},
    "general": {"enableAutoUpdate": False},
}


def tool(name, /, **arguments):
    return {"functionCall": {"name": name, "args": arguments}}


def shell(command, **extra):
    return tool("run_shell_command", command=command, **extra)


def write(path, content):
    """Create a file."""
    return tool("write_file", file_path=str(path), content=content)


def mcp(name, /, **arguments):
    """Call one of our tools."""
    return tool(f"mcp_passalong_{name}", **arguments)


def subagent(task):
    """Start a subagent, which takes the replies that follow, up to and including `finish`."""
    return tool("invoke_agent", agent_name="generalist", prompt=task)


def finish(answer):
    """A subagent's last reply."""
    return tool("complete_task", result={"response": answer})


def environment(home):
    variables = sandbox.environment(NAME, home)
    settings = Path(home, ".gemini", "settings.json")
    if not settings.exists():
        settings.parent.mkdir(exist_ok=True)
        settings.write_text(json.dumps(SETTINGS))
    # Without the second variable Gemini starts itself twice, to get a larger heap.
    return variables | {"GEMINI_CLI_TRUST_WORKSPACE": "true", "GEMINI_CLI_NO_RELAUNCH": "true"}


def cli(home, project, *args, env=None):
    """Run any `gemini` command."""
    return sandbox.execute([PROGRAM, *args], project, environment(home) | (env or {}))


def approve(home, project):
    """Gemini runs an extension's hooks without asking."""


def run(home, project, prompt, replies, *, resume="", fork="", env=None, args=()):
    """One turn, in a new chat or in the one that `resume` or `fork` names. Our tools get no allowance."""
    options = ["-m", "gemini-2.5-flash", "--allowed-tools", "run_shell_command,write_file", "-o", "json", *args]
    if resume or fork:
        options += ["--resume", resume] if resume else ["--session-file", transcript(home, fork)]
    with scripted_model(replies, ":streamGenerateContent", _stream) as (url, requests):
        model = {"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": "made-up-key"}
        done = cli(home, project, "-p", prompt, *options, env=model | (env or {}))
    result = json.loads(done.stdout)
    return Run(requests, result["session_id"], f"{done.stderr}\n{result['response']}")


def transcript(home, chat):
    """A chat's file. Resuming leaves a second one, which holds no messages."""
    return max(Path(home).glob(f".gemini/tmp/*/chats/session-*{chat[:8]}.jsonl"), key=lambda p: p.stat().st_size)


def _stream(reply, body):
    content = {"role": "model", "parts": [{"text": reply} if isinstance(reply, str) else reply]}
    return [{"candidates": [{"content": content, "finishReason": "STOP"}]}]
