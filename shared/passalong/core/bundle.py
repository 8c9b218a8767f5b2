"""The templates that ship with the package: `hooks/` and `plugins/`."""

import os


def bundled(*parts: str) -> str:
    """A path inside the wheel's `_bundle`, or inside the checkout for an editable install."""
    package = os.path.dirname(os.path.dirname(__file__))
    root = os.path.join(package, "_bundle")
    return os.path.join(root if os.path.isdir(root) else os.path.dirname(os.path.dirname(package)), *parts)


def rule() -> str:
    """What every client's model is told about using memory."""
    with open(bundled("hooks", "rule.md"), encoding="utf-8") as file:
        return file.read().strip()
