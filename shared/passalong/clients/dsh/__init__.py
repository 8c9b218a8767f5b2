"""DSH."""

from passalong.clients.kit.about import About

ABOUT = About(
    "dsh",
    "DSH",
    folder_variable="DSH_HOME",
    folder=".dsh",
    chat_variables=("DSH_SESSION_ID",),
    own_switches=("cordis.patch.yml",),
    # Its other profiles take no prompt.
    started_with=("dsh", "--profile", "headless"),
)
