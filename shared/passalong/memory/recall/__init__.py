"""Finding memories, and choosing what a chat is handed."""
