// Draws turns as stops along a rail.

import { badge, button, code, disclosure, h, link, words } from "./dom.js";
import { argumentList, clock, duration, json, spaced } from "./format.js";

const VERDICTS = {
  started: ["plain", "The session was idle, so its turn began at once"],
  queued: ["plain", "It waited for a turn of its own"],
  collected: ["violet", "It was merged into a turn that was waiting"],
  steered: ["blue", "It joined the turn that was running"],
  interrupted: ["warn", "It ended the running turn and began its own"],
};
const TONES = {
  ok: "good",
  "settled ok": "good",
  completed: "good",
  running: "blue",
  failed: "bad",
  "settled failed": "bad",
  rejected: "bad",
  error: "bad",
  unknown: "warn",
  interrupted: "warn",
  "left to the operator": "violet",
};
const DELIVERY = { sending: ["sending"], delivered: ["delivered", "good"], refused: ["not delivered", "bad"] };

const stop = (kind, tone, ...content) => h(`li.stop.${kind}.${tone}`, content);

const ROWS = {
  message({ event, state }) {
    const [tone, title] = VERDICTS[event.verdict];
    const verdict = Object.assign(badge(event.verdict, tone), { title });
    const chips = event.chips.map((chip) => badge(`@${chip}`));
    const hint = state === "unread" && "joins at the next boundary";
    const byline = h("div.byline", hint && h("span", hint), chips, words(event.sender.id), verdict);
    return stop("message", tone, words(event.text, "p.bubble"), byline);
  },

  call(call) {
    const tone = TONES[call.state] ?? "plain";
    const took = call.ms > 0 && h("span.muted", duration(call.ms));
    const line = h("span.call-line", code(call.tool), argumentList(call.arguments), badge(call.state, tone), took);
    const outcome = call.error ?? call.result;
    const box = outcome == null ? h("div.call-box", line) : disclosure("details.call-box", line, () => json(outcome));
    const element = stop("call", tone, box);
    element.dataset.state = call.state;
    return element;
  },

  reply({ text, by, state, reason }) {
    const delivery = state && [badge(...DELIVERY[state]), state === "refused" && words(reason)];
    const byline = (delivery || by !== "assistant") && h("div.byline", h("span", by), delivery);
    return stop(`reply.${by}`, by === "assistant" ? "accent" : "violet", words(text, "p.bubble"), byline);
  },

  note: ({ text, tone }) => stop("note", tone, words(text, "p")),

  fork: ({ parent }) => stop("note", "plain", h("p", "Forked from ", h("a", { href: link("sessions", { id: parent }) }, words(parent)))),
};

function turnHeader(turn, select) {
  const why = button("Why?", () => select(turn.key), "quiet.why");
  why.setAttribute("aria-label", `Why? Turn ${turn.number}`);
  return h(
    "header",
    h("h3", `Turn ${turn.number}`),
    badge(spaced(turn.status), TONES[turn.status]),
    turn.merged > 1 && badge(`${turn.merged} messages merged`, "violet"),
    turn.steered && badge("with a steer", "blue"),
    clock(turn.at),
    why,
  );
}

export function drawBlock(block, select) {
  const rail = h("ol.rail", block.rows.map((row) => ROWS[row.kind](row)));
  if (block.kind === "turn") return h("section.turn", turnHeader(block, select), rail);
  if (block.kind === "waiting") return h("section.turn.waiting", h("header", h("h3", "Waiting for a turn")), rail);
  return h("section.aside", rail);
}

/** Changes whenever the block would be drawn differently. */
export function versionOf(block) {
  return [block.ended?.id, block.steps?.length, ...block.rows.map((row) => `${row.id} ${row.state}`)].join();
}
