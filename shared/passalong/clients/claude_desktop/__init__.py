"""Claude Desktop."""

from passalong.clients.kit.about import About

ABOUT = About(
    "claude-desktop",
    "Claude Desktop",
)
