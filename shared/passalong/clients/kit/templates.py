"""Rendering what ships in `hooks/` and `plugins/`."""

import json
import shlex
from functools import partial
from pathlib import Path

import jinja2

from passalong.core.bundle import bundled

JINJA = jinja2.Environment(undefined=jinja2.StrictUndefined, keep_trailing_newline=True, trim_blocks=True)
JINJA.filters.update(json=partial(json.dumps, ensure_ascii=False), sh=shlex.quote)


def render(name: str, **values: object) -> bytes:
    """One bundled file. Only a name that ends in `.j2` is a template."""
    text = Path(bundled(name)).read_text(encoding="utf-8")
    return (JINJA.from_string(text).render(values) if name.endswith(".j2") else text).encode()


def render_folder(name: str, **values: object) -> dict[str, bytes]:
    """Every file of a bundled folder, by its path within that folder and without `.j2`."""
    folder = Path(bundled(name))
    paths = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    return {path.removesuffix(".j2"): render(f"{name}/{path}", **values) for path in paths}
