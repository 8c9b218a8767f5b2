"""`passalong login` in a real process, Chromium, the team server and a real identity provider."""

import re
import secrets
import subprocess
from contextlib import ExitStack
from urllib.parse import parse_qsl, urlsplit

import pytest
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from playwright.sync_api import expect

from passalong.core import clock
from passalong.server import members
from passalong.server.database import prepared
from tests.support.team_server import Person, TeamServer, found
from tests.support.user import PASSALONG, eventually

expect.set_options(timeout=30_000)
DESKTOP, SSH = {"BROWSER": "true"}, {"BROWSER": "true", "SSH_CONNECTION": "made up"}
VERIFIER, BACK = "v" * 43, "http://127.0.0.1:8751/callback"


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


class Company(ExitStack):
    """An organisation with a domain of its own, and the ways in which its people sign in."""

    def __init__(self, server, provider, page, user):
        super().__init__()
        self.server, self.provider, self.page, self.user = server, provider, page, user
        self.name = f"acme-{secrets.token_hex(4)}"
        self.domain = f"{self.name}.example"
        self.dana = f"dana@{self.domain}"
        self.admin = self.enter_context(Person(server.url, found(server.database, f"boss@{self.domain}", self.name)))
        self.stranger = self.enter_context(Person(server.url))

    def open_domain(self):
        self.user.run("server", "domains", "--database", self.server.database, "--org", self.name, "--add", self.domain)

    def login(self, env=DESKTOP):
        """The running command, and the line that says where to go."""
        command, pipe = [PASSALONG, "login", self.server.url], subprocess.PIPE
        options = {"stdin": subprocess.DEVNULL, "stdout": pipe, "stderr": pipe, "text": True}
        process = self.enter_context(subprocess.Popen(command, env=self.user.environment | env, **options))
        self.callback(process.kill)
        return process, process.stderr.readline()

    def identify(self, subject, address=None):
        """Log in at the provider, which has forgotten any earlier person."""
        if address:
            self.page.context.clear_cookies()
            self.page.goto(address)
        self.page.fill("[name=subject]", subject)
        self.page.get_by_role("button", name="Log in").click()

    def consent(self):
        self.page.get_by_role("button", name=self.name).click()

    def sign_in(self, subject, consents=True):
        """The exit status and the output of a whole `passalong login`."""
        process, line = self.login()
        self.identify(subject, line.split()[-1])
        if consents:
            self.consent()
        return ended(process)

    def on_device(self, subject):
        """Go as far as the consent page with no command running. Returns a function that asks for the token."""
        code = self.stranger.post("/oauth/device", data={"client_id": "passalong"}).json()
        self.page.context.clear_cookies()
        self.enter_code(code["verification_uri"], code["user_code"])
        self.identify(subject)
        grant = {"grant_type": "urn:ietf:params:oauth:grant-type:device_code", "device_code": code["device_code"]}
        return lambda **more: self.stranger.post(
            "/oauth/token", data={"client_id": "passalong", **grant, **more}
        ).json()

    def enter_code(self, address, code):
        self.page.goto(address)
        self.page.fill("[name=code]", code)
        self.page.get_by_role("button", name="Continue").click()

    def account(self, subject, **more):
        """Whom the server takes a subject for, or its refusal."""
        ask = self.on_device(subject)
        self.consent()
        self.shows("Approved")
        if "error" in (reply := ask(**more)):
            return reply["error_description"]
        with Person(self.server.url, reply["access_token"]) as person:
            return person.ask("GET", "/v1/me")

    def refuses(self, subject, cause):
        ask = self.on_device(subject)
        self.shows(cause)
        assert cause in ask()["error_description"]

    def shows(self, text):
        expect(self.page.locator("main")).to_contain_text(text)

    def members(self):
        return {one["email"]: one["status"] for one in self.admin.ask("GET", "/v1/members")["items"]}


def ended(process):
    output, errors = process.communicate(timeout=120)
    assert "Traceback" not in errors and "pa_token_" not in output + errors
    return process.returncode, output + errors


@pytest.fixture
def company(open_server, provider, page, user):
    with Company(open_server, provider, page, user) as company:
        yield company


def test_an_invited_person_consents_joins_and_signs_in_again_after_expiry(company, provider, page, user, sql):
    code = company.admin.invite(company.dana)
    company.admin.ask("POST", "/v1/memories", {"text": "Deploy from main.", "kind": "shared"})
    subject, opened = provider.account(company.dana), user.folder / "opened"
    process, _ = company.login({"BROWSER": f"sh -c 'echo \"$0\" > {opened}' %s"})
    address = eventually(lambda: opened.exists() and opened.read_text().strip())
    assert "code_challenge_method=S256" in address
    company.identify(subject, address)
    for words in (company.dana, company.server.url, provider.issuer, "What will leave the machine"):
        company.shows(words)
    assert company.members()[company.dana] == "invited"
    company.consent()
    status, said = ended(process)
    assert status == 0 and f"Signed in to {company.name} as {company.dana} (member)" in said
    assert user.texts() == ["Deploy from main."]
    assert company.stranger.post("/v1/join", json={"code": code}).status_code == 401

    me = user.json("whoami")
    sql("UPDATE account.tokens SET expires = now() WHERE id = %s", [me["token_id"]])
    assert "in your browser" in user.run("whoami", status=1).stderr
    assert company.sign_in(subject)[0] == 0
    assert user.json("whoami")["account"] == me["account"]
    assert "is revoked" in user.run("logout").stdout


def test_over_ssh_a_code_is_entered_elsewhere(company, provider, user):
    company.open_domain()
    process, line = company.login(SSH)
    address, code = re.search(r"open (\S+) and enter (\S+)", line).groups()
    company.enter_code(address, "AAAA-AAAA")
    company.shows("mistyped")
    company.enter_code(address, code.lower().replace("-", " "))
    company.identify(provider.account(company.dana.upper()))
    company.shows(f"terminal shows {code}")
    company.consent()
    assert ended(process)[0] == 0
    assert user.json("whoami")["email"] == company.dana


def test_a_refusal_and_a_cancellation_reach_the_terminal(company, provider, page, user):
    subject = provider.account(company.dana)
    status, said = company.sign_in(subject, consents=False)
    assert status == 1 and f"{company.dana} is not invited" in said
    company.shows("is not invited")

    company.admin.invite(company.dana)
    process, line = company.login()
    company.identify(subject, line.split()[-1])
    page.get_by_role("button", name="Cancel").click()
    status, said = ended(process)
    assert status == 1 and "cancelled" in said
    assert company.members()[company.dana] == "invited" and not (user.state / "sign-in.json").exists()


@pytest.mark.parametrize(
    "fault, cause",
    [
        ({"iss": "https://other.example"}, "another issuer"),
        ({"aud": "another-client"}, "another audience"),
        ({"nonce": "another"}, "nonce of another sign-in"),
        ({"exp": 1_000_000_000}, "has expired"),
        ({"signature": "wrong"}, "bad_signature"),
        ({"verified": False}, "has not verified your address"),
    ],
)
def test_a_faulty_identity_is_refused_with_its_cause(company, provider, fault, cause):
    company.admin.invite(company.dana)
    company.refuses(provider.account(company.dana, **fault), cause)
    assert company.members()[company.dana] == "invited"


def test_a_wrong_state_is_refused_at_the_server_and_on_loopback_and_ends_nothing(company, provider, page):
    company.admin.invite(company.dana)
    process, line = company.login()
    page.goto(address := line.split()[-1])
    other = page.context.new_page()
    for callback in (f"{company.server.url}/oauth/callback", dict(parse_qsl(urlsplit(address).query))["redirect_uri"]):
        assert other.goto(f"{callback}?code=made-up&state=wrong").status == 403
        assert "state of another sign-in" in other.content()
    company.identify(provider.account(company.dana))
    company.consent()
    assert ended(process)[0] == 0


def test_an_answer_in_another_servers_name_is_not_redeemed(company):
    process, line = company.login()
    asked = dict(parse_qsl(urlsplit(line.split()[-1]).query))
    company.stranger.get(
        asked["redirect_uri"], params={"state": asked["state"], "code": "x", "iss": "https://a.example"}
    )
    status, said = ended(process)
    assert status == 1 and "another server" in said


def test_a_code_needs_loopback_and_its_verifier_and_works_once(company, provider, page):
    company.admin.invite(company.dana)
    client = {"client_id": "passalong", "redirect_uri": BACK}
    proof = {"code_challenge": create_s256_code_challenge(VERIFIER), "code_challenge_method": "S256"}
    asked = client | proof | {"response_type": "code"}
    faults = (
        {"redirect_uri": "https://a.example/callback"},
        {"code_challenge_method": "plain"},
        dict.fromkeys(proof, ""),
    )
    for fault in (*faults, {"state": "\0"}, {"client_id": "other"}):
        assert company.stranger.get("/oauth/authorize", params=asked | fault).status_code == 422
    address = company.stranger.build_request("GET", "/oauth/authorize", params=asked).url
    company.identify(provider.account(company.dana), str(address))
    # The form is sent without following the reply, since nothing of ours listens at BACK.
    form = {name: page.locator(f"[name={name}]").get_attribute("value") for name in ("state", "organisation")}
    assert company.stranger.post("/oauth/consent", data=form).status_code == 403, "It has not this browser's cookie."
    reply = page.request.post(f"{company.server.url}/oauth/consent", form=form, max_redirects=0)
    grant = client | {"grant_type": "authorization_code"} | dict(parse_qsl(urlsplit(reply.headers["location"]).query))
    tries = [
        company.stranger.post("/oauth/token", data=grant | {"code_verifier": one})
        for one in ("w" * 43, *[VERIFIER] * 2)
    ]
    assert [one.status_code for one in tries] == [400, 200, 400]


def test_a_device_code_gives_nothing_before_consent_or_after_its_time(company, provider, sql):
    company.admin.invite(company.dana)
    ask = company.on_device(provider.account(company.dana))
    company.shows("What will leave")
    assert ask()["error"] == "authorization_pending"
    company.consent()
    company.shows("Approved")
    sql("UPDATE account.attempts SET expires = now() WHERE progress::text LIKE %s", [f"%{company.dana}%"])
    assert ask()["error"] == "invalid_grant"


def test_an_account_is_its_subject_whatever_its_address_and_the_providers_keys(company, provider):
    company.open_domain()
    subject = provider.account(company.dana)
    first = company.account(subject)
    provider.rotate_keys()
    provider.account("married@elsewhere.example", subject=subject)
    assert company.account(subject)["account"] == first["account"]
    company.refuses(provider.account(company.dana), "another identity")
    company.refuses(provider.account(f"eve@not-{company.domain}"), "is not invited")
    company.refuses("nobody", "did not sign you in")


def test_no_token_outlives_the_providers_last_word(company, provider, sql):
    company.open_domain()
    subject, url = provider.account(company.dana), company.server.url
    ask = company.on_device(subject)
    company.consent()
    company.shows("Approved")

    def let_pass(days):
        earlier = "UPDATE account.members SET vouched_until = vouched_until - %s * interval '1 day' WHERE email LIKE %s"
        sql(earlier, [days, f"%@{company.domain}"])

    with Person(url, ask()["access_token"]) as desk:
        let_pass(89)
        with desk.second_machine() as cloud:
            ends = [person.ask("POST", "/v1/renew")["token_expires"] for person in (desk, cloud)]
            ends += [token["expires"] for token in desk.ask("GET", "/v1/tokens")["items"]]
            assert len(ends) == 4 and max(ends) < clock.now(2 * 86_400)
            let_pass(2)
            for person in (desk, cloud):
                for route in ("/v1/renew", "/v1/tokens", "/mcp"):
                    assert person.post(route, json={}).headers["Passalong-Reason"] == "expired"
            assert company.admin.get("/v1/me").is_success, "No provider answers for an account made with a code."

            company.account(subject)
            assert cloud.ask("GET", "/v1/me")["token_expires"] > clock.now(89 * 86_400)
            let_pass(91)
            with prepared(company.server.database) as tx:
                recovered = members.recover(tx, company.dana, company.name, revoke_others=True)
            assert recovered.identity.token_expires > clock.now(89 * 86_400)
            assert cloud.get("/v1/me").headers["Passalong-Reason"] == "revoked"


def test_an_invitation_that_is_cancelled_before_consent_ends_the_sign_in(company, provider):
    company.admin.invite(company.dana)
    ask = company.on_device(provider.account(company.dana))
    company.shows("What will leave")
    company.admin.ask("DELETE", f"/v1/members/{company.dana}")
    company.consent()
    company.shows("is not invited")
    assert "is not invited" in ask()["error_description"]


def test_a_removed_member_comes_back_only_by_invitation_and_to_a_new_account(company, provider):
    company.open_domain()
    subject = provider.account(company.dana)
    first = company.account(subject)
    company.admin.ask("DELETE", f"/v1/members/{company.dana}")
    company.refuses(subject, "You were removed")
    company.admin.invite(company.dana, "admin")
    again = company.account(subject)
    assert again["role"] == "admin" and again["account"] != first["account"]


def test_an_account_made_with_a_code_is_linked_only_by_one_of_its_tokens(company, provider, user, sql):
    subject = provider.account(company.dana)
    with company.admin.add(company.dana) as dana, dana.second_machine(read_only=True) as reader:
        for token in ("", company.admin.token, reader.token):
            assert "not linked" in company.account(subject, former_token=token)
        user.run("login", company.server.url, "--token-stdin", input=dana.token)
        me = dana.ask("GET", "/v1/me")
    sql("UPDATE account.tokens SET expires = now() WHERE id = %s", [me["token_id"]])
    assert company.sign_in(subject)[0] == 0
    assert user.json("whoami")["account"] == company.account(subject)["account"] == me["account"]


def test_a_provider_that_calls_itself_otherwise_is_not_used(server, provider, user):
    with (
        TeamServer(server.database, *provider.options, "--issuer", f"{provider.issuer}/") as copy,
        Person(copy.url) as http,
    ):
        code = http.post("/oauth/device", data={"client_id": "passalong"}).json()["user_code"]
        assert "calls itself another issuer" in http.post("/device", data={"code": code}).text
    run = ("server", "run", "--database", server.database, "--issuer")
    assert "--client-id" in user.run(*run, provider.issuer, status=1).stderr
    assert "https://" in user.run(*run, "ftp://127.0.0.1", "--client-id", "x", status=1).stderr
