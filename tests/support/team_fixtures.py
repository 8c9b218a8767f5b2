"""One database and one server process for the whole run; each test founds its own organisation."""

import pytest

# These import psycopg and FastAPI, which most tests have no use for.


@pytest.fixture(scope="session")
def postgres():
    from tests.support.postgres import Postgres

    with Postgres() as postgres:
        yield postgres


@pytest.fixture(scope="session")
def server(postgres):
    from tests.support.team_server import TeamServer, found

    database = postgres.new_database()
    found(database)
    with TeamServer(database) as server:
        yield server


@pytest.fixture(scope="session")
def provider():
    from tests.support.identity_provider import FOLDER, IdentityProvider, require_npm_packages

    require_npm_packages(FOLDER)
    with IdentityProvider() as provider:
        yield provider


@pytest.fixture(scope="session")
def open_server(server, provider):
    """A second copy of the server, on the same database, that has browser sign-in."""
    from tests.support.team_server import TeamServer

    with TeamServer(server.database, *provider.options) as copy:
        yield copy


@pytest.fixture
def sql(postgres, server):
    """Run a statement in the server's database, as the superuser."""
    return lambda *statement: postgres.sql(*statement, database=server.database.rpartition("/")[2])


@pytest.fixture(scope="session")
def scanner_cache(tmp_path_factory):
    from kingfisher_sdk import Rules

    folder = tmp_path_factory.mktemp("scanner")
    Rules(cache_dir=folder)
    return folder


@pytest.fixture
def team(server, tmp_path, scanner_cache):
    from tests.support.team import Team

    with Team(server, tmp_path, scanner_cache) as team:
        yield team
