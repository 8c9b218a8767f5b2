import pytest
from hypothesis import HealthCheck, settings

from tests.support.user import User

pytest_plugins = ["tests.support.team_fixtures"]

settings.register_profile(
    "quick", derandomize=True, max_examples=60, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture
def user(tmp_path):
    with User(tmp_path) as user:
        yield user
