"""The real Codex. `run` uses the app server, as its interfaces do; `codex exec` shows no hook notices."""

import json
import subprocess
import threading
from contextlib import contextmanager
from pathlib import Path

from tests.rig import sandbox
from tests.rig.model import Run, new_id, scripted_model

NAME = "codex"
PROGRAM = sandbox.CLIENTS / NAME / "node_modules/.bin/codex"
QUIET = (
    "check_for_update_on_startup=false",
    "analytics.enabled=false",
    "feedback.enabled=false",
    "features.apps=false",
    "features.remote_plugin=false",
    "features.daemon_auto_start=false",
)


def script(source):
    """The default models call every tool from JavaScript."""
    return {"type": "custom_tool_call", "name": "exec", "input": source}


def shell(command, **extra):
    return script(f"text(await tools.exec_command({json.dumps({'cmd': command, **extra})}));")


def write(path, content):
    """Create a file."""
    lines = "".join(f"+{line}\n" for line in content.splitlines())
    patch = f"*** Begin Patch\n*** Add File: {path}\n{lines}*** End Patch"
    return script(f"text(await tools.apply_patch({json.dumps(patch)}));")


def mcp(name, /, **arguments):
    """Call one of our tools."""
    return script(f"text(await tools.mcp__memory__{name}({json.dumps(arguments)}));")


def environment(home):
    variables = sandbox.environment(NAME, home)
    Path(home, ".codex").mkdir(exist_ok=True)
    return variables | {"SCRIPTED_API_KEY": "made-up-key"}


def cli(home, project, *args, env=None):
    """Run any `codex` command."""
    return sandbox.execute([PROGRAM, *_options(QUIET), *args], project, environment(home) | (env or {}))


def hooks(home, project, env=None):
    """Every hook that Codex has found, with its `key` and `trustStatus`."""
    with _app_server(home, project, env) as server:
        return server.call("hooks/list", cwds=[str(project)])["data"][0]["hooks"]


def approve(home, project, env=None):
    """Trust every hook, as a user does in the review screen."""
    state = {hook["key"]: {"trusted_hash": hook["currentHash"]} for hook in hooks(home, project, env)}
    with _app_server(home, project, env) as server:
        server.call("config/value/write", keyPath="hooks.state", value=state, mergeStrategy="upsert")


def run(home, project, prompt, replies, *, resume="", fork="", env=None, args=()):
    """One turn, in a new chat or in the one that `resume` or `fork` names. Nothing is approved."""
    method = "thread/resume" if resume else "thread/fork" if fork else "thread/start"
    thread = {"cwd": str(project), "approvalPolicy": "never", "sandbox": "workspace-write"}
    if resume or fork:
        thread["threadId"] = resume or fork
    with _model(replies) as (options, requests), _app_server(home, project, env, [*options, *args]) as server:
        chat = server.call(method, **thread)["thread"]["id"]
        # A person types for longer than an MCP server takes to start.
        server.call("mcpServerStatus/list", threadId=chat)
        server.call("turn/start", threadId=chat, input=[{"type": "text", "text": prompt}])
        end = server.wait(lambda m: m.get("method") == "turn/completed" and m["params"]["threadId"] == chat)
    assert end["params"]["turn"]["status"] == "completed", end
    return Run(requests, chat, "\n".join(line for message in server.seen for line in _shown(message)))


@contextmanager
def interactive(home, project, replies):
    """A chat of several turns. Yields a function that sends a prompt, or an edit of a turn's, and returns the turn."""
    with _model(replies) as (options, _), _app_server(home, project, None, options) as server:
        chat = server.call("thread/start", cwd=str(project), approvalPolicy="never")["thread"]["id"]

        def send(prompt, instead_of=None):
            if instead_of:
                server.call("thread/revert", threadId=chat, beforeTurnId=instead_of["id"])
            server.call("turn/start", threadId=chat, input=[{"type": "text", "text": prompt}])
            return server.wait(lambda message: message.get("method") == "turn/completed")["params"]["turn"]

        yield send


@contextmanager
def in_terminal(home, project, replies, opened):
    """The terminal interface, in a trusted folder. Yields it, and a `Run` that fills with the requests."""
    trusted = f'projects={{{json.dumps(str(project))}={{trust_level="trusted"}}}}'
    with _model(replies) as (options, requests):
        argv = [PROGRAM, *_options([*QUIET, trusted]), *options, "--no-alt-screen"]
        with opened(argv, project, environment(home)) as screen:
            screen.wait("›")
            yield screen, Run(requests, "", "")


def run_exec(home, project, prompt, replies, *, env=None, args=()):
    """One turn of `codex exec`."""
    with _model(replies) as (options, requests):
        flags = ["--json", "--skip-git-repo-check", "-s", "workspace-write", *options, *args]
        done = cli(home, project, "exec", *flags, prompt, env=env)
    rows = [json.loads(line) for line in done.stdout.split("\n") if line]
    shown = [row["item"]["text"] for row in rows if row.get("item", {}).get("type") == "agent_message"]
    return Run(requests, rows[0]["thread_id"], "\n".join(shown))


def _shown(message):
    method, params = message.get("method"), message.get("params")
    if method == "item/completed" and params["item"]["type"] == "agentMessage":
        yield params["item"]["text"]
    if method == "hook/completed":
        if params["run"]["status"] != "completed":
            yield f"{params['run']['eventName']} hook failed: {params['run']['status']}"
        yield from (entry["text"] for entry in params["run"]["entries"] if entry["kind"] != "context")


def _options(settings):
    return [part for setting in settings for part in ("-c", setting)]


def _stream(reply, body):
    if isinstance(reply, str):
        content = [{"type": "output_text", "text": reply}]
        item = {"type": "message", "id": new_id("msg"), "role": "assistant", "content": content}
    else:
        item = {"call_id": new_id("call"), **reply}
    response = {"id": new_id("resp")}
    usage = {"input_tokens": 10, "output_tokens": 5, "total_tokens": 15}
    return [
        {"type": "response.created", "response": response},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {**response, "usage": usage}},
    ]


@contextmanager
def _model(replies):
    with scripted_model(replies, "/responses", _stream, is_turn=_is_turn) as (url, requests):
        provider = f'{{name="scripted", base_url="{url}/v1", wire_api="responses", env_key="SCRIPTED_API_KEY"}}'
        yield _options(["model_provider=scripted", f"model_providers.scripted={provider}"]), requests


def _is_turn(body):
    """The terminal interface also asks for a chat's title, in a fixed format."""
    return not (body.get("text") or {}).get("format")


class _Server:
    def __init__(self, process):
        self.process, self.seen = process, []

    def wait(self, wanted):
        for message in map(json.loads, self.process.stdout):
            self.seen.append(message)
            if wanted(message):
                return message
        raise AssertionError(f"the app server ended after {self.seen[-3:]}")

    def call(self, method, **params):
        request = {"id": new_id("rpc"), "method": method, "params": params}
        print(json.dumps(request), file=self.process.stdin, flush=True)
        answer = self.wait(lambda message: message.get("id") == request["id"])
        assert "error" not in answer, f"{method}: {answer['error']}"
        return answer["result"]


@contextmanager
def _app_server(home, project, env, options=()):
    with subprocess.Popen(
        [PROGRAM, *_options(QUIET), *options, "app-server"],
        cwd=project,
        env=environment(home) | (env or {}),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        encoding="utf-8",
    ) as process:
        deadline = threading.Timer(sandbox.SECONDS, process.terminate)
        deadline.start()
        try:
            server = _Server(process)
            server.call("initialize", clientInfo={"name": "rig", "version": "1"})
            yield server
        finally:
            process.stdin.close()
            process.stdout.read()
            deadline.cancel()
