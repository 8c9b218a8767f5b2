"""Each client's side of a chat, as the payloads that its hooks receive. The scenarios run over all of them."""

from tests.support.payloads.claude import ClaudeChat
from tests.support.payloads.codex import CodexChat
from tests.support.payloads.cursor import CursorChat
from tests.support.payloads.dsh import DshChat

CHATS = {
    "claude": ClaudeChat,
    "codex": CodexChat,
    "cursor": CursorChat,
    "dsh": DshChat,
}
