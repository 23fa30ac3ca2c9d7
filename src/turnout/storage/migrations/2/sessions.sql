-- When the session must be woken, though no message comes.
ALTER TABLE turnout_sessions ADD COLUMN deadline DOUBLE PRECISION;
CREATE INDEX turnout_sessions_deadline ON turnout_sessions (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX turnout_sessions_invoked ON turnout_sessions (active_at, id) WHERE substr(id, 1, 7) = 'invoke:';

-- Every session that holds a sender's words: their own, and a fork's copy.
CREATE TABLE turnout_senders (session TEXT NOT NULL, sender TEXT NOT NULL, PRIMARY KEY (session, sender));
CREATE INDEX turnout_senders_sender ON turnout_senders (sender);

CREATE TABLE turnout_forks (session TEXT PRIMARY KEY, parent TEXT NOT NULL);
CREATE INDEX turnout_forks_parent ON turnout_forks (parent);

-- Set once the write's session is erased, when no event names the tool any more. `session` is then empty.
ALTER TABLE turnout_unknown_writes ADD COLUMN tool TEXT;
CREATE INDEX turnout_unknown_writes_session ON turnout_unknown_writes (session);

-- Who asked for each erasure. The epoch is random: it leads to the session only from a turn's id that was kept.
CREATE TABLE turnout_erasures (at DOUBLE PRECISION NOT NULL, operator TEXT NOT NULL, epoch TEXT NOT NULL);
