"""Cursor."""

from passalong.clients.kit.about import About

ABOUT = About(
    "cursor",
    "Cursor",
    folder=".cursor",
    shell_mark="CURSOR_AGENT",
    marks_own_hooks=True,
    hook_variables=("CURSOR_PROJECT_DIR",),
    own_switches=("hooks.json",),
    started_with=("cursor-agent",),
)
