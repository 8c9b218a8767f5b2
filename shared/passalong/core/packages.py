"""The packages of a project. A folder within a project is written as `apps/web`, and its top as nothing."""

import os
from pathlib import PurePath, PurePosixPath

from passalong.core.terminal import printable_name

_MANIFESTS = {
    *("package.json", "deno.json", "project.json", "pyproject.toml", "setup.py", "requirements.txt", "go.mod"),
    *("Cargo.toml", "pom.xml", "build.gradle", "build.gradle.kts", "build.sbt", "Gemfile", "composer.json"),
    *("mix.exs", "pubspec.yaml", "Package.swift", "Chart.yaml", "AGENTS.md", "CLAUDE.md", ".hg", ".svn", ".jj"),
}
_MANIFEST_ENDINGS = (".csproj", ".fsproj", ".gemspec", ".cabal", ".xcodeproj")
# Each folder in one of these is a package, with a manifest or without.
_GROUPS = ("apps", "packages", "services", "libs", "crates", "modules")


def relative(root: str, path: str) -> str:
    """A path as a folder of the project at `root`. Empty if it is the top, or lies outside."""
    is_inside = root and PurePath(path).is_relative_to(root)
    return printable_name("/".join(PurePath(path).relative_to(root).parts)) if is_inside else ""


def contains(outer: str, inner: str) -> bool:
    """Whether one folder of a project is another, or lies above it."""
    return not outer or f"{inner}/".startswith(f"{outer}/")


def has_manifest(path: str) -> bool:
    """Whether a folder has a file that marks a package."""
    try:
        return any(name in _MANIFESTS or name.endswith(_MANIFEST_ENDINGS) for name in os.listdir(path))
    except (OSError, ValueError):
        return False


def nearest(root: str, folder: str) -> str:
    """The innermost package that holds a folder. Empty if that is the project itself."""
    path = PurePosixPath(folder)
    for candidate in (path, *path.parents)[:-1]:
        if str(candidate.parent) in _GROUPS or has_manifest(os.path.join(root, candidate)):
            return str(candidate)
    return ""
