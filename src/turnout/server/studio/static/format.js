// How values are shown.

import { h, words } from "./dom.js";

const LONGEST_JSON = 20_000; // A tool's result may be megabytes long.
const LONGEST_ARGUMENT = 400;
const MINUTE_MS = 60_000;

export const spaced = (name) => name.replaceAll("_", " ");
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const cut = (text, length) => (text.length > length ? `${text.slice(0, length)}…` : text);

export function duration(ms) {
  if (ms >= 1000) return `${(ms / 1000).toFixed(1)} s`;
  return `${ms.toFixed(ms < 10 ? 1 : 0)} ms`;
}

function time(date, text) {
  return h("time", { dateTime: date.toISOString(), title: date.toLocaleString() }, text);
}

export function clock(at) {
  const date = new Date(at);
  const today = date.toDateString() === new Date().toDateString();
  return time(date, date.toLocaleString("en-GB", { dateStyle: today ? undefined : "medium", timeStyle: "medium" }));
}

export function ago(at) {
  const date = new Date(at);
  const minutes = Math.floor((Date.now() - date) / MINUTE_MS);
  if (minutes < -1 || minutes >= 24 * 60) return time(date, date.toLocaleDateString("en-GB", { dateStyle: "medium" }));
  if (minutes < 1) return time(date, "just now");
  return time(date, minutes < 60 ? `${minutes} min ago` : `${Math.floor(minutes / 60)} h ago`);
}

export const json = (value) => h("pre", { tabIndex: 0 }, cut(JSON.stringify(value, null, 2), LONGEST_JSON));

export function argumentList(values) {
  const shown = (value) => cut(typeof value === "string" ? value : JSON.stringify(value), LONGEST_ARGUMENT);
  const pairs = Object.entries(values ?? {});
  const items = pairs.map(([name, value]) => h("span", words(name, "bdi.muted"), " ", words(shown(value))));
  return items.length > 0 && h("span.arguments", items);
}
