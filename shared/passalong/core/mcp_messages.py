"""The tools in the MCP SDK's types, for the local server and the team's alike."""

from mcp import types

from passalong.core.tools import Tool


def described(tool: Tool) -> types.Tool:
    """A tool as `tools/list` gives it."""
    # Codex asks for approval unless a tool only reads, or is neither destructive nor open to the world.
    hints = types.ToolAnnotations(
        read_only_hint=tool.reads and not tool.needs_approval,
        destructive_hint=tool.needs_approval,
        open_world_hint=False,
    )
    return types.Tool(name=tool.name, description=tool.description, input_schema=tool.schema, annotations=hints)


def result(text: str, failed: bool) -> types.CallToolResult:
    """What a call gives the model."""
    return types.CallToolResult(content=[types.TextContent(type="text", text=text)], is_error=failed)
