"""What we are called in the clients' settings."""

NAME = "passalong"
# Our plugin, in our marketplace.
PLUGIN = f"{NAME}@{NAME}"
