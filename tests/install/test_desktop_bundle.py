"""The Claude Desktop bundle, unpacked and started as its manifest says."""

import json
import shutil
import subprocess
from zipfile import ZipFile

import pytest

from scripts.desktop_bundle import build
from tests.install.helpers import AWKWARD
from tests.support.user import PASSALONG

OPENING = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "claude-ai", "version": "1"}}


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_it_names_what_is_missing_then_serves_the_tools_and_never_doubles_them(user):
    folder = user.folder / AWKWARD
    with ZipFile(build(user.folder / "dist")) as bundle:
        bundle.extractall(folder)
    manifest = json.loads((folder / "manifest.json").read_text())
    server = manifest["server"]["mcp_config"]
    argv = [shutil.which(server["command"]), *(word.replace("${__dirname}", str(folder)) for word in server["args"])]

    def ask(method, **params):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(argv, cwd="/", env=user.environment | {"PATH": ""}, **pipes) as process:
            for message in (
                {"id": 1, "method": "initialize", "params": OPENING},
                {"method": "notifications/initialized"},
                {"id": 2, "method": method, "params": params},
            ):
                print(json.dumps({"jsonrpc": "2.0", **message}), file=process.stdin, flush=True)
                if "id" in message:
                    result = json.loads(process.stdout.readline())["result"]
            process.stdin.close()
            assert process.wait(60) == 0
        return result

    assert "scripts/install" in ask("tools/call", name="recall")["content"][0]["text"]

    (user.home / ".local/bin").mkdir(parents=True)
    (user.home / ".local/bin/passalong").symlink_to(PASSALONG)
    user.start_service()
    user.remember("refunds take a day.")
    assert [tool["name"] for tool in ask("tools/list")["tools"]] == [tool["name"] for tool in manifest["tools"]]
    user.use_launcher()
    (user.home / ".local/bin/passalong").unlink()
    assert (
        "refunds take a day." in ask("tools/call", name="recall", arguments={"query": "refunds"})["content"][0]["text"]
    )

    user.run("connect", "claude-desktop", "--yes")
    assert ask("tools/list") == {"tools": []}
