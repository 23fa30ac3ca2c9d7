// What the playground and a session's page share: the live timeline, with the inspector beside it.

import { send } from "../core/api.js";
import { button, field, fill, h, keyedList, option } from "../core/dom.js";
import { t } from "../core/labels.js";
import { inspect } from "./inspector.js";
import { drawBlock, versionOf } from "./timeline.js";
import { readBlocks } from "./turns.js";

const MODES = ["followup", "collect", "steer", "interrupt"];
const NEAR_END_PX = 120;

/** `update(turns)` is called at each change, for the page's own parts. The view opens at the event `start`, or the end. */
export function threadView(session, { top, placeholder, footer, update, start }) {
  const log = h("div.log", { role: "log", "aria-label": t("Timeline") });
  const earlier = button(t("Show earlier"), showEarlier, "earlier");
  const scroller = h("div.scroller", { tabIndex: 0 }, earlier, placeholder, log);
  const details = h("div.details");
  const inspector = h("aside.inspector", { "aria-label": t("Why?"), tabIndex: -1 }, details);
  const sheet = h("dialog.inspector.sheet", { "aria-label": t("Why?") }, button(t("Close"), () => sheet.close(), "close"));
  const drawLog = keyedList(log);
  const scrolling = keepAtEnd(scroller, log, session.signal);
  const holdsStart = (block) => block.ended?.id === start || block.rows.some((row) => row.id === start);
  let chosen = start ? readBlocks(session.events).find(holdsStart)?.key : null;
  let inspected = null;

  function select(key) {
    chosen = key;
    draw();
    if (inspector.checkVisibility()) return inspector.focus();
    sheet.append(details);
    return sheet.showModal();
  }

  async function showEarlier() {
    await session.loadEarlier();
    const fromEnd = scroller.scrollHeight - scroller.scrollTop;
    draw();
    scroller.scrollTop = scroller.scrollHeight - fromEnd;
  }

  function drawInspector(turns, drawn) {
    if (chosen === turns.at(-1)?.key) chosen = null; // Choosing the latest turn goes back to following.
    const turn = turns.find(({ key }) => key === chosen) ?? turns.at(-1);
    for (const [key, { element }] of drawn) element.classList.toggle("selected", key === turn?.key);
    const version = turn ? turn.key + versionOf(turn) : "";
    if (version !== inspected) fill(details, inspect(session, turn));
    inspected = version;
  }

  function draw() {
    const blocks = readBlocks(session.events);
    const turns = blocks.filter((block) => block.kind === "turn");
    const drawn = drawLog(blocks, (block) => block.key, versionOf, (block) => drawBlock(block, session, select));
    drawInspector(turns, drawn);
    earlier.hidden = !session.hasEarlier;
    placeholder.hidden = turns.length > 0 || session.events.some((event) => event.type !== "settings_changed");
    update(turns);
    return drawn;
  }

  sheet.addEventListener("close", () => inspector.append(details));
  sheet.addEventListener("click", (event) => event.target === sheet && event.offsetY < 0 && sheet.close());
  inspector.addEventListener("keydown", (event) => event.key === "Escape" && log.querySelector(".selected .why")?.focus());
  session.onchange = draw;
  const first = chosen;
  scrolling.startAt(draw().get(first)?.element);
  return { element: h("div.thread", h("div.conversation", top, scroller, footer), inspector, sheet), toEnd: scrolling.toEnd };
}

/** Follows the log as it grows, unless the reader has scrolled up. */
function keepAtEnd(scroller, log, signal) {
  let [atEnd, lastTop, target] = [true, 0, null];
  const resizes = new ResizeObserver(() => {
    if (atEnd) scroller.scrollTop = scroller.scrollHeight;
    if (target?.isConnected) target = target.scrollIntoView({ block: "center" });
  });
  resizes.observe(log);
  resizes.observe(scroller);
  signal.addEventListener("abort", () => resizes.disconnect());
  scroller.addEventListener("scroll", () => {
    // Only scrolling up leaves the end: the log may have grown again by the time that our own scroll is reported.
    const nearEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END_PX;
    atEnd = nearEnd || (atEnd && scroller.scrollTop >= lastTop);
    lastTop = scroller.scrollTop;
  });
  return {
    startAt: (element) => ([target, atEnd] = [element, !element]),
    toEnd: () => ([atEnd, scroller.scrollTop] = [true, scroller.scrollHeight]),
  };
}

export function modePin(session) {
  const update = () => (select.value = session.settings.queue_mode ?? "");
  async function onchange() {
    await send("PATCH", "session", session.query, { queue_mode: select.value || null }).catch((error) => {
      update();
      throw error;
    });
  }
  const select = h("select", { onchange }, option("", t("not pinned")), MODES.map((mode) => option(mode)));
  return { element: field(t("Mode"), select), update };
}
