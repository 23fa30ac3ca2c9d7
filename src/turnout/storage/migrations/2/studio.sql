-- What Studio finds and counts. All of it is read from the events, behind the turns, and `indexed` is how far.
ALTER TABLE turnout_sessions ADD COLUMN indexed BIGINT NOT NULL DEFAULT 0;
CREATE INDEX turnout_sessions_unindexed ON turnout_sessions (active_at) WHERE indexed < seq AND busy = 0;

-- What the reading of a session's next events must know of its earlier ones.
CREATE TABLE turnout_bookmarks (session TEXT PRIMARY KEY, data TEXT NOT NULL);

CREATE TABLE turnout_facts (
    session TEXT NOT NULL, seq BIGINT NOT NULL, at DOUBLE PRECISION NOT NULL, hour BIGINT NOT NULL,
    kind TEXT NOT NULL, name TEXT NOT NULL, amount BIGINT NOT NULL);
CREATE INDEX turnout_facts_session ON turnout_facts (session, kind, seq);
CREATE INDEX turnout_facts_kind ON turnout_facts (kind, at, name);

-- The sums of the facts. A trigger takes an erased fact out of them.
CREATE TABLE turnout_totals (
    hour BIGINT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL, times BIGINT NOT NULL, amount BIGINT NOT NULL,
    PRIMARY KEY (hour, kind, name));

-- The turns that probably went wrong.
CREATE TABLE turnout_doubts (
    session TEXT NOT NULL, seq BIGINT NOT NULL, at DOUBLE PRECISION NOT NULL, reason TEXT NOT NULL,
    text TEXT NOT NULL, tool TEXT, reviewed INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (session, seq));
CREATE INDEX turnout_doubts_open ON turnout_doubts (at) WHERE reviewed = 0;
