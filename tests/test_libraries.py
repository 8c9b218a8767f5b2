"""The libraries, and the manual's examples of them. `scripts/test` runs the Python ones on the installed wheel."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from tests.support.identity_provider import require_npm_packages
from tests.support.team import on_server
from tests.support.user import PASSALONG

ROOT = Path(__file__).parents[1]
SDK = ROOT / "sdk" / "typescript"
SIGNED = "Releases are signed by scripts/sign.sh."


def examples(language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", (ROOT / "docs" / "libraries.md").read_text("utf-8"))


def run(command, folder, environment):
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def python(user, source, env=None):
    return run([sys.executable, "-c", source], user.project(), user.environment | (env or {}))


def outcomes(user, client, *calls, env=None):
    """What each call returns, or the name of what it raises."""
    source = f"from passalong.api import *\nmemory = {client}\n"
    for call in calls:
        source += f"try: print(repr(memory.{call}))\nexcept PassalongError as error: print(type(error).__name__)\n"
    return python(user, source, env).splitlines()


def test_the_local_example(user):
    first, *rest = python(user, examples("python")[0]).splitlines()
    assert first == f"{SIGNED} release-script example.com/acme/shop"
    assert rest[0] == "<passalong-memory>" and SIGNED in "".join(rest)
    assert user.texts() == []


def test_the_server_example(team, user):
    lines = python(user, examples("python")[1], team.variables(team.admin)).splitlines()
    assert lines[:3] == ["shared", SIGNED, "<passalong-memory>"] and "no memory with that id" in lines[-1]
    assert on_server(team.admin) == [] and not user.state.exists()


@pytest.mark.parametrize("client", ["Local()", "Server()"])
def test_both_clients_filter_and_fail_alike(team, user, client):
    calls = {
        "remember('Use postgres://app:hunter2@db. <private>Ann</private>').text.count('hunter2')": "0",
        "promote(memory.recall('postgres')[0].id).kind": "'shared'",
        "remember(' ')": "BadInput",
        "remember('x ' * 1500)": "BadInput",
        "remember('A rule.', kind='public')": "BadInput",
        "recall(limit=0)": "BadInput",
        "forget('0123456789abcdef')": "NotFound",
    }
    assert outcomes(user, client, *calls, env=team.variables(team.admin)) == list(calls.values())


def test_a_chats_privacy_flags_and_a_switched_off_project_are_obeyed(team, user):
    user.remember(SIGNED)
    calls = ("recall('signed')", "context()", "remember('Deploy on Mondays.')")
    chat = user.chat("codex")
    chat.ask("Do not use memory. Do not remember this.")
    for client in ("Local()", f"Server({team.url!r}, {team.admin.token!r})"):
        assert outcomes(user, client, *calls, env={"CODEX_SESSION_ID": chat.id}) == ["Declined"] * 3
    user.run("config", "enabled", "off")
    assert outcomes(user, "Local()", *calls) == ["Declined"] * 3


def test_the_typescript_example_compiles_against_the_packed_package_and_runs(team, user):
    require_npm_packages(SDK)
    source, app = user.folder / "sdk", user.folder / "app"
    shutil.copytree(SDK, source, ignore=shutil.ignore_patterns("node_modules", "dist", "schema.ts", "*.tgz"))
    (source / "node_modules").symlink_to(SDK / "node_modules")
    path = os.pathsep.join([str(Path(PASSALONG).parent), str(Path(shutil.which("npm")).parent), os.defpath])
    environment = user.environment | team.variables(team.admin) | {"PATH": path}
    run(["npm", "pack", "--offline", "--no-update-notifier"], source, environment)
    with tarfile.open(next(source.glob("*.tgz"))) as archive:
        archive.extractall(app / "node_modules", filter="data")
    (app / "node_modules" / "package").rename(app / "node_modules" / "passalong")
    (app / "node_modules" / "openapi-fetch").symlink_to(SDK / "node_modules" / "openapi-fetch")

    (example,) = examples("ts")
    types = 'export const wrong = () =>\n  // @ts-expect-error\n  memory.remember("A rule.", { kind: "public" });\n'
    (app / "example.mts").write_text(f"declare const process: {{ env: Record<string, string> }};\n{example}{types}")
    options = ["--strict", "--module", "nodenext", "--target", "es2022"]
    run([SDK / "node_modules/.bin/tsc", *options, "example.mts"], app, environment)

    lines = run(["node", "example.mjs"], app, environment).splitlines()
    assert lines[:3] == ["shared", SIGNED, "<passalong-memory>"]
    assert lines[-2:] == ["admin@example.com", "404 not_found"]
