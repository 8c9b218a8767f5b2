"""Tool results that brought the model somebody else's text."""

from passalong.core.turn import READ, Step

# These hand the model's own plan or list back to it.
_ECHOES = ("exitplanmode", "updateplan", "todowrite", "writetodos", "taskcreate", "taskupdate", "reportintent")


def read_steps(tool: str, output: str, call: str = "") -> list[Step]:
    """The step for a tool that neither runs, edits nor asks, if it returned any text and is not one of ours."""
    if not tool or not output or "passalong" in tool or tool.replace("_", "").lower() in _ECHOES:
        return []
    return [Step(READ, tool, None, output, call)]
