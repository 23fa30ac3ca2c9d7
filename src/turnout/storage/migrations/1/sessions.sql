CREATE TABLE turnout_meta (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE turnout_sessions (
    id TEXT PRIMARY KEY, epoch TEXT NOT NULL, seq BIGINT NOT NULL, state TEXT NOT NULL,
    busy INTEGER NOT NULL, sender TEXT NOT NULL, active_at DOUBLE PRECISION NOT NULL);
CREATE INDEX turnout_sessions_busy ON turnout_sessions (epoch) WHERE busy = 1;
CREATE INDEX turnout_sessions_active ON turnout_sessions (active_at, id) WHERE substr(id, 1, 7) <> 'invoke:';
CREATE INDEX turnout_sessions_sender ON turnout_sessions (sender, active_at);

CREATE TABLE turnout_events (
    session TEXT NOT NULL, seq BIGINT NOT NULL, type TEXT NOT NULL, data TEXT NOT NULL,
    PRIMARY KEY (session, seq));

CREATE TABLE turnout_messages (
    session TEXT NOT NULL, id TEXT NOT NULL, seq BIGINT NOT NULL, verdict TEXT NOT NULL, ended BIGINT,
    PRIMARY KEY (session, id));

CREATE TABLE turnout_unknown_writes (
    id TEXT PRIMARY KEY, session TEXT NOT NULL, seq BIGINT NOT NULL, fingerprint TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL);
CREATE INDEX turnout_unknown_writes_fingerprint ON turnout_unknown_writes (fingerprint);

CREATE TABLE turnout_outbox (
    session TEXT NOT NULL, seq BIGINT NOT NULL, channel TEXT NOT NULL, due_at DOUBLE PRECISION NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0, parts_sent INTEGER NOT NULL DEFAULT 0, refusal TEXT,
    PRIMARY KEY (session, seq));
CREATE INDEX turnout_outbox_due ON turnout_outbox (due_at) WHERE refusal IS NULL;
CREATE INDEX turnout_outbox_refused ON turnout_outbox (due_at) WHERE refusal IS NOT NULL;

CREATE TABLE turnout_notices (
    session TEXT NOT NULL, id TEXT NOT NULL, seq BIGINT NOT NULL, PRIMARY KEY (session, id));

CREATE TABLE turnout_chats (
    session TEXT PRIMARY KEY, message_id TEXT NOT NULL, asked TEXT NOT NULL, answered TEXT,
    at DOUBLE PRECISION NOT NULL);
CREATE INDEX turnout_chats_asked ON turnout_chats (asked, at);
CREATE INDEX turnout_chats_answered ON turnout_chats (answered, at);
