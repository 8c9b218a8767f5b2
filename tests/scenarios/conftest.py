import os

import pytest

from tests.support.payloads import CHATS

# With SERVICE=absent or SERVICE=killed in the environment, every client's scenarios run that way.
_STATE = os.environ.get("SERVICE", "")
_CASES = [f"{name} {_STATE}".strip() for name in CHATS] + ([] if _STATE else ["codex absent", "claude killed"])


@pytest.fixture(params=_CASES)
def client(request, user):
    """Each scenario runs for every client that has hooks, and also with no service and with one that gets killed."""
    name, _, state = request.param.partition(" ")
    if state:
        {"absent": user.keep_service_away, "killed": user.kill_service_at_random}[state]()
    return name
