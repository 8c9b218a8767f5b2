import pytest

from tests.rig import sandbox


@pytest.fixture
def connect(user):
    """Connect real clients, given as their rig modules, and approve what a user would."""

    def connect(*clients):
        user.run("connect", *(client.NAME for client in clients), "--yes", env=sandbox.combined(user.home, *clients))
        for client in clients:
            client.approve(user.home, user.project())

    return connect
