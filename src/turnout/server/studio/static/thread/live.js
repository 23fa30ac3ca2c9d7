// A session's latest events and its state, kept current.

import { get, stream } from "../core/api.js";

const RECONNECT_MS = 1000;
const CHANGES_STATE = new Set(["settings_changed", "said", "turn_ended", "handoff_timed_out"]);

export class LiveSession {
  events = [];
  /** The session that this page opened has been erased, and no other has its id. */
  erased = false;
  onchange = () => {};

  constructor(id, signal) {
    this.id = id;
    this.signal = signal;
  }

  static async open(id, signal) {
    const session = new LiveSession(id, signal);
    await session.#load();
    session.#follow();
    return session;
  }

  /** For a request that must fail if the session on screen is gone. */
  get query() {
    return { session: this.id, epoch: this.epoch };
  }

  get hasEarlier() {
    return this.events[0]?.id > 1;
  }

  async loadEarlier() {
    const earlier = await get("session/events", { session: this.id, before: this.events[0].id }, this.signal);
    this.events = [...earlier, ...this.events];
  }

  /** Who has the session is the server's to say. A new epoch is left to `#load`, which brings its events too. */
  async readState() {
    const { events, ...state } = await get("session", { session: this.id, events: false }, this.signal);
    if (state.epoch === (this.epoch ?? state.epoch) && state.seq >= this.seq) Object.assign(this, state);
    this.onchange();
  }

  async #load() {
    const { events, epoch, ...state } = await get("session", { session: this.id }, this.signal);
    // What is on screen stays if the new page continues it.
    const continues = epoch && epoch === this.epoch && events[0]?.id <= this.events.at(-1)?.id + 1;
    const kept = continues ? this.events.filter((event) => event.id < events[0].id) : [];
    Object.assign(this, state, { erased: Boolean(this.epoch && !epoch), epoch: epoch ?? this.epoch, events: [...kept, ...events] });
    this.onchange();
  }

  async #receive(events) {
    if (this.erased) return this.#load();
    this.events.push(...events.filter((event) => event.id > (this.events.at(-1)?.id ?? 0)));
    this.onchange();
    return (!this.epoch || events.some((event) => CHANGES_STATE.has(event.type))) && this.readState();
  }

  async #follow() {
    for (let first = true; !this.signal.aborted; first = false) {
      // A browser allows six connections to one server, so a tab that is out of view gives up its own.
      if (document.hidden) await new Promise((resolve) => onVisibilityChange(resolve, this.signal));
      const watching = new AbortController();
      const signal = AbortSignal.any([this.signal, watching.signal]);
      onVisibilityChange(() => watching.abort(), signal);
      try {
        if (!first) await this.#load();
        const query = { session: this.id, after: this.events.at(-1)?.id ?? 0 };
        await stream("session/stream", query, signal, (events) => this.#receive(events).catch(() => watching.abort()));
      } catch (error) {
        if (error.locked) throw error;
        if (signal.aborted) continue;
      } finally {
        watching.abort();
      }
      await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
    }
  }
}

function onVisibilityChange(listener, signal) {
  document.addEventListener("visibilitychange", listener, { once: true, signal });
}
