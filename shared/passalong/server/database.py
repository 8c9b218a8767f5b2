"""Connections, and the three database roles that keep accounts, personal data and team data apart."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Literal, get_args

import psycopg
from psycopg import sql
from psycopg.rows import DictRow, dict_row
from psycopg_pool import ConnectionPool

from passalong.core.errors import BadInput, PassalongError
from passalong.server.migrations import migrate

Schema = Literal["account", "personal", "team"]
Connection = psycopg.Connection[DictRow]

POOL_SIZE = 10
WAIT_SECONDS = 5
SETUP_LOCK = int.from_bytes(b"passalon")
OPTIONS: dict[str, Any] = {
    "row_factory": dict_row,
    "connect_timeout": WAIT_SECONDS,
    "client_encoding": "utf8",
}


def role_name(schema: Schema, database: str) -> str:
    """The role that may use one schema. Roles span a cluster, so the name includes the database's."""
    return f"passalong_{schema}_{database}".encode()[:63].decode(errors="ignore")


class Transaction:
    """Runs each statement as the role of one schema, so that no statement can read two."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._schema: Schema | None = None

    def run(self, schema: Schema, statement: str, **values: object) -> list[DictRow]:
        """The rows of one statement, if it returns any."""
        if schema != self._schema:
            self._connection.execute(_set_role(role_name(schema, self._connection.info.dbname)))
            self._schema = schema
        cursor = self._connection.execute(statement, values)
        return cursor.fetchall() if cursor.description else []


class Database:
    """A pool of connections that outlives restarts of PostgreSQL."""

    def __init__(self, url: str) -> None:
        self._pool: ConnectionPool[Connection] = ConnectionPool(
            url,
            kwargs=OPTIONS,
            min_size=2,
            max_size=POOL_SIZE,
            timeout=WAIT_SECONDS,
            # Giving up early lets the next request try afresh, where the pool would back off for minutes.
            reconnect_timeout=1,
            configure=_configure,
            check=self._check,
            open=True,
        )

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """Commits on leaving, or rolls back on an error."""
        with self._pool.connection() as connection:
            yield Transaction(connection)

    def close(self) -> None:
        """Close every connection."""
        self._pool.close()

    def _check(self, connection: Connection) -> None:
        try:
            self._pool.check_connection(connection)
        except psycopg.OperationalError:
            self._pool.check()  # After a restart all are dead; finding them one by one takes seconds each.
            raise


@contextmanager
def prepared(url: str) -> Iterator[Transaction]:
    """A transaction for the operator's commands, on a database whose tables and roles are up to date."""
    try:
        connection = Connection.connect(url, **OPTIONS)
    except psycopg.ProgrammingError:  # Its message would repeat the password.
        raise BadInput("--database must look like postgresql://USER:PASSWORD@HOST/NAME.") from None
    except psycopg.OperationalError as error:
        raise PassalongError(f"Cannot reach the database; check --database. {error}") from None
    try:
        with connection:
            _require_support(connection)
            connection.isolation_level = psycopg.IsolationLevel.READ_COMMITTED
            connection.execute("SELECT pg_advisory_xact_lock(%s)", [SETUP_LOCK])  # Copies start together.
            _migrate(connection)
            _grant_roles(connection)
            yield Transaction(connection)
    except psycopg.Error as error:
        raise PassalongError(
            f"PostgreSQL refused: {error}. Nothing was changed. "
            "Give passalong a database of its own, and connect as that database's owner."
        ) from None


def _configure(connection: Connection) -> None:
    # A writer that waited for a space's lock must see what the writer before it committed.
    connection.isolation_level = psycopg.IsolationLevel.READ_COMMITTED
    # A frozen copy of the server must not hold an organisation's lock for ever.
    connection.execute("SET idle_in_transaction_session_timeout = '30s'; SET lock_timeout = '20s'")
    connection.commit()


def _require_support(connection: Connection) -> None:
    if connection.info.server_version < 150_000:
        raise PassalongError("The team server needs PostgreSQL 15 or later. Upgrade PostgreSQL.")
    if connection.info.parameter_status("server_encoding") != "UTF8":
        raise PassalongError("The database is not UTF-8. Make one with `createdb -E UTF8 -T template0 NAME`.")


def _migrate(connection: Connection) -> None:
    [may] = connection.execute("SELECT has_database_privilege(current_database(), 'CREATE') AS create")
    if not may["create"]:
        grant = _spell(connection, "GRANT CREATE ON DATABASE {database} TO {user};", {})
        raise PassalongError(f"This database user cannot create schemas. As a superuser, run:\n{grant}")
    migrate(connection)


def _grant_roles(connection: Connection) -> None:
    # Done at every start and not in a migration, because a restored dump comes without its roles.
    missing = []
    for schema in get_args(Schema):
        role = role_name(schema, connection.info.dbname)
        names = {"role": role, "schema": schema}
        steps = [_spell(connection, step, names) for step in _steps_to_assume(connection, role)]
        try:
            with connection.transaction():
                for step in steps:
                    connection.execute(step)
        except psycopg.errors.InsufficientPrivilege:
            missing += steps
            continue
        grants = """GRANT USAGE ON SCHEMA {schema} TO {role};
                    GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA {schema} TO {role}"""
        connection.execute(_spell(connection, grants, names))
    if missing:
        raise PassalongError(
            "This database user lacks CREATEROLE, so it cannot set up the roles that keep personal data "
            "apart. As a superuser, run these and then try again:\n" + "\n".join(missing)
        )


def _steps_to_assume(connection: Connection, role: str) -> list[str]:
    grant = "GRANT {role} TO {user};"
    if not connection.execute("SELECT FROM pg_roles WHERE rolname = %s", [role]).rowcount:
        return ["CREATE ROLE {role} NOLOGIN;", grant]
    try:
        with connection.transaction(force_rollback=True):
            connection.execute(_set_role(role))
    except psycopg.errors.InsufficientPrivilege:
        return [grant]
    return []


def _set_role(role: str) -> sql.Composed:
    return sql.SQL("SET LOCAL ROLE {}").format(sql.Identifier(role))


def _spell(connection: Connection, template: str, names: Mapping[str, str]) -> str:
    names = {"database": connection.info.dbname, "user": connection.info.user, **names}
    return template.format_map({key: sql.Identifier(name).as_string() for key, name in names.items()})
