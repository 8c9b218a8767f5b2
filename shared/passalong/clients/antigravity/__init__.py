"""Antigravity."""

from passalong.clients.kit.about import About

ABOUT = About("antigravity", "Antigravity", folder=".gemini/config")
