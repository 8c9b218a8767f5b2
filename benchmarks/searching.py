"""What the search benchmarks share: a throw-away user, and the search behind `recall`."""

import json
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from passalong.core.events import Origin
from passalong.memory.chats.caller import CLI, identify
from passalong.memory.recall.queries import Found
from passalong.service.tools import searching
from tests.support.user import User


@contextmanager
def new_user() -> Iterator[User]:
    """A user with no model yet, whose files and service are gone afterwards."""
    with tempfile.TemporaryDirectory() as folder, User(folder) as user:
        yield user


def import_lines(user: User, lines: Iterable[dict], project: Path | None = None) -> None:
    """Run `passalong import` on these lines."""
    user.run("import", "-", input="".join(json.dumps(line) + "\n" for line in lines), cwd=project)


def recall(user: User, query: str, limit: int = 10, project: str = "") -> Found:
    """What `passalong recall` finds, without the start of a process for each query."""
    with user.store() as store:
        return searching.find(store, identify(store, Origin(CLI, folder=str(user.project()))), query, project, limit)


def share(outcomes: Iterable[float]) -> str:
    """A mean, in percent."""
    values = list(outcomes)
    return f"{sum(values) / len(values):.1%}"


def print_table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
    """Print a Markdown table, each row as soon as it is measured."""
    names = list(header)
    print("\n|", " | ".join(names), "|\n|" + "---|" * len(names))
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)
