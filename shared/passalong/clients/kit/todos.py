"""The agent's todo list, in the clients and settings that give it one."""

from passalong.clients.kit.fields import items, text

_WHOLE_LISTS = ("todowrite", "writetodos", "updateplan")
_WORDING = ("content", "description", "step")

# Each entry's status and words.
Todos = tuple[tuple[str, str], ...]


def after_call(todos: Todos, tool: str, arguments: object) -> Todos:
    """The list as a tool call leaves it. Claude Code's tasks are numbered from 1, in the order of their creation."""
    name = tool.replace("_", "").lower()
    if name in _WHOLE_LISTS:
        entries = items(arguments, "todos") or items(arguments, "plan")
        return tuple((text(one, "status"), next(filter(None, (text(one, k) for k in _WORDING)), "")) for one in entries)
    if name == "taskcreate":
        return (*todos, ("pending", text(arguments, "subject")))
    if name == "taskupdate":
        changed = (text(arguments, "status"), text(arguments, "subject"))
        return tuple(
            (changed[0] or status, changed[1] or words) if str(number) == text(arguments, "taskId") else (status, words)
            for number, (status, words) in enumerate(todos, 1)
        )
    return todos
