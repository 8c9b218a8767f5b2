"""The short-lived process that a client starts at each event."""
