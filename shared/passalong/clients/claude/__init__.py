"""Claude Code."""

from passalong.clients.kit.about import About

ABOUT = About(
    "claude",
    "Claude Code",
    folder_variable="CLAUDE_CONFIG_DIR",
    folder=".claude",
    # Claude Code gives its hooks their own chat's id, so our start hook puts a copy into the model's shell.
    chat_variables=("PASSALONG_CLAUDE_CHAT", "CLAUDE_CODE_SESSION_ID"),
    has_notes=True,
    own_switches=("settings.json",),
    project_switches=(".claude/settings.local.json", ".claude/settings.json"),
    started_with=("claude",),
)
