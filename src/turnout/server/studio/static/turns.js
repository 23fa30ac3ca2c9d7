// Reads a session's events as turns, each with its messages, calls and reply. The first turn may lack its beginning.

const WITHDRAWN = {
  declined: "The person said no, so the call was dropped",
  objection: "The person wrote again, so the call was held back",
  expired: "The question had expired",
  replaced: "Another write replaced the open question",
};
const STATE_OF_JUDGEMENT = { run: "planned", confirm: "to confirm", incomplete: "incomplete", rejected: "rejected" };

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

  message_received(event) {
    const row = { kind: "message", id: event.id, event };
    if (event.verdict === "steered" && this.#running) return this.#running.rows.push({ ...row, state: "unread" });
    if (event.verdict === "interrupted" && this.#running) {
      this.#running.interruptedByMessage = true;
      this.#note(event, "A new message interrupts this turn", "warn");
    }
    return this.waiting.set(event.message_id, row);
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
    if (call) call.state = `settled ${event.outcome}`;
    this.#note(event, `An unknown write was settled: it ${event.outcome === "ok" ? "happened" : "did not happen"}`);
  }

  confirmation_withdrawn(event) {
    this.#turn(event);
    this.#note(event, WITHDRAWN[event.reason]);
  }

  turn_failed(event) {
    this.#turn(event).steps.push(event);
    this.#note(event, event.error.message, "bad");
  }

  turn_ended(event) {
    const turn = this.#turn(event);
    const unread = turn.rows.filter((row) => row.state === "unread");
    for (const row of unread) this.waiting.set(row.event.message_id, { ...row, state: undefined });
    turn.rows = turn.rows.filter((row) => !unread.includes(row));
    // Only a message or an operator's pause interrupts a turn.
    const paused = event.result.status === "interrupted" && turn.merged && !turn.interruptedByMessage;
    Object.assign(turn, { ended: event, status: paused ? "left to the operator" : event.result.status });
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
    if (paused !== undefined) this.#note(event, paused ? "An operator took over" : "Handed back to the assistant", "violet");
    if (mode !== undefined) this.#note(event, mode ? `Mode pinned to ${mode}` : "Mode unpinned");
    if (timezone !== undefined) this.#note(event, timezone ? `Time zone set to ${timezone}` : "Time zone unpinned");
  }

  forked(event) {
    this.#add({ kind: "fork", id: event.id, parent: event.parent });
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
    this.#replies.set(event.id, { kind: "reply", id: event.id, text, by, state: event.address ? "sending" : undefined });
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
