// A session's latest events and settings, kept current.

import { get, stream } from "./api.js";

const RECONNECT_MS = 1000;

export class LiveSession {
  events = [];
  connected = true;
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

  get hasEarlier() {
    return this.events[0]?.id > 1;
  }

  async loadEarlier() {
    const earlier = await get("session/events", { session: this.id, before: this.events[0].id }, this.signal);
    this.events = [...earlier, ...this.events];
  }

  async #load() {
    const { epoch, settings, channel, events } = await get("session", { session: this.id }, this.signal);
    // What is on screen stays if the new page continues it. Another epoch means that the session was erased.
    const continues = epoch && epoch === this.epoch && events[0]?.id <= this.events.at(-1)?.id + 1;
    const kept = continues ? this.events.filter((event) => event.id < events[0].id) : [];
    Object.assign(this, { epoch, settings, channel, events: [...kept, ...events], connected: true });
    this.onchange();
  }

  #receive(events) {
    for (const event of events) {
      this.events.push(event);
      if (event.type === "settings_changed") Object.assign(this.settings, event.changes);
    }
    this.onchange();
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
        await stream("session/stream", query, signal, (events) => this.#receive(events));
      } catch (error) {
        if (error.locked) throw error;
        if (signal.aborted) continue;
        this.connected = false;
        this.onchange();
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
