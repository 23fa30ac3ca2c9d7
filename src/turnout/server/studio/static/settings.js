// The platform's queue policy, and what is in force for each agent.

import { get, send } from "./api.js";
import { badge, button, code, fill, form, h, toast, words } from "./dom.js";

const MODES = {
  followup: "It waits, and gets its own turn.",
  collect: "It joins the others that wait, as one turn.",
  steer: "It joins the running turn.",
  interrupt: "It ends the running turn, and gets its own.",
};
// `off` has the effect of a null, which the HTTP API can store and a form cannot show.
const FIELDS = {
  debounce_ms: { label: "Quiet time", help: "Milliseconds of silence before a turn starts. Not in followup.", off: 0 },
  debounce_max_ms: { label: "Longest hold", help: "Milliseconds after the first message, at most.", off: 0 },
  steer_max_messages: { label: "Steers in one turn", help: "Further messages wait for turns of their own.", off: 0 },
  steer_join: { label: "Frame for a steer", help: "Shown to the model only. Must contain %{message}.", off: "%{message}" },
};
const LAYERS = { agent: "violet", platform: "accent", file: "blue", default: "plain" };

function modeChoice(value, title, help) {
  const radio = h("input", { type: "radio", name: "mode", value });
  return h("label.mode", radio, h("strong", title), h("span.muted", help));
}

function policyField(name, inherited) {
  const { label, help, off } = FIELDS[name];
  const kind = off === 0 ? { type: "number", min: 0 } : { dir: "auto" };
  const input = h("input", { name, placeholder: inherited[name] ?? "none", ...kind });
  return h("label.field", h("span", h("strong", label), " ", code(name)), input, h("span.muted", help));
}

function inForce(agents) {
  const names = ["mode", ...Object.keys(FIELDS)];
  const cell = ({ policy, layers }, name) =>
    h("td", h("span.badges", words(String(policy[name] ?? "none")), badge(layers[name], LAYERS[layers[name]])));
  return h(
    "table",
    h("thead", h("tr", h("th", "Agent"), names.map((name) => h("th", code(name))))),
    h("tbody", agents.map((agent) => h("tr", h("th", { scope: "row" }, words(agent.name)), names.map((name) => cell(agent, name))))),
  );
}

export async function settingsPage({ signal }) {
  const settings = await get("settings", {}, signal);
  const table = h("div.card.table", { tabIndex: 0, role: "region", "aria-label": "In force" });
  const modes = h(
    "fieldset.modes",
    h("legend", "When a message finds its session busy"),
    modeChoice("", "not set", `As the file or the default has it: ${settings.inherited.mode}.`),
    Object.entries(MODES).map(([mode, help]) => modeChoice(mode, mode, help)),
  );
  const editor = form(
    "form.card.stack.policy",
    () => save(typedPolicy()),
    modes,
    h("div.fields", Object.keys(FIELDS).map((name) => policyField(name, settings.inherited))),
    h("div.actions", button("Clear all", () => save({})), h("button.primary", "Save")),
  );

  function typedPolicy() {
    const stated = [...new FormData(editor)].filter(([, value]) => value !== "");
    return Object.fromEntries(stated.map(([name, value]) => [name, FIELDS[name]?.off === 0 ? Number(value) : value]));
  }

  function show({ overrides, agents }) {
    const mode = "mode" in overrides ? (overrides.mode ?? "followup") : "";
    for (const radio of editor.elements.mode) radio.checked = radio.value === mode;
    for (const [name, { off }] of Object.entries(FIELDS)) {
      editor.elements[name].value = name in overrides ? (overrides[name] ?? off) : "";
    }
    fill(table, inForce(agents));
  }

  async function save(policy) {
    await send("PUT", "settings", {}, policy);
    show(await get("settings", {}, signal));
    toast("Saved. It applies from the next message.");
  }

  show(settings);
  return h(
    "div.page",
    h("header", h("h1", "Settings"), h("p.muted", "The platform's queue policy. An empty field leaves its key to the file or the default.")),
    editor,
    h("header", h("h2", "In force"), h("p.muted", "A session's pinned mode comes first, then the agent, the platform, the file and the default.")),
    table,
  );
}
