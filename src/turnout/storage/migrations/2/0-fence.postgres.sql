-- A replica of format 1 would drop what it does not know of a session, so it may write nothing. Later replicas name
-- their format when they connect. Sessions come first, as in every commit, so that the locks cannot deadlock.
LOCK TABLE turnout_sessions;

CREATE FUNCTION turnout_refuse_other_formats() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        RAISE EXCEPTION 'this database now has format version %, which this replica cannot write; upgrade Turnout',
            TG_ARGV[0] USING HINT = format('To change rows by hand, run this first: SET turnout.format = %s', TG_ARGV[0]);
    END $$;

DO $$
    DECLARE fenced TEXT;
    BEGIN
        FOREACH fenced IN ARRAY ARRAY['turnout_sessions', 'turnout_outbox', 'turnout_notices', 'turnout_chats'] LOOP
            EXECUTE format(
                'CREATE TRIGGER turnout_fence BEFORE INSERT OR UPDATE OR DELETE ON %I FOR EACH STATEMENT
                WHEN (current_setting(%L, true) IS DISTINCT FROM %L) EXECUTE FUNCTION turnout_refuse_other_formats(2)',
                fenced, 'turnout.format', '2');
        END LOOP;
    END $$;
