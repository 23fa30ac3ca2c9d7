// Chat with the assistant as any sender.

import { get, latestOnly, send } from "./api.js";
import { composer } from "./composer.js";
import { button, empty, field, fill, h, link, option, words } from "./dom.js";
import { LiveSession } from "./live.js";
import { modePin, threadView } from "./thread.js";

const REMEMBERED = "turnout.playground";
const LONGEST_REPLY_TO = 256;

const remember = (choice) => sessionStorage.setItem(REMEMBERED, JSON.stringify(choice));

function newSession() {
  const bytes = crypto.getRandomValues(new Uint8Array(6));
  return `playground:${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

function toggle(label, pressed, onchange) {
  const element = h("button.chip", { type: "button", "aria-pressed": pressed }, words(label));
  element.addEventListener("click", () => {
    const now = element.getAttribute("aria-pressed") !== "true";
    element.setAttribute("aria-pressed", now);
    onchange(now);
  });
  return element;
}

function identityFields(overview, choice, onchange) {
  function change(values) {
    remember(Object.assign(choice, values));
    return onchange();
  }
  const sender = h("input.short", { value: choice.sender, dir: "auto", maxLength: 256 });
  sender.addEventListener("change", () => {
    choice.sender = sender.value.trim() || choice.sender;
    sender.value = choice.sender;
    remember(choice);
  });
  const agent = h("select", { value: choice.agent }, overview.agents.map((name) => option(name)));
  agent.addEventListener("change", () => change({ agent: agent.value }));
  const roles = overview.roles.map((role) =>
    toggle(role, choice.roles.includes(role), (held) =>
      change({ roles: held ? [...choice.roles, role] : choice.roles.filter((other) => other !== role) }),
    ),
  );
  return [
    field("Sender", sender),
    overview.agents.length > 1 && field("Agent", agent),
    roles.length > 0 && h("div.field.roles", { role: "group", "aria-label": "Roles" }, "Roles", roles),
  ];
}

/** The buttons for what a turn asked, as pairs of the text to send and its `reply_to`. */
function answersTo({ result, language }, yesAndNo) {
  if (result.confirmation) return yesAndNo[language].map((text) => [text, result.confirmation.id]);
  return result.options.map(({ id, label }) => [label, id && id.length <= LONGEST_REPLY_TO ? id : undefined]);
}

export async function playgroundPage({ overview, parameters, signal }) {
  const defaults = { session: newSession(), sender: "visitor", roles: overview.roles.slice(0, 1) };
  const choice = { ...defaults, ...JSON.parse(sessionStorage.getItem(REMEMBERED)) };
  choice.session = parameters.get("id") ?? choice.session;
  choice.roles = choice.roles.filter((role) => overview.roles.includes(role));
  if (!overview.agents.includes(choice.agent)) choice.agent = overview.agents[0];

  const session = await LiveSession.open(choice.session, signal);
  remember(choice);
  const identity = () => ({ role: choice.roles, agent: choice.agent });
  const chosenChips = new Set();
  const chips = h("div.chips", { role: "group", "aria-label": "Chips" });
  const examples = h("div.examples");
  const answers = h("div.answers", { role: "group", "aria-label": "Answers" });
  const lookUp = latestOnly(signal);
  const box = composer({
    label: "Message",
    deliver,
    complete: (prefix) => lookUp("playground/handles", { prefix, ...identity() }),
  });
  box.input.classList.add("starts-focused");

  function deliver(text, replyTo) {
    const sender = { id: choice.sender, roles: choice.roles };
    const body = { text, sender, agent: choice.agent, chips: [...chosenChips], reply_to: replyTo };
    return send("POST", "playground/messages", { session: session.id }, body);
  }

  function sendButton(text, replyTo, style) {
    function press() {
      box.input.focus();
      return deliver(text, replyTo);
    }
    return button(words(text), press, style);
  }

  async function showOffers() {
    const [handles, texts] = await Promise.all([
      get("playground/handles", identity(), signal),
      get("playground/examples", identity(), signal),
    ]);
    chosenChips.clear();
    const chip = ({ handle }) => toggle(`@${handle}`, false, (on) => (on ? chosenChips.add(handle) : chosenChips.delete(handle)));
    fill(chips, handles.map(chip));
    fill(examples, texts.map((text) => sendButton(text)));
  }

  const mode = modePin(session);
  let answered;
  function update(turns) {
    mode.update();
    const ended = turns.at(-1)?.ended;
    if (ended?.id === answered) return;
    answered = ended?.id;
    const style = (index) => (ended.result.confirmation && index === 0 ? "primary" : "plain");
    fill(answers, ended && answersTo(ended, overview.answers).map(([text, id], index) => sendButton(text, id, style(index))));
  }

  await showOffers();
  const restart = button("New chat", () => (location.hash = link("playground", { id: newSession() })));
  const advice = h("p", "Write in English or Arabic, and keep typing while a turn runs. Tools are really called.");
  return threadView(session, {
    toolbar: h("div.toolbar", h("h1.unseen", "Playground"), identityFields(overview, choice, showOffers), h("div.actions.end", mode.element, restart)),
    placeholder: empty("Try the assistant", advice, examples),
    footer: h("div.footer", answers, box.element, chips),
    update,
  });
}
