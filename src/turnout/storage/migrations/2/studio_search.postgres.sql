-- One row for each message and reply. `terms` holds short hashes of its words. Only rows moved from SQLite have an `id`.
CREATE TABLE turnout_texts (
    id BIGINT, session TEXT NOT NULL, seq BIGINT NOT NULL, at DOUBLE PRECISION NOT NULL, terms TEXT NOT NULL,
    lexemes TSVECTOR GENERATED ALWAYS AS (array_to_tsvector(string_to_array(terms, ' '))) STORED);
CREATE INDEX turnout_texts_session ON turnout_texts (session);
CREATE INDEX turnout_texts_at ON turnout_texts (at);
CREATE INDEX turnout_search ON turnout_texts USING gin (lexemes);

-- It locks the totals in the order in which the indexer does, so that the two cannot deadlock.
CREATE FUNCTION turnout_subtract_facts() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        INSERT INTO turnout_totals AS total
            SELECT hour, kind, name, -count(*), -sum(amount) FROM erased GROUP BY hour, kind, name
            ORDER BY hour, kind COLLATE "C", name COLLATE "C"
        ON CONFLICT (hour, kind, name) DO UPDATE
            SET times = total.times + excluded.times, amount = total.amount + excluded.amount;
        RETURN NULL;
    END $$;

CREATE TRIGGER turnout_fact_erased AFTER DELETE ON turnout_facts REFERENCING OLD TABLE AS erased
    FOR EACH STATEMENT EXECUTE FUNCTION turnout_subtract_facts();
