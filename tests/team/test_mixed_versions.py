"""A team upgrades one machine at a time. Version 0.1.0 is played by dropping from the wire what it does not know."""

import json

import httpx

from passalong.core.wire import LATER_FIELDS
from tests.support.team_server import put_memory
from tests.viewer.lines import import_lines

PLACED = {"about": "Code style.", "folder": "apps/web", "folder_only": True, "branch_only": True}
NONE = {"about": "", "folder": "", "folder_only": False, "branch_only": False}


def later(memory):
    return {name: memory[name] for name in LATER_FIELDS}


def without(names, content):
    return json.loads(content, object_hook=lambda part: {name: part[name] for name in part.keys() - names})


def test_an_old_machines_change_leaves_the_description_and_the_place(team):
    def put(**fields):
        assert team.admin.deliver(put_memory(id="a" * 16, branch="spike", **fields)) == ["delivered"]
        return later(team.admin.pull()["memories"][0])

    assert put(**PLACED) == put(pinned=True) == put(kind="shared") == PLACED
    assert put(text="Other words.", kind="shared") == PLACED | {"about": ""}
    assert put(kind="shared", **NONE) == NONE


def test_an_old_server_takes_nothing_from_a_machine_and_gets_it_after_its_upgrade(team):
    unknown = {*LATER_FIELDS, "read_only", "issuer"}

    def old_server(path, forward):
        if path not in ("/v1/operations", "/v1/exchange", "/v1/tokens"):
            return forward()
        body = next(body for asked, body in reversed(team.relay.requests) if asked == path)
        reply = team.admin.post(path, json=without(unknown, body))
        return httpx.Response(reply.status_code, json=without(unknown, reply.content))

    team.relay.fault = old_server
    desk = team.machine(team.admin)
    import_lines(desk, [{"text": "Use tabs for indentation.", "branch": "spike", **PLACED}])
    assert [later(memory) for memory in desk.memories()] == [PLACED]
    assert later(team.admin.pull()["memories"][0]) == NONE

    tokens = team.admin.ask("GET", "/v1/tokens")
    refused = desk.run("tokens", "--new", "cloud", "--read-only", status=1)
    assert "no read-only tokens" in refused.stderr and not refused.stdout
    assert team.admin.ask("GET", "/v1/tokens") == tokens

    team.relay.heal()
    desk.run("sync")
    assert [later(memory) for memory in desk.memories()] == [PLACED]
    assert later(team.admin.pull()["memories"][0]) == PLACED
