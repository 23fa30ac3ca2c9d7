-- What waits for an operator, as the sessions' states have it. `seq` is the event that holds the rest.
CREATE TABLE turnout_handoffs (
    session TEXT PRIMARY KEY, seq BIGINT NOT NULL, since DOUBLE PRECISION NOT NULL, claimed_by TEXT);
CREATE INDEX turnout_handoffs_since ON turnout_handoffs (since, session);

CREATE TABLE turnout_approvals (
    id TEXT PRIMARY KEY, session TEXT NOT NULL, seq BIGINT NOT NULL, sender TEXT NOT NULL, role TEXT NOT NULL,
    fingerprint TEXT NOT NULL, at DOUBLE PRECISION NOT NULL);
CREATE INDEX turnout_approvals_at ON turnout_approvals (at, id);
CREATE INDEX turnout_approvals_session ON turnout_approvals (session);
CREATE INDEX turnout_approvals_fingerprint ON turnout_approvals (fingerprint);
