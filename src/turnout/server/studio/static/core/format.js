// How values are shown.

import { h, words } from "./dom.js";
import { locale } from "./labels.js";

const LONGEST_JSON = 20_000; // A tool's result may be megabytes long.
const LONGEST_ARGUMENT = 400;
const UNITS = [["day", 86_400], ["hour", 3600], ["minute", 60], ["second", 1]];
const ISO_DATE = /(\d{4}-\d\d-\d\d)/;

const cut = (text, length) => (text.length > length ? `${text.slice(0, length)}…` : text);
const inUnit = (value, unit, digits = 0) => value.toLocaleString(locale, { style: "unit", unit, maximumFractionDigits: digits });
const largestUnit = (seconds) => UNITS.find(([, length]) => seconds >= length) ?? UNITS.at(-1);

export const number = (value) => value.toLocaleString(locale, { notation: value >= 1e6 ? "compact" : "standard", maximumFractionDigits: 1 });
export const percent = (share) => share.toLocaleString(locale, { style: "percent" });
export const duration = (ms) => (ms >= 1000 ? inUnit(ms / 1000, "second", 1) : inUnit(ms, "millisecond", ms < 10 ? 1 : 0));

export function lapse(seconds) {
  const [unit, length] = largestUnit(seconds);
  return Math.max(Math.floor(seconds / length), 0).toLocaleString(locale, { style: "unit", unit, unitDisplay: "long" });
}

function time(date, text) {
  return h("time", { dateTime: date.toISOString(), title: date.toLocaleString(locale) }, text);
}

export function clock(at) {
  const date = new Date(at);
  const today = date.toDateString() === new Date().toDateString();
  return time(date, date.toLocaleString(locale, { dateStyle: today ? undefined : "medium", timeStyle: "short" }));
}

export function ago(at) {
  const date = new Date(at);
  const seconds = (Date.now() - date) / 1000;
  if (seconds < -60 || seconds >= 86_400) return time(date, date.toLocaleDateString(locale, { dateStyle: "medium" }));
  const [unit, length] = largestUnit(seconds);
  const relative = new Intl.RelativeTimeFormat(locale, { numeric: "auto", style: "short" });
  return time(date, relative.format(seconds < 60 ? 0 : -Math.floor(seconds / length), unit));
}

/** After an Arabic letter, a date's parts would be laid out in reverse. */
export function speech(text, selector = "p.bubble") {
  return words(text.split(ISO_DATE).map((part, at) => (at % 2 ? h("span.date", { dir: "ltr" }, part) : part)), selector);
}

export const json = (value) => h("pre", { tabIndex: 0, dir: "ltr" }, cut(JSON.stringify(value, null, 2), LONGEST_JSON));

/** `labels` has what the customer was shown for an id. With `whole`, for someone who must judge it, nothing is cut. */
export function argumentList(values, { labels = {}, whole = false } = {}) {
  const shown = (value) => cut(typeof value === "string" ? value : JSON.stringify(value), whole ? Infinity : LONGEST_ARGUMENT);
  const item = ([name, value]) =>
    h("span", { dir: "ltr" }, words(name, "bdi.muted"), " ", words(shown(value)), Object.hasOwn(labels, name) && [" ", words(`(${labels[name]})`)]);
  const items = Object.entries(values ?? {}).map(item);
  return items.length > 0 && h("span.arguments", items);
}
