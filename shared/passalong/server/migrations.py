"""The database's layout. Steps are only ever appended, and commit together with their number."""

import psycopg
from psycopg.rows import DictRow

from passalong.core.errors import PassalongError


def _records(schema: str) -> str:
    # A withdrawn record keeps its row, so that other machines hear of it and its id stays forgotten. Every
    # searchable column derives from `body` and so is emptied with it.
    return f"""
        CREATE SCHEMA {schema};
        CREATE TABLE {schema}.spaces (id uuid PRIMARY KEY, head bigint NOT NULL DEFAULT 0);
        CREATE TABLE {schema}.records (
            space uuid NOT NULL REFERENCES {schema}.spaces ON DELETE CASCADE,
            id text COLLATE "C" NOT NULL,
            position bigint NOT NULL,
            type text NOT NULL,
            author uuid,
            body jsonb,
            folded text,
            applied text[] NOT NULL,
            bytes integer GENERATED ALWAYS AS (octet_length(body::text)) STORED,
            created text COLLATE "C" GENERATED ALWAYS AS (body ->> 'created') STORED,
            project text GENERATED ALWAYS AS (body ->> 'project') STORED,
            chat text GENERATED ALWAYS AS (body ->> 'chat') STORED,
            pinned boolean GENERATED ALWAYS AS ((body -> 'pinned')::boolean) STORED,
            PRIMARY KEY (space, id)
        );
        CREATE UNIQUE INDEX ON {schema}.records (space, position);
        CREATE INDEX ON {schema}.records (space, chat);
        CREATE INDEX ON {schema}.records (space, created, id) WHERE type = 'memory';
        CREATE INDEX ON {schema}.records (space, pinned, created, id) WHERE type = 'memory';
    """


M001_INITIAL = f"""
    CREATE SCHEMA account;
    CREATE TABLE account.organisations (id uuid PRIMARY KEY, name text NOT NULL UNIQUE);
    CREATE TABLE account.members (
        id uuid PRIMARY KEY,
        organisation uuid NOT NULL REFERENCES account.organisations,
        email text NOT NULL,
        role text NOT NULL CHECK (role IN ('member', 'admin')),
        personal_space uuid NOT NULL,
        removed timestamptz
    );
    CREATE UNIQUE INDEX ON account.members (organisation, email) WHERE removed IS NULL;
    CREATE TABLE account.tokens (
        id text PRIMARY KEY,
        hash bytea NOT NULL UNIQUE,
        member uuid NOT NULL REFERENCES account.members,
        label text NOT NULL,
        lifetime interval NOT NULL,
        created timestamptz NOT NULL DEFAULT now(),
        expires timestamptz NOT NULL,
        revoked timestamptz
    );
    CREATE INDEX ON account.tokens (member);
    CREATE TABLE account.invitations (
        hash bytea PRIMARY KEY,
        organisation uuid NOT NULL REFERENCES account.organisations,
        email text NOT NULL,
        role text NOT NULL CHECK (role IN ('member', 'admin')),
        inviter uuid NOT NULL REFERENCES account.members,
        expires timestamptz NOT NULL,
        UNIQUE (organisation, email)
    );
    {_records("personal")}
    {_records("team")}
    ALTER TABLE personal.records ADD CHECK (author IS NULL);
    ALTER TABLE team.records ADD CHECK (type = 'memory' AND author IS NOT NULL);
"""


def _standing(schema: str) -> str:
    # Context takes the highest first. 1 is for the approvals, fixes and recipes that the judge of 0.1.0 captured.
    return f"""
        ALTER TABLE {schema}.records
            DROP COLUMN pinned,
            ADD COLUMN repeats text COLLATE "C" GENERATED ALWAYS AS (nullif(body ->> 'repeats', '')) STORED,
            ADD COLUMN standing smallint GENERATED ALWAYS AS (CASE
                WHEN (body -> 'pinned')::boolean THEN 3
                WHEN body ->> 'via' = 'captured'
                    AND body ->> 'category' IN ('approved-proposal', 'fix', 'recipe') THEN 1
                WHEN body ->> 'evidence' = 'noted' THEN 0
                ELSE 2 END) STORED;
        CREATE INDEX ON {schema}.records (space, repeats) WHERE repeats IS NOT NULL;
        CREATE INDEX ON {schema}.records (space, standing, created, id) WHERE type = 'memory';
    """


M002_STANDING = _standing("personal") + _standing("team")

STEPS = (M001_INITIAL, M002_STANDING)


def migrate(connection: psycopg.Connection[DictRow]) -> None:
    """Apply the steps that this database lacks, inside the caller's transaction."""
    connection.execute("CREATE SCHEMA IF NOT EXISTS passalong")
    connection.execute("CREATE TABLE IF NOT EXISTS passalong.migrations (number integer PRIMARY KEY)")
    done = len(connection.execute("SELECT number FROM passalong.migrations").fetchall())
    if done > len(STEPS):
        raise PassalongError("A newer passalong has upgraded this database. Upgrade this server too.")
    for number, step in enumerate(STEPS[done:], done + 1):
        connection.execute(step)
        connection.execute("INSERT INTO passalong.migrations VALUES (%s)", [number])
