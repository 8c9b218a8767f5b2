"""Invitations, tokens and removal."""

from concurrent.futures import ThreadPoolExecutor

from passalong.core import clock
from passalong.core.wire import REASON_HEADER, TOKENS_PER_MEMBER
from tests.support.team_server import Person, put_memory


def refusal(reply):
    return reply.status_code, reply.headers.get(REASON_HEADER)


def expire_in(sql, person, interval):
    token = person.ask("GET", "/v1/me")["token_id"]
    sql("UPDATE account.tokens SET expires = now() + %s::interval WHERE id = %s", [interval, token])


def test_each_way_of_losing_access_has_its_own_reason(server, sql, admin, owner, teammate, nobody):
    expired, revoked = owner.second_machine(), owner.second_machine()
    expire_in(sql, expired, "-1 second")
    revoked.ask("POST", "/v1/logout")
    admin.ask("DELETE", "/v1/members/Teammate@Example.com")
    people = {"no_token": nobody, "unknown_token": Person(server.url, "pa_token_wrong")}
    people |= {"expired": expired, "revoked": revoked, "removed": teammate}
    for reason, person in people.items():
        for route in ("/v1/exchange", "/v1/renew", "/v1/tokens"):
            assert refusal(person.post(route, json={})) == (401, reason)
    assert [token["id"] for token in owner.ask("GET", "/v1/tokens")["items"]] == [owner.pull()["identity"]["token_id"]]


def test_an_active_user_renews_their_own_sign_in(sql, owner):
    expire_in(sql, owner, "1 hour")
    renewed = owner.ask("POST", "/v1/renew")
    assert renewed["token_expires"] > clock.now(89 * 86400)
    assert owner.ask("GET", "/v1/me") == renewed


def test_a_lost_laptop_is_revoked_from_another_machine(owner):
    laptop = owner.second_machine()
    [token] = [token for token in owner.ask("GET", "/v1/tokens")["items"] if token["label"] == "second"]
    owner.ask("DELETE", f"/v1/tokens/{token['id']}")
    assert refusal(laptop.get("/v1/memories")) == (401, "revoked")


def test_tokens_are_limited_in_number(owner):
    statuses = [owner.post("/v1/tokens", json={}).status_code for _ in range(TOKENS_PER_MEMBER)]
    assert statuses == [201] * (TOKENS_PER_MEMBER - 1) + [409]


def test_tokens_and_codes_are_stored_only_as_hashes(server, admin, stored):
    for secret in (admin.token, admin.invite("new@example.com")):
        assert secret[-32:] not in stored() + server.log()
        assert secret[-32:].encode().hex() not in stored()


def test_an_invitation_works_once_even_in_a_race(admin, nobody):
    code = admin.invite("new@example.com", "admin")
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda _: nobody.post("/v1/join", json={"code": code}), range(6)))
    assert sorted(reply.status_code for reply in replies) == [201] + [401] * 5
    assert {"email": "new@example.com", "role": "admin", "status": "active"} in admin.ask("GET", "/v1/members")["items"]


def test_an_invitation_ends_when_replaced_cancelled_expired_or_its_maker_is_removed(sql, admin, nobody):
    codes = [admin.invite(f"{name}@example.com") for name in ("replaced", "cancelled", "late")]
    codes.append(admin.add("leaver@example.com", "admin").invite("friend@example.com"))
    admin.invite("replaced@example.com")
    admin.ask("DELETE", "/v1/members/cancelled@example.com")
    sql("UPDATE account.invitations SET expires = now() WHERE email = 'late@example.com'")
    admin.ask("DELETE", "/v1/members/leaver@example.com")
    for code in codes:
        assert refusal(nobody.post("/v1/join", json={"code": code})) == (401, "bad_invitation")


def test_no_invitation_opens_an_existing_account(admin, owner, outsider, stored):
    owner.deliver(put_memory("The wombat diary."), put_memory("The runbook.", kind="shared"))
    assert refusal(admin.post("/v1/invitations", json={"email": "OWNER@example.com"})) == (409, "conflict")
    assert outsider.pull()["memories"] == []

    admin.ask("DELETE", "/v1/members/owner@example.com")
    page = admin.add("owner@example.com").pull()

    assert [memory["text"] for memory in page["memories"]] == ["The runbook."]
    assert "wombat" not in stored()
    assert refusal(owner.get("/v1/memories")) == (401, "removed")


def test_an_organisation_always_keeps_an_admin(admin):
    assert refusal(admin.delete("/v1/members/admin@example.com")) == (409, "conflict")
    removals = [(admin.add("second@example.com", "admin"), "admin"), (admin, "second")]
    with ThreadPoolExecutor(2) as pool:
        replies = list(pool.map(lambda r: r[0].delete(f"/v1/members/{r[1]}@example.com"), removals))
    assert sorted(reply.status_code for reply in replies) == [204, 401]
