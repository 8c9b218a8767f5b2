"""Windsurf."""

from passalong.clients.kit.about import About

ABOUT = About("windsurf", "Windsurf", folder=".codeium/windsurf", hook_variables=("DEVIN_PROJECT_DIR",))
