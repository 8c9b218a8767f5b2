"""Going on with an earlier chat: finding it, reading what it allows, and writing its brief. No text is stored."""
