// Draws turns as stops along a rail.

import { badge, button, code, disclosure, h, link, words } from "../core/dom.js";
import { argumentList, clock, duration, json, speech } from "../core/format.js";
import { t } from "../core/labels.js";
import { drawAttachment } from "./attachments.js";

const VERDICTS = {
  started: [t("started"), "plain", t("The session was idle, so its turn began at once")],
  queued: [t("queued"), "plain", t("It waited for a turn of its own")],
  collected: [t("collected"), "violet", t("It was merged into a turn that was waiting")],
  steered: [t("steered"), "blue", t("It joined the turn that was running")],
  interrupted: [t("interrupted"), "warn", t("It ended the running turn and began its own")],
};
// Of turns, of calls and of deliveries.
const STATES = {
  running: [t("running"), "blue"],
  completed: [t("completed"), "good"],
  needs_input: [t("needs input"), "plain"],
  needs_selection: [t("needs a choice"), "plain"],
  needs_confirmation: [t("needs confirmation"), "plain"],
  needs_approval: [t("needs approval"), "warn"],
  handed_off: [t("handed off"), "violet"],
  left: [t("left to the operator"), "violet"],
  interrupted: [t("interrupted"), "warn"],
  missed: [t("not understood"), "warn"],
  error: [t("error"), "bad"],
  planned: [t("planned"), "plain"],
  to_confirm: [t("to confirm"), "plain"],
  incomplete: [t("incomplete"), "plain"],
  ok: [t("ok"), "good"],
  failed: [t("failed"), "bad"],
  rejected: [t("rejected"), "bad"],
  skipped: [t("skipped"), "plain"],
  unknown: [t("unknown"), "warn"],
  sending: [t("sending"), "plain"],
  delivered: [t("delivered"), "good"],
  refused: [t("not delivered"), "bad"],
};
const AUTHORS = { assistant: t("assistant"), operator: t("operator"), application: t("application") };

const stop = (kind, tone, ...content) => h(`li.stop.${kind}.${tone}`, content);
const stateOf = (name) => STATES[name] ?? [name, "plain"];

const ROWS = {
  message({ event, state, problem }, session) {
    const [label, tone, title] = VERDICTS[event.verdict];
    const chips = event.chips.map((chip) => badge(`@${chip}`));
    const hints = [state === "unread" && t("joins at the next boundary"), event.transcribed && t("transcribed")];
    const byline = h("div.byline", hints.map((hint) => hint && h("span", hint)), chips, words(event.sender.id), Object.assign(badge(label, tone), { title }));
    const files = event.attachments.map((attachment) => drawAttachment(session, attachment));
    return stop("message", tone, files, event.text && speech(event.text), problem && words(problem.message, "p.problem"), byline);
  },

  copied: ({ text }) => stop("message", "plain", speech(text)),

  call(call) {
    const [label, tone] = stateOf(call.state);
    const took = call.ms > 0 && h("span.muted", duration(call.ms));
    const line = h("span.call-line", code(call.tool), argumentList(call.arguments), badge(label, tone), took);
    const outcome = call.error ?? call.result;
    const box = outcome == null ? h("div.call-box", line) : disclosure("details.call-box", line, () => json(outcome));
    const element = stop("call", tone, box);
    element.dataset.state = call.state;
    return element;
  },

  reply({ text, by, operator, state, reason }) {
    const delivery = state && [badge(...stateOf(state)), state === "refused" && words(reason)];
    const byline = (delivery || by !== "assistant") && h("div.byline", words(operator ?? AUTHORS[by]), delivery);
    return stop(`reply.by-${by}`, by === "assistant" ? "accent" : "violet", speech(text), byline);
  },

  note: ({ text, tone }) => stop("note", tone, h("p", text)),

  fork({ parent }) {
    const source = parent ? h("a", { href: link("sessions", { id: parent }) }, words(parent)) : t("an erased session");
    return stop("note", "plain", h("p", t("Forked from {parent}", { parent: source })));
  },
};

export const turnTitle = (turn) => t("Turn {n}", { n: turn.number });

function turnHeader(turn, select) {
  const why = button(t("Why?"), () => select(turn.key), "quiet.why");
  why.setAttribute("aria-label", `${t("Why?")} ${turnTitle(turn)}`);
  return h(
    "header",
    h("h3", turnTitle(turn)),
    badge(...stateOf(turn.status)),
    turn.merged > 1 && badge(t("{n} messages merged", { n: turn.merged }), "violet"),
    turn.steered && badge(t("with a steer"), "blue"),
    clock(turn.at),
    why,
  );
}

export function drawBlock(block, session, select) {
  const rail = h("ol.rail", block.rows.map((row) => ROWS[row.kind](row, session)));
  if (block.kind === "turn") return h("section.turn", turnHeader(block, select), rail);
  if (block.kind === "waiting") return h("section.turn.waiting", h("header", h("h3", t("Waiting for a turn"))), rail);
  return h(`section.aside.${block.kind}`, rail);
}

/** Changes whenever the block would be drawn differently. */
export function versionOf(block) {
  return [block.ended?.id, block.steps?.length, ...block.rows.map((row) => `${row.id} ${row.state} ${row.fetched}`)].join();
}
