// Everything that waits for a person, the longest wait first.

import { connection, latestOnly, poll, send } from "../core/api.js";
import { ask } from "../core/dialog.js";
import { button, empty, fill, h, keyedList, link, pageHeader, tabs, words } from "../core/dom.js";
import { lapse } from "../core/format.js";
import { showCounts } from "../core/frame.js";
import { icon } from "../core/icons.js";
import { t } from "../core/labels.js";
import { settling } from "../core/presses.js";
import { drawCard } from "./queue-cards.js";

const POLL_MS = 2000;
const LONG_WAIT_SECONDS = 600;
const KINDS = { handoff: t("Handoffs"), approval: t("Approvals"), write: t("Unknown writes"), reply: t("Undelivered replies") };

const keyOf = (item) => [item.kind, item.session, item.seq, item.id].join();

function failingNote({ channel, replies }) {
  const values = { channel: words(channel, "strong"), n: replies };
  return h("p.banner.bad", t("Deliveries on {channel} are failing, and Turnout keeps trying. Replies that wait: {n}.", values));
}

export async function queuePage({ about, parameters, signal }) {
  const kind = Object.hasOwn(KINDS, parameters.get("kind")) ? parameters.get("kind") : null;
  const offset = Math.max(Number.parseInt(parameters.get("offset"), 10) || 0, 0);
  const read = latestOnly(signal);
  const [filters, notes, list, ending] = [h("div.filters"), h("div.stack"), h("ul.stack"), h("div.ending")];
  const allClear = empty([h("span.glyph.good", icon("done")), t("Nothing needs attention")], h("p", t("Handoffs, approvals, unknown writes and undelivered replies appear here as they happen.")));
  const drawList = keyedList(list);
  let found;
  let [order, frame] = [];

  async function act(request) {
    try {
      await request();
    } finally {
      await refresh().catch(() => {}); // The next poll draws it.
    }
  }

  function dismissAll() {
    const until = found.now;
    const body = h("p", t("They leave the queue and are never sent. Replies: {n}.", { n: found.counts.reply }));
    const action = () => act(() => send("POST", "queue/dismiss-all", { until }));
    ask({ title: t("Dismiss all undelivered replies?"), body, label: t("Dismiss them"), style: "danger", action });
  }

  function drawAround({ counts, failing, page }) {
    const total = Object.values(counts).reduce((sum, size) => sum + size, 0);
    const size = kind ? counts[kind] : total;
    if (offset && offset >= size) location.replace(link("queue", { kind }));
    const choices = Object.entries(KINDS).map(([name, label]) => [link("queue", { kind: name }), label, name === kind, counts[name]]);
    const clear = kind === "reply" && size > 1 && button(t("Dismiss all"), dismissAll);
    fill(filters, tabs(t("Kinds"), [["#queue", t("All"), !kind, total], ...choices]), clear);
    fill(notes, failing.map(failingNote));
    const turn = (label, to) => to >= 0 && to < size && h("a", { href: link("queue", { kind, offset: to }) }, label);
    const range = t("{first} to {last} of {all}", { first: offset + 1, last: Math.min(offset + page, size), all: size });
    const pager = size > page && h("div.pager", turn(t("Previous"), offset - page), h("span.muted", range), turn(t("Next"), offset + page));
    // Silence is good news only while the server answers and deliveries work.
    const nothing = total ? empty(t("Nothing of this kind waits")) : !failing.length && allClear;
    fill(ending, size ? pager : !connection.lost && nothing);
  }

  function draw() {
    const drawn = drawList(found.items, keyOf, JSON.stringify, (item) => drawCard(item, { about, act }));
    for (const item of found.items) {
      const wait = drawn.get(keyOf(item)).element.querySelector(".wait");
      wait.textContent = lapse(found.now - item.since);
      wait.classList.toggle("long", !item.holder && found.now - item.since > LONG_WAIT_SECONDS);
    }
    // When cards move up, another's button comes under the pointer.
    const keys = found.items.map(keyOf).join();
    if (order !== undefined && !keys.startsWith(order)) settling([...list.querySelectorAll("button")]);
    order = keys;
    const around = JSON.stringify([found.counts, found.failing, connection.lost]);
    if (around !== frame) drawAround(found);
    frame = around;
  }

  async function refresh() {
    found = await read("queue", { kind, offset });
    showCounts(found);
    draw();
  }

  await refresh();
  poll(refresh, POLL_MS, signal);
  connection.addEventListener("change", () => (connection.lost ? draw() : refresh()), { signal });
  return h("div.page.narrow", pageHeader(t("Queue"), t("What waits for a person, the longest wait first.")), filters, notes, list, ending);
}
