"""What tests, benchmarks and training share about the labelled data."""

import json
from pathlib import Path
from typing import Any

# Retrieval counts as right if the memory is among the first TOP in a project of PROJECT_SIZE memories.
TOP, PROJECT_SIZE = 3, 46


def json_lines(path: Path) -> list[dict[str, Any]]:
    """The rows of a JSON Lines file."""
    return [json.loads(line) for line in path.read_text("utf-8-sig").split("\n") if line.strip()]
