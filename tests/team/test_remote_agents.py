"""What the user has said on a machine holds for an agent that uses remote MCP."""

from tests.support.team import listed, on_server
from tests.support.team_server import put_memory
from tests.support.user import eventually

SHOP, TILL = "example.com/acme/shop", "example.com/acme/till"
RULE = "Invoices are numbered per tenant."


def test_a_note_of_forgotten_words_that_the_server_never_had_is_erased_and_then_barred(team):
    desk, cloud = team.machine(), team.admin
    desk.run("forget", desk.remember(RULE)["id"])
    team.login(desk, cloud.token)
    for note in (RULE, "Refunds need two approvals."):
        cloud.tool("remember", note=note)
    assert list(listed(desk)) == ["Refunds need two approvals."]
    desk.run("sync")
    assert on_server(cloud) == ["Refunds need two approvals."]
    assert "had this forgotten" in cloud.tool("remember", note=RULE, failing=True)


def test_a_project_that_is_switched_off_is_withheld_until_any_machine_switches_it_on(team, sql):
    cloud, bob, secret = team.admin, team.member("bob"), "example.com/me/unannounced-startup"
    cloud.deliver(put_memory(RULE, project=SHOP), put_memory("Invoices are printed at the till.", project=TILL))
    bob.deliver(put_memory("Invoices of a tenant are kept for ten years.", project=SHOP, kind="shared"))
    desk, laptop = team.machine(), team.machine(cloud)
    for project in (SHOP, secret):
        desk.run("config", "enabled", "off", "--project", project)
    team.login(desk, cloud.token)
    desk.run("sync")

    for arguments in ({"query": "invoices tenant"}, {}):
        found = cloud.tool("recall", **arguments)
        assert "at the till" in found and "tenant" not in found
    for path in ("/v1/memories/search?query=invoices", "/v1/memories/context"):
        assert [memory["project"] for memory in cloud.get(path).json()["items"]] == [TILL]
    for tool, arguments in (("session_context", {}), ("recall", {}), ("remember", {"note": "A rule."})):
        assert "switched passalong off" in cloud.tool(tool, {"Passalong-Project": SHOP}, failing=True, **arguments)
    for tool, arguments in (("recall", {}), ("remember", {"note": "A rule."})):
        assert "switched passalong off" in cloud.tool(tool, failing=True, project="shop", **arguments)
    assert "ten years" in bob.tool("recall", query="invoices")
    assert not sql("SELECT FROM personal.switched_off WHERE project = %s", [secret])

    laptop.run("config", "enabled", "on", "--project", SHOP)
    laptop.run("sync")
    desk.run("sync")
    assert RULE in cloud.tool("recall", query="invoices")

    desk.start_service()
    desk.run("config", "enabled", "off", "--project", SHOP)
    eventually(lambda: RULE not in cloud.tool("recall", query="invoices"))
    desk.run("config", "enabled", "on", "--project", SHOP)
    eventually(lambda: RULE in cloud.tool("recall", query="invoices"))
