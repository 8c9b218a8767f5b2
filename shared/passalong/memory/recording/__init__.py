"""Writing down a chat's events, obeying its privacy commands, and judging its turns."""
