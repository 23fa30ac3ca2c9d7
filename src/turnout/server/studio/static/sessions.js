// The list of sessions, latest first.

import { latestOnly, poll } from "./api.js";
import { badge, button, empty, fill, h, link, searchBox, words } from "./dom.js";
import { ago, count } from "./format.js";

const POLL_MS = 4000;
const SEARCH_SCOPE = "Finds any id or sender by its beginning, and text in the latest messages of the 200 latest sessions.";

function row(session) {
  const marks = [
    session.channel && badge(session.channel, "accent"),
    session.paused && badge("operator", "violet"),
    session.busy && badge("running", "blue"),
  ];
  return h(
    "li",
    h(
      "a.session",
      { href: link("sessions", { id: session.id }) },
      h("span.who", words(session.sender || "No message yet", "strong"), words(session.id, "code.muted")),
      h("span.preview", words(session.preview)),
      h("span.badges", marks),
      h("span.when.muted", ago(session.active_at * 1000), h("span", count(session.turns, "turn"))),
    ),
  );
}

function nothingFound(search) {
  if (search) return empty("Nothing matches", h("p", "Ids and senders are matched in their own letter case."));
  return empty("No sessions yet", h("p", "They appear here as people write. ", h("a", { href: "#playground" }, "Start one in the playground.")));
}

export async function sessionsPage({ parameters, signal }) {
  const read = latestOnly(signal);
  const input = searchBox("Search by id, sender or text", parameters.get("search") ?? "", showFirstPage);
  const list = h("ul.rows.card");
  const ending = h("div.ending");
  let browsing = false;

  async function showFirstPage() {
    const search = input.value.trim();
    const { sessions, more } = await read("sessions", { search });
    history.replaceState(null, "", search ? link("sessions", { search }) : "#sessions");
    browsing = Boolean(search);
    fill(list, sessions.map(row));
    if (!sessions.length) fill(ending, nothingFound(search));
    else if (search) fill(ending, more && h("p.muted", "There are more matches. Type more to narrow them."));
    else offerOlder(sessions, more);
  }

  function offerOlder(sessions, more) {
    async function showOlder() {
      browsing = true;
      const last = sessions.at(-1);
      const older = await read("sessions", { before_at: last.active_at, before_id: last.id });
      const rows = older.sessions.map(row);
      list.append(...rows);
      offerOlder(older.sessions, older.more);
      rows[0]?.firstChild.focus();
    }
    fill(ending, more && button("Show older", showOlder));
  }

  await showFirstPage();
  // Rows must not move under somebody who is about to choose one.
  const inUse = () => browsing || list.matches(":hover, :focus-within") || ending.matches(":focus-within");
  poll(() => inUse() || showFirstPage(), POLL_MS, signal);
  return h("div.page", h("header", h("h1", "Sessions"), h("p.muted", SEARCH_SCOPE)), input, list, ending);
}
