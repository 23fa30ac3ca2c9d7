--
-- PostgreSQL database dump
--


-- Dumped from database version 18.6
-- Dumped by pg_dump version 18.6

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: turnout_refuse_other_formats(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.turnout_refuse_other_formats() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
    BEGIN
        RAISE EXCEPTION 'this database now has format version %, which this replica cannot write; upgrade Turnout',
            TG_ARGV[0] USING HINT = format('To change rows by hand, run this first: SET turnout.format = %s', TG_ARGV[0]);
    END $$;


--
-- Name: turnout_subtract_facts(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.turnout_subtract_facts() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
    BEGIN
        INSERT INTO turnout_totals AS total
            SELECT hour, kind, name, -count(*), -sum(amount) FROM erased GROUP BY hour, kind, name
            ORDER BY hour, kind COLLATE "C", name COLLATE "C"
        ON CONFLICT (hour, kind, name) DO UPDATE
            SET times = total.times + excluded.times, amount = total.amount + excluded.amount;
        RETURN NULL;
    END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: turnout_aliases; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_aliases (
    alias text NOT NULL,
    session text NOT NULL
);


--
-- Name: turnout_approvals; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_approvals (
    id text NOT NULL,
    session text NOT NULL,
    seq bigint NOT NULL,
    sender text NOT NULL,
    role text NOT NULL,
    fingerprint text NOT NULL,
    at double precision NOT NULL
);


--
-- Name: turnout_attachments; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_attachments (
    session text NOT NULL,
    id text NOT NULL,
    media_type text NOT NULL,
    name text NOT NULL,
    data bytea NOT NULL
);


--
-- Name: turnout_bookmarks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_bookmarks (
    session text NOT NULL,
    data text NOT NULL
);


--
-- Name: turnout_chats; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_chats (
    session text NOT NULL,
    message_id text NOT NULL,
    asked text NOT NULL,
    answered text,
    at double precision NOT NULL
);


--
-- Name: turnout_doubts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_doubts (
    session text NOT NULL,
    seq bigint NOT NULL,
    at double precision NOT NULL,
    reason text NOT NULL,
    text text NOT NULL,
    tool text,
    reviewed integer DEFAULT 0 NOT NULL
);


--
-- Name: turnout_erasures; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_erasures (
    at double precision NOT NULL,
    operator text NOT NULL,
    epoch text NOT NULL
);


--
-- Name: turnout_events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_events (
    session text NOT NULL,
    seq bigint NOT NULL,
    type text NOT NULL,
    data text NOT NULL
);


--
-- Name: turnout_facts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_facts (
    session text NOT NULL,
    seq bigint NOT NULL,
    at double precision NOT NULL,
    hour bigint NOT NULL,
    kind text NOT NULL,
    name text NOT NULL,
    amount bigint NOT NULL
);


--
-- Name: turnout_forks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_forks (
    session text NOT NULL,
    parent text NOT NULL
);


--
-- Name: turnout_handoffs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_handoffs (
    session text NOT NULL,
    seq bigint NOT NULL,
    since double precision NOT NULL,
    claimed_by text
);


--
-- Name: turnout_messages; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_messages (
    session text NOT NULL,
    id text NOT NULL,
    seq bigint NOT NULL,
    verdict text NOT NULL,
    ended bigint
);


--
-- Name: turnout_meta; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_meta (
    name text NOT NULL,
    value text NOT NULL
);


--
-- Name: turnout_notices; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_notices (
    session text NOT NULL,
    id text NOT NULL,
    seq bigint NOT NULL
);


--
-- Name: turnout_opt_outs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_opt_outs (
    digest text NOT NULL
);


--
-- Name: turnout_outbox; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_outbox (
    session text NOT NULL,
    seq bigint NOT NULL,
    channel text NOT NULL,
    due_at double precision NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    parts_sent integer DEFAULT 0 NOT NULL,
    refusal text
);


--
-- Name: turnout_scheduled; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_scheduled (
    kind text NOT NULL,
    name text NOT NULL,
    session text NOT NULL,
    due_at double precision,
    attempts integer DEFAULT 0 NOT NULL,
    data text
);


--
-- Name: turnout_senders; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_senders (
    session text NOT NULL,
    sender text NOT NULL
);


--
-- Name: turnout_sessions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_sessions (
    id text NOT NULL,
    epoch text NOT NULL,
    seq bigint NOT NULL,
    state text NOT NULL,
    busy integer NOT NULL,
    sender text NOT NULL,
    active_at double precision NOT NULL,
    deadline double precision,
    indexed bigint DEFAULT 0 NOT NULL
);


--
-- Name: turnout_texts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_texts (
    id bigint,
    session text NOT NULL,
    seq bigint NOT NULL,
    at double precision NOT NULL,
    terms text NOT NULL,
    lexemes tsvector GENERATED ALWAYS AS (array_to_tsvector(string_to_array(terms, ' '::text))) STORED
);


--
-- Name: turnout_totals; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_totals (
    hour bigint NOT NULL,
    kind text NOT NULL,
    name text NOT NULL,
    times bigint NOT NULL,
    amount bigint NOT NULL
);


--
-- Name: turnout_unknown_writes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_unknown_writes (
    id text NOT NULL,
    session text NOT NULL,
    seq bigint NOT NULL,
    fingerprint text NOT NULL,
    at double precision NOT NULL,
    tool text
);


--
-- Data for Name: turnout_aliases; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: turnout_approvals; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.turnout_approvals VALUES ('a8eeea9e23a86c2146c1c3fc', 'approval', 4, 'dana', 'manager', '9a11cdd4c131a7ad32216e4c4e6d8890', 1903856400);


--
-- Data for Name: turnout_attachments; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.turnout_attachments VALUES ('attachment', '2259036cc2ee959f', 'application/pdf', 'إيصال.pdf', '\x255044462d312e342000ff');


--
-- Data for Name: turnout_bookmarks; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: turnout_chats; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: turnout_doubts; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: turnout_erasures; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: turnout_events; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.turnout_events VALUES ('finished', 1, 'settings_changed', '{"at":1903856400.0,"type":"settings_changed","changes":{"queue_mode":"collect","timezone":"Asia/Riyadh"},"by":null,"held_until":null}');
INSERT INTO public.turnout_events VALUES ('finished', 2, 'message_received', '{"at":1903856400.0,"type":"message_received","message_id":"m1","text":"متى تفتحون؟","sender":{"id":"dana","roles":["customer"]},"agent":"default","verdict":"started","policy":{"mode":"collect","debounce_ms":0,"debounce_max_ms":10000,"steer_max_messages":2,"steer_join":null},"budget":{"max_steps":24,"turn_timeout":120.0,"confirmation_ttl":900.0,"hands_off":true,"after_misses":null},"sent_at":null,"timezone":"Asia/Riyadh","without_mentions":null,"language":"ar","answer":null,"chips":[],"reply_to":null,"address":null,"call":null,"debug":true,"as_model":false,"secondhand":false,"takes_back":null,"attachments":[],"transcribed":false}');
INSERT INTO public.turnout_events VALUES ('finished', 3, 'turn_started', '{"at":1903856400.0,"type":"turn_started","turn_id":"90843f5320a69c86-1","message_ids":["m1"]}');
INSERT INTO public.turnout_events VALUES ('finished', 4, 'decided', '{"at":1903856400.0,"type":"decided","turn_id":"90843f5320a69c86-1","step":0,"spent":0.0,"calls":[{"id":"d55ab18b5a0bf192698cdf2060c177e7","tool":"hours","arguments":{},"judgement":"run","service":"salon","effect":"read","idempotent":false,"fingerprint":"","missing":[],"problem":null,"labels":{},"ruled":false,"approvers":[],"rules":[]}],"draft":null,"question":null,"options":[],"drop_pending":false,"asks_again":false,"hand_off":null,"missed":false,"memo":null,"routing":{"services":["salon"],"named":[],"candidates":[["availability",0.0,0.0,0.0,"ranked"],["hours",0.0,0.0,0.0,"ranked"],["book",0.0,0.0,0.0,"ranked"],["cancel",0.0,0.0,0.0,"ranked"],["leave_note",0.0,0.0,0.0,"ranked"]],"asked_model":false,"trace":{"services":{"salon":["always on","only service"]},"denied":{},"notes":[],"offer":["availability","book","cancel","hours","leave_note"],"find_tools":[]},"offer":["availability","book","cancel","hours","leave_note"]},"meta":{"model_calls":1,"recall_calls":0,"input_tokens":62,"output_tokens":2,"timings":{"route":1.6,"decide":53.752,"guard":0.539},"cached_tokens":0}}');
INSERT INTO public.turnout_events VALUES ('finished', 5, 'call_started', '{"at":1903856400.0,"type":"call_started","turn_id":"90843f5320a69c86-1","call_id":"d55ab18b5a0bf192698cdf2060c177e7","tool":"hours","arguments":null,"labels":{}}');
INSERT INTO public.turnout_events VALUES ('finished', 6, 'call_finished', '{"at":1903856400.0,"type":"call_finished","turn_id":"90843f5320a69c86-1","call_id":"d55ab18b5a0bf192698cdf2060c177e7","tool":"hours","outcome":"ok","arguments":{},"fingerprint":"","result":"We open at 09:00 and close at 21:00.","error":null,"spent":0.0,"accepted":false,"more":false,"rules":[]}');
INSERT INTO public.turnout_events VALUES ('finished', 7, 'decided', '{"at":1903856400.0,"type":"decided","turn_id":"90843f5320a69c86-1","step":2,"spent":0.0,"calls":[],"draft":"نفتح من التاسعة","question":null,"options":[],"drop_pending":false,"asks_again":false,"hand_off":null,"missed":false,"memo":null,"routing":null,"meta":{"model_calls":1,"recall_calls":0,"input_tokens":74,"output_tokens":5,"timings":{"decide":1.538},"cached_tokens":0}}');
INSERT INTO public.turnout_events VALUES ('finished', 8, 'turn_ended', '{"at":1903856400.0,"type":"turn_ended","turn_id":"90843f5320a69c86-1","message_ids":["m1"],"result":{"status":"completed","reply":"نفتح من التاسعة","turn_id":"90843f5320a69c86-1","joined":false,"tool":"hours","calls":[{"tool":"hours","arguments":{},"outcome":"ok"}],"missing":[],"options":[],"confirmation":null,"error":null,"meta":{"model_calls":2,"recall_calls":0,"input_tokens":136,"output_tokens":7,"timings":{"route":1.6,"decide":55.29,"guard":0.539,"tools":0.0,"total":0.0},"cached_tokens":0},"trace":{"services":{"salon":["always on","only service"]},"denied":{},"notes":[],"offer":["availability","book","cancel","hours","leave_note"],"find_tools":[],"candidates":[{"tool":"availability","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"hours","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"book","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"cancel","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"leave_note","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"}],"guard":[{"tool":"hours","arguments":{},"judgement":"run","missing":[],"problem":null}]},"output":null,"sources":[],"approvals":[]},"language":"ar","address":null,"handoff":null}');
INSERT INTO public.turnout_events VALUES ('finished', 9, 'message_received', '{"at":1903856400.0,"type":"message_received","message_id":"m2","text":"thanks","sender":{"id":"dana","roles":["customer"]},"agent":"default","verdict":"started","policy":{"mode":"collect","debounce_ms":0,"debounce_max_ms":10000,"steer_max_messages":2,"steer_join":null},"budget":{"max_steps":24,"turn_timeout":120.0,"confirmation_ttl":900.0,"hands_off":true,"after_misses":null},"sent_at":null,"timezone":"Asia/Riyadh","without_mentions":null,"language":"en","answer":null,"chips":[],"reply_to":null,"address":null,"call":null,"debug":true,"as_model":false,"secondhand":false,"takes_back":null,"attachments":[],"transcribed":false}');
INSERT INTO public.turnout_events VALUES ('finished', 10, 'turn_started', '{"at":1903856400.0,"type":"turn_started","turn_id":"90843f5320a69c86-2","message_ids":["m2"]}');
INSERT INTO public.turnout_events VALUES ('finished', 11, 'decided', '{"at":1903856400.0,"type":"decided","turn_id":"90843f5320a69c86-2","step":0,"spent":0.0,"calls":[],"draft":"You are welcome.","question":null,"options":[],"drop_pending":false,"asks_again":false,"hand_off":null,"missed":false,"memo":null,"routing":{"services":["salon"],"named":[],"candidates":[["availability",17.5,0.0,0.0,"ranked"],["hours",17.5,0.0,0.0,"ranked"],["book",17.5,0.0,0.0,"ranked"],["cancel",17.5,0.0,0.0,"ranked"],["leave_note",17.5,0.0,0.0,"ranked"]],"asked_model":false,"trace":{"services":{"salon":["follow-up","always on","only service"]},"denied":{},"notes":[],"offer":["availability","book","cancel","hours","leave_note"],"find_tools":[]},"offer":["availability","book","cancel","hours","leave_note"]},"meta":{"model_calls":1,"recall_calls":0,"input_tokens":85,"output_tokens":9,"timings":{"route":1.976,"decide":69.731},"cached_tokens":0}}');
INSERT INTO public.turnout_events VALUES ('finished', 12, 'turn_ended', '{"at":1903856400.0,"type":"turn_ended","turn_id":"90843f5320a69c86-2","message_ids":["m2"],"result":{"status":"completed","reply":"You are welcome.","turn_id":"90843f5320a69c86-2","joined":false,"tool":null,"calls":[],"missing":[],"options":[],"confirmation":null,"error":null,"meta":{"model_calls":1,"recall_calls":0,"input_tokens":85,"output_tokens":9,"timings":{"route":1.976,"decide":69.731,"tools":0.0,"total":0.0},"cached_tokens":0},"trace":{"services":{"salon":["follow-up","always on","only service"]},"denied":{},"notes":[],"offer":["availability","book","cancel","hours","leave_note"],"find_tools":[],"candidates":[{"tool":"availability","score":17.5,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"hours","score":17.5,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"book","score":17.5,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"cancel","score":17.5,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"leave_note","score":17.5,"confidence":0.0,"lexical":0.0,"reason":"ranked"}],"guard":[]},"output":null,"sources":[],"approvals":[]},"language":"en","address":null,"handoff":null}');
INSERT INTO public.turnout_events VALUES ('suspended', 5, 'said', '{"at":1903856400.0,"type":"said","text":"Would you like a voucher instead?","by":"application","address":null,"operator":null,"key":null,"expires_at":null,"template":null}');
INSERT INTO public.turnout_events VALUES ('forked', 1, 'forked', '{"at":1903856400.0,"type":"forked","parent":"finished","settings":{"queue_mode":"collect","timezone":"Asia/Riyadh","paused":false},"language":"en","services":["salon"],"history":[{"entries":[{"text":"متى تفتحون؟","sent_at":"2030-05-01T12:00:00+03:00","sender":"dana","reply_to":null,"framed":null,"answered":false,"doubts":false,"transcribed":false,"attachments":[]},{"calls":[{"tool":"hours","arguments":{},"id":"d55ab18b5a0bf192698cdf2060c177e7","outcome":"ok","result":"We open at 09:00 and close at 21:00.","error":null,"labels":{},"accepted":false,"more":false}],"memo":null}],"reply":"نفتح من التاسعة","status":"completed"},{"entries":[{"text":"thanks","sent_at":"2030-05-01T12:00:00+03:00","sender":"dana","reply_to":null,"framed":null,"answered":false,"doubts":false,"transcribed":false,"attachments":[]}],"reply":"You are welcome.","status":"completed"}]}');
INSERT INTO public.turnout_events VALUES ('incomplete', 1, 'message_received', '{"at":1903856400.0,"type":"message_received","message_id":"m1","text":"book tomorrow","sender":{"id":"dana","roles":["customer"]},"agent":"default","verdict":"started","policy":{"mode":"followup","debounce_ms":0,"debounce_max_ms":10000,"steer_max_messages":2,"steer_join":null},"budget":{"max_steps":24,"turn_timeout":120.0,"confirmation_ttl":900.0,"hands_off":true,"after_misses":null},"sent_at":null,"timezone":"UTC","without_mentions":null,"language":"en","answer":null,"chips":[],"reply_to":null,"address":null,"call":null,"debug":true,"as_model":false,"secondhand":false,"takes_back":null,"attachments":[],"transcribed":false}');
INSERT INTO public.turnout_events VALUES ('incomplete', 2, 'turn_started', '{"at":1903856400.0,"type":"turn_started","turn_id":"4e01eba3f931eb33-1","message_ids":["m1"]}');
INSERT INTO public.turnout_events VALUES ('incomplete', 3, 'decided', '{"at":1903856400.0,"type":"decided","turn_id":"4e01eba3f931eb33-1","step":0,"spent":0.0,"calls":[{"id":"bf725ababe3a67c5844d960c55bf3390","tool":"book","arguments":{"date":"2030-05-02"},"judgement":"incomplete","service":"salon","effect":"write","idempotent":false,"fingerprint":"378d5c859a9667549c0613ba8f195612","missing":["time"],"problem":null,"labels":{},"ruled":false,"approvers":[],"rules":[]}],"draft":null,"question":null,"options":[],"drop_pending":false,"asks_again":false,"hand_off":null,"missed":false,"memo":null,"routing":{"services":["salon"],"named":[],"candidates":[["book",9.553251266479492,0.9832720756530762,0.9832720756530762,"ranked"],["cancel",6.011021137237549,0.6212602853775024,0.6212602853775024,"ranked"],["availability",0.0,0.0,0.0,"ranked"],["hours",0.0,0.0,0.0,"ranked"],["leave_note",0.0,0.0,0.0,"ranked"]],"asked_model":false,"trace":{"services":{"salon":["classifier","always on","only service"]},"denied":{},"notes":[],"offer":["availability","book","cancel","hours","leave_note"],"find_tools":[]},"offer":["availability","book","cancel","hours","leave_note"]},"meta":{"model_calls":1,"recall_calls":0,"input_tokens":62,"output_tokens":5,"timings":{"route":1.337,"decide":1.271,"guard":99.166},"cached_tokens":0}}');
INSERT INTO public.turnout_events VALUES ('incomplete', 4, 'turn_ended', '{"at":1903856400.0,"type":"turn_ended","turn_id":"4e01eba3f931eb33-1","message_ids":["m1"],"result":{"status":"needs_input","reply":"At what time?","turn_id":"4e01eba3f931eb33-1","joined":false,"tool":"book","calls":[],"missing":["time"],"options":[],"confirmation":null,"error":null,"meta":{"model_calls":1,"recall_calls":0,"input_tokens":62,"output_tokens":5,"timings":{"route":1.337,"decide":1.271,"guard":99.166,"tools":0.0,"total":0.0},"cached_tokens":0},"trace":{"services":{"salon":["classifier","always on","only service"]},"denied":{},"notes":[],"offer":["availability","book","cancel","hours","leave_note"],"find_tools":[],"candidates":[{"tool":"book","score":9.553251266479492,"confidence":0.9832720756530762,"lexical":0.9832720756530762,"reason":"ranked"},{"tool":"cancel","score":6.011021137237549,"confidence":0.6212602853775024,"lexical":0.6212602853775024,"reason":"ranked"},{"tool":"availability","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"hours","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"leave_note","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"}],"guard":[{"tool":"book","arguments":{"date":"2030-05-02"},"judgement":"incomplete","missing":["time"],"problem":null}]},"output":null,"sources":[],"approvals":[]},"language":"en","address":null,"handoff":null}');
INSERT INTO public.turnout_events VALUES ('unknown', 1, 'message_received', '{"at":1903856400.0,"type":"message_received","message_id":"m1","text":"book 6 pm","sender":{"id":"dana","roles":["customer"]},"agent":"default","verdict":"started","policy":{"mode":"followup","debounce_ms":0,"debounce_max_ms":10000,"steer_max_messages":2,"steer_join":null},"budget":{"max_steps":24,"turn_timeout":120.0,"confirmation_ttl":900.0,"hands_off":true,"after_misses":null},"sent_at":null,"timezone":"UTC","without_mentions":null,"language":"en","answer":null,"chips":[],"reply_to":null,"address":null,"call":null,"debug":true,"as_model":false,"secondhand":false,"takes_back":null,"attachments":[],"transcribed":false}');
INSERT INTO public.turnout_events VALUES ('unknown', 2, 'turn_started', '{"at":1903856400.0,"type":"turn_started","turn_id":"39eb9729652a4940-1","message_ids":["m1"]}');
INSERT INTO public.turnout_events VALUES ('unknown', 3, 'decided', '{"at":1903856400.0,"type":"decided","turn_id":"39eb9729652a4940-1","step":0,"spent":0.0,"calls":[{"id":"3fa979945046cca74f8b5086076921ce","tool":"book","arguments":{"date":"2030-05-02","time":"18:00"},"judgement":"confirm","service":"salon","effect":"write","idempotent":false,"fingerprint":"5fc54877002172a1b887a27469f39bd0","missing":[],"problem":null,"labels":{},"ruled":false,"approvers":[],"rules":[]}],"draft":null,"question":null,"options":[],"drop_pending":false,"asks_again":false,"hand_off":null,"missed":false,"memo":null,"routing":{"services":["salon"],"named":[],"candidates":[["book",9.553251266479492,0.9832720756530762,0.9832720756530762,"ranked"],["cancel",6.011021137237549,0.6212602853775024,0.6212602853775024,"ranked"],["availability",0.0,0.0,0.0,"ranked"],["hours",0.0,0.0,0.0,"ranked"],["leave_note",0.0,0.0,0.0,"ranked"]],"asked_model":false,"trace":{"services":{"salon":["classifier","always on","only service"]},"denied":{},"notes":[],"offer":["availability","book","cancel","hours","leave_note"],"find_tools":[]},"offer":["availability","book","cancel","hours","leave_note"]},"meta":{"model_calls":1,"recall_calls":0,"input_tokens":63,"output_tokens":8,"timings":{"route":18.428,"decide":23.256,"guard":32.341},"cached_tokens":0}}');
INSERT INTO public.turnout_events VALUES ('approval', 2, 'turn_started', '{"at":1903856400.0,"type":"turn_started","turn_id":"1c73ecb9fb3a01af-1","message_ids":["m1"]}');
INSERT INTO public.turnout_events VALUES ('approval', 3, 'decided', '{"at":1903856400.0,"type":"decided","turn_id":"1c73ecb9fb3a01af-1","step":0,"spent":0.0,"calls":[{"id":"5dc8c020f32df0025ec7dec9603b1e4c","tool":"leave_note","arguments":{"text":"a discount"},"judgement":"run","service":"salon","effect":"write","idempotent":false,"fingerprint":"9a11cdd4c131a7ad32216e4c4e6d8890","missing":[],"problem":null,"labels":{},"ruled":true,"approvers":[],"rules":[]}],"draft":null,"question":null,"options":[],"drop_pending":false,"asks_again":false,"hand_off":null,"missed":false,"memo":null,"routing":{"services":["salon"],"named":[],"candidates":[["leave_note",5.689981460571289,0.8800898790359497,0.8800898790359497,"ranked"],["availability",0.0,0.0,0.0,"ranked"],["hours",0.0,0.0,0.0,"ranked"],["book",0.0,0.0,0.0,"ranked"],["cancel",0.0,0.0,0.0,"ranked"]],"asked_model":false,"trace":{"services":{"salon":["classifier","always on","only service"]},"denied":{},"notes":[],"offer":["availability","book","cancel","hours","leave_note"],"find_tools":[]},"offer":["availability","book","cancel","hours","leave_note"]},"meta":{"model_calls":1,"recall_calls":0,"input_tokens":66,"output_tokens":6,"timings":{"route":1.146,"decide":36.88,"guard":16.606},"cached_tokens":0}}');
INSERT INTO public.turnout_events VALUES ('confirming', 1, 'message_received', '{"at":1903856400.0,"type":"message_received","message_id":"m1","text":"book 5 pm","sender":{"id":"dana","roles":["customer"]},"agent":"default","verdict":"started","policy":{"mode":"followup","debounce_ms":0,"debounce_max_ms":10000,"steer_max_messages":2,"steer_join":null},"budget":{"max_steps":24,"turn_timeout":120.0,"confirmation_ttl":900.0,"hands_off":true,"after_misses":null},"sent_at":null,"timezone":"UTC","without_mentions":null,"language":"en","answer":null,"chips":[],"reply_to":null,"address":null,"call":null,"debug":true,"as_model":false,"secondhand":false,"takes_back":null,"attachments":[],"transcribed":false}');
INSERT INTO public.turnout_events VALUES ('confirming', 2, 'turn_started', '{"at":1903856400.0,"type":"turn_started","turn_id":"f1ed32ee73fa034f-1","message_ids":["m1"]}');
INSERT INTO public.turnout_events VALUES ('confirming', 3, 'decided', '{"at":1903856400.0,"type":"decided","turn_id":"f1ed32ee73fa034f-1","step":0,"spent":0.0,"calls":[{"id":"84c93fa03c99bee0296cecc1be1036ef","tool":"book","arguments":{"date":"2030-05-02","time":"17:00"},"judgement":"confirm","service":"salon","effect":"write","idempotent":false,"fingerprint":"f662392a24d7282aee0f90a4dfce25ca","missing":[],"problem":null,"labels":{},"ruled":false,"approvers":[],"rules":[]}],"draft":null,"question":null,"options":[],"drop_pending":false,"asks_again":false,"hand_off":null,"missed":false,"memo":null,"routing":{"services":["salon"],"named":[],"candidates":[["book",9.553251266479492,0.9832720756530762,0.9832720756530762,"ranked"],["cancel",6.011021137237549,0.6212602853775024,0.6212602853775024,"ranked"],["availability",0.0,0.0,0.0,"ranked"],["hours",0.0,0.0,0.0,"ranked"],["leave_note",0.0,0.0,0.0,"ranked"]],"asked_model":false,"trace":{"services":{"salon":["classifier","always on","only service"]},"denied":{},"notes":[],"offer":["availability","book","cancel","hours","leave_note"],"find_tools":[]},"offer":["availability","book","cancel","hours","leave_note"]},"meta":{"model_calls":1,"recall_calls":0,"input_tokens":63,"output_tokens":8,"timings":{"route":1.4,"decide":1.402,"guard":60.815},"cached_tokens":0}}');
INSERT INTO public.turnout_events VALUES ('confirming', 4, 'turn_ended', '{"at":1903856400.0,"type":"turn_ended","turn_id":"f1ed32ee73fa034f-1","message_ids":["m1"],"result":{"status":"needs_confirmation","reply":"Please confirm: Book a new appointment\n- Date: Thursday 2030-05-02\n- Time: 17:00\nShall I go ahead? (yes or no)","turn_id":"f1ed32ee73fa034f-1","joined":false,"tool":"book","calls":[],"missing":[],"options":[],"confirmation":{"id":"84c93fa03c99bee0296cecc1be1036ef","tool":"book","arguments":{"date":"2030-05-02","time":"17:00"},"expires_at":"2030-05-01T09:15:00Z"},"error":null,"meta":{"model_calls":1,"recall_calls":0,"input_tokens":63,"output_tokens":8,"timings":{"route":1.4,"decide":1.402,"guard":60.815,"tools":0.0,"total":0.0},"cached_tokens":0},"trace":{"services":{"salon":["classifier","always on","only service"]},"denied":{},"notes":[],"offer":["availability","book","cancel","hours","leave_note"],"find_tools":[],"candidates":[{"tool":"book","score":9.553251266479492,"confidence":0.9832720756530762,"lexical":0.9832720756530762,"reason":"ranked"},{"tool":"cancel","score":6.011021137237549,"confidence":0.6212602853775024,"lexical":0.6212602853775024,"reason":"ranked"},{"tool":"availability","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"hours","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"leave_note","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"}],"guard":[{"tool":"book","arguments":{"date":"2030-05-02","time":"17:00"},"judgement":"confirm","missing":[],"problem":null}]},"output":null,"sources":[],"approvals":[]},"language":"en","address":null,"handoff":null}');
INSERT INTO public.turnout_events VALUES ('unknown', 9, 'turn_ended', '{"at":1903856400.0,"type":"turn_ended","turn_id":"39eb9729652a4940-2","message_ids":["m2"],"result":{"status":"error","reply":"I sent this request but got no answer, so I don''t know whether it went through: Book a new appointment\n- Date: Thursday 2030-05-02\n- Time: 18:00\nIt needs to be checked, and I won''t send it again until it has been.","turn_id":"39eb9729652a4940-2","joined":false,"tool":"book","calls":[{"tool":"book","arguments":{"date":"2030-05-02","time":"18:00"},"outcome":"unknown"}],"missing":[],"options":[],"confirmation":null,"error":{"code":"TOOL_OUTCOME_UNKNOWN","message":"book may or may not have taken effect: no answer","reason":null},"meta":{"model_calls":0,"recall_calls":0,"input_tokens":0,"output_tokens":0,"timings":{"tools":0.0,"total":0.0},"cached_tokens":0},"trace":{"services":{},"denied":{},"notes":[],"candidates":[],"guard":[]},"output":null,"sources":[],"approvals":[]},"language":"en","address":null,"handoff":null}');
INSERT INTO public.turnout_events VALUES ('invoke:2595a80dc4c1bdc676334a73e0975974', 1, 'message_received', '{"at":1903856400.0,"type":"message_received","message_id":"call","text":"cancel","sender":{"id":"dana","roles":["customer"]},"agent":"default","verdict":"started","policy":{"mode":"followup","debounce_ms":0,"debounce_max_ms":10000,"steer_max_messages":5,"steer_join":null},"budget":{"max_steps":24,"turn_timeout":120.0,"confirmation_ttl":900.0,"hands_off":true,"after_misses":null},"sent_at":null,"timezone":"UTC","without_mentions":null,"language":null,"answer":null,"chips":[],"reply_to":null,"address":null,"call":{"tool":"cancel","arguments":{"booking_id":"B-1"},"id":"","outcome":null,"result":null,"error":null,"labels":{},"accepted":false,"more":false},"debug":true,"as_model":false,"secondhand":false,"takes_back":null,"attachments":[],"transcribed":false}');
INSERT INTO public.turnout_events VALUES ('invoke:2595a80dc4c1bdc676334a73e0975974', 2, 'turn_started', '{"at":1903856400.0,"type":"turn_started","turn_id":"bd3022ed3530b2e6-1","message_ids":["call"]}');
INSERT INTO public.turnout_events VALUES ('invoke:2595a80dc4c1bdc676334a73e0975974', 3, 'decided', '{"at":1903856400.0,"type":"decided","turn_id":"bd3022ed3530b2e6-1","step":0,"spent":0.0,"calls":[{"id":"6ba5c2a6abba924ea6d538db86781d09","tool":"cancel","arguments":{"booking_id":"B-1"},"judgement":"run","service":"salon","effect":"write","idempotent":false,"fingerprint":"f0abae8da617eb99f8d0dcb039367ac5","missing":[],"problem":null,"labels":{},"ruled":false,"approvers":[],"rules":[]}],"draft":null,"question":null,"options":[],"drop_pending":false,"asks_again":false,"hand_off":null,"missed":false,"memo":null,"routing":null,"meta":{"model_calls":0,"recall_calls":0,"input_tokens":0,"output_tokens":0,"timings":{},"cached_tokens":0}}');
INSERT INTO public.turnout_events VALUES ('invoke:2595a80dc4c1bdc676334a73e0975974', 4, 'call_started', '{"at":1903856400.0,"type":"call_started","turn_id":"bd3022ed3530b2e6-1","call_id":"6ba5c2a6abba924ea6d538db86781d09","tool":"cancel","arguments":{"booking_id":"B-1"},"labels":{}}');
INSERT INTO public.turnout_events VALUES ('invoke:2595a80dc4c1bdc676334a73e0975974', 5, 'call_finished', '{"at":1903856400.0,"type":"call_finished","turn_id":"bd3022ed3530b2e6-1","call_id":"6ba5c2a6abba924ea6d538db86781d09","tool":"cancel","outcome":"ok","arguments":{"booking_id":"B-1"},"fingerprint":"f0abae8da617eb99f8d0dcb039367ac5","result":{"cancelled":true},"error":null,"spent":0.0,"accepted":false,"more":false,"rules":[]}');
INSERT INTO public.turnout_events VALUES ('approval', 1, 'message_received', '{"at":1903856400.0,"type":"message_received","message_id":"m1","text":"note that I get a discount","sender":{"id":"dana","roles":["customer"]},"agent":"default","verdict":"started","policy":{"mode":"followup","debounce_ms":0,"debounce_max_ms":10000,"steer_max_messages":2,"steer_join":null},"budget":{"max_steps":24,"turn_timeout":120.0,"confirmation_ttl":900.0,"hands_off":true,"after_misses":null},"sent_at":null,"timezone":"UTC","without_mentions":null,"language":"en","answer":null,"chips":[],"reply_to":null,"address":null,"call":null,"debug":true,"as_model":false,"secondhand":false,"takes_back":null,"attachments":[],"transcribed":false}');
INSERT INTO public.turnout_events VALUES ('unknown', 4, 'turn_ended', '{"at":1903856400.0,"type":"turn_ended","turn_id":"39eb9729652a4940-1","message_ids":["m1"],"result":{"status":"needs_confirmation","reply":"Please confirm: Book a new appointment\n- Date: Thursday 2030-05-02\n- Time: 18:00\nShall I go ahead? (yes or no)","turn_id":"39eb9729652a4940-1","joined":false,"tool":"book","calls":[],"missing":[],"options":[],"confirmation":{"id":"3fa979945046cca74f8b5086076921ce","tool":"book","arguments":{"date":"2030-05-02","time":"18:00"},"expires_at":"2030-05-01T09:15:00Z"},"error":null,"meta":{"model_calls":1,"recall_calls":0,"input_tokens":63,"output_tokens":8,"timings":{"route":18.428,"decide":23.256,"guard":32.341,"tools":0.0,"total":0.0},"cached_tokens":0},"trace":{"services":{"salon":["classifier","always on","only service"]},"denied":{},"notes":[],"offer":["availability","book","cancel","hours","leave_note"],"find_tools":[],"candidates":[{"tool":"book","score":9.553251266479492,"confidence":0.9832720756530762,"lexical":0.9832720756530762,"reason":"ranked"},{"tool":"cancel","score":6.011021137237549,"confidence":0.6212602853775024,"lexical":0.6212602853775024,"reason":"ranked"},{"tool":"availability","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"hours","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"leave_note","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"}],"guard":[{"tool":"book","arguments":{"date":"2030-05-02","time":"18:00"},"judgement":"confirm","missing":[],"problem":null}]},"output":null,"sources":[],"approvals":[]},"language":"en","address":null,"handoff":null}');
INSERT INTO public.turnout_events VALUES ('unknown', 5, 'message_received', '{"at":1903856400.0,"type":"message_received","message_id":"m2","text":"yes","sender":{"id":"dana","roles":["customer"]},"agent":"default","verdict":"started","policy":{"mode":"followup","debounce_ms":0,"debounce_max_ms":10000,"steer_max_messages":2,"steer_join":null},"budget":{"max_steps":24,"turn_timeout":120.0,"confirmation_ttl":900.0,"hands_off":true,"after_misses":null},"sent_at":null,"timezone":"UTC","without_mentions":null,"language":"en","answer":"yes","chips":[],"reply_to":null,"address":null,"call":null,"debug":true,"as_model":false,"secondhand":false,"takes_back":null,"attachments":[],"transcribed":false}');
INSERT INTO public.turnout_events VALUES ('unknown', 6, 'turn_started', '{"at":1903856400.0,"type":"turn_started","turn_id":"39eb9729652a4940-2","message_ids":["m2"]}');
INSERT INTO public.turnout_events VALUES ('unknown', 7, 'call_started', '{"at":1903856400.0,"type":"call_started","turn_id":"39eb9729652a4940-2","call_id":"3fa979945046cca74f8b5086076921ce","tool":"book","arguments":{"date":"2030-05-02","time":"18:00"},"labels":{}}');
INSERT INTO public.turnout_events VALUES ('unknown', 8, 'call_finished', '{"at":1903856400.0,"type":"call_finished","turn_id":"39eb9729652a4940-2","call_id":"3fa979945046cca74f8b5086076921ce","tool":"book","outcome":"unknown","arguments":{"date":"2030-05-02","time":"18:00"},"fingerprint":"5fc54877002172a1b887a27469f39bd0","result":null,"error":{"code":"TOOL_OUTCOME_UNKNOWN","message":"book may or may not have taken effect: no answer","reason":null},"spent":0.0,"accepted":false,"more":false,"rules":[]}');
INSERT INTO public.turnout_events VALUES ('invoke:2595a80dc4c1bdc676334a73e0975974', 6, 'turn_ended', '{"at":1903856400.0,"type":"turn_ended","turn_id":"bd3022ed3530b2e6-1","message_ids":["call"],"result":{"status":"completed","reply":"Done: Cancel an existing booking\n- Booking ID: B-1","turn_id":"bd3022ed3530b2e6-1","joined":false,"tool":"cancel","calls":[{"tool":"cancel","arguments":{"booking_id":"B-1"},"outcome":"ok"}],"missing":[],"options":[],"confirmation":null,"error":null,"meta":{"model_calls":0,"recall_calls":0,"input_tokens":0,"output_tokens":0,"timings":{"tools":0.0,"total":0.0},"cached_tokens":0},"trace":{"services":{},"denied":{},"notes":[],"candidates":[],"guard":[{"tool":"cancel","arguments":{"booking_id":"B-1"},"judgement":"run","missing":[],"problem":null}]},"output":{"cancelled":true},"sources":[],"approvals":[]},"language":"en","address":null,"handoff":null}');
INSERT INTO public.turnout_events VALUES ('sms:555', 1, 'said', '{"at":1903856400.0,"type":"said","text":"A reminder","by":"application","address":{"channel":"sms","to":"555"},"operator":null,"key":null,"expires_at":null,"template":null}');
INSERT INTO public.turnout_events VALUES ('suspended', 1, 'message_received', '{"at":1903856400.0,"type":"message_received","message_id":"m1","text":"cancel B-2","sender":{"id":"dana","roles":["customer"]},"agent":"default","verdict":"started","policy":{"mode":"followup","debounce_ms":0,"debounce_max_ms":10000,"steer_max_messages":2,"steer_join":null},"budget":{"max_steps":24,"turn_timeout":120.0,"confirmation_ttl":900.0,"hands_off":true,"after_misses":null},"sent_at":null,"timezone":"UTC","without_mentions":null,"language":"en","answer":null,"chips":[],"reply_to":null,"address":null,"call":null,"debug":true,"as_model":false,"secondhand":false,"takes_back":null,"attachments":[],"transcribed":false}');
INSERT INTO public.turnout_events VALUES ('suspended', 2, 'turn_started', '{"at":1903856400.0,"type":"turn_started","turn_id":"f24bd58365ce97ef-1","message_ids":["m1"]}');
INSERT INTO public.turnout_events VALUES ('suspended', 3, 'decided', '{"at":1903856400.0,"type":"decided","turn_id":"f24bd58365ce97ef-1","step":0,"spent":0.0,"calls":[{"id":"a7fbfaa3c91c2277832525d86d911ec7","tool":"cancel","arguments":{"booking_id":"B-2"},"judgement":"confirm","service":"salon","effect":"write","idempotent":false,"fingerprint":"7ed32ea1a73ba88cc999298c870266ce","missing":[],"problem":null,"labels":{},"ruled":false,"approvers":[],"rules":[]}],"draft":null,"question":null,"options":[],"drop_pending":false,"asks_again":false,"hand_off":null,"missed":false,"memo":null,"routing":{"services":["salon"],"named":[],"candidates":[["cancel",11.041788101196289,0.9935569763183594,0.9935569763183594,"ranked"],["availability",0.0,0.0,0.0,"ranked"],["hours",0.0,0.0,0.0,"ranked"],["book",0.0,0.0,0.0,"ranked"],["leave_note",0.0,0.0,0.0,"ranked"]],"asked_model":false,"trace":{"services":{"salon":["classifier","always on","only service"]},"denied":{},"notes":[],"offer":["availability","book","cancel","hours","leave_note"],"find_tools":[]},"offer":["availability","book","cancel","hours","leave_note"]},"meta":{"model_calls":1,"recall_calls":0,"input_tokens":62,"output_tokens":5,"timings":{"route":1.176,"decide":41.548,"guard":15.139},"cached_tokens":0}}');
INSERT INTO public.turnout_events VALUES ('suspended', 4, 'turn_ended', '{"at":1903856400.0,"type":"turn_ended","turn_id":"f24bd58365ce97ef-1","message_ids":["m1"],"result":{"status":"needs_confirmation","reply":"Please confirm: Cancel an existing booking\n- Booking ID: B-2\nShall I go ahead? (yes or no)","turn_id":"f24bd58365ce97ef-1","joined":false,"tool":"cancel","calls":[],"missing":[],"options":[],"confirmation":{"id":"a7fbfaa3c91c2277832525d86d911ec7","tool":"cancel","arguments":{"booking_id":"B-2"},"expires_at":"2030-05-01T09:15:00Z"},"error":null,"meta":{"model_calls":1,"recall_calls":0,"input_tokens":62,"output_tokens":5,"timings":{"route":1.176,"decide":41.548,"guard":15.139,"tools":0.0,"total":0.0},"cached_tokens":0},"trace":{"services":{"salon":["classifier","always on","only service"]},"denied":{},"notes":[],"offer":["availability","book","cancel","hours","leave_note"],"find_tools":[],"candidates":[{"tool":"cancel","score":11.041788101196289,"confidence":0.9935569763183594,"lexical":0.9935569763183594,"reason":"ranked"},{"tool":"availability","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"hours","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"book","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"leave_note","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"}],"guard":[{"tool":"cancel","arguments":{"booking_id":"B-2"},"judgement":"confirm","missing":[],"problem":null}]},"output":null,"sources":[],"approvals":[]},"language":"en","address":null,"handoff":null}');
INSERT INTO public.turnout_events VALUES ('approval', 4, 'approval_requested', '{"at":1903856400.0,"type":"approval_requested","turn_id":"1c73ecb9fb3a01af-1","call_id":"5dc8c020f32df0025ec7dec9603b1e4c","tool":"leave_note","arguments":{"text":"a discount"},"sender":"dana","fingerprint":"9a11cdd4c131a7ad32216e4c4e6d8890","expires_at":1903942800.0,"roles":{"a8eeea9e23a86c2146c1c3fc":"manager"},"joins":[],"labels":{}}');
INSERT INTO public.turnout_events VALUES ('approval', 5, 'turn_ended', '{"at":1903856400.0,"type":"turn_ended","turn_id":"1c73ecb9fb3a01af-1","message_ids":["m1"],"result":{"status":"needs_approval","reply":"That needs approval, so it is not done yet. I have asked for it, and will tell you the answer.","turn_id":"1c73ecb9fb3a01af-1","joined":false,"tool":"leave_note","calls":[],"missing":[],"options":[],"confirmation":null,"error":null,"meta":{"model_calls":1,"recall_calls":0,"input_tokens":66,"output_tokens":6,"timings":{"route":1.146,"decide":36.88,"guard":16.606,"tools":0.0,"total":0.0},"cached_tokens":0},"trace":{"services":{"salon":["classifier","always on","only service"]},"denied":{},"notes":[],"offer":["availability","book","cancel","hours","leave_note"],"find_tools":[],"candidates":[{"tool":"leave_note","score":5.689981460571289,"confidence":0.8800898790359497,"lexical":0.8800898790359497,"reason":"ranked"},{"tool":"availability","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"hours","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"book","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"cancel","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"}],"guard":[{"tool":"leave_note","arguments":{"text":"a discount"},"judgement":"run","missing":[],"problem":null}]},"output":null,"sources":[],"approvals":["a8eeea9e23a86c2146c1c3fc"]},"language":"en","address":null,"handoff":null}');
INSERT INTO public.turnout_events VALUES ('attachment', 1, 'message_received', '{"at":1903856400.0,"type":"message_received","message_id":"m1","text":"my receipt","sender":{"id":"dana","roles":["customer"]},"agent":"default","verdict":"started","policy":{"mode":"followup","debounce_ms":0,"debounce_max_ms":10000,"steer_max_messages":2,"steer_join":null},"budget":{"max_steps":24,"turn_timeout":120.0,"confirmation_ttl":900.0,"hands_off":true,"after_misses":null},"sent_at":null,"timezone":"UTC","without_mentions":null,"language":"en","answer":null,"chips":[],"reply_to":null,"address":null,"call":null,"debug":true,"as_model":false,"secondhand":false,"takes_back":null,"attachments":[{"kind":"file","id":"2259036cc2ee959f","media_type":"application/pdf","name":"إيصال.pdf","size":11,"latitude":null,"longitude":null,"address":"","phone":"","source":"","data":null}],"transcribed":false}');
INSERT INTO public.turnout_events VALUES ('attachment', 2, 'turn_started', '{"at":1903856400.0,"type":"turn_started","turn_id":"e90a356c8f9dd995-1","message_ids":["m1"]}');
INSERT INTO public.turnout_events VALUES ('handoff', 1, 'message_received', '{"at":1903856400.0,"type":"message_received","message_id":"m1","text":"I want to talk to a human","sender":{"id":"dana","roles":["customer"]},"agent":"default","verdict":"started","policy":{"mode":"followup","debounce_ms":0,"debounce_max_ms":10000,"steer_max_messages":2,"steer_join":null},"budget":{"max_steps":24,"turn_timeout":120.0,"confirmation_ttl":900.0,"hands_off":true,"after_misses":null},"sent_at":null,"timezone":"UTC","without_mentions":null,"language":"en","answer":null,"chips":[],"reply_to":null,"address":null,"call":null,"debug":true,"as_model":false,"secondhand":false,"takes_back":null,"attachments":[],"transcribed":false}');
INSERT INTO public.turnout_events VALUES ('handoff', 2, 'turn_started', '{"at":1903856400.0,"type":"turn_started","turn_id":"ed1ac9c1e87402dd-1","message_ids":["m1"]}');
INSERT INTO public.turnout_events VALUES ('handoff', 3, 'decided', '{"at":1903856400.0,"type":"decided","turn_id":"ed1ac9c1e87402dd-1","step":0,"spent":0.0,"calls":[],"draft":null,"question":null,"options":[],"drop_pending":false,"asks_again":false,"hand_off":"asked","missed":false,"memo":null,"routing":{"services":["salon"],"named":[],"candidates":[["availability",0.0,0.0,0.0,"ranked"],["hours",0.0,0.0,0.0,"ranked"],["book",0.0,0.0,0.0,"ranked"],["cancel",0.0,0.0,0.0,"ranked"],["leave_note",0.0,0.0,0.0,"ranked"]],"asked_model":false,"trace":{"services":{"salon":["always on","only service"]},"denied":{},"notes":[],"offer":["availability","book","cancel","hours","leave_note"],"find_tools":[]},"offer":["availability","book","cancel","hours","leave_note"]},"meta":{"model_calls":0,"recall_calls":0,"input_tokens":0,"output_tokens":0,"timings":{"route":1.916,"decide":102.68},"cached_tokens":0}}');
INSERT INTO public.turnout_events VALUES ('handoff', 4, 'turn_ended', '{"at":1903856400.0,"type":"turn_ended","turn_id":"ed1ac9c1e87402dd-1","message_ids":["m1"],"result":{"status":"handed_off","reply":"I''m passing you to a person, who will answer here.","turn_id":"ed1ac9c1e87402dd-1","joined":false,"tool":null,"calls":[],"missing":[],"options":[],"confirmation":null,"error":null,"meta":{"model_calls":0,"recall_calls":0,"input_tokens":0,"output_tokens":0,"timings":{"route":1.916,"decide":102.68,"tools":0.0,"total":0.0},"cached_tokens":0},"trace":{"services":{"salon":["always on","only service"]},"denied":{},"notes":[],"offer":["availability","book","cancel","hours","leave_note"],"find_tools":[],"candidates":[{"tool":"availability","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"hours","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"book","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"cancel","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"leave_note","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"}],"guard":[]},"output":null,"sources":[],"approvals":[]},"language":"en","address":null,"handoff":{"sender":"dana","reason":"asked","paused":true,"timeout":3600.0,"gathered":[]}}');
INSERT INTO public.turnout_events VALUES ('sms:777', 1, 'settings_changed', '{"at":1903856400.0,"type":"settings_changed","changes":{},"by":null,"held_until":null}');
INSERT INTO public.turnout_events VALUES ('waiting', 1, 'settings_changed', '{"at":1903856400.0,"type":"settings_changed","changes":{"queue_mode":"steer"},"by":null,"held_until":null}');
INSERT INTO public.turnout_events VALUES ('waiting', 2, 'message_received', '{"at":1903856400.0,"type":"message_received","message_id":"m1","text":"first","sender":{"id":"dana","roles":["customer"]},"agent":"default","verdict":"started","policy":{"mode":"steer","debounce_ms":0,"debounce_max_ms":10000,"steer_max_messages":2,"steer_join":null},"budget":{"max_steps":24,"turn_timeout":120.0,"confirmation_ttl":900.0,"hands_off":true,"after_misses":null},"sent_at":null,"timezone":"UTC","without_mentions":null,"language":"en","answer":null,"chips":[],"reply_to":null,"address":null,"call":null,"debug":true,"as_model":false,"secondhand":false,"takes_back":null,"attachments":[],"transcribed":false}');
INSERT INTO public.turnout_events VALUES ('waiting', 3, 'turn_started', '{"at":1903856400.0,"type":"turn_started","turn_id":"8b80db29ea12e65e-1","message_ids":["m1"]}');
INSERT INTO public.turnout_events VALUES ('waiting', 4, 'message_received', '{"at":1903856400.0,"type":"message_received","message_id":"m2","text":"a steer","sender":{"id":"dana","roles":["customer"]},"agent":"default","verdict":"steered","policy":{"mode":"steer","debounce_ms":0,"debounce_max_ms":10000,"steer_max_messages":2,"steer_join":null},"budget":{"max_steps":24,"turn_timeout":120.0,"confirmation_ttl":900.0,"hands_off":true,"after_misses":null},"sent_at":null,"timezone":"UTC","without_mentions":null,"language":"en","answer":null,"chips":[],"reply_to":null,"address":null,"call":null,"debug":true,"as_model":false,"secondhand":false,"takes_back":null,"attachments":[],"transcribed":false}');
INSERT INTO public.turnout_events VALUES ('attachment', 3, 'decided', '{"at":1903856400.0,"type":"decided","turn_id":"e90a356c8f9dd995-1","step":0,"spent":0.0,"calls":[],"draft":"Got it.","question":null,"options":[],"drop_pending":false,"asks_again":false,"hand_off":null,"missed":false,"memo":null,"routing":{"services":["salon"],"named":[],"candidates":[["availability",0.0,0.0,0.0,"ranked"],["hours",0.0,0.0,0.0,"ranked"],["book",0.0,0.0,0.0,"ranked"],["cancel",0.0,0.0,0.0,"ranked"],["leave_note",0.0,0.0,0.0,"ranked"]],"asked_model":false,"trace":{"services":{"salon":["always on","only service"]},"denied":{},"notes":[],"offer":["availability","book","cancel","hours","leave_note"],"find_tools":[]},"offer":["availability","book","cancel","hours","leave_note"]},"meta":{"model_calls":1,"recall_calls":0,"input_tokens":72,"output_tokens":3,"timings":{"route":1.553,"decide":1.9},"cached_tokens":0}}');
INSERT INTO public.turnout_events VALUES ('attachment', 4, 'turn_ended', '{"at":1903856400.0,"type":"turn_ended","turn_id":"e90a356c8f9dd995-1","message_ids":["m1"],"result":{"status":"completed","reply":"Got it.","turn_id":"e90a356c8f9dd995-1","joined":false,"tool":null,"calls":[],"missing":[],"options":[],"confirmation":null,"error":null,"meta":{"model_calls":1,"recall_calls":0,"input_tokens":72,"output_tokens":3,"timings":{"route":1.553,"decide":1.9,"tools":0.0,"total":0.0},"cached_tokens":0},"trace":{"services":{"salon":["always on","only service"]},"denied":{},"notes":[],"offer":["availability","book","cancel","hours","leave_note"],"find_tools":[],"candidates":[{"tool":"availability","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"hours","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"book","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"cancel","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"leave_note","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"}],"guard":[]},"output":null,"sources":[],"approvals":[]},"language":"en","address":null,"handoff":null}');
INSERT INTO public.turnout_events VALUES ('waiting', 5, 'message_received', '{"at":1903856400.0,"type":"message_received","message_id":"m3","text":"another sender","sender":{"id":"omar","roles":["customer"]},"agent":"default","verdict":"queued","policy":{"mode":"steer","debounce_ms":0,"debounce_max_ms":10000,"steer_max_messages":2,"steer_join":null},"budget":{"max_steps":24,"turn_timeout":120.0,"confirmation_ttl":900.0,"hands_off":true,"after_misses":null},"sent_at":null,"timezone":"UTC","without_mentions":null,"language":"en","answer":null,"chips":[],"reply_to":null,"address":null,"call":null,"debug":true,"as_model":false,"secondhand":false,"takes_back":null,"attachments":[],"transcribed":false}');


--
-- Data for Name: turnout_facts; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: turnout_forks; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.turnout_forks VALUES ('forked', 'finished');


--
-- Data for Name: turnout_handoffs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.turnout_handoffs VALUES ('handoff', 4, 1903856400, NULL);


--
-- Data for Name: turnout_messages; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.turnout_messages VALUES ('finished', 'm1', 2, 'started', 8);
INSERT INTO public.turnout_messages VALUES ('finished', 'm2', 9, 'started', 12);
INSERT INTO public.turnout_messages VALUES ('confirming', 'm1', 1, 'started', 4);
INSERT INTO public.turnout_messages VALUES ('incomplete', 'm1', 1, 'started', 4);
INSERT INTO public.turnout_messages VALUES ('unknown', 'm1', 1, 'started', 4);
INSERT INTO public.turnout_messages VALUES ('unknown', 'm2', 5, 'started', 9);
INSERT INTO public.turnout_messages VALUES ('invoke:2595a80dc4c1bdc676334a73e0975974', 'call', 1, 'started', 6);
INSERT INTO public.turnout_messages VALUES ('suspended', 'm1', 1, 'started', 4);
INSERT INTO public.turnout_messages VALUES ('approval', 'm1', 1, 'started', 5);
INSERT INTO public.turnout_messages VALUES ('attachment', 'm1', 1, 'started', 4);
INSERT INTO public.turnout_messages VALUES ('handoff', 'm1', 1, 'started', 4);
INSERT INTO public.turnout_messages VALUES ('waiting', 'm1', 2, 'started', NULL);
INSERT INTO public.turnout_messages VALUES ('waiting', 'm2', 4, 'steered', NULL);
INSERT INTO public.turnout_messages VALUES ('waiting', 'm3', 5, 'queued', NULL);


--
-- Data for Name: turnout_meta; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.turnout_meta VALUES ('format', '2');
INSERT INTO public.turnout_meta VALUES ('deployment', '"f34968cdd69c"');
INSERT INTO public.turnout_meta VALUES ('queue', '{"steer_max_messages": 2}');


--
-- Data for Name: turnout_notices; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: turnout_opt_outs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.turnout_opt_outs VALUES ('6808f822dfefa1281ffd560e9a3c7821948cfaf3d804dd31624caefc87de1620');


--
-- Data for Name: turnout_outbox; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.turnout_outbox VALUES ('sms:555', 1, 'sms', 1903856401, 1, 0, NULL);


--
-- Data for Name: turnout_scheduled; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.turnout_scheduled VALUES ('reminder', 'due', 'sms:777', 1903857000, 0, '{"at":1903857000.0,"type":"said","text":"It is due","by":"application","address":{"channel":"sms","to":"777"},"operator":null,"key":"due","expires_at":null,"template":null}');


--
-- Data for Name: turnout_senders; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.turnout_senders VALUES ('finished', 'dana');
INSERT INTO public.turnout_senders VALUES ('forked', 'dana');
INSERT INTO public.turnout_senders VALUES ('confirming', 'dana');
INSERT INTO public.turnout_senders VALUES ('incomplete', 'dana');
INSERT INTO public.turnout_senders VALUES ('unknown', 'dana');
INSERT INTO public.turnout_senders VALUES ('invoke:2595a80dc4c1bdc676334a73e0975974', 'dana');
INSERT INTO public.turnout_senders VALUES ('suspended', 'dana');
INSERT INTO public.turnout_senders VALUES ('approval', 'dana');
INSERT INTO public.turnout_senders VALUES ('attachment', 'dana');
INSERT INTO public.turnout_senders VALUES ('handoff', 'dana');
INSERT INTO public.turnout_senders VALUES ('waiting', 'dana');
INSERT INTO public.turnout_senders VALUES ('waiting', 'omar');


--
-- Data for Name: turnout_sessions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.turnout_sessions VALUES ('finished', '90843f5320a69c86', 12, '{"epoch":"90843f5320a69c86","seq":12,"turns":2,"settings":{"queue_mode":"collect","timezone":"Asia/Riyadh","paused":false},"language":"en","address":null,"turn":null,"waiting":[],"work":{},"called_services":["salon"],"active_services":["salon"],"parent_services":[],"approvals":[],"handoff":null,"misses":0}', 0, 'dana', 1903856400, NULL, 0);
INSERT INTO public.turnout_sessions VALUES ('forked', '850621ba82ac04eb', 1, '{"epoch":"850621ba82ac04eb","seq":1,"turns":0,"settings":{"queue_mode":"collect","timezone":"Asia/Riyadh","paused":false},"language":"en","address":null,"turn":null,"waiting":[],"work":{},"called_services":[],"active_services":["salon"],"parent_services":["salon"],"approvals":[],"handoff":null,"misses":0}', 0, '', 1903856400, NULL, 0);
INSERT INTO public.turnout_sessions VALUES ('confirming', 'f1ed32ee73fa034f', 4, '{"epoch":"f1ed32ee73fa034f","seq":4,"turns":1,"settings":{"queue_mode":null,"timezone":null,"paused":false},"language":"en","address":null,"turn":null,"waiting":[],"work":{"dana":{"question":{"ask":{"kind":"confirmation","call":{"id":"84c93fa03c99bee0296cecc1be1036ef","tool":"book","service":"salon","writes":true,"repeatable":false,"fingerprint":"f662392a24d7282aee0f90a4dfce25ca","ruled":false},"seq":3,"at":1903856400.0},"call":{"id":"84c93fa03c99bee0296cecc1be1036ef","tool":"book","service":"salon","writes":true,"repeatable":false,"fingerprint":"f662392a24d7282aee0f90a4dfce25ca","ruled":false},"expires_at":1903857300.0,"open_after":4,"cleared":[],"counts_after":4,"asked_in":4,"written_after":1903856395.0,"suspended":null,"last_words":"remark"},"queue":[],"drafts":[]}},"called_services":[],"active_services":["salon"],"parent_services":[],"approvals":[],"handoff":null,"misses":0}', 0, 'dana', 1903856400, NULL, 0);
INSERT INTO public.turnout_sessions VALUES ('incomplete', '4e01eba3f931eb33', 4, '{"epoch":"4e01eba3f931eb33","seq":4,"turns":1,"settings":{"queue_mode":null,"timezone":null,"paused":false},"language":"en","address":null,"turn":null,"waiting":[],"work":{"dana":{"question":null,"queue":[],"drafts":[{"kind":"input","call":{"id":"bf725ababe3a67c5844d960c55bf3390","tool":"book","service":"salon","writes":true,"repeatable":false,"fingerprint":"378d5c859a9667549c0613ba8f195612","ruled":false},"seq":3,"at":1903856400.0}]}},"called_services":[],"active_services":["salon"],"parent_services":[],"approvals":[],"handoff":null,"misses":0}', 0, 'dana', 1903856400, NULL, 0);
INSERT INTO public.turnout_sessions VALUES ('invoke:2595a80dc4c1bdc676334a73e0975974', 'bd3022ed3530b2e6', 6, '{"epoch":"bd3022ed3530b2e6","seq":6,"turns":1,"settings":{"queue_mode":null,"timezone":null,"paused":false},"language":null,"address":null,"turn":null,"waiting":[],"work":{},"called_services":["salon"],"active_services":[],"parent_services":[],"approvals":[],"handoff":null,"misses":0}', 0, 'dana', 1903856400, NULL, 0);
INSERT INTO public.turnout_sessions VALUES ('unknown', '39eb9729652a4940', 9, '{"epoch":"39eb9729652a4940","seq":9,"turns":2,"settings":{"queue_mode":null,"timezone":null,"paused":false},"language":"en","address":null,"turn":null,"waiting":[],"work":{},"called_services":["salon"],"active_services":["salon"],"parent_services":[],"approvals":[],"handoff":null,"misses":0}', 0, 'dana', 1903856400, NULL, 0);
INSERT INTO public.turnout_sessions VALUES ('sms:555', 'b51ceb59d07d60f0', 1, '{"epoch":"b51ceb59d07d60f0","seq":1,"turns":0,"settings":{"queue_mode":null,"timezone":null,"paused":false},"language":null,"address":null,"turn":null,"waiting":[],"work":{},"called_services":[],"active_services":[],"parent_services":[],"approvals":[],"handoff":null,"misses":0}', 0, '', 1903856400, NULL, 0);
INSERT INTO public.turnout_sessions VALUES ('suspended', 'f24bd58365ce97ef', 5, '{"epoch":"f24bd58365ce97ef","seq":5,"turns":1,"settings":{"queue_mode":null,"timezone":null,"paused":false},"language":"en","address":null,"turn":null,"waiting":[],"work":{"dana":{"question":{"ask":{"kind":"confirmation","call":{"id":"a7fbfaa3c91c2277832525d86d911ec7","tool":"cancel","service":"salon","writes":true,"repeatable":false,"fingerprint":"7ed32ea1a73ba88cc999298c870266ce","ruled":false},"seq":3,"at":1903856400.0},"call":{"id":"a7fbfaa3c91c2277832525d86d911ec7","tool":"cancel","service":"salon","writes":true,"repeatable":false,"fingerprint":"7ed32ea1a73ba88cc999298c870266ce","ruled":false},"expires_at":1903857300.0,"open_after":4,"cleared":[],"counts_after":4,"asked_in":4,"written_after":1903856395.0,"suspended":5,"last_words":"question"},"queue":[],"drafts":[]}},"called_services":[],"active_services":["salon"],"parent_services":[],"approvals":[],"handoff":null,"misses":0}', 0, 'dana', 1903856400, NULL, 0);
INSERT INTO public.turnout_sessions VALUES ('approval', '1c73ecb9fb3a01af', 5, '{"epoch":"1c73ecb9fb3a01af","seq":5,"turns":1,"settings":{"queue_mode":null,"timezone":null,"paused":false},"language":"en","address":null,"turn":null,"waiting":[],"work":{},"called_services":[],"active_services":["salon"],"parent_services":[],"approvals":[{"call":{"id":"5dc8c020f32df0025ec7dec9603b1e4c","tool":"leave_note","service":"salon","writes":true,"repeatable":false,"fingerprint":"9a11cdd4c131a7ad32216e4c4e6d8890","ruled":true},"seq":4,"origin":{"sender":"dana","roles":["customer"],"agent":"default","address":null},"budget":{"max_steps":24,"turn_timeout":120.0,"confirmation_ttl":900.0,"hands_off":true,"after_misses":null},"at":1903856400.0,"expires_at":1903942800.0,"roles":{"a8eeea9e23a86c2146c1c3fc":"manager"}}],"handoff":null,"misses":0}', 0, 'dana', 1903856400, 1903942800, 0);
INSERT INTO public.turnout_sessions VALUES ('attachment', 'e90a356c8f9dd995', 4, '{"epoch":"e90a356c8f9dd995","seq":4,"turns":1,"settings":{"queue_mode":null,"timezone":null,"paused":false},"language":"en","address":null,"turn":null,"waiting":[],"work":{},"called_services":[],"active_services":["salon"],"parent_services":[],"approvals":[],"handoff":null,"misses":0}', 0, 'dana', 1903856400, NULL, 0);
INSERT INTO public.turnout_sessions VALUES ('handoff', 'ed1ac9c1e87402dd', 4, '{"epoch":"ed1ac9c1e87402dd","seq":4,"turns":1,"settings":{"queue_mode":null,"timezone":null,"paused":true},"language":"en","address":null,"turn":null,"waiting":[],"work":{},"called_services":[],"active_services":["salon"],"parent_services":[],"approvals":[],"handoff":{"origin":{"sender":"dana","roles":["customer"],"agent":"default","address":null},"budget":{"max_steps":24,"turn_timeout":120.0,"confirmation_ttl":900.0,"hands_off":true,"after_misses":null},"reason":"asked","since":1903856400.0,"seq":4,"times_out_at":1903860000.0,"claimed_by":null},"misses":0}', 0, 'dana', 1903856400, 1903860000, 0);
INSERT INTO public.turnout_sessions VALUES ('sms:777', 'f6a002007386adbf', 1, '{"epoch":"f6a002007386adbf","seq":1,"turns":0,"settings":{"queue_mode":null,"timezone":null,"paused":false},"language":null,"address":null,"turn":null,"waiting":[],"work":{},"called_services":[],"active_services":[],"parent_services":[],"approvals":[],"handoff":null,"misses":0}', 0, '', 1903856400, NULL, 0);
INSERT INTO public.turnout_sessions VALUES ('waiting', '8b80db29ea12e65e', 5, '{"epoch":"8b80db29ea12e65e","seq":5,"turns":1,"settings":{"queue_mode":"steer","timezone":null,"paused":false},"language":"en","address":null,"turn":{"id":"8b80db29ea12e65e-1","origin":{"sender":"dana","roles":["customer"],"agent":"default","address":null},"budget":{"max_steps":24,"turn_timeout":120.0,"confirmation_ttl":900.0,"hands_off":true,"after_misses":null},"notes":[{"seq":2,"id":"m1","at":1903856400.0,"answer":null,"reply_to":null,"language":"en","further":false,"written_at":null,"secondhand":false,"takes_back":null,"media":null}],"fresh":[{"seq":2,"id":"m1","at":1903856400.0,"answer":null,"reply_to":null,"language":"en","further":false,"written_at":null,"secondhand":false,"takes_back":null,"media":null}],"direct":false,"unread":[{"seq":4,"id":"m2","at":1903856400.0,"answer":null,"reply_to":null,"language":"en","further":false,"written_at":null,"secondhand":false,"takes_back":null,"media":null}],"steers":1,"interrupted":false,"phase":{"type":"Deciding","results_unseen":false},"step":0,"steps_used":0,"repairs":0,"spent":0.0,"asks":[],"trouble":null,"chosen":[],"wrote":false,"notice":null,"held_back":null,"errand":null,"awaits_approval":false,"asks_again":false,"hand_off":null,"missed":false},"waiting":[{"origin":{"sender":"omar","roles":["customer"],"agent":"default","address":null},"budget":{"max_steps":24,"turn_timeout":120,"confirmation_ttl":900,"hands_off":true,"after_misses":null},"notes":[{"seq":5,"id":"m3","at":1903856400.0,"answer":null,"reply_to":null,"language":"en","further":false,"written_at":null,"secondhand":false,"takes_back":null,"media":null}],"starts_at":0,"interrupting":false,"direct":false,"errand":null,"followup":false}],"work":{},"called_services":[],"active_services":[],"parent_services":[],"approvals":[],"handoff":null,"misses":0}', 1, 'omar', 1903856400, NULL, 0);


--
-- Data for Name: turnout_texts; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: turnout_totals; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: turnout_unknown_writes; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.turnout_unknown_writes VALUES ('3fa979945046cca74f8b5086076921ce', 'unknown', 8, '5fc54877002172a1b887a27469f39bd0', 1903856400, NULL);


--
-- Name: turnout_aliases turnout_aliases_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.turnout_aliases
    ADD CONSTRAINT turnout_aliases_pkey PRIMARY KEY (alias);


--
-- Name: turnout_approvals turnout_approvals_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.turnout_approvals
    ADD CONSTRAINT turnout_approvals_pkey PRIMARY KEY (id);


--
-- Name: turnout_attachments turnout_attachments_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.turnout_attachments
    ADD CONSTRAINT turnout_attachments_pkey PRIMARY KEY (session, id);


--
-- Name: turnout_bookmarks turnout_bookmarks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.turnout_bookmarks
    ADD CONSTRAINT turnout_bookmarks_pkey PRIMARY KEY (session);


--
-- Name: turnout_chats turnout_chats_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.turnout_chats
    ADD CONSTRAINT turnout_chats_pkey PRIMARY KEY (session);


--
-- Name: turnout_doubts turnout_doubts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.turnout_doubts
    ADD CONSTRAINT turnout_doubts_pkey PRIMARY KEY (session, seq);


--
-- Name: turnout_events turnout_events_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.turnout_events
    ADD CONSTRAINT turnout_events_pkey PRIMARY KEY (session, seq);


--
-- Name: turnout_forks turnout_forks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.turnout_forks
    ADD CONSTRAINT turnout_forks_pkey PRIMARY KEY (session);


--
-- Name: turnout_handoffs turnout_handoffs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.turnout_handoffs
    ADD CONSTRAINT turnout_handoffs_pkey PRIMARY KEY (session);


--
-- Name: turnout_messages turnout_messages_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.turnout_messages
    ADD CONSTRAINT turnout_messages_pkey PRIMARY KEY (session, id);


--
-- Name: turnout_meta turnout_meta_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.turnout_meta
    ADD CONSTRAINT turnout_meta_pkey PRIMARY KEY (name);


--
-- Name: turnout_notices turnout_notices_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.turnout_notices
    ADD CONSTRAINT turnout_notices_pkey PRIMARY KEY (session, id);


--
-- Name: turnout_opt_outs turnout_opt_outs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.turnout_opt_outs
    ADD CONSTRAINT turnout_opt_outs_pkey PRIMARY KEY (digest);


--
-- Name: turnout_outbox turnout_outbox_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.turnout_outbox
    ADD CONSTRAINT turnout_outbox_pkey PRIMARY KEY (session, seq);


--
-- Name: turnout_scheduled turnout_scheduled_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.turnout_scheduled
    ADD CONSTRAINT turnout_scheduled_pkey PRIMARY KEY (kind, name, session);


--
-- Name: turnout_senders turnout_senders_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.turnout_senders
    ADD CONSTRAINT turnout_senders_pkey PRIMARY KEY (session, sender);


--
-- Name: turnout_sessions turnout_sessions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.turnout_sessions
    ADD CONSTRAINT turnout_sessions_pkey PRIMARY KEY (id);


--
-- Name: turnout_totals turnout_totals_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.turnout_totals
    ADD CONSTRAINT turnout_totals_pkey PRIMARY KEY (hour, kind, name);


--
-- Name: turnout_unknown_writes turnout_unknown_writes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.turnout_unknown_writes
    ADD CONSTRAINT turnout_unknown_writes_pkey PRIMARY KEY (id);


--
-- Name: turnout_aliases_session; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_aliases_session ON public.turnout_aliases USING btree (session);


--
-- Name: turnout_approvals_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_approvals_at ON public.turnout_approvals USING btree (at, id);


--
-- Name: turnout_approvals_fingerprint; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_approvals_fingerprint ON public.turnout_approvals USING btree (fingerprint);


--
-- Name: turnout_approvals_session; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_approvals_session ON public.turnout_approvals USING btree (session);


--
-- Name: turnout_chats_answered; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_chats_answered ON public.turnout_chats USING btree (answered, at);


--
-- Name: turnout_chats_asked; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_chats_asked ON public.turnout_chats USING btree (asked, at);


--
-- Name: turnout_doubts_open; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_doubts_open ON public.turnout_doubts USING btree (at) WHERE (reviewed = 0);


--
-- Name: turnout_facts_kind; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_facts_kind ON public.turnout_facts USING btree (kind, at, name);


--
-- Name: turnout_facts_session; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_facts_session ON public.turnout_facts USING btree (session, kind, seq);


--
-- Name: turnout_forks_parent; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_forks_parent ON public.turnout_forks USING btree (parent);


--
-- Name: turnout_handoffs_since; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_handoffs_since ON public.turnout_handoffs USING btree (since, session);


--
-- Name: turnout_outbox_due; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_outbox_due ON public.turnout_outbox USING btree (due_at) WHERE (refusal IS NULL);


--
-- Name: turnout_outbox_refused; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_outbox_refused ON public.turnout_outbox USING btree (due_at) WHERE (refusal IS NOT NULL);


--
-- Name: turnout_scheduled_due; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_scheduled_due ON public.turnout_scheduled USING btree (kind, due_at, name) WHERE (due_at IS NOT NULL);


--
-- Name: turnout_scheduled_session; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_scheduled_session ON public.turnout_scheduled USING btree (session);


--
-- Name: turnout_search; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_search ON public.turnout_texts USING gin (lexemes);


--
-- Name: turnout_senders_sender; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_senders_sender ON public.turnout_senders USING btree (sender);


--
-- Name: turnout_sessions_active; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_sessions_active ON public.turnout_sessions USING btree (active_at, id) WHERE (substr(id, 1, 7) <> 'invoke:'::text);


--
-- Name: turnout_sessions_busy; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_sessions_busy ON public.turnout_sessions USING btree (epoch) WHERE (busy = 1);


--
-- Name: turnout_sessions_deadline; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_sessions_deadline ON public.turnout_sessions USING btree (deadline) WHERE (deadline IS NOT NULL);


--
-- Name: turnout_sessions_invoked; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_sessions_invoked ON public.turnout_sessions USING btree (active_at, id) WHERE (substr(id, 1, 7) = 'invoke:'::text);


--
-- Name: turnout_sessions_sender; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_sessions_sender ON public.turnout_sessions USING btree (sender, active_at);


--
-- Name: turnout_sessions_unindexed; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_sessions_unindexed ON public.turnout_sessions USING btree (active_at) WHERE ((indexed < seq) AND (busy = 0));


--
-- Name: turnout_texts_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_texts_at ON public.turnout_texts USING btree (at);


--
-- Name: turnout_texts_session; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_texts_session ON public.turnout_texts USING btree (session);


--
-- Name: turnout_unknown_writes_fingerprint; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_unknown_writes_fingerprint ON public.turnout_unknown_writes USING btree (fingerprint);


--
-- Name: turnout_unknown_writes_session; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_unknown_writes_session ON public.turnout_unknown_writes USING btree (session);


--
-- Name: turnout_facts turnout_fact_erased; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER turnout_fact_erased AFTER DELETE ON public.turnout_facts REFERENCING OLD TABLE AS erased FOR EACH STATEMENT EXECUTE FUNCTION public.turnout_subtract_facts();


--
-- Name: turnout_chats turnout_fence; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER turnout_fence BEFORE INSERT OR DELETE OR UPDATE ON public.turnout_chats FOR EACH STATEMENT WHEN ((current_setting('turnout.format'::text, true) IS DISTINCT FROM '2'::text)) EXECUTE FUNCTION public.turnout_refuse_other_formats('2');


--
-- Name: turnout_notices turnout_fence; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER turnout_fence BEFORE INSERT OR DELETE OR UPDATE ON public.turnout_notices FOR EACH STATEMENT WHEN ((current_setting('turnout.format'::text, true) IS DISTINCT FROM '2'::text)) EXECUTE FUNCTION public.turnout_refuse_other_formats('2');


--
-- Name: turnout_outbox turnout_fence; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER turnout_fence BEFORE INSERT OR DELETE OR UPDATE ON public.turnout_outbox FOR EACH STATEMENT WHEN ((current_setting('turnout.format'::text, true) IS DISTINCT FROM '2'::text)) EXECUTE FUNCTION public.turnout_refuse_other_formats('2');


--
-- Name: turnout_sessions turnout_fence; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER turnout_fence BEFORE INSERT OR DELETE OR UPDATE ON public.turnout_sessions FOR EACH STATEMENT WHEN ((current_setting('turnout.format'::text, true) IS DISTINCT FROM '2'::text)) EXECUTE FUNCTION public.turnout_refuse_other_formats('2');


--
-- PostgreSQL database dump complete
--


