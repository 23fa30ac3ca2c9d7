// What waits for a person: writes with an unknown outcome, and replies that were not delivered.

import { get, poll, send } from "./api.js";
import { ask, badge, button, code, empty, facts, fill, h, link, toast, words } from "./dom.js";
import { argumentList, clock } from "./format.js";

const POLL_MS = 4000;

/** Also sets the number on the page's tab. */
export async function readAttention(signal) {
  const found = await get("attention", {}, signal);
  const waiting = found.writes.length + found.replies.length;
  const textContent = waiting < found.limit ? waiting : `${found.limit}+`;
  Object.assign(document.querySelector("#waiting"), { hidden: !waiting, textContent });
  return found;
}

const sessionLink = (id) => h("a", { href: link("sessions", { id }) }, words(id));

function writeCard(write, refresh) {
  function settle(outcome, title, effect) {
    async function action() {
      await send("POST", "attention/settle", { write: write.id }, { outcome });
      toast("Settled.");
      await refresh();
    }
    ask({ title, body: h("p", code(write.tool), ` is recorded as ${effect}. Nothing is sent again.`), label: "Settle", action });
  }
  return h(
    "li.card.stack.item",
    h("div.call-line", code(write.tool), argumentList(write.arguments), badge("unknown", "warn")),
    facts([["Session", sessionLink(write.session_id)], ["When", clock(write.at)], ["Idempotency-Key", code(write.id)]]),
    h(
      "div.actions",
      button("It did not happen", () => settle("failed", "It did not happen?", "failed")),
      button("It happened", () => settle("ok", "It happened?", "done")),
    ),
  );
}

function replyCard(reply, refresh) {
  async function retry() {
    await send("POST", "attention/retry", { session: reply.session_id, reply: reply.reply_id });
    toast("The reply will be sent again.");
    await refresh();
  }
  return h(
    "li.card.stack.item",
    words(reply.text, "p.bubble"),
    facts([
      ["Session", sessionLink(reply.session_id)],
      ["When", clock(reply.at)],
      ["Channel", words(reply.channel)],
      ["Reason", words(reply.reason, "bdi.problem")],
    ]),
    h("div.actions", button("Retry", retry)),
  );
}

function group(title, help, cards) {
  return cards.length > 0 && [h("header", h("h2", title), h("p.muted", help)), h("ul.stack", cards)];
}

export async function attentionPage({ signal }) {
  const content = h("div.stack");
  let shown;

  async function refresh() {
    const found = await readAttention(signal);
    if (JSON.stringify(found) === shown) return;
    shown = JSON.stringify(found);
    const writes = found.writes.map((write) => writeCard(write, refresh));
    const replies = found.replies.map((reply) => replyCard(reply, refresh));
    const allClear = h("p", "Writes with an unknown outcome and replies that could not be delivered appear here.");
    fill(
      content,
      group("Writes with an unknown outcome", "Look in the backend, then say what happened. Until then, an equal write is refused.", writes),
      group("Replies that were not delivered", "Mend the cause, then retry.", replies),
      writes.length + replies.length === 0 && empty("Nothing needs attention", allClear),
    );
  }

  await refresh();
  poll(refresh, POLL_MS, signal);
  return h("div.page", h("header", h("h1", "Needs attention")), content);
}
