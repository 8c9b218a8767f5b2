"""Remember, recall and forget: the only way to the store."""
