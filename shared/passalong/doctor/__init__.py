"""Finding out whether memory works, and what to do where it does not."""
