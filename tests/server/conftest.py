"""The people of one organisation, and those outside it."""

import pytest

from tests.support.team_server import Person, found


@pytest.fixture
def stored(sql):
    """Everything in every table, as one text."""

    def everything():
        tables = sql("SELECT schemaname || '.' || relname FROM pg_stat_user_tables")
        return str([sql(f"SELECT t::text FROM {table} t") for (table,) in tables])

    return everything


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
