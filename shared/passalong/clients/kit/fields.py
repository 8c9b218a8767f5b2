"""Reading a client's JSON, in which any field may be missing, null or of another type."""


def at(value: object, *path: str | int) -> object:
    """The value under a path of keys and array positions, or None."""
    for key in path:
        if isinstance(key, int):
            value = value[key] if isinstance(value, list) and key < len(value) else None
        else:
            value = value.get(key) if isinstance(value, dict) else None
    return value


def text(value: object, *path: str | int) -> str:
    """The string under a path, or an empty one. A lone surrogate, which JSON allows, becomes "?"."""
    found = at(value, *path)
    return found.encode(errors="replace").decode() if isinstance(found, str) else ""


def number(value: object, *path: str) -> int | None:
    """The integer under a path, or None."""
    found = at(value, *path)
    return found if type(found) is int else None


def mapping(value: object, *path: str) -> dict[str, object]:
    """The object under a path, or an empty one."""
    found = at(value, *path)
    return found if isinstance(found, dict) else {}


def items(value: object, *path: str) -> list[object]:
    """The array under a path, or an empty one."""
    found = at(value, *path)
    return found if isinstance(found, list) else []


def content(value: object, *path: str) -> str:
    """A message's text, whether it is one string or a list of blocks."""
    blocks = (text(block, "text") for block in items(value, *path))
    return text(value, *path) or "\n".join(filter(None, blocks))
