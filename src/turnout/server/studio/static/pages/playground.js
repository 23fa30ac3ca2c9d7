// Chat with the assistant as any sender.

import { get, latestOnly, send } from "../core/api.js";
import { button, empty, field, fill, h, link, option, toggle, words } from "../core/dom.js";
import { speech } from "../core/format.js";
import { kept, randomId } from "../core/kept.js";
import { t } from "../core/labels.js";
import { settling } from "../core/presses.js";
import { composer } from "../thread/composer.js";
import { LiveSession } from "../thread/live.js";
import { saveAsTest } from "../thread/saving.js";
import { modePin, threadView } from "../thread/thread.js";

const LONGEST_REPLY_TO = 256;
const remembered = kept("playground", {});
const newSession = () => `playground:${randomId()}`;
const toggled = (list, item, on) => (on ? [...list, item] : list.filter((other) => other !== item));

function identityFields(about, choice, onchange) {
  function change(values) {
    remembered.set(Object.assign(choice, values));
    return onchange();
  }
  const sender = h("input.short", { value: choice.sender, dir: "auto", maxLength: 256 });
  sender.addEventListener("change", () => {
    choice.sender = sender.value.trim() || choice.sender;
    sender.value = choice.sender;
    remembered.set(choice);
  });
  const agent = h("select", { value: choice.agent }, about.agents.map((name) => option(name)));
  agent.addEventListener("change", () => change({ agent: agent.value }));
  const roles = about.roles.map((role) => toggle(role, choice.roles.includes(role), (on) => change({ roles: toggled(choice.roles, role, on) })));
  return [
    field(t("Sender"), sender),
    about.agents.length > 1 && field(t("Agent"), agent),
    roles.length > 0 && h("div.field.roles", { role: "group", "aria-label": t("Roles") }, t("Roles"), roles),
  ];
}

/** The buttons for what a turn asked, as the text to send, its `reply_to` and a style. */
function answersTo({ result, language }, yesAndNo) {
  if (result.confirmation) return yesAndNo[language].map((text, at) => [text, result.confirmation.id, at ? "plain" : "primary"]);
  return result.options.map(({ id, label }) => [label, id && id.length <= LONGEST_REPLY_TO ? id : undefined]);
}

/** This tab's last choice or, for another session such as a fork, whoever last spoke in it. */
function choiceFor(session, about) {
  const last = { sender: "visitor", roles: about.roles.slice(0, 1), chips: [], ...remembered.get() };
  const choice = last.session === session.id ? last : { ...last, chips: [], ...session.speaker, session: session.id };
  if (!about.agents.includes(choice.agent)) choice.agent = about.agents[0];
  remembered.set(choice);
  return choice;
}

export async function playgroundPage({ about, parameters, signal }) {
  const session = await LiveSession.open(parameters.get("id") ?? remembered.get().session ?? newSession(), signal);
  const choice = choiceFor(session, about);
  const identity = () => ({ role: choice.roles, agent: choice.agent });
  const chips = h("div.chips", { role: "group", "aria-label": t("Chips") });
  const examples = h("div.examples");
  const answers = h("div.answers", { role: "group", "aria-label": t("Answers") });
  const lookUp = latestOnly(signal);
  const complete = (prefix) => lookUp("playground/handles", { prefix, ...identity() });
  const box = composer({ session: session.id, label: t("Message"), deliver, complete });
  box.input.classList.add("starts-focused");

  function deliver(text, id, replyTo) {
    view.toEnd();
    const sender = { id: choice.sender, roles: choice.roles };
    const body = { text, message_id: id, sender, agent: choice.agent, chips: choice.chips, reply_to: replyTo };
    return send("POST", "playground/messages", session.query, body);
  }

  /** However often it is pressed, it is one message. */
  function sendButton(text, replyTo, style) {
    const id = randomId();
    function press() {
      box.input.focus();
      return deliver(text, id, replyTo);
    }
    return button(speech(text, "bdi"), press, style);
  }

  async function showOffers() {
    const handles = (await get("playground/handles", identity(), signal)).map(({ handle }) => handle);
    const keep = (list) => remembered.set(Object.assign(choice, { chips: list }));
    keep(choice.chips.filter((chip) => handles.includes(chip)));
    fill(chips, handles.map((name) => toggle(`@${name}`, choice.chips.includes(name), (on) => keep(toggled(choice.chips, name, on)))));
    // Trying them takes a moment, and the page need not wait.
    get("playground/examples", identity(), signal).then((texts) => fill(examples, texts.map((text) => sendButton(text))));
  }

  const mode = modePin(session);
  const save = button(t("Save as a test"), () => saveAsTest(session));
  const restart = button(t("New chat"), () => (location.hash = link("playground", { id: newSession() })));
  const footer = h("div.footer", answers, box.element, chips);
  const welcome = empty(t("Try the assistant"), h("p", t("Write in English or Arabic, and keep typing while a turn runs. Tools are really called.")), examples);
  const gone = empty(t("This session was erased"), h("p", t("Begin a new chat to go on.")));
  let answered;

  function update(turns) {
    mode.update();
    box.saw(session.events);
    [footer.hidden, welcome.hidden, gone.hidden, save.hidden] = [session.erased, session.erased, !session.erased, !turns.length];
    if (session.erased) box.forget();
    const ended = turns.at(-1)?.ended;
    if (ended?.id === answered) return;
    answered = ended?.id;
    fill(answers, ended && settling(answersTo(ended, about.answers).map((answer) => sendButton(...answer))));
  }

  await showOffers();
  const actions = h("div.actions.end", mode.element, save, restart);
  const top = h("div.toolbar", words(t("Playground"), "h1.unseen"), identityFields(about, choice, showOffers), actions);
  const view = threadView(session, { top, placeholder: h("div.placeholder", welcome, gone), footer, update });
  return view.element;
}
