"""Putting memories with chosen fields into a user's store."""

import json


def import_lines(user, lines):
    """Import these memories, each a dictionary as `export` writes it."""
    path = user.folder / "memories.jsonl"
    path.write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")
    user.run("import", path)
