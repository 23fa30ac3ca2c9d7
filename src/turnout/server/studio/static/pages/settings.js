// The platform's queue policy, and what is in force for each agent.

import { get, send } from "../core/api.js";
import { ask } from "../core/dialog.js";
import { badge, badges, button, code, fill, form, h, oneAtATime, pageHeader, toast, words } from "../core/dom.js";
import { lapse } from "../core/format.js";
import { t } from "../core/labels.js";

const MODES = {
  followup: t("It waits, and gets its own turn."),
  collect: t("It joins the others that wait, as one turn."),
  steer: t("It joins the running turn."),
  interrupt: t("It ends the running turn, and gets its own."),
};
// `off` has the effect of a null, which the HTTP API can store and a form cannot show.
const FIELDS = {
  debounce_ms: { label: t("Quiet time"), help: t("Milliseconds of silence before a turn starts. Not in followup."), off: 0 },
  debounce_max_ms: { label: t("Longest hold"), help: t("Milliseconds after the first message, at most."), off: 0 },
  steer_max_messages: { label: t("Steers in one turn"), help: t("Further messages wait for turns of their own."), off: 0 },
  steer_join: { label: t("Frame for a steer"), help: t("Shown to the model only. Must contain {mark}.", { mark: code("%{message}") }), off: "%{message}" },
};
const LAYERS = { agent: [t("agent"), "violet"], platform: [t("platform"), "accent"], file: [t("file"), "blue"], default: [t("default")] };
const LONG_HOLD_MS = 60_000;

function modeChoice(value, title, help) {
  const radio = h("input", { type: "radio", name: "mode", value });
  return h("label.mode", radio, h("strong", title), h("span.muted", help));
}

function policyField(name, inherited) {
  const { label, help, off } = FIELDS[name];
  const kind = off === 0 ? { type: "number", min: 0 } : { dir: "auto" };
  const input = h("input", { name, placeholder: inherited[name] ?? t("none"), ...kind });
  return h("label.field", h("span", h("strong", label), " ", code(name)), input, h("span.muted", help));
}

function inForce(agents) {
  const names = ["mode", ...Object.keys(FIELDS)];
  const cell = ({ policy, layers }, name) => h("td", badges(words(String(policy[name] ?? t("none"))), badge(...LAYERS[layers[name]])));
  return h(
    "table",
    h("thead", h("tr", h("th", t("Agent")), names.map((name) => h("th", code(name))))),
    h("tbody", agents.map((agent) => h("tr", h("th", { scope: "row" }, words(agent.name)), names.map((name) => cell(agent, name))))),
  );
}

export async function settingsPage({ about, signal }) {
  let settings = await get("settings", {}, signal);
  const table = h("div.card.table", { tabIndex: 0, role: "region", "aria-label": t("In force") });
  const conflict = h("p.banner.warn", { role: "alert", hidden: true }, t("Someone else changed the settings meanwhile, so yours were not saved. The table below shows theirs. Save again to replace them."));
  const modes = h(
    "fieldset.modes",
    h("legend", t("When a message finds its session busy")),
    modeChoice("", t("not set"), t("As the file or the default has it: {mode}.", { mode: settings.inherited.mode })),
    Object.entries(MODES).map(([mode, help]) => modeChoice(mode, mode, help)),
  );
  const actions = about.operator.is_admin ? [button(t("Clear all"), clear), h("button.primary", t("Save"))] : h("p.muted", t("Only the admin key changes the settings."));
  const fields = h("div.fields", Object.keys(FIELDS).map((name) => policyField(name, settings.inherited)));
  const editor = form("form.card.stack.policy", oneAtATime(submit), modes, fields, conflict, h("div.actions", actions));
  for (const control of editor.elements) control.disabled = !about.operator.is_admin;

  function clear() {
    const body = h("p", t("Every field goes back to the file or the default, for all sessions."));
    ask({ title: t("Clear all settings?"), body, label: t("Clear them"), style: "danger", action: () => save({}) });
  }

  function submit() {
    const stated = [...new FormData(editor)].filter(([, value]) => value !== "");
    const policy = Object.fromEntries(stated.map(([name, value]) => [name, FIELDS[name]?.off === 0 ? Number(value) : value]));
    const { debounce_ms: quiet, debounce_max_ms: longest } = { ...settings.inherited, ...policy };
    const hold = Math.min(quiet, longest);
    if (hold <= LONG_HOLD_MS) return save(policy);
    const body = h("p", t("Each customer would wait {time} for an answer.", { time: lapse(hold / 1000) }));
    return ask({ title: t("Hold messages that long?"), body, label: t("Save all the same"), action: () => save(policy) });
  }

  function showForm({ overrides }) {
    const mode = "mode" in overrides ? (overrides.mode ?? "followup") : "";
    for (const radio of editor.elements.mode) radio.checked = radio.value === mode;
    for (const [name, { off }] of Object.entries(FIELDS)) {
      editor.elements[name].value = name in overrides ? (overrides[name] ?? off) : "";
    }
  }

  async function save(policy) {
    conflict.hidden = true;
    await send("PUT", "settings", { expected: JSON.stringify(settings.overrides) }, policy).catch((error) => {
      if (error.status !== 409) throw error;
      conflict.hidden = false;
    });
    settings = await get("settings", {}, signal);
    fill(table, inForce(settings.agents));
    if (!conflict.hidden) return;
    showForm(settings);
    toast(t("Saved. It applies from the next message."));
  }

  showForm(settings);
  fill(table, inForce(settings.agents));
  return h(
    "div.page",
    pageHeader(t("Settings"), t("The platform's queue policy. An empty field leaves its key to the file or the default.")),
    editor,
    h("header", h("h2", t("In force")), h("p.muted", t("A session's pinned mode comes first, then the agent, the platform, the file and the default."))),
    table,
  );
}
