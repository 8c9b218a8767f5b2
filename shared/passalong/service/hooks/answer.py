"""A hook's reply, gathered piece by piece so that a late failure does not lose an early confirmation."""

from collections.abc import Callable

from passalong.clients.kit.hooks import Client
from passalong.core.events import Reply
from passalong.core.frame import quoted
from passalong.core.terminal import printable


class Answer:
    def __init__(self) -> None:
        self.context: list[str] = []
        self.notices: list[str] = []
        self.allow_tool = self.failed = self.ends_turn = False
        self.arguments: dict[str, object] | None = None
        # What to write down once the client has the reply: what it was handed, and what its user was told.
        self.on_delivery: list[Callable[[], None]] = []

    def record_delivery(self) -> None:
        """Write down what the reply has brought about."""
        for record in self.on_delivery:
            record()

    def reply(self, client: Client) -> Reply:
        """The whole reply. Where a hook cannot show the user a line, the model is asked to pass it on."""
        lines = map(printable, dict.fromkeys(self.notices))
        # An indented line belongs to the one before it.
        notice = "\n".join(line if line.startswith(" ") else f"passalong: {line}" for line in lines)
        if self.ends_turn and notice:
            return Reply(notice=notice, ends_turn=True)
        context = self.context
        if notice and not client.shows_notices:
            one_line = quoted(" ".join(notice.splitlines()))
            context = [f"Begin your reply by showing the user this notice, as it is: {one_line}", *context]
        return Reply("\n\n".join(filter(None, context)), notice, self.allow_tool, self.failed, arguments=self.arguments)

    def size(self) -> int:
        """The most bytes of context that the reply has used so far."""
        return sum(len(part.encode()) + 80 for part in (*self.context, *self.notices))
