// The turns that probably went wrong, with similar ones together.

import { latestOnly } from "../core/api.js";
import { badge, badges, button, code, disclosure, empty, fill, h, link, pageHeader, tabs } from "../core/dom.js";
import { ago, speech } from "../core/format.js";
import { icon } from "../core/icons.js";
import { t } from "../core/labels.js";
import { stillIndexing } from "../core/notes.js";
import { mark, offerUndo } from "../teaching/applying.js";
import { askToTeach } from "../teaching/dialog.js";

const REASONS = {
  missed: [t("Not understood"), "warn"],
  tie: [t("A tie"), "blue"],
  declined: [t("Declined"), "bad"],
  rephrased: [t("Rephrased"), "plain"],
  handoff: [t("Handed off"), "violet"],
  unsure: [t("A weak match"), "plain"],
};
const SHOWN_TURNS = 3;

export function reviewHeader(onLessons) {
  const views = tabs(t("Views"), [["#review", t("To review"), !onLessons], ["#review?lessons", t("Lessons"), onLessons]]);
  return pageHeader(t("Review"), t("Say what was right, and the assistant learns it."), views);
}

/** Equal texts share a row, which leads to the latest. */
function turnRow(equal) {
  const [{ session, seq, at, text, tool }] = equal;
  const times = equal.length > 1 && h("span.count", { dir: "ltr" }, `×${equal.length}`);
  const went = tool && h("span.muted", t("went to {tool}", { tool: code(tool) }));
  return h("li", h("a", { href: link("sessions", { id: session, event: seq }) }, speech(text, "bdi"), times, went, ago(at * 1000)));
}

function groupCard(turns, refresh) {
  async function skip() {
    await mark(turns, true);
    offerUndo(t("Taken off the list."), () => mark(turns, false), refresh);
    await refresh();
  }
  const reasons = [...new Set(turns.map(({ reason }) => reason))].map((reason) => badge(...REASONS[reason]));
  const size = turns.length === 1 ? t("1 turn") : t("{n} turns", { n: turns.length });
  const wordings = [...Map.groupBy(turns, ({ text }) => text).values()];
  const rest = wordings.slice(SHOWN_TURNS);
  return h(
    "li.card.group",
    h("header", badges(h("strong", size), reasons), h("div.actions", button(t("Skip"), skip, "quiet"), button(t("Teach"), () => askToTeach(turns, refresh)))),
    h("ul.said", wordings.slice(0, SHOWN_TURNS).map(turnRow)),
    rest.length > 0 && disclosure("details", t("{n} more", { n: rest.length }), () => h("ul.said", rest.map(turnRow))),
  );
}

export async function reviewPage({ parameters, signal }) {
  const reason = Object.hasOwn(REASONS, parameters.get("reason")) ? parameters.get("reason") : null;
  const content = h("div.stack");
  const read = latestOnly(signal);

  async function refresh() {
    const { groups, counts, behind } = await read("review", { reason });
    const total = Object.values(counts).reduce((sum, size) => sum + size, 0);
    const choices = Object.entries(REASONS).map(([name, [label]]) => [link("review", { reason: name }), label, name === reason, counts[name]]);
    const nothing = empty([h("span.glyph.good", icon("done")), t("Nothing to review")], h("p", t("Turns that probably went wrong appear here.")));
    fill(
      content,
      tabs(t("Kinds"), [["#review", t("All"), !reason, total], ...choices]),
      stillIndexing(behind),
      groups.length ? h("ul.stack", groups.map((turns) => groupCard(turns, refresh))) : nothing,
      groups.flat().length < (reason ? counts[reason] : total) && h("p.muted", t("These are the latest. Older ones come up as you deal with these.")),
    );
  }

  await refresh();
  return h("div.page.narrow", reviewHeader(false), content);
}
