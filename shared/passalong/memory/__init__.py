"""Remember, recall and forget: an entry point's only way to the store."""
