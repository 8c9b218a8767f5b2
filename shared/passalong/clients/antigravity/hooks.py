"""Google Antigravity. Its hooks carry no prompt, output or reply, so it has only the tools and the rule."""

from collections.abc import Mapping

from passalong.clients.kit.hooks import Client, Payload


class Hooks(Client):
    """How Antigravity calls us, and how it is answered."""

    mcp_names = ("antigravity",)
    rule_in_context = False

    def runs(self, payload: Payload, environment: Mapping[str, str]) -> bool:
        # After `agy plugin import claude`.
        return "conversationId" in payload and "workspacePaths" in payload
