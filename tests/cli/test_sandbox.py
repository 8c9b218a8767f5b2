"""Commands in an agent's sandbox, where our home is read-only and the service is out of reach."""

import subprocess

import pytest

from tests.support.model import give_model
from tests.support.user import PASSALONG

# Mounts $0 read-only, and hides the service's socket.
SANDBOX = '''mount --bind "$0" "$0" && mount -o remount,bind,ro "$0" &&
for socket in $(find "$0" -type s); do mount --bind /dev/null "$socket"; done && exec "$@"'''


@pytest.mark.parametrize("with_service", [False, True])
def test_reading_works_and_saving_names_the_cause(user, with_service):
    unshare = ["unshare", "--map-root-user", "--mount", "--net"]
    if subprocess.run(["env", *unshare, "true"], capture_output=True).returncode:
        pytest.skip("needs Linux namespaces")
    if with_service:
        user.start_service()
    else:
        user.keep_service_away()
        give_model(user)
    user.chat("codex").turn("Remember this: refunds take a day.")
    asking, refusing = user.chat("codex"), user.chat("codex")
    asking.turn("Hello")
    refusing.turn("Do not use memory")
    user.run("list")
    assert (user.state / "memory.db-wal").exists() == with_service

    user.command = [*unshare, "sh", "-c", SANDBOX, str(user.state), PASSALONG]
    in_chat = {"CODEX_SESSION_ID": asking.id}
    for command in (["recall", "refunds"], ["list"]):
        assert "refunds take a day." in user.run(*command, env=in_chat).stdout
    assert with_service or "search: used" in user.run("recall", "getting money back").stdout
    assert "not to use memory" in user.run("recall", "refunds", env={"CODEX_SESSION_ID": refusing.id}, status=1).stderr
    assert "read-only" in user.run("remember", "Invoices are monthly.", env=in_chat, status=1).stderr.lower()
