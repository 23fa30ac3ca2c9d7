-- Reminders, posts to `notify` and the ends of holds. A reminder that has been said keeps its row, emptied.
CREATE TABLE turnout_scheduled (
    kind TEXT NOT NULL, name TEXT NOT NULL, session TEXT NOT NULL, due_at DOUBLE PRECISION,
    attempts INTEGER NOT NULL DEFAULT 0, data TEXT, PRIMARY KEY (kind, name, session));
CREATE INDEX turnout_scheduled_due ON turnout_scheduled (kind, due_at, name) WHERE due_at IS NOT NULL;
CREATE INDEX turnout_scheduled_session ON turnout_scheduled (session);

CREATE TABLE turnout_attachments (
    session TEXT NOT NULL, id TEXT NOT NULL, media_type TEXT NOT NULL, name TEXT NOT NULL, data BYTEA NOT NULL,
    PRIMARY KEY (session, id));

-- A platform's second name for a chat or a person.
CREATE TABLE turnout_aliases (alias TEXT PRIMARY KEY, session TEXT NOT NULL);
CREATE INDEX turnout_aliases_session ON turnout_aliases (session);

-- It has no `session` column, because it outlives erasure.
CREATE TABLE turnout_opt_outs (digest TEXT PRIMARY KEY);
