// Reads a session's events as turns, each with its messages, calls and reply. The first turn may lack its beginning.

import { code, words } from "../core/dom.js";
import { t } from "../core/labels.js";

const WITHDRAWN = {
  declined: t("The person said no, so the call was dropped"),
  objection: t("The person wrote again, so the call was held back"),
  expired: t("The question had expired"),
  replaced: t("Another write replaced the open question"),
  unavailable: t("The tool is no longer available"),
};
const STATE_OF_JUDGEMENT = { run: "planned", confirm: "to_confirm", incomplete: "incomplete", rejected: "rejected" };

const named = (operator) => ({ name: operator ? words(operator) : t("An operator") });

/** Turns, rows that belong to no turn, and last the messages that still wait for theirs. */
export function readBlocks(events) {
  const reader = new Reader();
  for (const event of events) reader[event.type]?.(event);
  const waiting = [...reader.waiting.values()];
  return waiting.length ? [...reader.blocks, { kind: "waiting", key: "waiting", rows: waiting }] : reader.blocks;
}

/** Has a method for each type of event that is drawn. */
class Reader {
  blocks = [];
  waiting = new Map();
  #running = null;
  #proposals = new Map();
  #calls = new Map();
  #replies = new Map();
  #messages = new Map();

  message_received(event) {
    const row = { kind: "message", id: event.id, event };
    this.#messages.set(event.message_id, row);
    if (event.verdict === "steered" && this.#running) return this.#running.rows.push(Object.assign(row, { state: "unread" }));
    if (event.verdict === "interrupted" && this.#running) {
      this.#running.interruptedByMessage = true;
      this.#note(event, t("A new message interrupts this turn"), "warn");
    }
    return this.waiting.set(event.message_id, row);
  }

  transcribed({ message_id: id, text, attachments, transcribed, problem }) {
    const row = this.#messages.get(id);
    if (row) Object.assign(row, { fetched: true, problem, event: { ...row.event, text, attachments, transcribed } });
  }

  turn_started(event) {
    const turn = this.#turn(event);
    turn.merged = event.message_ids.length;
    this.#take(turn, event.message_ids);
  }

  turn_steered(event) {
    const turn = this.#turn(event);
    turn.steered = true;
    this.#take(turn, event.message_ids);
    for (const row of turn.rows) if (event.message_ids.includes(row.event?.message_id)) row.state = "read";
  }

  decided(event) {
    this.#turn(event).steps.push(event);
    for (const proposal of event.calls) {
      this.#proposals.set(proposal.id, proposal);
      const state = STATE_OF_JUDGEMENT[proposal.judgement];
      Object.assign(this.#call(event, proposal.id, proposal.tool), { state, error: proposal.problem });
    }
  }

  call_started(event) {
    Object.assign(this.#call(event, event.call_id, event.tool), { state: "running", startedAt: event.at });
  }

  call_finished(event) {
    const call = this.#call(event, event.call_id, event.tool);
    const ms = call.startedAt && new Date(event.at) - new Date(call.startedAt);
    Object.assign(call, { state: event.outcome, result: event.result, error: event.error, ms });
  }

  call_settled(event) {
    const call = this.#calls.get(event.call_id);
    if (call) call.state = event.outcome;
    const by = named(event.by);
    this.#note(event, event.outcome === "ok" ? t("{name} found that the write happened", by) : t("{name} found that the write did not happen", by));
  }

  approval_requested(event) {
    this.#call(event, event.call_id, event.tool).state = "needs_approval";
  }

  approval_answered(event) {
    const by = named(event.by.id);
    const reason = event.reason && [": ", words(event.reason)];
    this.#note(event, [event.decision === "approve" ? t("{name} approved", by) : t("{name} rejected", by), reason], "violet");
  }

  approval_closed(event) {
    this.#note(event, event.reason === "expired" ? t("The approval expired") : t("The person withdrew the request"));
  }

  handoff_timed_out(event) {
    this.#note(event, t("Nobody came, so the assistant took up again"), "warn");
  }

  confirmation_withdrawn(event) {
    this.#turn(event);
    this.#note(event, WITHDRAWN[event.reason]);
  }

  turn_failed(event) {
    this.#turn(event).steps.push(event);
    if (event.error.code !== "ROUTING_NO_MATCH") this.#note(event, words(event.error.message), "bad");
  }

  turn_ended(event) {
    const turn = this.#turn(event);
    const unread = turn.rows.filter((row) => row.state === "unread");
    for (const row of unread) this.waiting.set(row.event.message_id, Object.assign(row, { state: undefined }));
    turn.rows = turn.rows.filter((row) => !unread.includes(row));
    // Only a message or an operator's pause interrupts a turn.
    const paused = event.result.status === "interrupted" && turn.merged && !turn.interruptedByMessage;
    const missed = event.result.error?.code === "ROUTING_NO_MATCH" || (event.result.status === "completed" && turn.steps.at(-1)?.missed);
    Object.assign(turn, { ended: event, status: paused ? "left" : missed ? "missed" : event.result.status });
    if (event.result.reply) this.#reply(event, event.result.reply, "assistant");
    this.#running = null;
  }

  said(event) {
    this.#reply(event, event.text, event.by);
  }

  reply_delivered(event) {
    Object.assign(this.#replies.get(event.reply_id) ?? {}, { state: "delivered" });
  }

  reply_refused(event) {
    Object.assign(this.#replies.get(event.reply_id) ?? {}, { state: "refused", reason: event.reason });
  }

  settings_changed(event) {
    const { paused, queue_mode: mode, timezone } = event.changes;
    const by = named(event.by);
    if (paused !== undefined) this.#note(event, paused ? t("{name} took over", by) : t("{name} handed back to the assistant", by), "violet");
    if (mode !== undefined) this.#note(event, mode ? t("Mode pinned to {mode}", { mode: code(mode) }) : t("Mode unpinned"));
    if (timezone !== undefined) this.#note(event, timezone ? t("Time zone set to {zone}", { zone: code(timezone) }) : t("Time zone unpinned"));
  }

  forked(event) {
    const rows = (event.copied ?? []).flatMap(({ messages, reply }) => [
      ...messages.map((text) => ({ kind: "copied", text })),
      ...(reply ? [{ kind: "reply", text: reply, by: "assistant" }] : []),
    ]);
    this.blocks.push({ kind: "copy", key: "copy", rows: [...rows, { kind: "fork", id: event.id, parent: event.parent }] });
  }

  #turn(event) {
    if (this.#running?.key !== event.turn_id) {
      const number = event.turn_id.split("-").at(-1);
      this.#running = { kind: "turn", key: event.turn_id, number, at: event.at, status: "running", rows: [], steps: [] };
      this.blocks.push(this.#running);
    }
    return this.#running;
  }

  #take(turn, messageIds) {
    for (const id of messageIds) {
      if (this.waiting.has(id)) turn.rows.push(this.waiting.get(id));
      this.waiting.delete(id);
    }
  }

  /** A confirmed call has a row in the turn that asked, and another in the turn that runs it. */
  #call(event, callId, tool) {
    const turn = this.#turn(event);
    if (!turn.rows.includes(this.#calls.get(callId))) {
      const proposal = this.#proposals.get(callId);
      const row = { kind: "call", id: event.id, tool, arguments: event.arguments ?? proposal?.arguments };
      this.#calls.set(callId, row);
      turn.rows.push(row);
    }
    return this.#calls.get(callId);
  }

  #reply(event, text, by) {
    this.#replies.set(event.id, { kind: "reply", id: event.id, text, by, operator: event.operator, state: event.address ? "sending" : undefined });
    this.#add(this.#replies.get(event.id));
  }

  #note(event, text, tone = "plain") {
    this.#add({ kind: "note", id: event.id, text, tone });
  }

  #add(row) {
    if (this.#running) this.#running.rows.push(row);
    else this.blocks.push({ kind: "aside", key: `event-${row.id}`, rows: [row] });
  }
}
