// One session: its timeline, and what an operator can do to it.

import { send } from "./api.js";
import { composer } from "./composer.js";
import { ask, badge, button, code, empty, h, link, toast, words } from "./dom.js";
import { LiveSession } from "./live.js";
import { modePin, threadView } from "./thread.js";

export async function sessionPage({ parameters, signal }) {
  const session = await LiveSession.open(parameters.get("id"), signal);
  const act = (method, path, body) => send(method, path, { session: session.id }, body);

  async function fork() {
    const forked = await act("POST", "session/fork");
    location.hash = link("playground", { id: forked.session });
  }

  function erase() {
    async function action() {
      await act("DELETE", "session");
      toast("The session was erased.");
      location.hash = "#sessions";
    }
    const body = h("p", "Every message, call and reply of ", code(session.id), " is removed. This cannot be undone.");
    ask({ title: "Erase this session?", body, label: "Erase for good", style: "danger", action });
  }

  const mode = modePin(session);
  const box = composer({ label: "Answer as the operator", deliver: (text) => act("POST", "session/say", { text }) });
  const status = h("p");
  const handOver = button("", () => act("PATCH", "session", { paused: !session.settings.paused }));
  const footer = h("div.footer", h("div.handover", status, handOver), box.element);
  const actions = h("div.actions.end", mode.element, button("Fork to playground", fork), button("Erase", erase, "risky"));

  function update() {
    const { paused } = session.settings;
    mode.update();
    actions.hidden = footer.hidden = session.events.length === 0;
    footer.classList.toggle("paused", paused);
    box.element.hidden = !paused;
    handOver.textContent = paused ? "Hand back" : "Take over";
    status.textContent = paused ? "The assistant is paused. You are answering." : "The assistant is answering.";
  }

  const title = h("div.title", h("a", { href: "#sessions" }, "Sessions"), "/", h("h1", words(session.id)));
  return threadView(session, {
    toolbar: h("div.toolbar", title, session.channel && badge(session.channel, "accent"), actions),
    placeholder: empty("No such session", h("p", "It was erased, or has not begun.")),
    footer,
    update,
  });
}
