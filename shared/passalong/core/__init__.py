"""The product's words: events, turns, memories, projects, settings and errors."""
