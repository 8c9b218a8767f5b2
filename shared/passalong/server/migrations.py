"""The database's layout. Steps are only ever appended, and commit together with their number."""

from collections.abc import Callable

import psycopg
from psycopg.rows import DictRow

from passalong.core.errors import PassalongError
from passalong.server.terms import indexed_terms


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

M003_SIGN_IN = """
    ALTER TABLE account.tokens ADD COLUMN read_only boolean NOT NULL DEFAULT false;
    ALTER TABLE account.members ADD COLUMN issuer text, ADD COLUMN subject text;
    CREATE UNIQUE INDEX ON account.members (issuer, subject, organisation) WHERE removed IS NULL;
    CREATE TABLE account.domains (
        name text NOT NULL,
        organisation uuid NOT NULL REFERENCES account.organisations,
        PRIMARY KEY (name, organisation)
    );
    CREATE TABLE account.attempts (
        id uuid PRIMARY KEY,
        expires timestamptz NOT NULL,
        code bytea UNIQUE,
        user_code text UNIQUE,
        browser bytea UNIQUE,
        progress jsonb NOT NULL
    );
    CREATE INDEX ON account.attempts (expires);
"""


def _postings(schema: str) -> str:
    # A B-tree and not GIN, because a search can stop reading it at a term's newest rows.
    # A project's id may be too long for a B-tree, so its digest stands for it. Each term is posted under that
    # digest, and under an empty one for searches of all projects.
    return f"""
        ALTER TABLE {schema}.records ADD COLUMN terms text[],
            ADD COLUMN project_key text COLLATE "C" GENERATED ALWAYS AS (md5(body ->> 'project')) STORED;
        CREATE INDEX ON {schema}.records (space, project_key, created, id) WHERE type = 'memory';
        CREATE INDEX ON {schema}.records (space, project_key, standing, created, id) WHERE type = 'memory';
        CREATE TABLE {schema}.postings (
            space uuid NOT NULL,
            project_key text COLLATE "C" NOT NULL,
            term text COLLATE "C" NOT NULL,
            position bigint NOT NULL,
            PRIMARY KEY (space, project_key, term, position)
        );
        CREATE FUNCTION {schema}.post() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$
        DECLARE word text; scope text;
        BEGIN
            FOREACH word IN ARRAY coalesce(OLD.terms, '{{}}') LOOP
                FOREACH scope IN ARRAY ARRAY['', OLD.project_key] LOOP
                    DELETE FROM {schema}.postings
                    WHERE space = OLD.space AND project_key = scope AND term = word AND position = OLD.position;
                END LOOP;
            END LOOP;
            INSERT INTO {schema}.postings SELECT NEW.space, key, term, NEW.position
            FROM unnest(ARRAY['', NEW.project_key]) key, unnest(NEW.terms) term;
            RETURN NULL;
        END $$;
        CREATE TRIGGER post AFTER INSERT OR UPDATE OR DELETE ON {schema}.records
            FOR EACH ROW EXECUTE FUNCTION {schema}.post();
    """


def m004_search(connection: psycopg.Connection[DictRow]) -> None:
    """Add the index that searches use, and fill it."""
    for schema in ("personal", "team"):
        connection.execute(_postings(schema))
        with connection.cursor(name="stored") as stored, connection.cursor() as changing:
            stored.execute(f"SELECT space, id, body FROM {schema}.records WHERE type = 'memory' AND body IS NOT NULL")
            while rows := stored.fetchmany(1_000):
                changing.executemany(
                    f"UPDATE {schema}.records SET terms = %s WHERE space = %s AND id = %s",
                    [(indexed_terms(row["body"]), row["space"], row["id"]) for row in rows],
                )


M005_FORGOTTEN = """
    CREATE TABLE personal.forgotten (
        space uuid NOT NULL REFERENCES personal.spaces ON DELETE CASCADE,
        digest jsonb NOT NULL,
        PRIMARY KEY (space, digest)
    );
"""

M006_VOUCHED = """
    ALTER TABLE account.members ADD COLUMN vouched_until timestamptz;
    UPDATE account.members SET vouched_until = now() + interval '90 days' WHERE issuer IS NOT NULL;
"""

M007_SWITCHED_OFF = """
    CREATE TABLE personal.switched_off (
        space uuid NOT NULL REFERENCES personal.spaces ON DELETE CASCADE,
        project text NOT NULL
    );
    CREATE UNIQUE INDEX ON personal.switched_off (space, md5(project));
"""

STEPS: tuple[str | Callable[[psycopg.Connection[DictRow]], None], ...] = (
    M001_INITIAL,
    M002_STANDING,
    M003_SIGN_IN,
    m004_search,
    M005_FORGOTTEN,
    M006_VOUCHED,
    M007_SWITCHED_OFF,
)


def migrate(connection: psycopg.Connection[DictRow]) -> None:
    """Apply the steps that this database lacks, inside the caller's transaction."""
    connection.execute("CREATE SCHEMA IF NOT EXISTS passalong")
    connection.execute("CREATE TABLE IF NOT EXISTS passalong.migrations (number integer PRIMARY KEY)")
    done = len(connection.execute("SELECT number FROM passalong.migrations").fetchall())
    if done > len(STEPS):
        raise PassalongError("A newer passalong has upgraded this database. Upgrade this server too.")
    for number, step in enumerate(STEPS[done:], done + 1):
        if isinstance(step, str):
            connection.execute(step)
        else:
            step(connection)
        connection.execute("INSERT INTO passalong.migrations VALUES (%s)", [number])
