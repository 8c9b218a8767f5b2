"""JSON with comments and trailing commas, edited by splicing so that every other byte stays.

Containers that we create always span lines, and one of the user's `{}` or `[]` is filled without a line
break. That is how a removal knows which emptied containers to take away too.
"""

import json
import re
from collections.abc import Callable, Sequence
from typing import Any

from passalong.clients.kit.config.file import Broken
from passalong.clients.kit.config.json_syntax import Item, Node, parse

Keys = Sequence[str]
NEW_FILE = "{\n}\n"


def load(text: str) -> dict[str, Any]:
    """The file's top-level object, which is empty for a blank file."""
    root = parse(text)
    return dict(root.value) if root else {}


def load_strict(text: str) -> dict[str, Any]:
    """As `load`, for a client that reads neither comments nor trailing commas."""
    value = load(text)
    try:
        json.loads(text if text.strip() else "{}")
    except json.JSONDecodeError as error:
        raise Broken("its client accepts no comments or trailing commas", error.lineno) from error
    return value


def set_key(text: str, keys: Keys, value: object) -> str:
    """Set a nested key, creating the objects above it."""
    trail = _trail(text, keys)
    if not trail:
        return set_key(f"{text}\n{NEW_FILE}" if text else NEW_FILE, keys, value)
    node, missing = trail[-1], keys[len(trail) - 1 :]
    if not missing:
        if json.dumps(node.value, sort_keys=True) == json.dumps(value, sort_keys=True):
            return text
        return text[: node.start] + _dump(text, value, _indent(text, node.start)) + text[node.end :]
    for key in reversed(missing[1:]):
        value = {key: value}
    return _append(text, node, f"{json.dumps(missing[0], ensure_ascii=False)}: ", value)


def remove_key(text: str, keys: Keys) -> str:
    """Remove a nested key, and the objects that were made to hold it."""
    trail = _trail(text, keys)
    if len(trail) <= len(keys):
        return text
    while len(trail) > len(keys):  # A key may be written twice.
        text = _cut(text, trail[-2], next(item for item in trail[-2].items if item.node is trail[-1]))
        trail = _trail(text, keys)
    return _prune(text, keys[:-1])


def set_entries(text: str, keys: Keys, entries: Sequence[object], ours: Callable[[Any], bool]) -> str:
    """Make `entries` the only ones of ours in an array. No entries removes ours."""
    trail = _trail(text, keys)
    if len(trail) <= len(keys):
        return set_key(text, keys, list(entries)) if entries else text
    array = trail[-1]
    if not isinstance(array.value, list):
        raise Broken.at(text, array.start, f"{'.'.join(keys)} should be an array")
    stale = [index for index, entry in enumerate(array.value) if ours(entry)]
    if [array.value[index] for index in stale] == list(entries):
        return text
    for index in reversed(stale):
        text = _cut(text, array, array.items[index])
        array = _trail(text, keys)[-1]
    for entry in entries:
        text = _append(text, _trail(text, keys)[-1], "", entry)
    return _prune(text, keys)


def follow(text: str, rewritten: str) -> str:
    """Make in `text` the changes of a program that rewrote the whole file in its own layout."""

    def visit(text: str, keys: Keys, old: dict[str, Any], new: dict[str, Any]) -> str:
        for key, value in new.items():
            if isinstance(value, dict) and isinstance(old.get(key, {}), dict):
                text = visit(text, [*keys, key], old.get(key, {}), value)
            else:
                text = set_key(text, [*keys, key], value)
        for key in old.keys() - new.keys():
            text = remove_key(text, [*keys, key])
        return text

    return visit(text, [], load(text), load(rewritten))


def _trail(text: str, keys: Keys) -> list[Node]:
    """The root and then each key's value, as far as they exist."""
    root = parse(text)
    if not root:
        return []
    trail = [root]
    for depth, key in enumerate(keys):
        if not isinstance(trail[-1].value, dict):
            raise Broken.at(text, trail[-1].start, f"{'.'.join(keys[:depth])} should be an object")
        matches = [item.node for item in trail[-1].items if item.key == key]
        if not matches:
            break
        trail.append(matches[-1])
    return trail


def _indent(text: str, offset: int) -> str:
    line = text[text.rfind("\n", 0, offset) + 1 : offset]
    return line[: len(line) - len(line.lstrip(" \t"))]


def _step(text: str) -> str:
    first = re.search(r'^([ \t]+)"', text, re.MULTILINE)
    return first[1] if first else "  "


def _dump(text: str, value: object, indent: str) -> str:
    return json.dumps(value, indent=_step(text), ensure_ascii=False).replace("\n", "\n" + indent)


def _append(text: str, parent: Node, label: str, value: object) -> str:
    close = parent.end - 1
    at = len(text[:close].rstrip(" \t\r\n"))
    last = parent.items[-1] if parent.items else None
    if line_end := re.search(r"\r?\n", text[at:close]):
        at += line_end.start()
        indent = _indent(text, last.start) if last else _indent(text, close) + _step(text)
        lead = line_end[0] + indent
    else:
        indent, lead = _indent(text, close), " " if last else ""
    entry = lead + label + _dump(text, value, indent)
    if last and last.comma is None:
        return f"{text[: last.node.end]},{text[last.node.end : at]}{entry}{text[at:]}"
    return text[:at] + entry + ("," if last else "") + text[at:]


def _cut(text: str, parent: Node, item: Item) -> str:
    before, after = text[: item.start].rstrip(" \t"), text[item.node.end :]
    if item.comma is not None:
        after = text[item.node.end : item.comma] + text[item.comma + 1 :]
    elif len(parent.items) > 1 and (comma := parent.items[-2].comma) is not None:
        before = before[:comma] + before[comma + 1 :]
    if before.endswith("\n") and re.match(r"[ \t]*\r?\n", after):
        before = before[:-1].removesuffix("\r")
    return before + after


def _prune(text: str, keys: Keys) -> str:
    if not keys:
        return "" if text == NEW_FILE else text
    node = _trail(text, keys)[-1]
    inside = text[node.start + 1 : node.end - 1]
    return remove_key(text, keys) if inside.isspace() and "\n" in inside else text
