// Services, tools, who may use them, and the warnings of `turnout check`.

import { get, latestOnly } from "../core/api.js";
import { badge, badges, button, code, disclosure, empty, facts, fill, h, option, pageHeader, searchBox, words } from "../core/dom.js";
import { json, number } from "../core/format.js";
import { inLanguage, t } from "../core/labels.js";

const MOST_WARNINGS = 200;
const KINDS = { read: [t("read"), "good"], write: [t("write"), "warn"], answer: [t("fixed answer"), "blue"], documents: [t("documents"), "blue"] };

const named = (names, tone) => badges(names.map((name) => badge(name, tone)));

function whoMay(roles) {
  if (roles === null) return t("Everyone");
  return roles.length ? named(roles, "accent") : badge(t("no role"), "bad");
}

function argumentFacts({ properties, required }) {
  const described = (schema) => [schema.enum?.join(" | ") ?? schema.format ?? schema.type, schema.description].filter(Boolean).join(" · ");
  const row = ([name, schema]) => [code(name), badges(words(described(schema)), required?.includes?.(name) && badge(t("required")))];
  return facts(Object.entries(properties).map(row));
}

function toolDetails(tool) {
  return h(
    "div.stack",
    facts([
      [t("Service"), code(tool.service)],
      [t("Who may use it"), whoMay(tool.roles)],
      [t("Arguments"), Object.keys(tool.input.properties).length ? argumentFacts(tool.input) : t("none")],
      tool.bound.length > 0 && [t("Bound"), named(tool.bound)],
      tool.examples.length > 0 && [t("Examples"), h("span.quotes", tool.examples.map((text) => words(text)))],
    ]),
    disclosure("details", "JSON Schema", () => json(tool.input)),
  );
}

function toolRow(tool) {
  const marks = [tool.confirm && badge(t("asks first")), tool.idempotent && badge(t("idempotent")), badge(...(KINDS[tool.kind] ?? KINDS[tool.effect]))];
  const title = inLanguage(tool.title);
  const summary = [badges(code(tool.id), title && words(title)), badges(marks), h("span.about.muted", words(tool.description))];
  return h("li", disclosure("details.tool", summary, () => toolDetails(tool)));
}

function serviceCard(service) {
  return h(
    "section.card.stack.service",
    h("h2.badges", words(service.name), named(service.flags)),
    service.description && h("p", words(service.description)),
    facts([
      [t("Who may use it"), whoMay(service.roles)],
      [t("Agents"), service.agents.length ? named(service.agents) : t("none")],
      service.aliases.length > 0 && [t("Aliases"), named(service.aliases.map((alias) => `@${alias}`))],
      service.requires.length > 0 && [t("Requires"), named(service.requires)],
    ]),
  );
}

async function showWarnings(place, signal) {
  const warnings = await get("catalog/warnings", {}, signal);
  if (!warnings.length) return fill(place, h("p.banner.good", t("The configuration has no warnings.")));
  const rest = warnings.length > MOST_WARNINGS && h("li", t("Run {command} for the rest.", { command: code("turnout check") }));
  const list = () => h("ul", { dir: "ltr" }, warnings.slice(0, MOST_WARNINGS).map((warning) => h("li", warning)), rest);
  const details = disclosure("details.banner.warn", t("Warnings: {n}", { n: warnings.length }), list);
  details.open = warnings.length <= 3;
  return fill(place, details);
}

export async function catalogPage({ about, signal }) {
  const services = await get("catalog/services", {}, signal);
  const total = services.reduce((sum, service) => sum + service.tools, 0);
  const read = latestOnly(signal);
  const input = searchBox(t("Search tools"), "", () => showTools(0));
  const roles = [option("", t("Any role")), about.roles.map((name) => option(name))];
  const role = h("select", { "aria-label": t("Role"), hidden: !about.roles.length, onchange: () => showTools(0) }, roles);
  const [card, list, ending] = [h("div"), h("ul.rows.card"), h("div.ending")];
  let chosen = null;

  async function showTools(offset) {
    const found = await read("catalog/tools", { search: input.value, service: chosen?.name, role: role.value || null, offset });
    const rows = found.tools.map(toolRow);
    if (offset) list.append(...rows);
    else fill(list, rows);
    if (offset) rows[0]?.querySelector("summary").focus();
    const n = list.children.length;
    const more = n < found.total && button(t("Show more ({n} of {all})", { n, all: found.total }), () => showTools(n));
    fill(ending, n ? more : empty(t("No tool matches")));
  }

  function entry(service) {
    function choose() {
      chosen = service;
      for (const other of menu.children) other.setAttribute("aria-pressed", other === element);
      fill(card, service && serviceCard(service));
      return showTools(0);
    }
    const element = button([words(service?.name ?? t("All services")), h("span.figure", number(service?.tools ?? total))], choose, "quiet");
    element.setAttribute("aria-pressed", service === null);
    return element;
  }

  const menu = h("div.services", { role: "group", "aria-label": t("Services") }, [null, ...services].map(entry));
  const warnings = h("div", h("p.banner.plain", t("Checking the configuration…")));
  await showTools(0);
  showWarnings(warnings, signal); // Checking thousands of schemas takes a while, and the page need not wait.
  const header = pageHeader(t("Catalog"), t("What the assistant can do, and for whom."));
  return h("div.page", header, warnings, h("div.catalog", menu, h("div.stack", card, h("div.finder", input, role), list, ending)));
}
