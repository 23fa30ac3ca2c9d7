// One session: its timeline, and what an operator can do to it.

import { get, send } from "../core/api.js";
import { ask } from "../core/dialog.js";
import { badge, button, code, empty, fill, h, link, toast, words } from "../core/dom.js";
import { t } from "../core/labels.js";
import { gathered, handoffReason } from "../core/notes.js";
import { handover } from "../thread/handover.js";
import { LiveSession } from "../thread/live.js";
import { saveAsTest } from "../thread/saving.js";
import { modePin, threadView } from "../thread/thread.js";

const FURTHEST_BACK = 2000; // Events that are loaded to reach the one that a link names.

async function askToErase(session) {
  const { query } = session;
  const forks = await get("session/forks", { session: session.id });
  const also = h("input", { type: "checkbox", checked: true });
  async function action() {
    await send("DELETE", "session", { ...query, forks: forks.length > 0 && also.checked });
    toast(t("The session was erased."));
    location.hash = "#sessions";
  }
  const body = [
    h("p", t("Every message, call and reply of {session} is removed. This cannot be undone.", { session: code(session.id) })),
    forks.length > 0 && [
      h("label.check", also, t("Also erase its forks, which hold copies of its messages")),
      h("ul.forks", forks.map((fork) => h("li", code(fork)))),
    ],
  ];
  ask({ title: t("Erase this session?"), body, label: t("Erase for good"), style: "danger", action });
}

export async function sessionPage({ about, parameters, signal }) {
  const session = await LiveSession.open(parameters.get("id"), signal);
  const start = Number(parameters.get("event")) || undefined;
  while (session.hasEarlier && start < session.events[0].id && session.events.length < FURTHEST_BACK) await session.loadEarlier();

  async function fork() {
    const forked = await send("POST", "session/fork", { session: session.id });
    location.hash = link("playground", { id: forked.session });
  }

  const mode = modePin(session);
  const answering = handover(session, about.operator.name, () => view.toEnd());
  const actions = h(
    "div.actions.end",
    mode.element,
    button(t("Fork"), fork),
    button(t("Save as a test"), () => saveAsTest(session)),
    button(t("Erase"), () => askToErase(session), "risky"),
  );
  const [brief, title] = [h("div.brief"), h("div.title")];

  function update() {
    const { handoff, speaker, channel } = session;
    mode.update();
    answering.update();
    actions.hidden = session.events.length === 0;
    const other = speaker && speaker.sender !== session.id && words(speaker.sender, "bdi.muted");
    fill(title, h("h1", words(session.id)), other, channel && badge(channel, "accent"));
    fill(brief, handoff && [words(handoffReason(handoff.reason), "strong"), gathered(handoff.gathered)]);
  }

  const view = threadView(session, {
    top: [h("div.toolbar", title, actions), brief],
    placeholder: empty(t("No such session"), h("p", t("It was erased, or has not begun."))),
    footer: answering.element,
    update,
    start,
  });
  return view.element;
}
