// Talks to the server. The key is kept for this tab only, and leaves it only in a header.

import { kept } from "./kept.js";
import { t } from "./labels.js";

const ROOT = new URL("../../api/", import.meta.url);
const OUTAGES = [502, 503, 504];
const PATIENCE_MS = 60_000; // Teaching a large catalog takes some seconds.
const SILENCE_MS = 40_000; // The server pings a stream every 15 seconds.
const OVERDUE_MS = 8000;

export const key = kept("key", null);

/** Fires `change` when `lost` does. */
export const connection = Object.assign(new EventTarget(), { lost: false });

function report(lost) {
  if (lost === connection.lost) return;
  connection.lost = lost;
  connection.dispatchEvent(new Event("change"));
}

export class ApiError extends Error {
  constructor(message, status, locked = false) {
    super(message);
    Object.assign(this, { status, locked });
  }
}

/** `read` takes what is wanted from the response, so that a connection which breaks meanwhile is reported too. */
async function request(method, path, { query = {}, body, signal, patience = AbortSignal.timeout(PATIENCE_MS) }, read) {
  const url = new URL(path, ROOT);
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values ?? []].flat()) url.searchParams.append(name, value);
  }
  const headers = { "Content-Type": "application/json" };
  if (key.get()) headers.Authorization = `Bearer ${key.get()}`;
  let response;
  try {
    const either = AbortSignal.any([signal, patience].filter(Boolean));
    response = await fetch(url, { method, headers, signal: either, body: JSON.stringify(body) });
    report(OUTAGES.includes(response.status));
    if (response.ok) return await read(response);
  } catch (error) {
    if (signal?.aborted) throw error;
    report(true);
    throw new ApiError(t("The server cannot be reached."));
  }
  const { status } = response;
  const refusal = await response.json().catch(() => null);
  const message = refusal?.error?.message ?? t("The server answered {status}.", { status });
  throw new ApiError(message, status, status === 401 || (status === 403 && method === "GET"));
}

const asJson = (response) => (response.status === 204 ? null : response.json());

export const get = (path, query, signal) => request("GET", path, { query, signal }, asJson);
export const getFile = (path, query) => request("GET", path, { query }, (response) => response.blob());
export const send = (method, path, query, body, signal) => request(method, path, { query, body, signal }, asJson);

/** A request that abandons its previous one, so that a slow answer never replaces a newer one. */
export function latestOnly(signal) {
  let previous;
  return (path, query, body) => {
    previous?.abort();
    previous = new AbortController();
    return send(body ? "POST" : "GET", path, query, body, AbortSignal.any([signal, previous.signal]));
  };
}

/** Passes on each batch of server-sent events until the stream ends. EventSource could not send the key. */
export async function stream(path, query, signal, receive) {
  const silent = new AbortController();
  const watch = () => setTimeout(() => silent.abort(), SILENCE_MS);
  let timer = watch();
  async function read(response) {
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(timer);
      timer = watch();
      const lines = chunk.value.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop();
      const data = lines.filter((line) => line.startsWith("data:"));
      if (data.length) receive(data.map((line) => JSON.parse(line.slice("data:".length))));
    }
  }
  await request("GET", path, { query, signal, patience: silent.signal }, read).finally(() => clearTimeout(timer));
}

/** Repeats `action`, one at a time. An unreachable server is simply tried again. */
export function poll(action, ms, signal, { evenHidden = false } = {}) {
  let running = false;
  async function tick() {
    if (running || (document.hidden && !evenHidden)) return;
    running = true;
    const overdue = setTimeout(() => signal.aborted || report(true), OVERDUE_MS);
    try {
      await action();
    } catch (error) {
      if (!(error instanceof ApiError) || error.locked) throw error;
    } finally {
      running = false;
      clearTimeout(overdue);
    }
  }
  const timer = setInterval(tick, ms);
  document.addEventListener("visibilitychange", tick, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
}
