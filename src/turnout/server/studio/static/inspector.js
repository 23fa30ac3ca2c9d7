// Why a turn went where it did: services, candidates, the guard's judgement and timings.

import { get, send } from "./api.js";
import { ask, badge, button, code, empty, field, fill, h, option, words } from "./dom.js";
import { argumentList, count, duration } from "./format.js";

const JUDGEMENTS = {
  run: ["allowed", "good"],
  confirm: ["needs a yes", "warn"],
  incomplete: ["incomplete", "warn"],
  rejected: ["rejected", "bad"],
};

const section = (title, ...content) => h("section", h("h3", title), content);
const remark = (text) => words(text, "p.muted");

function bar(fraction) {
  const level = h("span");
  level.style.width = `${Math.min(Math.max(fraction, 0), 1) * 100}%`;
  return h("span.bar", { "aria-hidden": "true" }, level);
}

function services({ services: active, denied, notes }) {
  const row = (name, ...badges) => h("li", code(name), h("span.badges", badges));
  const why = (reasons, tone) => reasons.map((reason) => badge(reason, tone));
  const rows = [
    ...Object.entries(active).map(([name, reasons]) => row(name, why(reasons, "accent"))),
    ...Object.entries(denied).map(([name, reasons]) => row(name, why(reasons), badge("not permitted", "bad"))),
  ];
  return section("Services", rows.length ? h("ul.pairs", rows) : remark("None was found."), notes.map(remark));
}

function candidates(routing, proposals) {
  const chosen = new Set(proposals.map((proposal) => proposal.tool));
  const rows = routing.candidates.map(([tool, score, confidence, lexical, reason]) =>
    h(
      chosen.has(tool) ? "li.chosen" : "li",
      { title: `ranking score ${score.toFixed(3)}, match of words ${lexical.toFixed(2)}` },
      h("span.badges", code(tool), chosen.has(tool) && badge("chosen", "accent"), reason !== "ranked" && badge(reason)),
      h("span.figure", confidence.toFixed(2)),
      bar(confidence),
    ),
  );
  const title = ["Candidates", h("span", "confidence")];
  return section(title, rows.length ? h("ol.bars.candidates", rows) : remark("No tool was offered."));
}

function guard(proposals) {
  const rows = proposals.map((proposal) =>
    h(
      "li",
      code(proposal.tool),
      h("span.badges", badge(proposal.effect), badge(...JUDGEMENTS[proposal.judgement])),
      argumentList(proposal.arguments),
      proposal.missing.length > 0 && h("p.muted", "Missing: ", words(proposal.missing.join(", "))),
      proposal.problem && words(proposal.problem.message, "p.problem"),
    ),
  );
  return section("Guard", rows.length ? h("ul.pairs", rows) : remark("No new call was proposed."));
}

function timings(meta) {
  const { total, ...stages } = meta.timings;
  const rows = Object.entries(stages).map(([name, ms]) => h("li", name, bar(ms / total), h("span.figure", duration(ms))));
  const tokens = count(meta.input_tokens + meta.output_tokens, "token");
  const cost = meta.model_calls ? `${count(meta.model_calls, "model call")}, ${tokens}` : "No model was called.";
  return section(["Timings", h("span", duration(total))], h("ul.bars.timings", rows), remark(cost));
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/jsonl" }));
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

function askForCase(session, turn, routing) {
  const known = h("datalist", { id: "known-tools" }, routing.candidates.map(([tool]) => option(tool)));
  async function oninput() {
    const { tools } = await get("catalog/tools", { search: input.value });
    fill(known, tools.map((tool) => option(tool.id)));
  }
  const input = h("input", { list: known.id, dir: "auto", placeholder: "Leave empty if no tool fits", oninput });
  async function action() {
    const tools = [input.value.trim()].filter(Boolean);
    const saved = await send("POST", "session/case", { session, ended: turn.ended.id }, { tools });
    download(`case-${saved.id}.jsonl`, `${JSON.stringify(saved)}\n`);
  }
  const help = h("p.muted", "Downloads this turn, with the turns just before it, as one line for ", code("turnout eval"), ".");
  ask({ title: "Save as a case", body: [help, field("The right tool", input), known], label: "Download", action });
}

export function inspect(session, turn) {
  if (!turn) {
    return empty("Why it went there", h("p", "Each turn's services, candidates, guard and timings appear here."));
  }
  const routing = turn.steps.findLast((step) => step.routing)?.routing;
  const proposals = turn.steps.flatMap((step) => step.calls ?? []);
  const error = turn.ended?.result.error;
  return [
    h("h2", `Turn ${turn.number}`),
    error && h("p.banner.bad", code(error.code), words(error.message)),
    routing ? [services(routing.trace), candidates(routing, proposals)] : remark(turn.ended ? "Nothing was routed." : "Working…"),
    turn.steps.length > 0 && guard(proposals),
    turn.ended?.result.meta.timings.total > 0 && timings(turn.ended.result.meta),
    turn.ended && routing && button("Wrong tool? Save as a case", () => askForCase(session, turn, routing)),
  ];
}
