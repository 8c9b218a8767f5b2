"""Real clients with nothing of passalong's but the configuration that `connect --remote` prints."""

import json
import re

import pytest

from tests.rig import claude, codex, copilot, dsh, gemini, opencode
from tests.support.stories import NORTH

pytestmark = pytest.mark.real_client

NOTE = "The staging database is reset every Monday."
# How each client's model calls a tool, and the options that allow the call.
CALLS = {
    claude: (
        lambda name, **a: claude.tool(f"mcp__passalong-team__{name}", **a),
        ["--allowedTools", "mcp__passalong-team"],
    ),
    codex: (lambda name, **a: codex.script(f"text(await tools.mcp__passalong_team__{name}({json.dumps(a)}));"), []),
    gemini: (lambda name, **a: gemini.tool(f"mcp_passalong-team_{name}", **a), ["--yolo"]),
    copilot: (lambda name, **a: copilot.tool(f"passalong-team-{name}", **a), ["--allow-tool=passalong-team"]),
    opencode: (lambda name, **a: opencode.tool(f"passalong-team_{name}", **a), []),
    dsh: (lambda name, **a: dsh.tool(f"mcp__passalong-team__{name}", **a), []),
}


@pytest.mark.parametrize("client", CALLS, ids=lambda client: client.NAME)
def test_a_client_recalls_what_another_machine_saved_and_its_note_reaches_that_machine(team, server, client):
    desk, cloud = team.machine(team.admin), team.machine()
    desk.remember(NORTH)
    desk.run("sync")
    printed = desk.run("connect", client.NAME, "--remote", "--url", server.url)
    file = re.search(r", in (\S+):", printed.stderr)[1]
    path = cloud.home / file[2:] if file.startswith("~/") else cloud.project() / file
    path.parent.mkdir(exist_ok=True)
    path.write_text(printed.stdout)
    token = desk.json("tokens", "--new", "cloud")["token"]

    # Copilot reads a project's servers only in a trusted folder, and a headless run cannot ask.
    variables = {"PASSALONG_API_TOKEN": token, "GITHUB_COPILOT_PROMPT_MODE_WORKSPACE_MCP": "true"}
    call, options = CALLS[client]
    replies = [call("recall", query="how is North built?"), call("remember", note=NOTE), "Done."]
    run = client.run(cloud.home, cloud.project(), "Build it.", replies, env=variables, args=options)

    assert NORTH in run.sent() and NORTH not in run.sent(0)
    assert not cloud.state.exists() and "pa_token_" not in printed.stdout
    (note,) = [memory for memory in desk.memories() if memory["text"] == NOTE]
    project = "everywhere" if file.startswith("~/") else "example.com/acme/shop"
    assert (note["agent"], note["evidence"], note["project"]) == (client.NAME, "noted", project)
