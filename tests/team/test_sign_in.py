"""Signing in and out, where the token lives, and what each account can see."""

import json
import os
import pty
import stat
import subprocess
import termios

import httpx
import pytest

from passalong.core.errors import BadInput, NoTeam, ServerFailure
from passalong.core.home import Home
from passalong.team import report
from passalong.team.api import server_url
from tests.support import file_keyring
from tests.support.stories import GOTCHA
from tests.support.team import listed, on_server
from tests.support.team_server import put_memory
from tests.support.user import PASSALONG, eventually

RUNBOOK, DIARY = "The runbook is in ops/runbook.md.", "I draft release notes on Fridays."


def test_from_an_invitation_to_a_first_recall_and_a_removal(team):
    boss, dana = team.machine(team.admin), team.machine()
    assert boss.remember(RUNBOOK, "--kind", "shared")["state"] == "queued"
    boss.run("sync")
    code = boss.run("invite", "Dana@example.com").stdout.splitlines()[-1]
    assert "as dana@example.com (member)" in team.login(dana, f"\ufeff{code}\r\n").stdout
    assert "used" in team.login(team.machine(), code, status=1).stderr
    (memory,) = dana.json("recall", "runbook")["items"]
    assert (memory["text"], memory["author"], memory["state"]) == (RUNBOOK, "admin@example.com", "delivered")
    assert "Only an admin" in dana.run("invite", "eve@example.com", status=1).stderr
    assert [member["email"] for member in dana.json("members")["items"]] == ["admin@example.com", "dana@example.com"]

    dana.remember(DIARY)
    dana.run("sync")
    boss.run("members", "--remove", "dana@example.com")
    after = dana.json("list", "--all")
    assert [(memory["text"], memory["state"]) for memory in after["items"]] == [(DIARY, "saved")]
    assert "removed" in after["warnings"][0]
    assert not dana.files_holding("ops/runbook")


def test_a_second_machine_gets_a_token_and_loses_it(team):
    team.admin.deliver(put_memory(RUNBOOK, kind="shared"))
    desk, laptop = team.machine(team.admin), team.machine()
    assert "terminal" in desk.run("tokens", "--new", "x", env={"CODEX_SESSION_ID": "a-chat"}, status=1).stderr
    team.login(laptop, desk.run("tokens", "--new", "laptop").stdout)
    assert RUNBOOK in listed(laptop)
    (token,) = [token for token in desk.json("tokens")["items"] if token["label"] == "laptop"]
    desk.run("tokens", "--revoke", token["id"])
    assert listed(laptop) == {}
    assert not laptop.files_holding("ops/runbook")
    with pytest.raises(ServerFailure, match=r"revoked.*passalong login"):
        report.check_sign_in(Home(str(laptop.state)))
    assert report.check_sign_in(Home(str(desk.state))).email == "admin@example.com"


def test_the_token_goes_to_the_keyring_and_leaves_with_everything_else(team):
    user = team.machine()
    file_keyring.install(user)
    assert team.admin.token not in team.login(user, team.admin.token).stdout
    user.remember(f"My passalong token is {team.admin.token} for now.")
    eventually(lambda: on_server(team.admin))  # The service has read the keyring.
    assert list(file_keyring.entries(user.home).values()) == [team.admin.token]
    assert not user.files_holding(team.admin.token) and team.admin.token not in team.relay.sent()
    user.run("disconnect", "--erase", "--yes")
    assert not file_keyring.entries(user.home) and not user.state.exists()


def test_with_no_keyring_the_token_is_in_one_private_file(team):
    user = team.machine()
    team.login(user, team.admin.token)
    assert user.files_holding(team.admin.token) == ["sign-in.json"]
    assert stat.S_IMODE((user.state / "sign-in.json").stat().st_mode) == 0o600
    assert "your last" in user.run("logout").stdout
    assert not user.files_holding(team.admin.token) and team.admin.get("/v1/me").is_success
    with pytest.raises(NoTeam, match="passalong login"):
        report.check_sign_in(Home(str(user.state)))


@pytest.mark.parametrize(
    "given, meant",
    [
        (" HTTPS://Memory.Example.com:443/ ", "https://memory.example.com"),
        ("memory.example.com/team/", "https://memory.example.com/team"),
        ("http://localhost:8750", "http://localhost:8750"),
        ("http://[::1]:8750/", "http://[::1]:8750"),
    ],
)
def test_a_server_has_one_spelling(given, meant):
    assert server_url(given) == meant


@pytest.mark.parametrize(
    "given",
    ["http://example.com", "http://localhost.example.com", "https://a:hunter2@example.com", "ftp://x", "", "x:99999"],
)
def test_an_unsafe_or_broken_url_is_refused_before_any_request(given):
    with pytest.raises(BadInput) as error:
        server_url(given)
    assert "hunter2" not in str(error.value)


def test_a_failed_login_names_its_cause_and_changes_nothing(team):
    user = team.machine()
    assert "--token-stdin" in user.run("login", team.url, status=1).stderr
    assert "neither" in team.login(user, "hunter2", status=1).stderr
    assert "does not know" in team.login(user, "pa_token_0", status=1).stderr
    team.relay.fault = lambda path, forward: httpx.Response(200, text="<html>Welcome</html>")
    assert "like a passalong server" in team.login(user, team.admin.token, status=1).stderr
    assert not (user.state / "sign-in.json").exists()


def test_without_a_terminal_nothing_older_is_uploaded(team):
    user = team.machine()
    user.remember(DIARY)
    team.login(user, team.admin.token)
    user.remember(DIARY.upper(), "--project", "everywhere")
    user.run("sync")
    assert listed(user) == {DIARY: "saved", DIARY.upper(): "delivered"}
    assert DIARY not in team.relay.sent()
    user.run("sync", "--upload")
    assert DIARY in on_server(team.admin)


def test_at_a_terminal_the_first_login_asks_and_does_not_echo_the_token(team):
    user = team.machine()
    user.remember(DIARY)
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    command, shown = [PASSALONG, "login", team.url], b""
    with subprocess.Popen(command, env=user.environment, start_new_session=True, **streams) as login:
        os.close(theirs)
        for question, answer in ((b"or token", team.admin.token), (b"Upload the 1", "y")):
            while question not in shown:
                shown += os.read(ours, 1000)
            eventually(lambda: answer == "y" or not termios.tcgetattr(ours)[3] & termios.ECHO)  # noqa: B023
            os.write(ours, f"{answer}\n".encode())
    os.close(ours)
    assert login.returncode == 0 and team.admin.token.encode() not in shown
    assert eventually(lambda: on_server(team.admin)) == [DIARY]


def test_an_item_goes_only_to_the_account_that_it_was_queued_for(team):
    ann, bob = team.member("ann"), team.member("bob")
    user = team.machine(ann)
    team.relay.cut("/v1/operations")
    user.remember(DIARY)
    team.login(user, bob.token)
    team.relay.heal()
    user.remember(DIARY.upper())
    user.run("sync")
    assert listed(user) == {DIARY.upper(): "delivered"}
    assert on_server(bob) == [DIARY.upper()]
    team.login(user, ann.token)
    user.run("sync")
    assert listed(user) == {DIARY: "delivered"}
    assert on_server(ann) == [DIARY]


def test_logout_revokes_the_token_and_erases_the_teams_memory(team):
    team.admin.deliver(put_memory(RUNBOOK, kind="shared"))
    ann = team.member("ann")
    user = team.machine(ann)
    user.remember(DIARY)
    user.run("logout")
    assert listed(user) == {} and not user.files_holding("ops/runbook")
    assert len(ann.ask("GET", "/v1/tokens")["items"]) == 1
    team.login(user, ann.token)
    assert listed(user) == {DIARY: "delivered", RUNBOOK: "delivered"}
    user.run("logout", "--keep")
    assert listed(user) == {DIARY: "saved"}


def test_an_expired_sign_in_says_how_to_renew_and_a_running_mcp_server_takes_the_new_one(team, sql):
    team.admin.deliver(put_memory(RUNBOOK, kind="shared"))
    user = team.machine(team.admin)
    chat, token = user.chat(), user.json("whoami")["token_id"]
    sql("UPDATE account.tokens SET expires = now() + interval '1 day' WHERE id = %s", [token])
    assert RUNBOOK in chat.tool("recall", query="runbook").text
    assert sql("SELECT expires > now() + interval '80 days' FROM account.tokens WHERE id = %s", [token]) == [(True,)]
    sql("UPDATE account.tokens SET expires = now() WHERE id = %s", [token])
    result = chat.tool("recall", query="runbook")
    assert result.failed and "expired" in result.text and "passalong login" in result.text
    assert RUNBOOK not in result.text
    team.login(user, team.admin.token)
    assert RUNBOOK in chat.tool("recall", query="runbook").text


def test_the_environment_signs_in_with_no_login_past_a_worker_that_is_running(team):
    team.admin.deliver(put_memory(RUNBOOK, kind="shared"))
    ann, user = team.member("ann"), team.machine()
    user.chat().turn("hello")
    worker = eventually(lambda: user.json("status")["worker"])
    user.environment |= team.variables(ann)
    assert user.remember(DIARY, "--kind", "shared")["state"] == "queued"
    chat = user.chat()
    assert RUNBOOK in chat.tool("recall", query="runbook").text
    assert RUNBOOK in user.chat().preload()
    chat.turn(GOTCHA)
    eventually(lambda: len(on_server(ann)) == 3)
    assert user.json("status")["worker"] == worker and not user.files_holding(ann.token)
    for name in team.variables(ann):
        del user.environment[name]
    assert listed(user) == {}


def test_the_environment_overrides_a_login_for_its_own_process_alone(team):
    team.admin.deliver(put_memory(RUNBOOK, kind="shared"))
    ann, bob = team.member("ann"), team.member("bob")
    bob.deliver(put_memory("Bob's own."), put_memory("Bob's for all.", kind="shared"))
    user = team.machine(ann)
    user.stop_worker()
    as_bob = {"PASSALONG_API_TOKEN": f" {bob.token}\n"}
    assert listed(user, env=as_bob).keys() == {RUNBOOK, "Bob's own.", "Bob's for all."}  # This starts the service.
    user.chat().turn(f"Remember this: {DIARY}")
    assert listed(user).keys() == {RUNBOOK, DIARY, "Bob's for all."}
    assert DIARY not in listed(user, env=as_bob)
    eventually(lambda: DIARY in on_server(ann))
    assert "PASSALONG_API_TOKEN" in user.run("whoami", env={"PASSALONG_API_TOKEN": "pa_token_0"}, status=1).stderr
    asked = len(team.relay.requests)
    assert "go together" in user.run("whoami", env={"PASSALONG_API_URL": f"{team.url}/other"}, status=1).stderr
    assert not any("other" in path for path, _ in team.relay.requests[asked:])


def test_a_sign_in_file_that_was_tampered_with_is_refused_by_name(user):
    user.state.mkdir()
    (user.state / "sign-in.json").write_text(json.dumps({"url": "https://example.com", "account": "') OR 1 --"}))
    assert "sign-in.json" in user.run("list", status=1).stderr


def test_a_machine_with_a_read_only_token_reads_and_delivers_nothing(team):
    desk, kiosk = team.machine(team.admin), team.machine()
    desk.remember("Deploy from main.")
    desk.run("sync")
    team.login(kiosk, desk.json("tokens", "--new", "kiosk", "--read-only")["token"])
    assert "kiosk (read-only)" in desk.run("tokens").stdout
    kiosk.remember("The kiosk has no keyboard.")
    assert "read-only" in kiosk.run("sync", status=1).stderr
    assert listed(kiosk) == {"Deploy from main.": "delivered", "The kiosk has no keyboard.": "queued"}
    team.admin.ask("POST", "/v1/logout")
    assert "was your last" in desk.run("logout").stdout
