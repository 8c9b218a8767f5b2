"""The store's format. Migrations are only ever appended; each commits together with its number."""

M001_INITIAL = """
CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE projects (key INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, root TEXT NOT NULL DEFAULT '');

CREATE TABLE chats (
    key INTEGER PRIMARY KEY, agent TEXT NOT NULL, id TEXT NOT NULL,
    created TEXT NOT NULL, seen TEXT NOT NULL,
    project TEXT NOT NULL DEFAULT '', folder TEXT NOT NULL DEFAULT '', version TEXT NOT NULL DEFAULT '',
    transcript TEXT NOT NULL DEFAULT '', offset INTEGER NOT NULL DEFAULT 0,
    flags TEXT NOT NULL DEFAULT '', flags_at TEXT NOT NULL DEFAULT '', private_at TEXT NOT NULL DEFAULT '',
    untied TEXT NOT NULL DEFAULT '', preloaded INTEGER NOT NULL DEFAULT 0,
    proposal TEXT NOT NULL DEFAULT '', secret_marks TEXT NOT NULL DEFAULT '',
    has_team INTEGER NOT NULL DEFAULT 0, team_warning TEXT NOT NULL DEFAULT '',
    past_flags TEXT NOT NULL DEFAULT '', veiled INTEGER NOT NULL DEFAULT 0,
    UNIQUE (agent, id)
);
CREATE INDEX chats_flagged ON chats (agent) WHERE flags != '';
CREATE INDEX chats_proposing ON chats (seen) WHERE proposal != '';
CREATE INDEX chats_by_transcript ON chats (transcript);

CREATE TABLE turns (
    key INTEGER PRIMARY KEY, chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    id TEXT NOT NULL, mark INTEGER NOT NULL, at TEXT NOT NULL, state TEXT NOT NULL, keep INTEGER NOT NULL,
    project TEXT NOT NULL, folder TEXT NOT NULL, branch TEXT NOT NULL, "commit" TEXT NOT NULL,
    prompt TEXT NOT NULL DEFAULT '', reply TEXT NOT NULL DEFAULT '',
    veiled INTEGER NOT NULL DEFAULT 0, asks_to_share INTEGER NOT NULL DEFAULT 0,
    hidden INTEGER NOT NULL DEFAULT 0, imported INTEGER NOT NULL DEFAULT 0,
    in_transcript INTEGER NOT NULL DEFAULT 0, judged INTEGER NOT NULL DEFAULT 0,
    in_history INTEGER NOT NULL DEFAULT 0, account TEXT NOT NULL DEFAULT '',
    awaits_parent INTEGER NOT NULL DEFAULT 0, rows_due TEXT NOT NULL DEFAULT ''
);
CREATE INDEX turns_by_chat ON turns (chat);
CREATE INDEX turns_by_mark ON turns (mark, chat);
CREATE INDEX turns_by_id ON turns (id, chat);
CREATE INDEX turns_waiting ON turns (state, chat) WHERE state != 'done';

CREATE TABLE steps (
    key INTEGER PRIMARY KEY, turn INTEGER NOT NULL REFERENCES turns ON DELETE CASCADE,
    kind TEXT NOT NULL, subject TEXT NOT NULL, exit INTEGER, output TEXT NOT NULL, id TEXT NOT NULL
);
CREATE INDEX steps_by_turn ON steps (turn);

CREATE TABLE calls (
    agent TEXT NOT NULL, id TEXT NOT NULL, signature INTEGER NOT NULL, at TEXT NOT NULL, origin TEXT NOT NULL
);

CREATE TABLE memories (
    key INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, text TEXT NOT NULL,
    project TEXT NOT NULL, created TEXT NOT NULL, agent TEXT NOT NULL, kind TEXT NOT NULL,
    evidence TEXT NOT NULL, via TEXT NOT NULL, category TEXT NOT NULL, agent_version TEXT NOT NULL,
    chat TEXT NOT NULL, turn TEXT NOT NULL, author TEXT NOT NULL, branch TEXT NOT NULL,
    "commit" TEXT NOT NULL, proof TEXT NOT NULL, files TEXT NOT NULL, pinned INTEGER NOT NULL,
    echo INTEGER NOT NULL, repeats TEXT NOT NULL, replaced_by TEXT NOT NULL, conflicts_with TEXT NOT NULL,
    state TEXT NOT NULL,
    digest TEXT NOT NULL, turn_key INTEGER, hidden INTEGER NOT NULL DEFAULT 0,
    unannounced INTEGER NOT NULL DEFAULT 0, account TEXT NOT NULL DEFAULT '',
    -- The order of the start block: standing rules first.
    standing INTEGER GENERATED ALWAYS AS (CASE
        WHEN pinned THEN 0 WHEN evidence = 'noted' THEN 5
        WHEN via = 'dictated' OR category IN ('preference', 'convention') THEN 1
        WHEN category = 'gotcha' THEN 3 WHEN category IN ('recipe', 'fix') THEN 4 ELSE 2 END)
);
CREATE INDEX memories_by_standing ON memories (project, standing, created DESC);
CREATE INDEX memories_by_project ON memories (project, created);
CREATE INDEX memories_by_date ON memories (created);
CREATE INDEX memories_by_agent ON memories (agent, created) WHERE repeats = '';
CREATE INDEX memories_by_evidence ON memories (evidence, created) WHERE repeats = '';
CREATE INDEX memories_shared_by_date ON memories (created) WHERE repeats = '' AND kind = 'shared';
CREATE INDEX memories_pinned_by_date ON memories (created) WHERE repeats = '' AND pinned;
CREATE INDEX memories_replaced_by_date ON memories (created) WHERE repeats = '' AND replaced_by != '';
CREATE INDEX memories_by_digest ON memories (digest);
CREATE INDEX memories_by_chat ON memories (chat, agent);
CREATE INDEX memories_by_turn ON memories (turn_key) WHERE turn_key IS NOT NULL;
CREATE INDEX memories_repeating ON memories (repeats) WHERE repeats != '';
CREATE INDEX memories_replaced ON memories (replaced_by) WHERE replaced_by != '';
CREATE INDEX memories_conflicting ON memories (conflicts_with) WHERE conflicts_with != '';
CREATE INDEX memories_unannounced ON memories (project) WHERE unannounced;
CREATE VIRTUAL TABLE memories_index USING fts5 (terms, tokenize = 'ascii');
CREATE TABLE memories_terms (term TEXT PRIMARY KEY, records INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE memories_unembedded (key INTEGER PRIMARY KEY REFERENCES memories ON DELETE CASCADE);
CREATE TABLE memories_vectors (
    serial INTEGER PRIMARY KEY AUTOINCREMENT, key INTEGER NOT NULL UNIQUE REFERENCES memories ON DELETE CASCADE,
    project INTEGER NOT NULL, vectors BLOB NOT NULL
);

CREATE TABLE history (
    key INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, text TEXT NOT NULL,
    project TEXT NOT NULL, created TEXT NOT NULL, agent TEXT NOT NULL, chat TEXT NOT NULL,
    turn TEXT NOT NULL, role TEXT NOT NULL,
    turn_key INTEGER, hidden INTEGER NOT NULL DEFAULT 0, account TEXT NOT NULL DEFAULT ''
);
CREATE INDEX history_by_date ON history (created);
CREATE INDEX history_by_chat ON history (chat, agent);
CREATE INDEX history_by_turn ON history (turn_key) WHERE turn_key IS NOT NULL;
CREATE VIRTUAL TABLE history_index USING fts5 (terms, tokenize = 'ascii');
CREATE TABLE history_terms (term TEXT PRIMARY KEY, records INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE history_unembedded (key INTEGER PRIMARY KEY REFERENCES history ON DELETE CASCADE);
CREATE TABLE history_vectors (
    serial INTEGER PRIMARY KEY AUTOINCREMENT, key INTEGER NOT NULL UNIQUE REFERENCES history ON DELETE CASCADE,
    project INTEGER NOT NULL, vectors BLOB NOT NULL
);

CREATE TABLE names (
    name TEXT NOT NULL, project TEXT NOT NULL,
    memory TEXT REFERENCES memories (id) ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX names_by_name ON names (name);
CREATE INDEX names_by_memory ON names (memory);

CREATE TABLE handed (
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    memory TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE ON UPDATE CASCADE,
    at TEXT NOT NULL, how TEXT NOT NULL, in_context INTEGER NOT NULL,
    PRIMARY KEY (chat, memory)
) WITHOUT ROWID;
CREATE INDEX handed_by_memory ON handed (memory);

CREATE TABLE imports (path TEXT PRIMARY KEY, size INTEGER NOT NULL, settings TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE accounts (
    id TEXT PRIMARY KEY, team TEXT NOT NULL, email TEXT NOT NULL, role TEXT NOT NULL,
    cursor TEXT NOT NULL, with_history INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TABLE outbox (
    key INTEGER PRIMARY KEY, account TEXT NOT NULL, op TEXT NOT NULL, record TEXT NOT NULL, nonce TEXT NOT NULL,
    agent TEXT NOT NULL, chat TEXT NOT NULL, at TEXT NOT NULL,
    reason TEXT NOT NULL DEFAULT '', detail TEXT NOT NULL DEFAULT '',
    UNIQUE (account, record)
);
CREATE INDEX outbox_in_order ON outbox (account, reason);

CREATE TABLE erased (id TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE forgotten (
    digest TEXT PRIMARY KEY, lead INTEGER NOT NULL, length INTEGER NOT NULL, at TEXT NOT NULL
) WITHOUT ROWID;
"""

M002_ABOUT = """
ALTER TABLE memories ADD COLUMN about TEXT NOT NULL DEFAULT '';
"""

# `standing` is the order of the start block. 5 is for the approvals, fixes and recipes that the judge of 0.1.0
# captured, most of which were junk. An edit makes a memory dictated, and so lifts it.
M003_STANDING = """
DROP INDEX memories_by_standing;
ALTER TABLE memories DROP COLUMN standing;
ALTER TABLE memories ADD COLUMN standing INTEGER GENERATED ALWAYS AS (CASE
    WHEN pinned THEN 0
    WHEN via = 'captured' AND category IN ('approved-proposal', 'fix', 'recipe') THEN 5
    WHEN evidence = 'noted' THEN 6
    WHEN via = 'dictated' OR category IN ('preference', 'convention') THEN 1
    WHEN category = 'gotcha' THEN 3 WHEN category IN ('recipe', 'fix') THEN 4 ELSE 2 END);
CREATE INDEX memories_by_standing ON memories (project, standing, created DESC);
"""

# Checksums of secrets, and of the prompts that held them, go. Without them a repeated secret would not be
# recognised, so those chats are veiled.
M004_TURN_LIFE = """
UPDATE turns SET mark = -1 WHERE mark != 0 AND chat IN (SELECT key FROM chats WHERE secret_marks != '' OR veiled);
UPDATE chats SET veiled = veiled OR secret_marks != '', secret_marks = '', proposal = '';
DELETE FROM calls;
DROP INDEX chats_proposing;
DROP INDEX chats_flagged;
ALTER TABLE chats DROP COLUMN proposal;
ALTER TABLE chats DROP COLUMN secret_marks;
ALTER TABLE chats ADD COLUMN started_by TEXT NOT NULL DEFAULT '';
CREATE INDEX chats_restricted ON chats (agent) WHERE flags != '' OR veiled;

ALTER TABLE turns ADD COLUMN consent TEXT NOT NULL DEFAULT 'refused';
ALTER TABLE turns ADD COLUMN cut_off INTEGER NOT NULL DEFAULT 0;
ALTER TABLE turns ADD COLUMN headless INTEGER NOT NULL DEFAULT 0;
ALTER TABLE turns ADD COLUMN reminded INTEGER NOT NULL DEFAULT 0;
ALTER TABLE turns ADD COLUMN saves INTEGER NOT NULL DEFAULT 0;
ALTER TABLE turns ADD COLUMN replacing TEXT NOT NULL DEFAULT '';
ALTER TABLE turns ADD COLUMN prompt_prints TEXT NOT NULL DEFAULT '';
ALTER TABLE turns ADD COLUMN reply_prints TEXT NOT NULL DEFAULT '';
ALTER TABLE turns ADD COLUMN question TEXT NOT NULL DEFAULT '';
UPDATE turns SET
    consent = CASE WHEN keep AND hidden THEN 'hidden' WHEN keep THEN 'given' WHEN awaits_parent THEN 'pending'
        ELSE 'refused' END,
    state = CASE WHEN imported = 2 AND state != 'done' THEN 'held' ELSE state END,
    imported = imported != 0;
ALTER TABLE turns DROP COLUMN keep;
ALTER TABLE turns DROP COLUMN hidden;
ALTER TABLE turns DROP COLUMN awaits_parent;
CREATE INDEX turns_with_leftovers ON turns (at) WHERE prompt_prints || reply_prints || question != '';
"""

M005_PROVENANCE = """
ALTER TABLE memories ADD COLUMN earlier TEXT NOT NULL DEFAULT '[]';
ALTER TABLE memories ADD COLUMN former_accounts TEXT NOT NULL DEFAULT '';
ALTER TABLE history ADD COLUMN former_accounts TEXT NOT NULL DEFAULT '';
ALTER TABLE forgotten ADD COLUMN places TEXT NOT NULL DEFAULT '';
INSERT OR REPLACE INTO meta VALUES ('copy forgotten', '1');
"""

M006_APPLIED = """
CREATE TABLE applied (at TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (at, id)) WITHOUT ROWID;
"""

M007_PLACES = """
ALTER TABLE memories ADD COLUMN folder TEXT NOT NULL DEFAULT '';
ALTER TABLE memories ADD COLUMN folder_only INTEGER NOT NULL DEFAULT 0;
ALTER TABLE memories ADD COLUMN branch_only INTEGER NOT NULL DEFAULT 0;
CREATE INDEX memories_bound ON memories (project) WHERE folder_only OR branch_only;
ALTER TABLE chats ADD COLUMN worked_in TEXT NOT NULL DEFAULT '';
ALTER TABLE turns ADD COLUMN subfolder TEXT NOT NULL DEFAULT '';

CREATE TABLE checkouts (
    key INTEGER PRIMARY KEY, root TEXT NOT NULL, repository TEXT NOT NULL, birth TEXT NOT NULL,
    head TEXT NOT NULL, project TEXT NOT NULL, addresses TEXT NOT NULL,
    UNIQUE (root, birth)
);
CREATE TABLE project_links (
    key INTEGER PRIMARY KEY, project TEXT NOT NULL, other TEXT NOT NULL, apart INTEGER NOT NULL,
    UNIQUE (project, other)
);
"""

M008_BRIEFS = """
CREATE TABLE briefs (
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE, agent TEXT NOT NULL, id TEXT NOT NULL, at TEXT NOT NULL,
    PRIMARY KEY (chat, agent, id)
) WITHOUT ROWID;
CREATE TABLE hints (
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE, subagent TEXT NOT NULL,
    memory TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE ON UPDATE CASCADE,
    PRIMARY KEY (chat, subagent, memory)
) WITHOUT ROWID;
CREATE INDEX hints_by_memory ON hints (memory);
CREATE INDEX chats_by_project ON chats (project, seen);
"""

# Kana and hangul are now split into terms. The service indexes the records that hold any again.
M009_OUTDATED_TERMS = """
CREATE TABLE outdated_terms (source TEXT NOT NULL, key INTEGER NOT NULL, PRIMARY KEY (source, key)) WITHOUT ROWID;
INSERT INTO outdated_terms SELECT 'memories', key FROM memories WHERE text || about GLOB '*[ぁ-ー가-힣ｦ-ﾟᄀ-ᇿ]*';
INSERT INTO outdated_terms SELECT 'history', key FROM history WHERE text GLOB '*[ぁ-ー가-힣ｦ-ﾟᄀ-ᇿ]*';
"""

M010_CORRECTIONS = """
ALTER TABLE turns ADD COLUMN told TEXT NOT NULL DEFAULT '';
ALTER TABLE memories ADD COLUMN had_replaced TEXT NOT NULL DEFAULT '';
"""

M011_REVIEWED = """
ALTER TABLE memories ADD COLUMN reviewed INTEGER NOT NULL DEFAULT 0;
"""

M012_REQUESTS = """
ALTER TABLE turns ADD COLUMN speaks_of_remembering INTEGER NOT NULL DEFAULT 0;
"""

# Version 0.1.0 dropped the descriptions and places of what it pulled, so everything is pulled again.
M013_OLD_SERVER = """
ALTER TABLE accounts ADD COLUMN old_server INTEGER NOT NULL DEFAULT 0;
UPDATE accounts SET cursor = '';
"""

MIGRATIONS = (
    M001_INITIAL,
    M002_ABOUT,
    M003_STANDING,
    M004_TURN_LIFE,
    M005_PROVENANCE,
    M006_APPLIED,
    M007_PLACES,
    M008_BRIEFS,
    M009_OUTDATED_TERMS,
    M010_CORRECTIONS,
    M011_REVIEWED,
    M012_REQUESTS,
    M013_OLD_SERVER,
)
