"""The client of the team server: signing in, delivering the outbox and pulling changes."""
