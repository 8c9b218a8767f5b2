"""Claude Desktop's chat, which has only the tools and never says which project it is about."""

from passalong.clients.kit.hooks import Client


class ClaudeDesktop(Client):
    name = "claude-desktop"
    title = "Claude Desktop"
    mcp_names = ("claude-ai",)


CLIENT = ClaudeDesktop()
