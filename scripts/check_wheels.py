"""Check that the locked dependencies have wheels for each system and Python that passalong claims.

uv resolves the lock once, which lists every wheel. Nothing is installed. Usage: python scripts/check_wheels.py
"""

import subprocess
import sys
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

MINORS = (11, 12, 13, 14, 15)
# scripts/install leaves out the first two on musl. pip builds watchdog there, which on Linux is plain Python.
NOT_ON_MUSL = ("kingfisher-secret-scanner", "onnxruntime", "watchdog")


@dataclass(frozen=True)
class System:
    """A system as markers see it, the wheel tags that it accepts, and the packages that need no wheel there."""

    platform: str
    machine: str
    accepts: list[str]
    excused: tuple[str, ...] = ()
    minors: tuple[int, ...] = MINORS


SYSTEMS = [
    System("darwin", "arm64", list(tags.mac_platforms((14, 0), "arm64"))),
    System("darwin", "arm64", list(tags.mac_platforms((13, 0), "arm64")), excused=("onnxruntime",)),
    System("darwin", "x86_64", list(tags.mac_platforms((13, 0), "x86_64"))),
    System("win32", "AMD64", ["win_amd64"]),
    System("win32", "ARM64", ["win_arm64"], minors=MINORS[1:]),
]
for machine in ("x86_64", "aarch64"):
    glibc = [f"manylinux2014_{machine}", *(f"manylinux_2_{minor}_{machine}" for minor in range(28, 4, -1))]
    musl = [f"musllinux_1_{minor}_{machine}" for minor in (2, 1)]
    SYSTEMS += [System("linux", machine, glibc), System("linux", machine, musl, excused=NOT_ON_MUSL)]


def locked_packages() -> list[dict[str, Any]]:
    """What passalong needs at the locked versions, each with its marker and its wheels."""
    command = ["uv", "pip", "compile", "pyproject.toml", "--constraint", "requirements.lock", "--quiet"]
    command += ["--universal", "--python-version", f"3.{MINORS[0]}", "--format", "pylock.toml"]
    return tomllib.loads(subprocess.check_output(command, cwd=Path(__file__).parents[1]).decode())["packages"]


def without_wheel(packages: list[dict[str, Any]], system: System, minor: int) -> Iterator[str]:
    """The packages that this system and Python need, and could not install from a wheel."""
    environment = {
        "sys_platform": system.platform,
        "platform_machine": system.machine,
        "python_version": f"3.{minor}",
        "python_full_version": f"3.{minor}.0",
    }
    accepted = {
        *tags.cpython_tags((3, minor), [f"cp3{minor}"], system.accepts),
        *tags.compatible_tags((3, minor), f"cp3{minor}", system.accepts),
    }
    for package in packages:
        is_needed = "marker" not in package or Marker(package["marker"]).evaluate(environment)
        if not is_needed or package["name"] in system.excused:
            continue
        names = (wheel.get("name") or unquote(wheel["url"].rpartition("/")[2]) for wheel in package.get("wheels", ()))
        if not any(parse_wheel_filename(name)[3] & accepted for name in names):
            yield f"{package['name']} {package['version']}"


def main() -> None:
    """Try every pair, and exit with what is missing."""
    packages, pairs = locked_packages(), [(system, minor) for system in SYSTEMS for minor in system.minors]
    failures = [
        f"{package} has no wheel for {system.accepts[0]} with Python 3.{minor}."
        for system, minor in pairs
        for package in without_wheel(packages, system, minor)
    ]
    if failures:
        sys.exit("\n".join(failures))
    print(f"The lock has wheels for {len(pairs)} pairs of a system and a Python.")


if __name__ == "__main__":
    main()
