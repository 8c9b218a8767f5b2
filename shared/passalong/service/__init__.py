"""What answers the relays: hooks, tools, MCP and the background jobs."""
