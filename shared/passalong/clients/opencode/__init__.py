"""OpenCode."""

from passalong.clients.kit.about import About

ABOUT = About(
    "opencode",
    "OpenCode",
    chat_variables=("PASSALONG_OPENCODE_CHAT",),
    started_with=("opencode", "--prompt"),
)
