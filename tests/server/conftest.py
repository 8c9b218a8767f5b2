"""The people of one organisation, and those outside it."""

import pytest

from tests.support.team_server import Person, found


def every_row(sql):
    tables = sql("SELECT schemaname || '.' || relname FROM pg_stat_user_tables")
    return {f"{table} {row}" for (table,) in tables for (row,) in sql(f"SELECT t::text FROM {table} t")}


@pytest.fixture(autouse=True)
def earlier_rows(request):
    """What other tests left in the database, read before this test's people are made."""
    return every_row(request.getfixturevalue("sql")) if "stored" in request.fixturenames else set()


@pytest.fixture
def stored(sql, earlier_rows):
    """Every row that this test has written to any table, as lines of one text."""
    return lambda: "\n".join(every_row(sql) - earlier_rows)


@pytest.fixture
def admin(server):
    with Person(server.url, found(server.database)) as admin:
        yield admin


@pytest.fixture
def owner(admin):
    with admin.add("owner@example.com") as owner:
        yield owner


@pytest.fixture
def teammate(admin):
    with admin.add("teammate@example.com") as teammate:
        yield teammate


@pytest.fixture
def outsider(server):
    """An admin of another organisation, who even has the owner's address."""
    with Person(server.url, found(server.database, "owner@example.com")) as outsider:
        yield outsider


@pytest.fixture
def nobody(server):
    with Person(server.url) as nobody:
        yield nobody
