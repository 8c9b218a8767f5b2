import pytest

from tests.rig import sandbox


@pytest.fixture
def connect(user):
    """Connect real clients, given as their rig modules, and approve what a user would.

    The rig runs most clients headless, so such runs count as a person's unless the test asks for the `defaults`.
    """

    def connect(*clients, defaults=False):
        if not defaults:
            user.run("config", "capture_headless", "on")
        user.run("connect", *(client.NAME for client in clients), "--yes", env=sandbox.combined(user.home, *clients))
        for client in clients:
            client.approve(user.home, user.project())

    return connect
