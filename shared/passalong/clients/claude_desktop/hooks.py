"""Claude Desktop's chat, which has only the tools and never says which project it is about."""

from passalong.clients.kit.hooks import Client


class Hooks(Client):
    """How Claude Desktop calls us, and how it is answered."""

    mcp_names = ("claude-ai",)
