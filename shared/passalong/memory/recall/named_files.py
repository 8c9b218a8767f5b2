"""The files that a memory names: how they were when it was made, and what has become of them."""

import os
import re
import stat
import time
from binascii import crc32
from collections.abc import Iterable, Iterator
from functools import lru_cache

ABSENT, UNKNOWN = "", "?"
_PATH = re.compile(r"(?<![A-Za-z0-9_./\\:@~$*}>-])(?:\./)?([A-Za-z0-9_.\\/-]++)(?![*{<(])")
_ENDINGS = frozenset(
    """bash bat c cc cfg cjs cmd conf cpp cs csproj css csv dart env ex exs go gradle graphql h hcl hpp html ini
    ipynb java js json jsonl jsx kt kts lock lua md mjs mk mod nix php pl prisma properties proto ps1 py rb rs rst
    scala scss sh sql svelte swift tf toml ts tsx txt vue xml yaml yml zig zsh""".split()  # noqa: SIM905
)
_WHOLE_NAMES = ("Makefile", "Dockerfile", "Jenkinsfile", "Gemfile", "Procfile", "Justfile")
_LIBRARIES = frozenset(
    f"{name}.js"
    for name in "alpine chart d3 day ember express moment nest next node nuxt p5 pdf react solid three vue".split()  # noqa: SIM905
)
_SKIPPED_FOLDERS = ("node_modules", "target", "vendor", "venv", "dist", "build", "__pycache__")
_MOST_FILES, _MOST_FOLDERS, _MOST_BYTES = 8, 400, 256 * 1024


def as_they_are(root: str, text: str, compare: bool = True) -> tuple[tuple[str, str], ...]:
    """(path, fingerprint) for each file that the text names.

    Without `compare`, as for words said long ago, only a file's disappearance will be reported.
    """
    found = {}
    for name in _named(text):
        path = _located(root, name) if root else name
        if path is not None:
            found[path] = fingerprint(root, path) if compare and root else UNKNOWN
    return tuple(found.items())


def warnings(root: str, text: str, files: Iterable[tuple[str, str]]) -> Iterator[str]:
    """A line for each named file that is gone, never existed or has changed."""
    for path, then in files:
        if path.rpartition("/")[2] not in text:
            continue
        now = fingerprint(root, path)
        if now == ABSENT and (then not in (ABSENT, UNKNOWN) or _located(root, path) == path):
            yield f"{path} {'does not exist in' if then in (ABSENT, UNKNOWN) else 'is gone from'} its project."
        elif now != then and then not in (ABSENT, UNKNOWN):
            yield f"{path} has changed since this was saved."


def fingerprint(root: str, path: str) -> str:
    """A checksum that line endings do not affect, or ABSENT. It never reads outside the project."""
    try:
        file = os.path.join(root, path)
        if os.path.isabs(path) or ".." in path.replace("\\", "/").split("/"):
            return UNKNOWN
        if not stat.S_ISREG(os.stat(file).st_mode):
            return UNKNOWN
        with open(file, "rb") as content:
            return format(crc32(content.read(_MOST_BYTES).replace(b"\r\n", b"\n")), "08x")
    except (OSError, ValueError):
        return ABSENT


def _named(text: str) -> list[str]:
    names = []
    for match in _PATH.findall(text):
        path = match.rstrip(".").replace("\\", "/")
        first, name = path.partition("/")[0], path.rpartition("/")[2]
        stem, _, ending = name.rpartition(".")
        is_file = name in _WHOLE_NAMES or (stem and ending in _ENDINGS and name.lower() not in _LIBRARIES)
        is_host_or_parent = "/" in path and ("." in first[1:] or not first)
        if is_file and not is_host_or_parent and name not in ("process.env", "import.meta.env", "Deno.env", "Bun.env"):
            names.append(path)
    return list(dict.fromkeys(names))[:_MOST_FILES]


def _located(root: str, name: str) -> str | None:
    """Where a file named by the end of its path is; the name itself if nowhere; None if we cannot tell."""
    if os.path.exists(os.path.join(root, name)):
        return name
    found, complete = _listing(root, int(time.monotonic()))
    paths = (path for path in found.get(name.rpartition("/")[2], ()) if path.endswith(f"/{name}"))
    return next(paths, name if complete or "/" in name else None)


@lru_cache(maxsize=4)
def _listing(root: str, second: int) -> tuple[dict[str, list[str]], bool]:
    """A project's paths by file name, and whether that is all of them.

    `second` only ends the cache's life, so that one walk serves a whole block of memories.
    """
    found: dict[str, list[str]] = {}
    for visited, (folder, subfolders, names) in enumerate(os.walk(root)):
        if visited == _MOST_FOLDERS:
            return found, False
        subfolders[:] = sorted(s for s in subfolders if s not in _SKIPPED_FOLDERS and not s.startswith("."))
        inside = folder[len(root) + 1 :].replace(os.sep, "/")
        for name in names if inside else ():
            found.setdefault(name, []).append(f"{inside}/{name}")
    return found, True
