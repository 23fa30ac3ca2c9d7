// Words that several pages share.

import { code, h } from "./dom.js";
import { argumentList } from "./format.js";
import { t } from "./labels.js";

const HANDOFFS = new Map([
  ["asked", t("Asked for a person")],
  ["misses", t("Was not understood")],
  ["complaint", t("Complained")],
  ["model", t("Handed off by the model")],
]);

export const handoffReason = (reason) => HANDOFFS.get(reason) ?? reason;

export const callLine = (call, options) => h("div.call-line", code(call.tool), argumentList(call.arguments, { labels: call.labels, ...options }));

export function gathered(calls) {
  return calls.length > 0 && h("div.gathered", h("span.muted", t("Gathered so far")), calls.map((call) => callLine(call)));
}

export function stillIndexing(n) {
  return n > 0 && h("p.banner.blue", t("Studio is still reading stored sessions, so some are missing here. Sessions left: {n}.", { n }));
}
