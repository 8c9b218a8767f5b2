import pytest
from playwright.sync_api import expect

from tests.viewer.launch import RunningViewer

expect.set_options(timeout=30_000)


@pytest.fixture
def viewer(user):
    with RunningViewer(user, "--no-open") as viewer:
        yield viewer


@pytest.fixture
def page(browser, viewer):
    """A tab. Its test fails if a page asks for anything outside the viewer, or breaks the viewer's policy."""
    context = browser.new_context()
    page, requested, logged = context.new_page(), [], []
    page.on("request", lambda request: requested.append(request.url))
    page.on("console", lambda message: logged.append(message.text))
    yield page
    context.close()
    assert [url for url in requested if not url.startswith(f"{viewer.origin}/")] == []
    assert [line for line in logged if "Content Security Policy" in line] == []
