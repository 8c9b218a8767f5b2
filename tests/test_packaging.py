"""The wheel works outside the checkout, whether it was built from a source archive or from a git URL."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.support.stories import DICTATE_NORTH, NORTH

ROOT = Path(__file__).parents[1]
UV = shutil.which("uv", path=sysconfig.get_path("scripts")) or "uv"
OFFLINE = ["--offline", "--no-cache", "--no-build-isolation", "--python", sys.executable, "--quiet"]


@pytest.fixture
def source(user):
    """A repository with the files that a clone would have."""
    copy = user.folder / "source"
    for name in ("shared", "hooks", "plugins"):
        shutil.copytree(ROOT / name, copy / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    for command in (["init"], ["add", "."], ["commit", "-m", "Release"]):
        user.git(copy, *command)
    return copy


def built(source):
    subprocess.run([UV, "build", *OFFLINE, source], check=True)
    return next(source.glob("dist/*.whl"))


@pytest.mark.parametrize("package", [built, lambda source: f"git+{source.as_uri()}"], ids=["wheel", "git"])
def test_an_installed_package_has_its_plugins_its_rule_and_its_weights(user, source, package):
    target = user.folder / "installed"
    subprocess.run([UV, "pip", "install", *OFFLINE, "--no-deps", "--target", target, package(source)], check=True)
    shutil.rmtree(source)

    for folder, place in (("plugins", "_bundle/plugins"), ("hooks", "_bundle/hooks"), ("shared/passalong", ".")):
        shipped = [p for p in (ROOT / folder).rglob("*") if p.is_file() and "__pycache__" not in p.parts]
        assert [p for p in shipped if not (target / "passalong" / place / p.relative_to(ROOT / folder)).exists()] == []

    user.environment["PYTHONPATH"] = str(target)
    where = [sys.executable, "-c", "from passalong.core.bundle import bundled; print(bundled())"]
    assert str(target) in subprocess.run(where, env=user.environment, capture_output=True, text=True).stdout
    user.run("connect", "cursor", "gemini", "--yes")
    user.chat().ask(DICTATE_NORTH)
    context = user.chat("codex").preload()
    assert NORTH in context and "Call its `recall` tool" in context
