"""The one way in. The service calls it for each relay, and a relay that finds no service calls it itself."""

from passalong.core import requester
from passalong.core.home import Home
from passalong.relay import Message
from passalong.service import background
from passalong.service.hooks import serving


def handle(request: Message) -> Message:
    """Answer a request.

    The reply's `output` is for the client. If it has `finish`, call that with whether the output was delivered.
    """
    home = Home(request["home"])
    with requester.serving(request):
        if request["operation"] == "hook":
            return serving.answer(home, request)
        if request["operation"] == "mcp":
            from passalong.service import mcp  # The SDK takes a second to load.

            return {"output": mcp.answer(home, request)}
        background.wake(home)
        return {}
