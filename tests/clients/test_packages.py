"""A client is one package, and a hook pays only for its own."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import passalong
from passalong.clients.registry import NAMES, abouts, part
from passalong.relay.place import VARIABLES

ROOT = Path(passalong.__file__).parent
PACKAGES = {name: ROOT / "clients" / name.replace("-", "_") for name in NAMES}


def nodes(path):
    return ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def test_every_package_is_registered_under_its_own_name():
    assert {path.parent for path in ROOT.glob("clients/*/checks.py")} == {*PACKAGES.values(), ROOT / "clients/kit"}
    assert tuple(about.name for about in abouts()) == NAMES


def test_no_code_imports_a_client_from_outside_its_package():
    for path in ROOT.rglob("*.py"):
        imports = (node for node in nodes(path) if isinstance(node, ast.ImportFrom))
        imported = [f"{node.module}.{alias.name}." for node in imports for alias in node.names]
        others = tuple(f"passalong.clients.{folder.name}." for folder in PACKAGES.values() if folder != path.parent)
        assert not [name for name in imported if name.startswith(others)], path


@pytest.mark.parametrize("name", NAMES)
def test_every_variable_that_an_adapter_reads_travels_with_a_request(name):
    about = part(name).ABOUT
    modules = [path for path in PACKAGES[name].glob("*.py") if path.stem not in ("__init__", "install", "checks")]
    modules = [path for path in modules if re.search("environ|variables|requester", path.read_text(encoding="utf-8"))]
    strings = {node.value for path in modules for node in nodes(path) if isinstance(node, ast.Constant)}
    read = {text for text in strings if isinstance(text, str) and re.fullmatch("[A-Z]+(_[A-Z]+)+", text)}
    if any("self.folder(requester" in path.read_text(encoding="utf-8") for path in modules):
        read.add(about.folder_variable)
    assert {*read, *about.chat_variables, *about.hook_variables, about.shell_mark} - {""} <= set(VARIABLES)


@pytest.mark.parametrize("name", ["claude", "dsh"])
def test_a_hook_without_the_service_loads_only_its_own_adapter(user, name):
    user.keep_service_away()
    script = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
        "import posix; posix._exit = sys.exit; from passalong.__main__ import main; main()"
    )
    payload = '{"hook_event_name": "SessionStart", "event": "agent/created", "transcript_path": null}'
    command = [sys.executable, "-c", script, "hook", name]
    done = subprocess.run(command, input=payload, env=user.environment, capture_output=True, text=True)
    loaded = set(done.stderr.split())
    parts = {module for module in loaded if re.fullmatch(r"passalong\.clients\.(?!kit\.)\w+\.\w+", module)}
    assert parts == {f"passalong.clients.{name}.hooks"}
    assert not loaded & {"jinja2", "yaml", "backports.zstd", "tomlkit", "passalong.clients.kit.install"}
