// One card for each kind of item that waits for a person.

import { send } from "../core/api.js";
import { ask } from "../core/dialog.js";
import { badge, button, code, facts, field, h, link, toast, words } from "../core/dom.js";
import { clock, speech } from "../core/format.js";
import { icon } from "../core/icons.js";
import { t } from "../core/labels.js";
import { callLine, gathered, handoffReason } from "../core/notes.js";

const TONES = { handoff: "violet", approval: "blue", write: "warn", reply: "bad" };
const addressOf = (item) => link("sessions", { id: item.session, event: item.kind === "handoff" ? null : item.seq });

function handoff(item, { about, act }) {
  async function claim() {
    await act(() => send("POST", "session/claim", { session: item.session, epoch: item.epoch, handoff: true }));
    location.hash = addressOf(item);
  }
  const mine = item.holder === about.operator.name;
  return {
    title: words(handoffReason(item.reason)),
    mark: item.holder && (mine ? badge(t("with you"), "accent") : badge(t("with {name}", { name: words(item.holder) }), "violet")),
    body: [item.preview && speech(item.preview), gathered(item.gathered)],
    actions: !item.holder && button(t("Claim"), claim, "primary"),
  };
}

function approval(item, { about, act }) {
  function answer(decision, title, label, style) {
    const reason = decision === "reject" && h("input", { dir: "auto", maxLength: 500 });
    const body = { decision, role: item.role };
    const action = () => act(() => send("POST", "queue/answer", { approval: item.id }, { ...body, reason: reason.value }));
    const effect = reason ? field(t("The reason, which the customer is told"), reason) : h("p.muted", t("The call runs once every role has approved, and the customer is told."));
    ask({ title, body: [callLine(item, { whole: true }), effect], label, style, action });
  }
  const may = about.open || about.operator.roles.includes(item.role);
  return {
    title: t("Needs approval"),
    mark: badge(item.role, "blue"),
    body: [callLine(item), h("p.muted.small", t("Expires: {time}", { time: clock(item.expires_at * 1000) }))],
    actions: may
      ? [
          button(t("Reject"), () => answer("reject", t("Reject this call?"), t("Reject the call"), "danger")),
          button(t("Approve"), () => answer("approve", t("Approve this call?"), t("Approve the call")), "primary"),
        ]
      : h("span.muted.small", t("Only an operator with the role {role} can answer.", { role: code(item.role) })),
  };
}

function write(item, { act }) {
  function settle(outcome, title, effect) {
    const action = () => act(() => send("POST", "attention/settle", { write: item.id }, { outcome }));
    ask({ title, body: [callLine(item, { whole: true }), h("p.muted", effect)], label: t("Settle"), action });
  }
  return {
    title: t("A write may or may not have happened"),
    body: [
      callLine(item),
      facts([item.cause && [t("Cause"), words(item.cause)], ["Idempotency-Key", code(item.id)]]),
      h("p.muted.small", t("Look in the back end, then say what happened. Until then, an equal write is refused.")),
    ],
    actions: [
      button(t("It did not happen"), () => settle("failed", t("It did not happen?"), t("It is recorded as failed. Nothing is sent again."))),
      button(t("It happened"), () => settle("ok", t("It happened?"), t("It is recorded as done. Nothing is sent again."))),
    ],
  };
}

function reply(item, { act }) {
  const query = { session: item.session, reply: item.seq };
  async function retry() {
    await act(() => send("POST", "attention/retry", query));
    toast(t("The reply will be sent again."));
  }
  function dismiss() {
    const body = h("p", t("It leaves the queue and is never sent. Its session still shows that it was not delivered."));
    ask({ title: t("Dismiss this reply?"), body, label: t("Dismiss it"), action: () => act(() => send("POST", "queue/dismiss", query)) });
  }
  return {
    title: t("A reply was not delivered"),
    body: [speech(item.text), facts([[t("Cause"), words(item.cause, "bdi.problem")]])],
    actions: [button(t("Dismiss"), dismiss), button(t("Retry"), retry)],
  };
}

const KINDS = { handoff, approval, write, reply };

/** `act(request)` makes a request and redraws the queue, whether or not it was refused. */
export function drawCard(item, context) {
  const { title, mark, body, actions } = KINDS[item.kind](item, context);
  const who = item.epoch ? words(item.sender || item.session) : t("Its session was erased");
  return h(
    `li.card.item.${item.kind}-item`,
    h(`span.glyph.${TONES[item.kind]}`, icon(item.kind)),
    h("header", h("h2", title), mark, h("span.wait.figure")),
    h("p.from.muted", who, item.channel && badge(item.channel, "accent")),
    h("div.stack.body", body),
    h("div.actions", item.epoch && h("a.open", { href: addressOf(item) }, t("Open the conversation")), h("div.actions", actions)),
  );
}
