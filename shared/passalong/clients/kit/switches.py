"""Reading the settings in which a user can switch our plugin, or all hooks, off."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

from passalong.clients.kit.fields import at, items, mapping, text

_PLUGIN = "passalong@passalong"
_STRING_OR_EXTRA = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/|,(?=\s*[}\]])', re.DOTALL)
_USERS_FILES = ("settings.json", "config.toml", "hooks.json", "hooks/passalong.json", "cordis.patch.yml")
_CLAUDE_FILES, _CODEX_FILE = (".claude/settings.local.json", ".claude/settings.json"), ".codex/config.toml"
_COPILOT_FILES = (".github/copilot/settings.local.json", ".github/copilot/settings.json")
_PROJECTS_FILES = (*_CLAUDE_FILES, _CODEX_FILE, *_COPILOT_FILES)
_CLAUDE_MANAGED = ("/etc/claude-code", "/Library/Application Support/ClaudeCode", "C:/Program Files/ClaudeCode")


def claude(home: str, folder: str) -> bool:
    """Whether Claude Code, whose own folder is `home`, runs our hooks in this folder."""
    users = _read(Path(home, "settings.json"))
    managed = [_read(Path(place, "managed-settings.json")) for place in _CLAUDE_MANAGED if Path(place).is_absolute()]
    layers = [*managed, *_in_project(folder, *_CLAUDE_FILES), users]
    enabled = _first(layers, "enabledPlugins", _PLUGIN)
    uninstalled = enabled is None and "enabledPlugins" in users
    return not (enabled is False or uninstalled or _first(layers, "disableAllHooks") is True)


def codex(home: str, folder: str) -> bool:
    """Whether Codex runs our hooks in this folder. A project's refusal counts even before it is trusted."""
    users = _read(Path(home, "config.toml"))
    layers = [*_in_project(folder, _CODEX_FILE), users]
    switches: list[tuple[str, ...]] = [("plugins", _PLUGIN, "enabled")]
    switches += [("features", name) for name in ("hooks", "codex_hooks", "plugins")]
    prompt_hooks = (key for key in mapping(users, "hooks", "state") if key.startswith(_PLUGIN) and "prompt" in key)
    switches += [("hooks", "state", key, "enabled") for key in prompt_hooks]
    removed = at(users, "marketplaces", "passalong") and not at(users, "plugins", _PLUGIN)
    return not removed and all(_first(layers, *keys) is not False for keys in switches)


def copilot(home: str, folder: str) -> bool:
    """Whether Copilot runs our hooks in this folder."""
    project = _in_project(folder, *_COPILOT_FILES)
    layers = [_read(Path(home, "hooks/passalong.json")), *project, _read(Path(home, "settings.json"))]
    return _first(layers, "disableAllHooks") is not True


def cursor(home: str) -> bool:
    """Whether our entries are still among the user's hooks, which is Cursor's only switch."""
    hooks = _read(Path(home, "hooks.json"))
    return not hooks or "passalong" in json.dumps(hooks)


def dsh(home: str) -> bool:
    """Whether the last word on our row in DSH's patch file leaves it enabled."""
    import yaml

    try:
        patch = yaml.load(Path(home, "cordis.patch.yml").read_bytes(), yaml.BaseLoader)  # It builds no objects.
    except (OSError, yaml.YAMLError):
        return True
    ours = [row for top in items(patch) for row in (top, *items(top, "insert")) if text(row, "id") == "passalong"]
    return bool(ours) and str(_first(reversed(ours), "disabled") or "false").lower() == "false"


def last_changed(home: str, folder: str) -> float:
    """The Unix time at which any of these switches may last have changed, for the client whose own folder is `home`."""
    own = [Path(home, name) for name in _USERS_FILES]
    paths = [*own, *(place / name for place in _up_to_root(folder) for name in _PROJECTS_FILES)]
    return max((path.stat().st_mtime for path in paths if path.exists()), default=0)


def _in_project(folder: str, *names: str) -> list[dict[str, object]]:
    """The settings in a folder and in those above it, up to its repository's root. The nearest come first."""
    return [_read(place / name) for place in _up_to_root(folder) for name in names]


def _up_to_root(folder: str) -> list[Path]:
    places = [Path(folder), *Path(folder).parents] if folder else []
    return places[: next((n for n, place in enumerate(places) if (place / ".git").exists()), 0) + 1]


def _first(layers: Iterable[object], *keys: str) -> object:
    return next((value for layer in layers if (value := at(layer, *keys)) is not None), None)


def _read(path: Path) -> dict[str, object]:
    """A missing or broken file switches nothing off."""
    try:
        content = path.read_text(encoding="utf-8-sig")
        if path.suffix == ".toml":
            return tomllib.loads(content)
        return mapping(json.loads(_STRING_OR_EXTRA.sub(r"\1", content)))
    except (OSError, ValueError, RecursionError):
        return {}
