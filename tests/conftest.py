import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.support.user import User

pytest_plugins = ["tests.support.team_fixtures"]

# A shell's background job ignores Ctrl-C, and so would every process that a test starts and interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "quick", derandomize=True, max_examples=60, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture
def user(tmp_path):
    with User(tmp_path) as user:
        yield user


# Not for the session: Playwright keeps an event loop running in this thread, which other tests' loops cannot share.
@pytest.fixture(scope="module")
def browser():
    from tests.viewer.launch import CHROMIUM, chromium  # Most tests have no use for Playwright.

    if not CHROMIUM:
        pytest.skip("needs chromium on PATH")
    with chromium() as browser:
        yield browser
