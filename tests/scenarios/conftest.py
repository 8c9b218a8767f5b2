import pytest

from tests.support.payloads import CHATS


@pytest.fixture(params=CHATS)
def client(request):
    """Each scenario runs once for every client that has hooks."""
    return request.param
