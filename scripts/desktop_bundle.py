"""Build the Claude Desktop extension, dist/passalong.mcpb.

Run: uv run python -m scripts.desktop_bundle
"""

import json
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from passalong import __version__
from passalong.core.tools import TOOLS

ROOT = Path(__file__).parents[1]
SERVER = ROOT / "plugins/claude-desktop/bundle/server.js"
MANIFEST = {
    "manifest_version": "0.3",
    "name": "passalong",
    "version": __version__,
    "description": "One memory for every coding agent. Needs passalong installed on this machine.",
    "author": {"name": "passalong"},
    "license": "MIT",
    "server": {
        "type": "node",
        "entry_point": SERVER.name,
        "mcp_config": {"command": "node", "args": [f"${{__dirname}}/{SERVER.name}"]},
    },
    "tools": [{"name": tool.name, "description": tool.description} for tool in TOOLS],
    "compatibility": {"platforms": ["darwin", "win32", "linux"], "runtimes": {"node": ">=16"}},
}


def build(folder: Path) -> Path:
    """Write the bundle into a folder, and return its path."""
    folder.mkdir(parents=True, exist_ok=True)
    with ZipFile(path := folder / "passalong.mcpb", "w", ZIP_DEFLATED, strict_timestamps=False) as bundle:
        bundle.writestr("manifest.json", json.dumps(MANIFEST, indent=2) + "\n")
        for file in (SERVER, ROOT / "LICENSE"):
            bundle.write(file, file.name)
    return path


if __name__ == "__main__":
    print(build(ROOT / "dist"))
