// Services, tools, who may use them, and the warnings of `turnout check`.

import { get, latestOnly } from "./api.js";
import { badge, button, code, disclosure, empty, facts, fill, h, searchBox, words } from "./dom.js";
import { count, json, spaced } from "./format.js";

const MOST_WARNINGS = 200;

const badges = (names, tone) => h("span.badges", names.map((name) => badge(name, tone)));

function whoMay(roles) {
  if (roles === null) return "Everyone";
  return roles.length ? badges(roles, "accent") : badge("no role", "bad");
}

function argumentFacts({ properties, required }) {
  return facts(
    Object.entries(properties).map(([name, schema]) => [
      code(name),
      h(
        "span.badges",
        words([schema.enum?.join(" | ") ?? schema.format ?? schema.type, schema.description].filter(Boolean).join(" · ")),
        required?.includes?.(name) && badge("required"),
      ),
    ]),
  );
}

function toolDetails(tool) {
  return h(
    "div.stack",
    facts([
      ["Service", code(tool.service)],
      ["Who may use it", whoMay(tool.roles)],
      ["Arguments", Object.keys(tool.input.properties).length ? argumentFacts(tool.input) : "None"],
      tool.bound.length > 0 && ["Bound", badges(tool.bound)],
      tool.examples.length > 0 && ["Examples", h("span.quotes", tool.examples.map((text) => words(text)))],
    ]),
    disclosure("details", "JSON Schema", () => json(tool.input)),
  );
}

function toolRow(tool) {
  const marks = [
    tool.confirm && badge("asks first"),
    tool.idempotent && badge("idempotent"),
    badge(tool.effect, tool.effect === "write" ? "warn" : "good"),
  ];
  const summary = [code(tool.id), h("span.badges", marks), h("span.about.muted", words(tool.description))];
  return h("li", disclosure("details.tool", summary, () => toolDetails(tool)));
}

function serviceCard(service) {
  return h(
    "section.card.stack.service",
    h("h2.badges", words(service.name), badges(service.flags.map(spaced))),
    service.description && h("p", words(service.description)),
    facts([
      ["Who may use it", whoMay(service.roles)],
      ["Agents", service.agents.length ? badges(service.agents) : "None"],
      service.aliases.length > 0 && ["Aliases", badges(service.aliases.map((alias) => `@${alias}`))],
      service.requires.length > 0 && ["Requires", badges(service.requires)],
    ]),
  );
}

async function showWarnings(place, signal) {
  const warnings = await get("catalog/warnings", {}, signal);
  if (!warnings.length) return fill(place, h("p.banner.good", "The configuration has no warnings."));
  const rest = warnings.length > MOST_WARNINGS && h("li", "Run ", code("turnout check"), " for the rest.");
  const list = () => h("ul", warnings.slice(0, MOST_WARNINGS).map((warning) => h("li", warning)), rest);
  const details = disclosure("details.banner.warn", count(warnings.length, "warning"), list);
  details.open = warnings.length <= 3;
  return fill(place, details);
}

export async function catalogPage({ signal }) {
  const services = await get("catalog/services", {}, signal);
  const total = services.reduce((sum, service) => sum + service.tools, 0);
  const read = latestOnly(signal);
  const input = searchBox("Search tools", "", () => showTools(0));
  const [about, list, ending] = [h("div"), h("ul.rows.card"), h("div.ending")];
  let chosen = null;

  async function showTools(offset) {
    const found = await read("catalog/tools", { search: input.value, service: chosen?.name, offset });
    const rows = found.tools.map(toolRow);
    if (offset) list.append(...rows);
    else fill(list, rows);
    if (offset) rows[0]?.querySelector("summary").focus();
    const shown = list.children.length;
    const more = shown < found.total && button(`Show more (${shown} of ${count(found.total, "tool")})`, () => showTools(shown));
    fill(ending, shown ? more : empty(input.value ? "No tool matches" : "No tools here"));
  }

  function entry(service) {
    function choose() {
      chosen = service;
      for (const other of menu.children) other.setAttribute("aria-pressed", other === element);
      fill(about, service && serviceCard(service));
      return showTools(0);
    }
    const label = [words(service?.name ?? "All services"), h("span.figure", (service?.tools ?? total).toLocaleString("en"))];
    const element = button(label, choose, "quiet");
    element.setAttribute("aria-pressed", service === null);
    return element;
  }

  const menu = h("div.services", { role: "group", "aria-label": "Services" }, [null, ...services].map(entry));
  const warnings = h("div", h("p.banner.plain", "Checking the configuration…"));
  await showTools(0);
  showWarnings(warnings, signal); // Checking thousands of schemas takes a while, and the page need not wait.
  const header = h("header", h("h1", "Catalog"), h("p.muted", `${count(total, "tool")} in ${count(services.length, "service")}.`));
  return h("div.page", header, warnings, h("div.catalog", menu, h("div.stack", about, input, list, ending)));
}
