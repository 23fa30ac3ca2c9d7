// How the assistant is doing, over a day, a week or a month. Each figure leads to its conversations.

import { get, poll } from "../core/api.js";
import { code, fill, h, link, pageHeader, tabs, words } from "../core/dom.js";
import { duration, number, percent } from "../core/format.js";
import { locale, t } from "../core/labels.js";
import { handoffReason, stillIndexing } from "../core/notes.js";
import { legend, sparkBars, stackedChart } from "./charts.js";

const POLL_MS = 15_000;
const PERIODS = { day: t("24 hours"), week: t("7 days"), month: t("30 days") };

export const FIGURES = {
  conversation: t("Conversations"),
  alone: t("Ended without a person"),
  helped: t("Needed a person"),
  miss: t("Not understood"),
  handoff: t("Handoffs"),
  refusal: t("Refused by a rule"),
  call: t("Calls"),
  failure: t("Failures"),
  tokens: t("Tokens"),
};

const sum = (values) => values.reduce((total, value) => total + value, 0);

function table(title, headings, rows, whenEmpty) {
  const cells = (tag, row) => h("tr", row.map((cell, at) => h(at ? `${tag}.figure` : tag, cell)));
  const content = h("table", h("thead", cells("th", headings)), h("tbody", rows.map((row) => cells("td", row))));
  return h("section.card.panel", h("header", h("h2", title)), rows.length ? h("div.table", content) : h("p.muted", whenEmpty));
}

function draw({ edges, series, tools, refusals, handoffs, timezone, behind }, period) {
  const style = period === "day" ? { hour: "2-digit", minute: "2-digit", hourCycle: "h23" } : { day: "numeric", month: "short" };
  const times = edges.slice(0, -1).map((edge) => new Date(edge * 1000).toLocaleString(locale, { ...style, timeZone: timezone }));
  const address = (figure, name, since = edges[0], until = edges.at(-1)) => link("sessions", { figure, name, since, until });
  const counted = (value, figure, name) => (value ? h("a", { href: address(figure, name) }, number(value)) : number(value));
  const layer = (figure, tone) => ({ label: FIGURES[figure], tone, values: series[figure], address: (at) => address(figure, null, edges[at], edges[at + 1]) });
  const total = (figure) => sum(series[figure]);
  const share = (figure, whole) => total(whole) > 0 && { share: percent(total(figure) / total(whole)) };

  function tile(figure, tone, note) {
    const value = h("a.value", { href: address(figure) }, h("span.muted", FIGURES[figure]), h("strong.figure", number(total(figure))));
    return h(`li.card.tile.${figure}-tile`, value, h("p.muted.small", note), sparkBars(layer(figure, tone), times));
  }

  const [alone, missed] = [share("alone", "conversation"), share("miss", "turn")];
  const layers = [layer("alone", "accent"), layer("helped", "violet")];
  const toolRow = ({ tool, calls, failures, mean_ms: ms }) => [code(tool), counted(calls, "call", tool), h(failures ? "span.failing" : "span", counted(failures, "failure", tool)), duration(ms)];
  const ruleRow = ([name, size]) => [h("span.rule", name.split("\n").map(code)), counted(size, "refusal", name)];
  return [
    stillIndexing(behind),
    h(
      "ul.tiles",
      tile("conversation", "accent", t("Turns: {n}", { n: total("turn") })),
      tile("alone", "accent", alone && t("{share} of conversations", alone)),
      tile("miss", "warn", missed && t("{share} of turns", missed)),
      tile("handoff", "violet"),
      tile("refusal", "bad"),
      tile("tokens", "blue"),
    ),
    h("section.card.panel", h("header", h("h2", FIGURES.conversation), legend(layers)), stackedChart(layers, times)),
    h(
      "div.panels",
      table(t("Tools"), [t("Tool"), FIGURES.call, FIGURES.failure, t("Mean time")], tools.map(toolRow), t("No tool was called.")),
      h(
        "div.stack",
        table(FIGURES.refusal, [t("Rule"), t("Times")], refusals.map(ruleRow), t("No rule refused a call.")),
        table(FIGURES.handoff, [t("Cause"), t("Times")], handoffs.map(([name, size]) => [words(handoffReason(name)), counted(size, "handoff", name)]), t("Nothing was handed off.")),
      ),
    ),
  ];
}

export async function overviewPage({ parameters, signal }) {
  const period = Object.hasOwn(PERIODS, parameters.get("period")) ? parameters.get("period") : "week";
  const content = h("div.stack");
  let shown;

  async function refresh() {
    const figures = await get("figures", { period }, signal);
    if (JSON.stringify(figures) !== shown) fill(content, draw(figures, period));
    shown = JSON.stringify(figures);
  }

  await refresh();
  poll(refresh, POLL_MS, signal);
  const periods = tabs(t("Period"), Object.entries(PERIODS).map(([name, label]) => [link("overview", { period: name }), label, name === period]));
  return h("div.page", pageHeader(t("Overview"), t("Press any figure or bar to see its conversations."), periods), content);
}
