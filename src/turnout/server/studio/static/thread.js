// What the playground and a session's page share: the live timeline, with the inspector beside it.

import { send } from "./api.js";
import { button, field, fill, h, option } from "./dom.js";
import { inspect } from "./inspector.js";
import { drawBlock, versionOf } from "./timeline.js";
import { readBlocks } from "./turns.js";

const MODES = ["followup", "collect", "steer", "interrupt"];
const NEAR_END_PX = 120;

/** `update(turns)` is called at each change, for the page's own parts. */
export function threadView(session, { toolbar, placeholder, footer, update }) {
  const log = h("div.log", { role: "log", "aria-label": "Timeline" });
  const earlier = button("Show earlier", showEarlier, "earlier");
  const offline = h("p.banner.warn", { role: "status" }, "The connection was lost. Trying again…");
  const scroller = h("div.scroller", { tabIndex: 0 }, earlier, placeholder, log);
  const details = h("div.details");
  const inspector = h("aside.inspector", { "aria-label": "Why", tabIndex: -1 }, button("Close", close, "close"), details);
  let drawn = new Map();
  let chosen = null;
  let inspected = null;
  let atEnd = true;

  function select(key) {
    chosen = key;
    draw();
    inspector.classList.add("open");
    inspector.focus();
  }

  function close() {
    inspector.classList.remove("open");
    log.querySelector(".selected .why")?.focus();
  }

  async function showEarlier() {
    await session.loadEarlier();
    const fromEnd = scroller.scrollHeight - scroller.scrollTop;
    draw();
    scroller.scrollTop = scroller.scrollHeight - fromEnd;
  }

  /** A block that has not changed keeps its element, and so its focus and whatever was opened in it. */
  function drawLog(blocks) {
    const before = drawn;
    drawn = new Map();
    for (const block of blocks) {
      const version = versionOf(block);
      const old = before.get(block.key);
      drawn.set(block.key, old?.version === version ? old : { version, element: drawBlock(block, select) });
    }
    for (const [key, old] of before) if (drawn.get(key) !== old) old.element.remove();
    let next = log.firstChild;
    for (const { element } of drawn.values()) {
      if (element === next) next = next.nextSibling;
      else log.insertBefore(element, next);
    }
  }

  function drawInspector(turns) {
    if (chosen === turns.at(-1)?.key) chosen = null; // Choosing the latest turn goes back to following.
    const turn = turns.find(({ key }) => key === chosen) ?? turns.at(-1);
    for (const [key, { element }] of drawn) element.classList.toggle("selected", key === turn?.key);
    const version = turn ? turn.key + versionOf(turn) : "";
    if (version !== inspected) fill(details, inspect(session.id, turn));
    inspected = version;
  }

  function draw() {
    const blocks = readBlocks(session.events);
    const turns = blocks.filter((block) => block.kind === "turn");
    drawLog(blocks);
    drawInspector(turns);
    earlier.hidden = !session.hasEarlier;
    offline.hidden = session.connected;
    placeholder.hidden = blocks.length > 0;
    update(turns);
  }

  const resizes = new ResizeObserver(() => {
    if (atEnd) scroller.scrollTop = scroller.scrollHeight;
  });
  resizes.observe(log);
  resizes.observe(scroller);
  session.signal.addEventListener("abort", () => resizes.disconnect());
  let lastTop = 0;
  scroller.addEventListener("scroll", () => {
    // Only scrolling up leaves the end: the log may have grown again by the time that our own scroll is reported.
    const nearEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END_PX;
    atEnd = nearEnd || (atEnd && scroller.scrollTop >= lastTop);
    lastTop = scroller.scrollTop;
  });
  inspector.addEventListener("keydown", (event) => event.key === "Escape" && close());
  session.onchange = draw;
  draw();
  const onpointerdown = () => inspector.classList.remove("open");
  return h("div.thread", h("div.conversation", { onpointerdown }, toolbar, offline, scroller, footer), inspector);
}

export function modePin(session) {
  const onchange = () => send("PATCH", "session", { session: session.id }, { queue_mode: select.value || null });
  const select = h("select", { onchange }, option("", "not pinned"), MODES.map((mode) => option(mode)));
  return { element: field("Mode", select), update: () => (select.value = session.settings.queue_mode ?? "") };
}
