-- One row for each message and reply. `terms` holds short hashes of its words.
CREATE TABLE turnout_texts (
    id INTEGER PRIMARY KEY, session TEXT NOT NULL, seq BIGINT NOT NULL, at DOUBLE PRECISION NOT NULL,
    terms TEXT NOT NULL);
CREATE INDEX turnout_texts_session ON turnout_texts (session);

CREATE VIRTUAL TABLE turnout_search USING fts5(
    terms, content = 'turnout_texts', content_rowid = 'id', tokenize = 'ascii', detail = 'none', columnsize = 0);

CREATE TRIGGER turnout_text_added AFTER INSERT ON turnout_texts BEGIN
    INSERT INTO turnout_search (rowid, terms) VALUES (new.id, new.terms);
    END;

CREATE TRIGGER turnout_text_erased AFTER DELETE ON turnout_texts BEGIN
    INSERT INTO turnout_search (turnout_search, rowid, terms) VALUES ('delete', old.id, old.terms);
    END;

CREATE TRIGGER turnout_fact_erased AFTER DELETE ON turnout_facts BEGIN
    UPDATE turnout_totals SET times = times - 1, amount = amount - old.amount
    WHERE hour = old.hour AND kind = old.kind AND name = old.name;
    END;
