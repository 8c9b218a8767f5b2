"""Gemini CLI."""

from passalong.clients.kit.about import About

ABOUT = About(
    "gemini",
    "Gemini CLI",
    shell_mark="GEMINI_CLI",
    started_with=("gemini", "-i"),
)
