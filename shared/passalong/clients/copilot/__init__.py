"""GitHub Copilot."""

from passalong.clients.kit.about import About

ABOUT = About(
    "copilot",
    "GitHub Copilot",
    folder_variable="COPILOT_HOME",
    folder=".copilot",
    chat_variables=("COPILOT_AGENT_SESSION_ID",),
    hook_variables=("COPILOT_CLI",),
    own_switches=("hooks/passalong.json", "settings.json"),
    project_switches=(".github/copilot/settings.local.json", ".github/copilot/settings.json"),
    started_with=("copilot", "-i"),
)
