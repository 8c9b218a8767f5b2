"""Each client's side of a chat, as the payloads that its hooks receive. The scenarios run over all of them."""

from tests.support.payloads.antigravity import AntigravityChat
from tests.support.payloads.claude import ClaudeChat
from tests.support.payloads.codex import CodexChat
from tests.support.payloads.copilot import CopilotChat
from tests.support.payloads.cursor import CursorChat
from tests.support.payloads.dsh import DshChat
from tests.support.payloads.gemini import GeminiChat
from tests.support.payloads.opencode import OpenCodeChat
from tests.support.payloads.windsurf import DevinChat

CHATS = {
    "claude": ClaudeChat,
    "codex": CodexChat,
    "cursor": CursorChat,
    "dsh": DshChat,
    "gemini": GeminiChat,
    "copilot": CopilotChat,
    "opencode": OpenCodeChat,
    "windsurf": DevinChat,
    "antigravity": AntigravityChat,
}
