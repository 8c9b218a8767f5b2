"""Every route, tried by everyone, against records that belong to the owner."""

import pytest
from fastapi.routing import iter_route_contexts

from passalong.server.app import create_app
from tests.support.team_server import MCP_HEADERS, put_excerpt, put_memory, rpc

PEOPLE = ("owner", "teammate", "admin", "outsider", "nobody")
PERSONAL, SHARED = "personal-id", "shared-id"
EVERYONE = (200, 200, 200, 200, 401)
READ_ONLY_MAY_POST = ("/v1/renew", "/v1/logout", "/v1/exchange", "/mcp")


def call(tool, **arguments):
    return rpc("tools/call", name=tool, arguments=arguments)


# Route, what fills its path, its body, and the status for each of PEOPLE.
TABLE = [
    ("GET /health", None, None, (200, 200, 200, 200, 200)),
    ("GET /openapi.json", None, None, (200, 200, 200, 200, 200)),
    ("POST /v1/join", None, {"code": "pa_invite_wrong"}, (401, 401, 401, 401, 401)),
    ("GET /v1/me", None, None, EVERYONE),
    ("POST /v1/renew", None, None, EVERYONE),
    ("POST /v1/logout", None, None, (204, 204, 204, 204, 401)),
    ("POST /v1/tokens", None, {}, (201, 201, 201, 201, 401)),
    ("GET /v1/tokens", None, None, EVERYONE),
    ("DELETE /v1/tokens/{id}", "the owner's token", None, (204, 404, 404, 404, 401)),
    ("POST /v1/invitations", None, {"email": "new@example.com"}, (403, 403, 201, 201, 401)),
    ("GET /v1/members", None, None, EVERYONE),
    ("DELETE /v1/members/{email}", "teammate@example.com", None, (403, 403, 204, 404, 401)),
    ("POST /v1/operations", None, {"operations": [{"op": "promote", "id": PERSONAL}]}, EVERYONE),
    ("POST /v1/exchange", None, {}, EVERYONE),
    ("GET /v1/memories", None, None, EVERYONE),
    ("GET /v1/memories/context", None, None, EVERYONE),
    ("POST /v1/memories", None, {"text": "Mine.", "id": PERSONAL}, (409, 201, 201, 201, 401)),
    ("POST /v1/memories", None, {"text": "Mine.", "id": SHARED}, (409, 403, 403, 201, 401)),
    ("POST /v1/memories/{id}/promote", PERSONAL, None, (200, 404, 404, 404, 401)),
    ("POST /v1/memories/{id}/promote", SHARED, None, (200, 403, 403, 404, 401)),
    ("DELETE /v1/memories/{id}", PERSONAL, None, (204, 404, 404, 404, 401)),
    ("DELETE /v1/memories/{id}", SHARED, None, (204, 403, 204, 404, 401)),
    ("GET /v1/memories/search", "?query=diary+chat+runbook", None, EVERYONE),
    ("GET /v1/memories/search", "?project=acme/shop", None, EVERYONE),
    ("GET /.well-known/oauth-protected-resource/mcp", None, None, (200,) * 5),
    ("GET /mcp", None, None, (405, 405, 405, 405, 401)),
    ("DELETE /mcp", None, None, (405, 405, 405, 405, 401)),
    ("POST /mcp", "session_context", call("session_context"), EVERYONE),
    ("POST /mcp", "recall", call("recall", query="eyes diary chat runbook"), EVERYONE),
    ("POST /mcp", "recall the newest", call("recall"), EVERYONE),
    ("POST /mcp", "remember", call("remember", note="For me: the diary.", replaces=PERSONAL), EVERYONE),
    ("POST /mcp", "promote", call("promote", id=PERSONAL), EVERYONE),
    ("POST /mcp", "forget", call("forget", id=PERSONAL), EVERYONE),
    ("POST /mcp", "forget by prefix", call("forget", id=PERSONAL[:4]), EVERYONE),
]
# A token counts for nothing here: only the identity provider's word does. Route, its form, and everyone's status.
SIGN_IN = [
    ("GET /.well-known/oauth-authorization-server", None, 200),
    ("GET /oauth/authorize", None, 422),
    ("GET /oauth/callback", None, 403),
    ("POST /oauth/consent", {"state": ""}, 403),
    ("POST /oauth/device", {"client_id": "passalong"}, 200),
    ("POST /oauth/token", {"client_id": "passalong", "grant_type": "authorization_code", "code": "made-up"}, 400),
    ("GET /device", None, 200),
    ("POST /device", {"code": "AAAA-AAAA"}, 404),
]


@pytest.fixture
def people(owner, teammate, admin, outsider, nobody):
    operations = (
        put_memory("For my eyes: the diary.", id=PERSONAL),
        put_excerpt("For my eyes: the chat."),
        put_memory("For the team: the runbook.", id=SHARED, kind="shared"),
    )
    assert owner.deliver(*operations) == ["delivered"] * 3
    return dict(zip(PEOPLE, (owner, teammate, admin, outsider, nobody), strict=True))


def send(person, route, target, body):
    method, path = route.format(id=target, email=target).split()
    query = target if target and target.startswith("?") else ""
    headers = MCP_HEADERS | {"Passalong-Project": "example.com/acme/shop"}
    return person.request(method, path + query, json=body, headers=headers)


def test_every_route_has_a_row():
    routes = iter_route_contexts(create_app("", 1).routes)
    served = {f"{method} {route.path}" for route in routes for method in route.methods - {"HEAD"}}
    assert served == {route for route, *_ in TABLE + SIGN_IN}


@pytest.mark.parametrize("who", PEOPLE)
@pytest.mark.parametrize("route, target, body, statuses", TABLE, ids=[f"{r[0]} {r[1] or ''}" for r in TABLE])
def test_who_may_use_a_route(people, who, route, target, body, statuses):
    owner = people["owner"]
    before = owner.pull()
    if target == "the owner's token":
        target = before["identity"]["token_id"]

    reply = send(people[who], route, target, body)

    assert reply.status_code == statuses[PEOPLE.index(who)]
    if reply.is_error and reply.status_code != 405:
        assert list(reply.json()) == ["detail"]
    if who != "owner":
        assert "For my eyes" not in reply.text
        after = owner.pull()
        assert after["memories"] == []
        assert after["withdrawn"] == ([SHARED] if (who, route[:6], target) == ("admin", "DELETE", SHARED) else [])
    if who in ("outsider", "nobody"):
        assert "For the team" not in reply.text
        assert "teammate@" not in reply.text or reply.is_error


def test_no_token_opens_anything_through_the_sign_in_routes(people, open_server):
    for person in people.values():
        for route, form, status in SIGN_IN:
            method, path = route.split()
            reply = person.request(method, open_server.url + path, data=form)
            assert reply.status_code == status, route
            assert "pa_token_" not in reply.text and "For my eyes" not in reply.text
            assert person.request(method, path, data=form).status_code == 404, "The other copy has no provider."


def test_a_read_only_token_changes_nothing_by_any_route(admin):
    admin.deliver(put_memory(id=PERSONAL), put_memory(id=SHARED, kind="shared"))
    admin.add("teammate@example.com")

    def everything():
        return [admin.ask("GET", path)["items"] for path in ("/v1/memories", "/v1/members")], admin.ask("GET", "/v1/me")

    before = everything()
    for route, target, body, statuses in TABLE:
        with admin.second_machine(read_only=True) as reader:
            reply = send(reader, route, before[1]["token_id"] if "tokens/" in route else target, body)
        method, path = route.split()
        if method != "GET" and path not in (*READ_ONLY_MAY_POST, "/v1/join"):
            assert reply.headers["Passalong-Reason"] == "read_only", route
        else:
            assert reply.status_code == statuses[PEOPLE.index("admin")], route
    assert everything() == before


@pytest.mark.parametrize("who", ["teammate", "admin", "outsider"])
@pytest.mark.parametrize("kind", ["personal", "shared"])
def test_someone_elses_personal_id_behaves_like_an_unused_one_and_stays_as_it_was(people, who, kind):
    def answers(id):
        steps = [
            {"op": "promote", "id": id},
            put_memory("Mine.", id=id, kind=kind),
            {"op": "forget", "id": id},
        ]
        replies = []
        for step in steps:
            replies.append(people[who].ask("POST", "/v1/operations", {"operations": [step]}))
            page = people["owner"].pull()
            assert PERSONAL not in [memory["id"] for memory in page["memories"]] + page["withdrawn"]
        return replies

    people["owner"].pull()
    assert answers(PERSONAL) == answers("never-used")
    assert "the diary" in people["owner"].ask("GET", "/v1/memories")["text"]


def test_only_its_author_edits_a_shared_memory_and_an_admin_may_also_forget_it(people):
    edit, forget = put_memory("Changed.", id=SHARED, kind="shared"), {"op": "forget", "id": SHARED}
    assert people["teammate"].deliver(edit, forget) == ["not_author", "not_author"]
    assert people["admin"].deliver(edit, forget) == ["not_author", "delivered"]
    assert people["owner"].deliver(edit) == ["forgotten"]
