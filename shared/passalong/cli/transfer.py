"""`passalong import` and `export`."""

import sys
from dataclasses import asdict
from itertools import groupby, islice
from pathlib import Path
from typing import Annotated

import typer

from passalong.cli import filters
from passalong.cli.import_chats import import_chats
from passalong.cli.import_notes import import_notes
from passalong.cli.import_plans import save
from passalong.cli.output import as_json, say
from passalong.cli.session import session
from passalong.core import local_time
from passalong.core.errors import BadInput
from passalong.core.frame import SHORT_ID
from passalong.core.memory import Memory
from passalong.memory import projects
from passalong.memory.browse import lookup, paging
from passalong.memory.transfer import importing
from passalong.memory.transfer.formats import json_lines, markdown

FILE_LIMIT, _CHUNK = 1024**3, 1024**2
_MOST_CHUNKS = FILE_LIMIT // _CHUNK + 1
_MARKDOWN = (".md", ".markdown", ".mdc")


def import_memories(
    file: Annotated[Path | None, typer.Argument(help="JSON Lines, or Markdown such as CLAUDE.md. - is stdin.")] = None,
    chats: Annotated[bool, typer.Option("--chats", help="Read past chats from the clients' own folders.")] = False,
    notes: Annotated[bool, typer.Option("--notes", help="Read Claude Code's and Codex's own memory files.")] = False,
    project: Annotated[
        str, typer.Option(help="The project of lines that name none, if not this one. With --notes, only this project.")
    ] = "",
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Import Markdown or notes without asking.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Check and preview the file, and save nothing.")] = False,
) -> None:
    """Import memories from a file: all of it, or nothing. A JSON line needs only "text".

    Examples: passalong import backup.jsonl; passalong import CLAUDE.md; passalong import --notes
    """
    if chats + notes + (file is not None) != 1:
        raise BadInput(
            "Name a file to import, or give --chats for past chats, or --notes for Claude Code's and Codex's own "
            "memory files. Choose only one."
        )
    if chats and project:
        raise BadInput("--chats reads the chats of all projects, and takes no --project. Nothing was imported.")
    if file is None:
        with session(up_to_date=False) as (store, caller):
            if notes:
                import_notes(store, caller, project, yes, dry_run)
            else:
                import_chats(store, dry_run)
        return
    is_markdown = file.suffix.lower() in _MARKDOWN
    lines = (markdown if is_markdown else json_lines).read(_content(file))
    with session(up_to_date=False) as (store, caller):
        caller.require_enabled()
        where = projects.look_up(store, project, caller.project) if project else caller.project
        plan = importing.plan(store, caller, lines, where)
        if is_markdown or dry_run:
            say(*(f"- {memory.text}" for memory in plan.memories), f"{len(plan.memories):,} to import into {where.id}.")
        if not dry_run:
            save(store, [plan], ask=is_markdown and not yes)


def export(
    markdown: Annotated[bool, typer.Option("--markdown", help="For reading: current memories, by project.")] = False,
    since: filters.Since = None,
    project: filters.InProject = None,
    agent: filters.Agent = None,
    evidence: filters.Evidence = None,
    via: filters.Via = None,
) -> None:
    """Print every memory as JSON Lines, which `import` reads back with every field.

    Examples: passalong export > backup.jsonl; passalong export --project shop --since "last month"
    """
    with session() as (store, caller):
        caller.require_reading_allowed()
        wanted, named = filters.chosen(store, caller, since, project, agent, evidence, via)
        if not markdown:
            for memory in lookup.oldest_first(store):
                if filters.passes(wanted, memory) and (not named or memory.project in named):
                    print(as_json(asdict(memory)))
            return
        current = sorted(paging.matching(store, wanted, named), key=lambda memory: memory.project)
    say("# Memories")
    for project, group in groupby(current, key=lambda memory: memory.project):
        say("", f"## {_escaped(project)}", "", *map(_bullet, group))


def _content(file: Path) -> bytes:
    try:
        with sys.stdin.buffer if str(file) == "-" else file.open("rb") as source:
            too_large = file.is_file() and file.stat().st_size > FILE_LIMIT
            # One read of the whole limit would reserve a gigabyte, however small the file is.
            content = b"".join(islice(iter(lambda: source.read(_CHUNK), b""), 0 if too_large else _MOST_CHUNKS))
    except OSError as error:
        raise BadInput(f"{file} cannot be read: {error.strerror}. Nothing was imported.") from error
    if too_large or len(content) > FILE_LIMIT:
        raise BadInput(f"{file} is larger than 1 GB. Split it. Nothing was imported.")
    return content


def _bullet(memory: Memory) -> str:
    day = local_time.day(memory.created)
    source = f"{memory.agent}, {day}, {memory.evidence}, {memory.kind}, id {memory.id[:SHORT_ID]}"
    source += f", only {memory.only}" if memory.only else ""
    about = memory.about and f"\nThe agent's description: {_escaped(memory.about)}"
    return f"- {_escaped(memory.text)} ({_escaped(source)}){about}".replace("\n", "\n  ")


def _escaped(text: str) -> str:
    """Stored text opens no tag, link or heading in a Markdown viewer."""
    return text.replace("<", "\\<").replace("](", "]\\(").replace("\n#", "\n\\#")
