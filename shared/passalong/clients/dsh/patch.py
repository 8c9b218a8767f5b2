"""Our row in DSH's patch file. DSH does not start unless the file is one YAML list, so every edit is checked."""

import json
from typing import Any

import yaml

from passalong.clients.kit.config import block, jsonc
from passalong.clients.kit.config.file import Broken

ID = "passalong"


def put(text: str, module: str) -> str:
    """Make one row load our module. A file that is written as JSON stays JSON."""
    if _is_json(text):
        return _with_json_rows(text, [{"insert": [{"id": ID, "name": module}]}])
    _require_ours_marked(text)
    name = yaml.safe_dump(module, default_style='"', allow_unicode=True, width=float("inf")).strip()
    edited = block.put_rows(text, f"- insert:\n    - id: {ID}\n      name: {name}\n")
    _rows(edited)
    return edited


def remove(text: str, emptied: str) -> str:
    """Take out our row. `emptied` is what is left of a file that held nothing else."""
    if _is_json(text):
        return _with_json_rows(text, [])
    _require_ours_marked(text)
    rest = block.remove_rows(text)
    return rest if rest or not text else emptied


def _rows(text: str) -> list[yaml.Node]:
    # Composing builds no values, so DSH's own tags such as `!!js` pass.
    try:
        root = yaml.compose(text, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        raise Broken.at(text, error.problem_mark.index if error.problem_mark else 0, str(error.problem)) from error
    except (yaml.YAMLError, RecursionError) as error:
        raise Broken.at(text, getattr(error, "position", 0), "not valid YAML") from error
    if root and not isinstance(root, yaml.SequenceNode) and root.value != "":
        raise Broken.at(text, root.start_mark.index, "expected a YAML list")
    return list(root.value) if root else []


def _field(node: yaml.Node, name: str) -> Any:
    pairs = node.value if isinstance(node, yaml.MappingNode) else ()
    return next((value.value for key, value in pairs if key.value == name), None)


def _require_ours_marked(text: str) -> None:
    begin, end = (text.find(mark) for mark in block.YAML)
    for row in _rows(text):
        inserted = _field(row, "insert")
        ours = isinstance(inserted, list) and any(_field(entry, "id") == ID for entry in inserted)
        if ours and not begin < row.start_mark.index < end:
            raise Broken.at(text, row.start_mark.index, f"delete this row, which adds {ID} outside our marked block")


def _is_json(text: str) -> bool:
    try:
        # A bare `[]` is what DSH writes in a new file, to which people then add YAML.
        return isinstance(json.loads(text), list) and text.strip() != "[]"
    except (ValueError, RecursionError):
        return False


def _is_ours(row: Any) -> bool:
    inserted = row.get("insert") if isinstance(row, dict) else None
    return isinstance(inserted, list) and [isinstance(e, dict) and e.get("id") for e in inserted] == [ID]


def _with_json_rows(text: str, rows: list[object]) -> str:
    # The JSON editor works within an object, from which it drops a list that it has emptied.
    opening = '{"rows":'
    edited = jsonc.set_entries(f"{opening}{text}}}", ["rows"], rows, _is_ours)
    return edited[len(opening) : -1] if edited.startswith(opening) else "[]\n"
