"""The tools that models call, over MCP or through a native plugin."""
