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

SET default_tablespace = '';

SET default_table_access_method = heap;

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
-- Name: turnout_events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_events (
    session text NOT NULL,
    seq bigint NOT NULL,
    type text NOT NULL,
    data text NOT NULL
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
-- Name: turnout_sessions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_sessions (
    id text NOT NULL,
    epoch text NOT NULL,
    seq bigint NOT NULL,
    state text NOT NULL,
    busy integer NOT NULL,
    sender text NOT NULL,
    active_at double precision NOT NULL
);


--
-- Name: turnout_unknown_writes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.turnout_unknown_writes (
    id text NOT NULL,
    session text NOT NULL,
    seq bigint NOT NULL,
    fingerprint text NOT NULL,
    at double precision NOT NULL
);


--
-- Data for Name: turnout_chats; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: turnout_events; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.turnout_events VALUES ('finished', 1, 'settings_changed', '{"at":1903856400.0,"type":"settings_changed","changes":{"queue_mode":"collect","timezone":"Asia/Riyadh"}}');
INSERT INTO public.turnout_events VALUES ('finished', 2, 'message_received', '{"at":1903856400.0,"type":"message_received","message_id":"m1","text":"متى تفتحون؟","sender":{"id":"dana","roles":["customer"]},"agent":"default","verdict":"started","policy":{"mode":"collect","debounce_ms":0,"debounce_max_ms":10000,"steer_max_messages":2,"steer_join":null},"budget":{"max_steps":8,"turn_timeout":120.0,"confirmation_ttl":900.0},"sent_at":null,"timezone":"Asia/Riyadh","without_mentions":null,"language":"ar","answer":null,"chips":[],"reply_to":null,"address":null,"call":null,"debug":true}');
INSERT INTO public.turnout_events VALUES ('finished', 3, 'turn_started', '{"at":1903856400.0,"type":"turn_started","turn_id":"9ae40999a1780f75-1","message_ids":["m1"]}');
INSERT INTO public.turnout_events VALUES ('finished', 4, 'decided', '{"at":1903856400.0,"type":"decided","turn_id":"9ae40999a1780f75-1","step":0,"spent":0.0,"calls":[{"id":"e13c30ea306ac087b3c30e4d64f30851","tool":"hours","arguments":{},"judgement":"run","service":"salon","effect":"read","idempotent":false,"fingerprint":"","missing":[],"problem":null}],"draft":null,"question":null,"options":[],"drop_pending":false,"memo":null,"routing":{"services":["salon"],"named":[],"candidates":[["availability",0.0,0.0,0.0,"ranked"],["hours",0.0,0.0,0.0,"ranked"],["book",0.0,0.0,0.0,"ranked"],["cancel",0.0,0.0,0.0,"ranked"],["leave_note",0.0,0.0,0.0,"ranked"]],"asked_model":false,"trace":{"services":{"salon":["always on","only service"]},"denied":{},"notes":[]}},"meta":{"model_calls":1,"recall_calls":0,"input_tokens":52,"output_tokens":2,"timings":{"route":0.827,"decide":5.515,"guard":0.453}}}');
INSERT INTO public.turnout_events VALUES ('finished', 5, 'call_started', '{"at":1903856400.0,"type":"call_started","turn_id":"9ae40999a1780f75-1","call_id":"e13c30ea306ac087b3c30e4d64f30851","tool":"hours","arguments":null}');
INSERT INTO public.turnout_events VALUES ('finished', 6, 'call_finished', '{"at":1903856400.0,"type":"call_finished","turn_id":"9ae40999a1780f75-1","call_id":"e13c30ea306ac087b3c30e4d64f30851","tool":"hours","outcome":"ok","arguments":{},"fingerprint":"","result":"We open at 09:00 and close at 21:00.","error":null,"spent":0.0}');
INSERT INTO public.turnout_events VALUES ('finished', 7, 'decided', '{"at":1903856400.0,"type":"decided","turn_id":"9ae40999a1780f75-1","step":2,"spent":0.0,"calls":[],"draft":"نفتح من التاسعة","question":null,"options":[],"drop_pending":false,"memo":null,"routing":null,"meta":{"model_calls":1,"recall_calls":0,"input_tokens":64,"output_tokens":5,"timings":{"decide":0.985}}}');
INSERT INTO public.turnout_events VALUES ('finished', 8, 'turn_ended', '{"at":1903856400.0,"type":"turn_ended","turn_id":"9ae40999a1780f75-1","message_ids":["m1"],"result":{"status":"completed","reply":"نفتح من التاسعة","turn_id":"9ae40999a1780f75-1","joined":false,"tool":"hours","calls":[{"tool":"hours","arguments":{},"outcome":"ok"}],"missing":[],"options":[],"confirmation":null,"error":null,"meta":{"model_calls":2,"recall_calls":0,"input_tokens":116,"output_tokens":7,"timings":{"route":0.827,"decide":6.5,"guard":0.453,"tools":0.0,"total":0.0}},"trace":{"services":{"salon":["always on","only service"]},"denied":{},"notes":[],"candidates":[{"tool":"availability","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"hours","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"book","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"cancel","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"leave_note","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"}],"guard":[{"tool":"hours","arguments":{},"judgement":"run","missing":[],"problem":null}]},"output":null},"language":"ar","address":null}');
INSERT INTO public.turnout_events VALUES ('finished', 9, 'message_received', '{"at":1903856400.0,"type":"message_received","message_id":"m2","text":"thanks","sender":{"id":"dana","roles":["customer"]},"agent":"default","verdict":"started","policy":{"mode":"collect","debounce_ms":0,"debounce_max_ms":10000,"steer_max_messages":2,"steer_join":null},"budget":{"max_steps":8,"turn_timeout":120.0,"confirmation_ttl":900.0},"sent_at":null,"timezone":"Asia/Riyadh","without_mentions":null,"language":"en","answer":null,"chips":[],"reply_to":null,"address":null,"call":null,"debug":true}');
INSERT INTO public.turnout_events VALUES ('finished', 10, 'turn_started', '{"at":1903856400.0,"type":"turn_started","turn_id":"9ae40999a1780f75-2","message_ids":["m2"]}');
INSERT INTO public.turnout_events VALUES ('finished', 11, 'decided', '{"at":1903856400.0,"type":"decided","turn_id":"9ae40999a1780f75-2","step":0,"spent":0.0,"calls":[],"draft":"You are welcome.","question":null,"options":[],"drop_pending":false,"memo":null,"routing":{"services":["salon"],"named":[],"candidates":[["availability",17.5,0.0,0.0,"ranked"],["hours",17.5,0.0,0.0,"ranked"],["book",17.5,0.0,0.0,"ranked"],["cancel",17.5,0.0,0.0,"ranked"],["leave_note",17.5,0.0,0.0,"ranked"]],"asked_model":false,"trace":{"services":{"salon":["follow-up","always on","only service"]},"denied":{},"notes":[]}},"meta":{"model_calls":1,"recall_calls":0,"input_tokens":65,"output_tokens":9,"timings":{"route":2.018,"decide":0.804}}}');
INSERT INTO public.turnout_events VALUES ('finished', 12, 'turn_ended', '{"at":1903856400.0,"type":"turn_ended","turn_id":"9ae40999a1780f75-2","message_ids":["m2"],"result":{"status":"completed","reply":"You are welcome.","turn_id":"9ae40999a1780f75-2","joined":false,"tool":null,"calls":[],"missing":[],"options":[],"confirmation":null,"error":null,"meta":{"model_calls":1,"recall_calls":0,"input_tokens":65,"output_tokens":9,"timings":{"route":2.018,"decide":0.804,"tools":0.0,"total":0.0}},"trace":{"services":{"salon":["follow-up","always on","only service"]},"denied":{},"notes":[],"candidates":[{"tool":"availability","score":17.5,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"hours","score":17.5,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"book","score":17.5,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"cancel","score":17.5,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"leave_note","score":17.5,"confidence":0.0,"lexical":0.0,"reason":"ranked"}],"guard":[]},"output":null},"language":"en","address":null}');
INSERT INTO public.turnout_events VALUES ('forked', 1, 'forked', '{"at":1903856400.0,"type":"forked","parent":"finished","settings":{"queue_mode":"collect","timezone":"Asia/Riyadh","paused":false},"language":"en","services":["salon"],"history":[{"entries":[{"text":"متى تفتحون؟","sent_at":"2030-05-01T12:00:00+03:00","sender":"dana","reply_to":null,"framed":null},{"calls":[{"tool":"hours","arguments":{},"id":"e13c30ea306ac087b3c30e4d64f30851","outcome":"ok","result":"We open at 09:00 and close at 21:00.","error":null}],"memo":null}],"reply":"نفتح من التاسعة","status":"completed"},{"entries":[{"text":"thanks","sent_at":"2030-05-01T12:00:00+03:00","sender":"dana","reply_to":null,"framed":null}],"reply":"You are welcome.","status":"completed"}]}');
INSERT INTO public.turnout_events VALUES ('confirming', 1, 'message_received', '{"at":1903856400.0,"type":"message_received","message_id":"m1","text":"book 5 pm","sender":{"id":"dana","roles":["customer"]},"agent":"default","verdict":"started","policy":{"mode":"followup","debounce_ms":0,"debounce_max_ms":10000,"steer_max_messages":2,"steer_join":null},"budget":{"max_steps":8,"turn_timeout":120.0,"confirmation_ttl":900.0},"sent_at":null,"timezone":"UTC","without_mentions":null,"language":"en","answer":null,"chips":[],"reply_to":null,"address":null,"call":null,"debug":true}');
INSERT INTO public.turnout_events VALUES ('confirming', 2, 'turn_started', '{"at":1903856400.0,"type":"turn_started","turn_id":"2ae40064544d32c3-1","message_ids":["m1"]}');
INSERT INTO public.turnout_events VALUES ('confirming', 3, 'decided', '{"at":1903856400.0,"type":"decided","turn_id":"2ae40064544d32c3-1","step":0,"spent":0.0,"calls":[{"id":"7c172395128f826405c771f3c9873c58","tool":"book","arguments":{"date":"2030-05-02","time":"17:00"},"judgement":"confirm","service":"salon","effect":"write","idempotent":false,"fingerprint":"f662392a24d7282aee0f90a4dfce25ca","missing":[],"problem":null}],"draft":null,"question":null,"options":[],"drop_pending":false,"memo":null,"routing":{"services":["salon"],"named":[],"candidates":[["book",9.553251266479492,0.9832720756530762,0.9832720756530762,"ranked"],["cancel",6.011021137237549,0.6212602853775024,0.6212602853775024,"ranked"],["availability",0.0,0.0,0.0,"ranked"],["hours",0.0,0.0,0.0,"ranked"],["leave_note",0.0,0.0,0.0,"ranked"]],"asked_model":false,"trace":{"services":{"salon":["classifier","always on","only service"]},"denied":{},"notes":[]}},"meta":{"model_calls":1,"recall_calls":0,"input_tokens":53,"output_tokens":8,"timings":{"route":1.626,"decide":0.663,"guard":2.235}}}');
INSERT INTO public.turnout_events VALUES ('confirming', 4, 'turn_ended', '{"at":1903856400.0,"type":"turn_ended","turn_id":"2ae40064544d32c3-1","message_ids":["m1"],"result":{"status":"needs_confirmation","reply":"Please confirm: Book a new appointment\n- Date: Thursday 2030-05-02\n- Time: 17:00\nShall I go ahead? (yes or no)","turn_id":"2ae40064544d32c3-1","joined":false,"tool":"book","calls":[],"missing":[],"options":[],"confirmation":{"id":"7c172395128f826405c771f3c9873c58","tool":"book","arguments":{"date":"2030-05-02","time":"17:00"},"expires_at":"2030-05-01T09:15:00Z"},"error":null,"meta":{"model_calls":1,"recall_calls":0,"input_tokens":53,"output_tokens":8,"timings":{"route":1.626,"decide":0.663,"guard":2.235,"tools":0.0,"total":0.0}},"trace":{"services":{"salon":["classifier","always on","only service"]},"denied":{},"notes":[],"candidates":[{"tool":"book","score":9.553251266479492,"confidence":0.9832720756530762,"lexical":0.9832720756530762,"reason":"ranked"},{"tool":"cancel","score":6.011021137237549,"confidence":0.6212602853775024,"lexical":0.6212602853775024,"reason":"ranked"},{"tool":"availability","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"hours","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"leave_note","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"}],"guard":[{"tool":"book","arguments":{"date":"2030-05-02","time":"17:00"},"judgement":"confirm","missing":[],"problem":null}]},"output":null},"language":"en","address":null}');
INSERT INTO public.turnout_events VALUES ('incomplete', 1, 'message_received', '{"at":1903856400.0,"type":"message_received","message_id":"m1","text":"book tomorrow","sender":{"id":"dana","roles":["customer"]},"agent":"default","verdict":"started","policy":{"mode":"followup","debounce_ms":0,"debounce_max_ms":10000,"steer_max_messages":2,"steer_join":null},"budget":{"max_steps":8,"turn_timeout":120.0,"confirmation_ttl":900.0},"sent_at":null,"timezone":"UTC","without_mentions":null,"language":"en","answer":null,"chips":[],"reply_to":null,"address":null,"call":null,"debug":true}');
INSERT INTO public.turnout_events VALUES ('incomplete', 2, 'turn_started', '{"at":1903856400.0,"type":"turn_started","turn_id":"ea3355f046491c1b-1","message_ids":["m1"]}');
INSERT INTO public.turnout_events VALUES ('incomplete', 3, 'decided', '{"at":1903856400.0,"type":"decided","turn_id":"ea3355f046491c1b-1","step":0,"spent":0.0,"calls":[{"id":"6c9564eaddab08f34c133acb9e4f650d","tool":"book","arguments":{"date":"2030-05-02"},"judgement":"incomplete","service":"salon","effect":"write","idempotent":false,"fingerprint":"378d5c859a9667549c0613ba8f195612","missing":["time"],"problem":null}],"draft":null,"question":null,"options":[],"drop_pending":false,"memo":null,"routing":{"services":["salon"],"named":[],"candidates":[["book",9.553251266479492,0.9832720756530762,0.9832720756530762,"ranked"],["cancel",6.011021137237549,0.6212602853775024,0.6212602853775024,"ranked"],["availability",0.0,0.0,0.0,"ranked"],["hours",0.0,0.0,0.0,"ranked"],["leave_note",0.0,0.0,0.0,"ranked"]],"asked_model":false,"trace":{"services":{"salon":["classifier","always on","only service"]},"denied":{},"notes":[]}},"meta":{"model_calls":1,"recall_calls":0,"input_tokens":52,"output_tokens":5,"timings":{"route":5.268,"decide":0.727,"guard":1.465}}}');
INSERT INTO public.turnout_events VALUES ('incomplete', 4, 'turn_ended', '{"at":1903856400.0,"type":"turn_ended","turn_id":"ea3355f046491c1b-1","message_ids":["m1"],"result":{"status":"needs_input","reply":"At what time?","turn_id":"ea3355f046491c1b-1","joined":false,"tool":"book","calls":[],"missing":["time"],"options":[],"confirmation":null,"error":null,"meta":{"model_calls":1,"recall_calls":0,"input_tokens":52,"output_tokens":5,"timings":{"route":5.268,"decide":0.727,"guard":1.465,"tools":0.0,"total":0.0}},"trace":{"services":{"salon":["classifier","always on","only service"]},"denied":{},"notes":[],"candidates":[{"tool":"book","score":9.553251266479492,"confidence":0.9832720756530762,"lexical":0.9832720756530762,"reason":"ranked"},{"tool":"cancel","score":6.011021137237549,"confidence":0.6212602853775024,"lexical":0.6212602853775024,"reason":"ranked"},{"tool":"availability","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"hours","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"leave_note","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"}],"guard":[{"tool":"book","arguments":{"date":"2030-05-02"},"judgement":"incomplete","missing":["time"],"problem":null}]},"output":null},"language":"en","address":null}');
INSERT INTO public.turnout_events VALUES ('unknown', 1, 'message_received', '{"at":1903856400.0,"type":"message_received","message_id":"m1","text":"book 6 pm","sender":{"id":"dana","roles":["customer"]},"agent":"default","verdict":"started","policy":{"mode":"followup","debounce_ms":0,"debounce_max_ms":10000,"steer_max_messages":2,"steer_join":null},"budget":{"max_steps":8,"turn_timeout":120.0,"confirmation_ttl":900.0},"sent_at":null,"timezone":"UTC","without_mentions":null,"language":"en","answer":null,"chips":[],"reply_to":null,"address":null,"call":null,"debug":true}');
INSERT INTO public.turnout_events VALUES ('unknown', 2, 'turn_started', '{"at":1903856400.0,"type":"turn_started","turn_id":"7095a63ff24bddf1-1","message_ids":["m1"]}');
INSERT INTO public.turnout_events VALUES ('unknown', 3, 'decided', '{"at":1903856400.0,"type":"decided","turn_id":"7095a63ff24bddf1-1","step":0,"spent":0.0,"calls":[{"id":"9b3588f227f742a5b2abfb8d974d6e2d","tool":"book","arguments":{"date":"2030-05-02","time":"18:00"},"judgement":"confirm","service":"salon","effect":"write","idempotent":false,"fingerprint":"5fc54877002172a1b887a27469f39bd0","missing":[],"problem":null}],"draft":null,"question":null,"options":[],"drop_pending":false,"memo":null,"routing":{"services":["salon"],"named":[],"candidates":[["book",9.553251266479492,0.9832720756530762,0.9832720756530762,"ranked"],["cancel",6.011021137237549,0.6212602853775024,0.6212602853775024,"ranked"],["availability",0.0,0.0,0.0,"ranked"],["hours",0.0,0.0,0.0,"ranked"],["leave_note",0.0,0.0,0.0,"ranked"]],"asked_model":false,"trace":{"services":{"salon":["classifier","always on","only service"]},"denied":{},"notes":[]}},"meta":{"model_calls":1,"recall_calls":0,"input_tokens":53,"output_tokens":8,"timings":{"route":1.715,"decide":0.725,"guard":5.356}}}');
INSERT INTO public.turnout_events VALUES ('unknown', 5, 'message_received', '{"at":1903856400.0,"type":"message_received","message_id":"m2","text":"yes","sender":{"id":"dana","roles":["customer"]},"agent":"default","verdict":"started","policy":{"mode":"followup","debounce_ms":0,"debounce_max_ms":10000,"steer_max_messages":2,"steer_join":null},"budget":{"max_steps":8,"turn_timeout":120.0,"confirmation_ttl":900.0},"sent_at":null,"timezone":"UTC","without_mentions":null,"language":"en","answer":"yes","chips":[],"reply_to":null,"address":null,"call":null,"debug":true}');
INSERT INTO public.turnout_events VALUES ('unknown', 6, 'turn_started', '{"at":1903856400.0,"type":"turn_started","turn_id":"7095a63ff24bddf1-2","message_ids":["m2"]}');
INSERT INTO public.turnout_events VALUES ('unknown', 4, 'turn_ended', '{"at":1903856400.0,"type":"turn_ended","turn_id":"7095a63ff24bddf1-1","message_ids":["m1"],"result":{"status":"needs_confirmation","reply":"Please confirm: Book a new appointment\n- Date: Thursday 2030-05-02\n- Time: 18:00\nShall I go ahead? (yes or no)","turn_id":"7095a63ff24bddf1-1","joined":false,"tool":"book","calls":[],"missing":[],"options":[],"confirmation":{"id":"9b3588f227f742a5b2abfb8d974d6e2d","tool":"book","arguments":{"date":"2030-05-02","time":"18:00"},"expires_at":"2030-05-01T09:15:00Z"},"error":null,"meta":{"model_calls":1,"recall_calls":0,"input_tokens":53,"output_tokens":8,"timings":{"route":1.715,"decide":0.725,"guard":5.356,"tools":0.0,"total":0.0}},"trace":{"services":{"salon":["classifier","always on","only service"]},"denied":{},"notes":[],"candidates":[{"tool":"book","score":9.553251266479492,"confidence":0.9832720756530762,"lexical":0.9832720756530762,"reason":"ranked"},{"tool":"cancel","score":6.011021137237549,"confidence":0.6212602853775024,"lexical":0.6212602853775024,"reason":"ranked"},{"tool":"availability","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"hours","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"},{"tool":"leave_note","score":0.0,"confidence":0.0,"lexical":0.0,"reason":"ranked"}],"guard":[{"tool":"book","arguments":{"date":"2030-05-02","time":"18:00"},"judgement":"confirm","missing":[],"problem":null}]},"output":null},"language":"en","address":null}');
INSERT INTO public.turnout_events VALUES ('unknown', 9, 'turn_ended', '{"at":1903856400.0,"type":"turn_ended","turn_id":"7095a63ff24bddf1-2","message_ids":["m2"],"result":{"status":"error","reply":"I sent this request but got no answer, so I don''t know whether it went through: Book a new appointment\n- Date: Thursday 2030-05-02\n- Time: 18:00\nIt needs to be checked, and I won''t send it again until it has been.","turn_id":"7095a63ff24bddf1-2","joined":false,"tool":"book","calls":[{"tool":"book","arguments":{"date":"2030-05-02","time":"18:00"},"outcome":"unknown"}],"missing":[],"options":[],"confirmation":null,"error":{"code":"TOOL_OUTCOME_UNKNOWN","message":"book may or may not have taken effect: no answer"},"meta":{"model_calls":0,"recall_calls":0,"input_tokens":0,"output_tokens":0,"timings":{"tools":0.0,"total":0.0}},"trace":{"services":{},"denied":{},"notes":[],"candidates":[],"guard":[]},"output":null},"language":"en","address":null}');
INSERT INTO public.turnout_events VALUES ('invoke:2595a80dc4c1bdc676334a73e0975974', 1, 'message_received', '{"at":1903856400.0,"type":"message_received","message_id":"call","text":"cancel","sender":{"id":"dana","roles":["customer"]},"agent":"default","verdict":"started","policy":{"mode":"followup","debounce_ms":0,"debounce_max_ms":10000,"steer_max_messages":5,"steer_join":null},"budget":{"max_steps":8,"turn_timeout":120.0,"confirmation_ttl":900.0},"sent_at":null,"timezone":"UTC","without_mentions":null,"language":null,"answer":null,"chips":[],"reply_to":null,"address":null,"call":{"tool":"cancel","arguments":{"booking_id":"B-1"},"id":"","outcome":null,"result":null,"error":null},"debug":true}');
INSERT INTO public.turnout_events VALUES ('invoke:2595a80dc4c1bdc676334a73e0975974', 2, 'turn_started', '{"at":1903856400.0,"type":"turn_started","turn_id":"c3b46a4aa9063e60-1","message_ids":["call"]}');
INSERT INTO public.turnout_events VALUES ('invoke:2595a80dc4c1bdc676334a73e0975974', 3, 'decided', '{"at":1903856400.0,"type":"decided","turn_id":"c3b46a4aa9063e60-1","step":0,"spent":0.0,"calls":[{"id":"83bd4b7b74e91df7ee19a0e139422b39","tool":"cancel","arguments":{"booking_id":"B-1"},"judgement":"run","service":"salon","effect":"write","idempotent":false,"fingerprint":"f0abae8da617eb99f8d0dcb039367ac5","missing":[],"problem":null}],"draft":null,"question":null,"options":[],"drop_pending":false,"memo":null,"routing":null,"meta":{"model_calls":0,"recall_calls":0,"input_tokens":0,"output_tokens":0,"timings":{}}}');
INSERT INTO public.turnout_events VALUES ('invoke:2595a80dc4c1bdc676334a73e0975974', 6, 'turn_ended', '{"at":1903856400.0,"type":"turn_ended","turn_id":"c3b46a4aa9063e60-1","message_ids":["call"],"result":{"status":"completed","reply":"Done: Cancel an existing booking\n- Booking ID: B-1","turn_id":"c3b46a4aa9063e60-1","joined":false,"tool":"cancel","calls":[{"tool":"cancel","arguments":{"booking_id":"B-1"},"outcome":"ok"}],"missing":[],"options":[],"confirmation":null,"error":null,"meta":{"model_calls":0,"recall_calls":0,"input_tokens":0,"output_tokens":0,"timings":{"tools":0.0,"total":0.0}},"trace":{"services":{},"denied":{},"notes":[],"candidates":[],"guard":[{"tool":"cancel","arguments":{"booking_id":"B-1"},"judgement":"run","missing":[],"problem":null}]},"output":{"cancelled":true}},"language":"en","address":null}');
INSERT INTO public.turnout_events VALUES ('waiting', 2, 'message_received', '{"at":1903856400.0,"type":"message_received","message_id":"m1","text":"first","sender":{"id":"dana","roles":["customer"]},"agent":"default","verdict":"started","policy":{"mode":"steer","debounce_ms":0,"debounce_max_ms":10000,"steer_max_messages":2,"steer_join":null},"budget":{"max_steps":8,"turn_timeout":120.0,"confirmation_ttl":900.0},"sent_at":null,"timezone":"UTC","without_mentions":null,"language":"en","answer":null,"chips":[],"reply_to":null,"address":null,"call":null,"debug":true}');
INSERT INTO public.turnout_events VALUES ('waiting', 3, 'turn_started', '{"at":1903856400.0,"type":"turn_started","turn_id":"0217360cc723a64d-1","message_ids":["m1"]}');
INSERT INTO public.turnout_events VALUES ('waiting', 4, 'message_received', '{"at":1903856400.0,"type":"message_received","message_id":"m2","text":"a steer","sender":{"id":"dana","roles":["customer"]},"agent":"default","verdict":"steered","policy":{"mode":"steer","debounce_ms":0,"debounce_max_ms":10000,"steer_max_messages":2,"steer_join":null},"budget":{"max_steps":8,"turn_timeout":120.0,"confirmation_ttl":900.0},"sent_at":null,"timezone":"UTC","without_mentions":null,"language":"en","answer":null,"chips":[],"reply_to":null,"address":null,"call":null,"debug":true}');
INSERT INTO public.turnout_events VALUES ('waiting', 5, 'message_received', '{"at":1903856400.0,"type":"message_received","message_id":"m3","text":"another sender","sender":{"id":"omar","roles":["customer"]},"agent":"default","verdict":"queued","policy":{"mode":"steer","debounce_ms":0,"debounce_max_ms":10000,"steer_max_messages":2,"steer_join":null},"budget":{"max_steps":8,"turn_timeout":120.0,"confirmation_ttl":900.0},"sent_at":null,"timezone":"UTC","without_mentions":null,"language":"en","answer":null,"chips":[],"reply_to":null,"address":null,"call":null,"debug":true}');
INSERT INTO public.turnout_events VALUES ('unknown', 7, 'call_started', '{"at":1903856400.0,"type":"call_started","turn_id":"7095a63ff24bddf1-2","call_id":"9b3588f227f742a5b2abfb8d974d6e2d","tool":"book","arguments":{"date":"2030-05-02","time":"18:00"}}');
INSERT INTO public.turnout_events VALUES ('unknown', 8, 'call_finished', '{"at":1903856400.0,"type":"call_finished","turn_id":"7095a63ff24bddf1-2","call_id":"9b3588f227f742a5b2abfb8d974d6e2d","tool":"book","outcome":"unknown","arguments":{"date":"2030-05-02","time":"18:00"},"fingerprint":"5fc54877002172a1b887a27469f39bd0","result":null,"error":{"code":"TOOL_OUTCOME_UNKNOWN","message":"book may or may not have taken effect: no answer"},"spent":0.0}');
INSERT INTO public.turnout_events VALUES ('invoke:2595a80dc4c1bdc676334a73e0975974', 4, 'call_started', '{"at":1903856400.0,"type":"call_started","turn_id":"c3b46a4aa9063e60-1","call_id":"83bd4b7b74e91df7ee19a0e139422b39","tool":"cancel","arguments":{"booking_id":"B-1"}}');
INSERT INTO public.turnout_events VALUES ('invoke:2595a80dc4c1bdc676334a73e0975974', 5, 'call_finished', '{"at":1903856400.0,"type":"call_finished","turn_id":"c3b46a4aa9063e60-1","call_id":"83bd4b7b74e91df7ee19a0e139422b39","tool":"cancel","outcome":"ok","arguments":{"booking_id":"B-1"},"fingerprint":"f0abae8da617eb99f8d0dcb039367ac5","result":{"cancelled":true},"error":null,"spent":0.0}');
INSERT INTO public.turnout_events VALUES ('sms:555', 1, 'said', '{"at":1903856400.0,"type":"said","text":"A reminder","by":"application","address":{"channel":"sms","to":"555"}}');
INSERT INTO public.turnout_events VALUES ('waiting', 1, 'settings_changed', '{"at":1903856400.0,"type":"settings_changed","changes":{"queue_mode":"steer"}}');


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
INSERT INTO public.turnout_messages VALUES ('waiting', 'm1', 2, 'started', NULL);
INSERT INTO public.turnout_messages VALUES ('waiting', 'm2', 4, 'steered', NULL);
INSERT INTO public.turnout_messages VALUES ('waiting', 'm3', 5, 'queued', NULL);


--
-- Data for Name: turnout_meta; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.turnout_meta VALUES ('format', '1');
INSERT INTO public.turnout_meta VALUES ('deployment', '"4049d43ecc71"');
INSERT INTO public.turnout_meta VALUES ('queue', '{"steer_max_messages": 2}');


--
-- Data for Name: turnout_notices; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: turnout_outbox; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.turnout_outbox VALUES ('sms:555', 1, 'sms', 1903856401, 1, 0, NULL);


--
-- Data for Name: turnout_sessions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.turnout_sessions VALUES ('finished', '9ae40999a1780f75', 12, '{"epoch":"9ae40999a1780f75","seq":12,"turns":2,"settings":{"queue_mode":"collect","timezone":"Asia/Riyadh","paused":false},"language":"en","address":null,"turn":null,"waiting":[],"work":{},"called_services":["salon"],"active_services":["salon"],"parent_services":[]}', 0, 'dana', 1903856400);
INSERT INTO public.turnout_sessions VALUES ('forked', '4a6d532190c0c41a', 1, '{"epoch":"4a6d532190c0c41a","seq":1,"turns":0,"settings":{"queue_mode":"collect","timezone":"Asia/Riyadh","paused":false},"language":"en","address":null,"turn":null,"waiting":[],"work":{},"called_services":[],"active_services":["salon"],"parent_services":["salon"]}', 0, '', 1903856400);
INSERT INTO public.turnout_sessions VALUES ('confirming', '2ae40064544d32c3', 4, '{"epoch":"2ae40064544d32c3","seq":4,"turns":1,"settings":{"queue_mode":null,"timezone":null,"paused":false},"language":"en","address":null,"turn":null,"waiting":[],"work":{"dana":{"question":{"ask":{"kind":"confirmation","call":{"id":"7c172395128f826405c771f3c9873c58","tool":"book","service":"salon","writes":true,"repeatable":false,"fingerprint":"f662392a24d7282aee0f90a4dfce25ca"},"seq":3,"at":1903856400.0},"call":{"id":"7c172395128f826405c771f3c9873c58","tool":"book","service":"salon","writes":true,"repeatable":false,"fingerprint":"f662392a24d7282aee0f90a4dfce25ca"},"expires_at":1903857300.0,"open_after":4,"cleared":[]},"queue":[],"drafts":[]}},"called_services":[],"active_services":["salon"],"parent_services":[]}', 0, 'dana', 1903856400);
INSERT INTO public.turnout_sessions VALUES ('incomplete', 'ea3355f046491c1b', 4, '{"epoch":"ea3355f046491c1b","seq":4,"turns":1,"settings":{"queue_mode":null,"timezone":null,"paused":false},"language":"en","address":null,"turn":null,"waiting":[],"work":{"dana":{"question":null,"queue":[],"drafts":[{"kind":"input","call":{"id":"6c9564eaddab08f34c133acb9e4f650d","tool":"book","service":"salon","writes":true,"repeatable":false,"fingerprint":"378d5c859a9667549c0613ba8f195612"},"seq":3,"at":1903856400.0}]}},"called_services":[],"active_services":["salon"],"parent_services":[]}', 0, 'dana', 1903856400);
INSERT INTO public.turnout_sessions VALUES ('unknown', '7095a63ff24bddf1', 9, '{"epoch":"7095a63ff24bddf1","seq":9,"turns":2,"settings":{"queue_mode":null,"timezone":null,"paused":false},"language":"en","address":null,"turn":null,"waiting":[],"work":{},"called_services":["salon"],"active_services":["salon"],"parent_services":[]}', 0, 'dana', 1903856400);
INSERT INTO public.turnout_sessions VALUES ('invoke:2595a80dc4c1bdc676334a73e0975974', 'c3b46a4aa9063e60', 6, '{"epoch":"c3b46a4aa9063e60","seq":6,"turns":1,"settings":{"queue_mode":null,"timezone":null,"paused":false},"language":null,"address":null,"turn":null,"waiting":[],"work":{},"called_services":["salon"],"active_services":[],"parent_services":[]}', 0, 'dana', 1903856400);
INSERT INTO public.turnout_sessions VALUES ('sms:555', '306a79ff469bb138', 1, '{"epoch":"306a79ff469bb138","seq":1,"turns":0,"settings":{"queue_mode":null,"timezone":null,"paused":false},"language":null,"address":null,"turn":null,"waiting":[],"work":{},"called_services":[],"active_services":[],"parent_services":[]}', 0, '', 1903856400);
INSERT INTO public.turnout_sessions VALUES ('waiting', '0217360cc723a64d', 5, '{"epoch":"0217360cc723a64d","seq":5,"turns":1,"settings":{"queue_mode":"steer","timezone":null,"paused":false},"language":"en","address":null,"turn":{"id":"0217360cc723a64d-1","origin":{"sender":"dana","roles":["customer"],"agent":"default","address":null},"budget":{"max_steps":8,"turn_timeout":120.0,"confirmation_ttl":900.0},"notes":[{"seq":2,"id":"m1","at":1903856400.0,"answer":null,"reply_to":null,"language":"en"}],"fresh":[{"seq":2,"id":"m1","at":1903856400.0,"answer":null,"reply_to":null,"language":"en"}],"direct":false,"unread":[{"seq":4,"id":"m2","at":1903856400.0,"answer":null,"reply_to":null,"language":"en"}],"steers":1,"interrupted":false,"thinking":true,"step":0,"steps_used":0,"repairs":0,"spent":0.0,"planned":[],"running":[],"asks":[],"unseen_results":false,"troubled":false,"write_failed":false,"chosen":[],"wrote":false,"notice":null,"held_back":null,"failure":null},"waiting":[{"origin":{"sender":"omar","roles":["customer"],"agent":"default","address":null},"budget":{"max_steps":8,"turn_timeout":120,"confirmation_ttl":900},"notes":[{"seq":5,"id":"m3","at":1903856400.0,"answer":null,"reply_to":null,"language":"en"}],"starts_at":0,"interrupting":false,"direct":false}],"work":{},"called_services":[],"active_services":[],"parent_services":[]}', 1, 'omar', 1903856400);


--
-- Data for Name: turnout_unknown_writes; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.turnout_unknown_writes VALUES ('9b3588f227f742a5b2abfb8d974d6e2d', 'unknown', 8, '5fc54877002172a1b887a27469f39bd0', 1903856400);


--
-- Name: turnout_chats turnout_chats_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.turnout_chats
    ADD CONSTRAINT turnout_chats_pkey PRIMARY KEY (session);


--
-- Name: turnout_events turnout_events_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.turnout_events
    ADD CONSTRAINT turnout_events_pkey PRIMARY KEY (session, seq);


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
-- Name: turnout_outbox turnout_outbox_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.turnout_outbox
    ADD CONSTRAINT turnout_outbox_pkey PRIMARY KEY (session, seq);


--
-- Name: turnout_sessions turnout_sessions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.turnout_sessions
    ADD CONSTRAINT turnout_sessions_pkey PRIMARY KEY (id);


--
-- Name: turnout_unknown_writes turnout_unknown_writes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.turnout_unknown_writes
    ADD CONSTRAINT turnout_unknown_writes_pkey PRIMARY KEY (id);


--
-- Name: turnout_chats_answered; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_chats_answered ON public.turnout_chats USING btree (answered, at);


--
-- Name: turnout_chats_asked; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_chats_asked ON public.turnout_chats USING btree (asked, at);


--
-- Name: turnout_outbox_due; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_outbox_due ON public.turnout_outbox USING btree (due_at) WHERE (refusal IS NULL);


--
-- Name: turnout_outbox_refused; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_outbox_refused ON public.turnout_outbox USING btree (due_at) WHERE (refusal IS NOT NULL);


--
-- Name: turnout_sessions_active; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_sessions_active ON public.turnout_sessions USING btree (active_at, id) WHERE (substr(id, 1, 7) <> 'invoke:'::text);


--
-- Name: turnout_sessions_busy; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_sessions_busy ON public.turnout_sessions USING btree (epoch) WHERE (busy = 1);


--
-- Name: turnout_sessions_sender; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_sessions_sender ON public.turnout_sessions USING btree (sender, active_at);


--
-- Name: turnout_unknown_writes_fingerprint; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX turnout_unknown_writes_fingerprint ON public.turnout_unknown_writes USING btree (fingerprint);


--
-- PostgreSQL database dump complete
--


