"""What the user has said on a machine holds for an agent that uses remote MCP."""

from tests.support.team import listed, on_server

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
