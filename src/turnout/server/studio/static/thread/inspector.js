// Why a turn went where it did: in words first, and then the services, the ranking, the guard and the timings.

import { get } from "../core/api.js";
import { badge, badges, button, code, empty, fill, h, words } from "../core/dom.js";
import { argumentList, duration, percent } from "../core/format.js";
import { t } from "../core/labels.js";
import { askToTeach } from "../teaching/dialog.js";
import { askForCase } from "./saving.js";
import { turnTitle } from "./timeline.js";
import { sentences } from "./why.js";

const JUDGEMENTS = {
  run: [t("allowed"), "good"],
  confirm: [t("needs a yes"), "warn"],
  incomplete: [t("incomplete"), "warn"],
  rejected: [t("rejected"), "bad"],
};
const EFFECTS = { read: t("read"), write: t("write") };
const STAGES = { route: t("routing"), decide: t("deciding"), guard: t("guard"), tools: t("tools") };
const SHOWN_CANDIDATES = 5;

const section = (title, ...content) => h("section", h("h3", title), content);
const remark = (text) => words(text, "p.muted");

function bar(fraction) {
  const level = h("span");
  level.style.width = `${Math.min(Math.max(fraction, 0), 1) * 100}%`;
  return h("span.bar", { "aria-hidden": "true" }, level);
}

function services({ services: active = {}, denied = {}, notes = [] }) {
  const row = (name, ...marks) => h("li", code(name), badges(marks));
  const why = (reasons, tone) => reasons.map((reason) => badge(reason, tone));
  const rows = [
    ...Object.entries(active).map(([name, reasons]) => row(name, why(reasons, "accent"))),
    ...Object.entries(denied).map(([name, reasons]) => row(name, why(reasons), badge(t("not permitted"), "bad"))),
  ];
  return section(t("Services"), rows.length ? h("ul.pairs.active", rows) : remark(t("None was found.")), notes.map(remark));
}

/** Scores are log-odds between tools, so each tool's share of the odds falls with its rank, as its confidence need not. */
function ranking(routing, chosen) {
  const ranked = routing.candidates.toSorted((one, other) => other[1] - one[1]);
  const odds = ranked.map(([, score]) => Math.exp(score - ranked[0][1]));
  const whole = odds.reduce((sum, each) => sum + each, 0);
  const row = ([tool, , confidence], at) =>
    (at < SHOWN_CANDIDATES || tool === chosen) &&
    h(
      tool === chosen ? "li.chosen" : "li",
      { title: t("Confidence: {confidence}", { confidence: percent(confidence) }) },
      badges(code(tool), tool === chosen && badge(t("chosen"), "accent")),
      bar(odds[at] / whole),
    );
  return section(t("Ranking by wording"), ranked.length ? h("ol.bars.candidates", ranked.map(row)) : remark(t("No tool was offered.")));
}

function guard(proposals) {
  const row = (proposal) =>
    h(
      "li",
      code(proposal.tool),
      badges(badge(EFFECTS[proposal.effect]), badge(...JUDGEMENTS[proposal.judgement])),
      argumentList(proposal.arguments),
      proposal.missing.length > 0 && h("p.muted", t("Missing: {names}", { names: words(proposal.missing.join(", ")) })),
      proposal.problem && words(proposal.problem.message, "p.problem"),
      proposal.problem && proposal.rules.length > 0 && h("p", code(proposal.rules.at(-1).expression)),
    );
  return section(t("Guard"), h("ul.pairs", proposals.map(row)));
}

function timings(meta) {
  const { total, ...stages } = meta.timings;
  const rows = Object.entries(stages).map(([name, ms]) => h("li", STAGES[name] ?? name, bar(ms / total), h("span.figure", duration(ms))));
  const used = { calls: meta.model_calls, tokens: meta.input_tokens + meta.output_tokens };
  const cost = meta.model_calls ? t("Model calls: {calls}. Tokens: {tokens}.", used) : t("No model was called.");
  return section([t("Timings"), h("span", duration(total))], h("ul.bars.timings", rows), remark(cost));
}

function reasonOf(session, turn) {
  const element = h("div.reason", remark(t("Working…")));
  const failed = (error) => fill(element, words(error.message, "p.problem"));
  const query = { session: session.id, ended: turn.ended?.id };
  if (turn.ended) get("session/why", query, session.signal).then((why) => fill(element, sentences(why)), failed);
  return element;
}

export function inspect(session, turn) {
  if (!turn) return empty(t("Why it went there"), h("p", t("The reason for each turn's choice appears here.")));
  const routing = turn.steps.findLast((step) => step.routing)?.routing;
  const proposals = turn.steps.flatMap((step) => step.calls ?? []);
  const { error, tool, meta } = turn.ended?.result ?? {};
  const text = turn.rows.flatMap(({ event }) => (event ? [event.without_mentions ?? event.text] : [])).join(" ");
  const teach = () => askToTeach([{ session: session.id, seq: turn.ended.id, text }]);
  const lessons = [button(t("Teach"), teach), button(t("Save as a case"), () => askForCase(session, turn))];
  return [
    h("h2", turnTitle(turn)),
    error && turn.status !== "missed" && h("p.banner.bad", code(error.code), words(error.message)),
    reasonOf(session, turn),
    turn.ended && routing && text.trim() && h("div.actions.start", lessons),
    routing && [ranking(routing, tool), services(routing.trace ?? {})],
    proposals.length > 0 && guard(proposals),
    meta?.timings.total > 0 && timings(meta),
  ];
}
