"""Codex."""

from passalong.clients.kit.about import About

ABOUT = About(
    "codex",
    "Codex",
    folder_variable="CODEX_HOME",
    folder=".codex",
    chat_variables=("CODEX_SESSION_ID",),
    has_notes=True,
    own_switches=("config.toml",),
    project_switches=(".codex/config.toml",),
    started_with=("codex",),
)
