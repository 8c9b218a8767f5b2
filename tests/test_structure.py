"""Rules about where code lives that the import contracts in pyproject.toml cannot express."""

import ast
import re
from pathlib import Path

import passalong

PACKAGE = Path(passalong.__file__).parent
SQL = re.compile(r"\b(SELECT .* FROM|INSERT (OR \w+ )?INTO|UPDATE \w+ SET|DELETE FROM|ORDER BY|PRAGMA)\b|\w [!<>]?= \?")
RAW_QUERY = re.compile(
    r"(\w+\.)*_?store\.(rows|column|value|run|run_many|insert|update)"
    r"|(memories|history|chats|chat_rows)\.(select|select_any|visible|CURRENT|NEWEST)"
)
TURN_CHANGE = re.compile(r"turns\.(add|change|add_step|set_steps|drop_\w+)")


def nodes_outside(*places):
    for path in PACKAGE.rglob("*.py"):
        if not (name := path.relative_to(PACKAGE).as_posix()).startswith(places):
            yield from ((name, node) for node in ast.walk(ast.parse(path.read_bytes())))


def uses(pattern, node):
    return isinstance(node, ast.Attribute) and pattern.fullmatch(ast.unparse(node))


def test_sql_stays_in_the_store_and_the_server():
    found = [
        f"{name}:{node.lineno}"
        for name, node in nodes_outside("store/", "server/", "clients/opencode/database.py")
        if uses(RAW_QUERY, node) or (isinstance(node, ast.Constant) and SQL.search(str(node.value)))
    ]
    assert found == []


def test_only_turn_life_changes_a_turn():
    outside = nodes_outside("store/", "memory/chats/turn_life.py")
    assert [f"{name}:{node.lineno}" for name, node in outside if uses(TURN_CHANGE, node)] == []
