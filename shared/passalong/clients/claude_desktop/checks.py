"""Checking Claude Desktop."""

from passalong.clients.claude_desktop.install import Install
from passalong.clients.kit.server_list import ServerListSetup


class Checks(ServerListSetup[Install]):
    """What `doctor` and `verify` look at in Claude Desktop."""
