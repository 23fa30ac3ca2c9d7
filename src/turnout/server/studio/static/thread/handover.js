// Who is answering a session, and the operator's box to answer in.

import { send } from "../core/api.js";
import { ask } from "../core/dialog.js";
import { button, fill, h, words } from "../core/dom.js";
import { t } from "../core/labels.js";
import { composer } from "./composer.js";

export function handover(session, me, onsend) {
  let claiming = null;

  async function act(method, path, query, body) {
    try {
      await send(method, path, { ...session.query, ...query }, body);
    } finally {
      await session.readState(); // If it was refused, this shows why.
    }
  }

  /** The box opens at once, so that the next key is typed and presses nothing. */
  async function claim(takenFrom) {
    claiming = act("POST", "session/claim", { taken_from: takenFrom });
    update();
    box.input.focus();
    try {
      await claiming;
    } finally {
      claiming = null;
      update();
    }
  }

  function takeFromColleague() {
    const { holder } = session;
    const body = h("p", t("{name} will see that you have it, and can no longer write here.", { name: words(holder) }));
    ask({ title: t("Take this conversation?"), body, label: t("Take it"), action: () => claim(holder) });
  }

  async function deliver(text, key) {
    onsend();
    await claiming;
    await send("POST", "session/say", session.query, { text, key });
  }

  const box = composer({ session: session.id, label: t("Answer as the operator"), deliver });
  const status = h("p");
  const buttons = {
    claim: button(t("Take over"), () => claim(), "primary"),
    take: button(t("Take it…"), takeFromColleague),
    back: button(t("Hand back"), () => act("PATCH", "session", {}, { paused: false })),
  };
  const element = h("div.footer", h("div.handover", status, h("div.actions", Object.values(buttons))), box.element);

  function update() {
    const { holder, handoff, settings } = session;
    const mine = Boolean(claiming) || (holder === me && settings.paused);
    const theirs = !mine && Boolean(holder) && holder !== me;
    box.saw(session.events);
    if (session.erased) box.forget();
    element.hidden = session.events.length === 0;
    element.classList.toggle("paused", mine || settings.paused);
    box.element.hidden = !mine;
    buttons.claim.hidden = mine || theirs;
    buttons.take.hidden = !theirs;
    buttons.back.hidden = theirs || !(mine || settings.paused || handoff);
    if (mine) fill(status, t("The assistant is paused. You are answering."));
    else if (theirs) fill(status, t("{name} is answering.", { name: words(holder, "strong") }));
    else fill(status, settings.paused ? t("The assistant is paused, and nobody is answering yet.") : t("The assistant is answering."));
    box.input.classList.toggle("starts-focused", mine);
  }

  return { element, update };
}
