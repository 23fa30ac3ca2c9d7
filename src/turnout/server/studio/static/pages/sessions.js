// Lists of sessions: the latest, those that a search finds, or those behind a figure of the overview.

import { latestOnly, poll } from "../core/api.js";
import { badge, badges, button, code, empty, fill, h, link, pageHeader, searchBox, words } from "../core/dom.js";
import { ago, clock, speech } from "../core/format.js";
import { t } from "../core/labels.js";
import { handoffReason, stillIndexing } from "../core/notes.js";
import { FIGURES } from "./overview.js";

const POLL_MS = 4000;

function row(session) {
  const marks = [
    session.channel && badge(session.channel, "accent"),
    session.paused && badge(t("assistant paused"), "violet"),
    session.busy && badge(t("running"), "blue"),
  ];
  const turns = session.turns === 1 ? t("1 turn") : t("{n} turns", { n: session.turns });
  return h(
    "li",
    h(
      "a.session",
      { href: link("sessions", { id: session.id, event: session.event }) },
      h("span.who", words(session.sender || t("No message yet"), "strong"), session.id !== session.sender && words(session.id, "code.muted")),
      h("span.preview", speech(session.preview, "bdi")),
      badges(marks),
      h("span.when.muted", ago(session.active_at * 1000), h("span", turns)),
    ),
  );
}

/** `read(next)` gives a page. `next` is null for the first. */
function sessionList(read) {
  const [list, ending, notice] = [h("ul.rows.card"), h("div.ending"), h("div")];
  const shown = new Set();

  async function show(next, whenEmpty) {
    const page = await read(next);
    if (!next) shown.clear();
    const rows = page.sessions.filter(({ id }) => !shown.has(id) && shown.add(id)).map(row);
    if (next) list.append(...rows);
    else fill(list, rows);
    if (next) rows[0]?.firstChild.focus();
    view.paged = Boolean(next);
    const more = page.next ? button(t("Show older"), () => show(page.next)) : h("p.muted", t("There are more matches. Type more to narrow them."));
    fill(ending, page.more ? more : !shown.size && whenEmpty);
    fill(notice, stillIndexing(page.behind));
  }

  // Rows must not move under somebody who is about to choose one.
  const view = { show, parts: [notice, list, ending], inUse: () => view.paged || list.matches(":hover, :focus-within") };
  return view;
}

async function behindFigure(parameters, signal) {
  const [figure, name, since, until] = ["figure", "name", "since", "until"].map((key) => parameters.get(key));
  const read = latestOnly(signal);
  const list = sessionList((next) => read("figures/sessions", { figure, name, since, before_at: until, ...next }));
  await list.show(null, empty(t("No conversations here")));
  const which = name && [figure === "handoff" ? words(handoffReason(name)) : code(name.replace("\n", ": ")), " · "];
  const period = t("From {start} to {end}", { start: clock(since * 1000), end: clock(until * 1000) });
  return h("div.page", pageHeader(FIGURES[figure], [which, period], h("a", { href: "#sessions" }, t("All sessions"))), list.parts);
}

export async function sessionsPage({ parameters, signal }) {
  if (parameters.has("figure")) return behindFigure(parameters, signal);
  const read = latestOnly(signal);
  const input = searchBox(t("Search messages, replies, senders and ids"), parameters.get("search") ?? "", showFirstPage);
  const search = () => input.value.trim();
  const list = sessionList(async (next) => {
    const page = await read("sessions", { search: search(), ...next });
    const last = page.sessions.at(-1);
    return { ...page, next: !search() && last && { before_at: last.active_at, before_id: last.id } };
  });

  async function showFirstPage() {
    const nothing = search()
      ? empty(t("Nothing matches"), h("p", t("Search finds whole words, and any four or more digits of a number.")))
      : empty(t("No sessions yet"), h("p", t("They appear here as people write.")), h("a", { href: "#playground" }, t("Start one in the playground")));
    await list.show(null, nothing);
    history.replaceState(null, "", search() ? link("sessions", { search: search() }) : "#sessions");
  }

  await showFirstPage();
  poll(() => search() || list.inUse() || showFirstPage(), POLL_MS, signal);
  return h("div.page", pageHeader(t("Sessions"), t("Every conversation, the latest first.")), input, list.parts);
}
