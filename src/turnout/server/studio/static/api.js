// Talks to the server. The key is kept for this tab only, and leaves it only in a header.

const ROOT = new URL("../api/", import.meta.url);
const KEY = "turnout.key";

export const key = {
  get: () => sessionStorage.getItem(KEY),
  set: (value) => sessionStorage.setItem(KEY, value),
  forget: () => sessionStorage.removeItem(KEY),
};

export class ApiError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }

  get locked() {
    return this.status === 401 || this.status === 403;
  }
}

async function request(method, path, { query = {}, body, signal } = {}) {
  const url = new URL(path, ROOT);
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values ?? []].flat()) url.searchParams.append(name, value);
  }
  const headers = { "Content-Type": "application/json" };
  if (key.get()) headers.Authorization = `Bearer ${key.get()}`;
  let response;
  try {
    response = await fetch(url, { method, headers, signal, body: JSON.stringify(body) });
  } catch (error) {
    throw signal?.aborted ? error : new ApiError("The server cannot be reached.");
  }
  if (response.ok) return response;
  const refusal = await response.json().catch(() => null);
  throw new ApiError(refusal?.error?.message ?? `The server answered ${response.status}.`, response.status);
}

export async function get(path, query, signal) {
  return (await request("GET", path, { query, signal })).json();
}

export async function send(method, path, query, body) {
  const response = await request(method, path, { query, body });
  return response.status === 204 ? null : response.json();
}

/** A `get` that abandons its previous request, so that a slow answer never replaces a newer one. */
export function latestOnly(signal) {
  let previous;
  return (path, query) => {
    previous?.abort();
    previous = new AbortController();
    return get(path, query, AbortSignal.any([signal, previous.signal]));
  };
}

/** Passes on each batch of server-sent events until the stream ends. EventSource could not send the key. */
export async function stream(path, query, signal, receive) {
  const response = await request("GET", path, { query, signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop();
    const data = lines.filter((line) => line.startsWith("data:"));
    if (data.length) receive(data.map((line) => JSON.parse(line.slice("data:".length))));
  }
}

/** Repeats `action` while the tab is in view. An unreachable server is simply tried again. */
export function poll(action, ms, signal) {
  async function tick() {
    try {
      if (!document.hidden) await action();
    } catch (error) {
      if (!(error instanceof ApiError) || error.locked) throw error;
    }
  }
  const timer = setInterval(tick, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
}
