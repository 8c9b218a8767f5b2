"""Write the files that make this repository a plugin marketplace, from the templates in plugins/ and hooks/.

Run: python -m scripts.marketplace
"""

import json
import shutil
from pathlib import Path

from passalong.clients.connect import installer_of
from passalong.clients.kit.machine import Machine
from passalong.clients.kit.names import NAME
from passalong.core.home import Home

ROOT = Path(__file__).parents[1]
FOLDER = "marketplace"
# Where each client looks for a repository's list of plugins.
LISTS = {
    "claude": ".claude-plugin/marketplace.json",
    "codex": ".agents/plugins/marketplace.json",
    "copilot": ".github/plugin/marketplace.json",
    "cursor": ".cursor-plugin/marketplace.json",
}


def listing(client, plugin):
    manifest = json.loads(next(body for name, body in plugin.items() if name.endswith("plugin.json")))
    folder = f"./{FOLDER}/{client}"
    source = {"source": "local", "path": folder} if client == "codex" else folder
    about = {"description": manifest["description"]}
    entry = {"name": manifest["name"], "source": source, **about}
    return {"name": NAME, "owner": {"name": NAME}, "metadata": about, "plugins": [entry]}


def files():
    """Every generated file, by its path in the repository."""
    generated = {}
    for client, path in LISTS.items():
        plugin = installer_of(Home.find(), client, Machine.current()).published_files()
        generated[path] = (json.dumps(listing(client, plugin), indent=2) + "\n").encode()
        generated |= {f"{FOLDER}/{client}/{name}": body for name, body in plugin.items()}
    return generated


if __name__ == "__main__":
    shutil.rmtree(ROOT / FOLDER, ignore_errors=True)
    for name, body in files().items():
        (ROOT / name).parent.mkdir(parents=True, exist_ok=True)
        (ROOT / name).write_bytes(body)
