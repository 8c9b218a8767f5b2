"""Where each value stands in JSON that may have comments and trailing commas."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from passalong.clients.kit.config.file import Broken

DEEPEST = 200
GAP = re.compile(r"(?:[ \t\r\n]+|//[^\n]*|/\*.*?\*/)*", re.DOTALL)
DECODER = json.JSONDecoder()


@dataclass
class Node:
    """A JSON value and its place in the text."""

    start: int
    end: int
    value: Any
    items: list["Item"] = field(default_factory=list)


@dataclass
class Item:
    """A member of an object, or an entry of an array. `comma` is the offset of the one that follows it."""

    start: int
    key: str | None
    node: Node
    comma: int | None


def parse(text: str) -> Node | None:
    """The top-level object, or None if the text holds only blanks and comments."""
    start = _skip(text, 0)
    if start == len(text):
        return None
    if text[start] != "{":
        raise Broken.at(text, start, "expected a JSON object")
    root = _value(text, start, 0)
    if (rest := _skip(text, root.end)) < len(text):
        raise Broken.at(text, rest, "text follows the closing brace")
    return root


def _skip(text: str, at: int) -> int:
    gap = GAP.match(text, at)
    return gap.end() if gap else at


def _value(text: str, start: int, depth: int) -> Node:
    if depth > DEEPEST:
        raise Broken.at(text, start, f"nested more than {DEEPEST} deep")
    if text.startswith(("{", "["), start):
        return _container(text, start, depth)
    try:
        value, end = DECODER.raw_decode(text, start)
    except ValueError as error:
        raise Broken.at(text, start, "expected a JSON value") from error
    return Node(start, end, value)


def _container(text: str, start: int, depth: int) -> Node:
    close = "}" if text[start] == "{" else "]"
    items: list[Item] = []
    at = _skip(text, start + 1)
    while not text.startswith(close, at):
        if items and items[-1].comma is None:
            raise Broken.at(text, at, f"expected a comma or {close}")
        key, value_at = _key(text, at) if close == "}" else (None, at)
        node = _value(text, value_at, depth + 1)
        after = _skip(text, node.end)
        comma = after if text.startswith(",", after) else None
        items.append(Item(at, key, node, comma))
        at = after if comma is None else _skip(text, comma + 1)
    if close == "}":
        return Node(start, at + 1, {item.key: item.node.value for item in items}, items)
    return Node(start, at + 1, [item.node.value for item in items], items)


def _key(text: str, start: int) -> tuple[str, int]:
    if not text.startswith('"', start):
        raise Broken.at(text, start, "expected a quoted key or }")
    key = _value(text, start, 0)
    colon = _skip(text, key.end)
    if not text.startswith(":", colon):
        raise Broken.at(text, colon, "expected a colon")
    return key.value, _skip(text, colon + 1)
