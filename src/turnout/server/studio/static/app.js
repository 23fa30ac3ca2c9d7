// Shows the page that the address names, once the server has let us in.

import { ApiError, connection, get, key, poll } from "./core/api.js";
import { button, empty, fill, toast, words } from "./core/dom.js";
import { drawFrame, hideFrame, showCounts } from "./core/frame.js";
import { t } from "./core/labels.js";
import { ignoreStrayPresses } from "./core/presses.js";
import { signInForm } from "./core/sign-in.js";
import { catalogPage } from "./pages/catalog.js";
import { lessonsPage } from "./pages/lessons.js";
import { overviewPage } from "./pages/overview.js";
import { playgroundPage } from "./pages/playground.js";
import { queuePage } from "./pages/queue.js";
import { reviewPage } from "./pages/review.js";
import { sessionPage } from "./pages/session.js";
import { sessionsPage } from "./pages/sessions.js";
import { settingsPage } from "./pages/settings.js";

const PAGES = new Map([
  ["queue", [t("Queue"), queuePage]],
  ["overview", [t("Overview"), overviewPage]],
  ["sessions", [t("Sessions"), (context) => (context.parameters.has("id") ? sessionPage : sessionsPage)(context)]],
  ["review", [t("Review"), (context) => (context.parameters.has("lessons") ? lessonsPage : reviewPage)(context)]],
  ["playground", [t("Playground"), playgroundPage]],
  ["catalog", [t("Catalog"), catalogPage]],
  ["settings", [t("Settings"), settingsPage]],
]);
const COUNTS_POLL_MS = 3000;

const main = document.querySelector("main");
const signIn = signInForm(showPage);
let visit = new AbortController();
let failed = false;

function pageNamed(wanted, about) {
  if (wanted === "attention") return "queue"; // The first release's name for it, which bookmarks may hold.
  if (PAGES.has(wanted)) return wanted;
  return about.operator.is_admin ? "playground" : "queue";
}

async function showPage() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [wanted, query] = location.hash.slice(1).split("?");
  const readCounts = async () => showCounts(await get("queue/counts", {}, signal));
  poll(() => signIn.isShown() || readCounts(), COUNTS_POLL_MS, signal, { evenHidden: true });
  failed = false;
  main.inert = true; // The page that is leaving must not act while the next one loads.
  try {
    const about = await get("overview", {}, signal);
    const name = pageNamed(wanted, about);
    signIn.hide();
    drawFrame(PAGES, name, about.operator, key.get() && (() => lock()));
    const page = await PAGES.get(name)[1]({ about, parameters: new URLSearchParams(query), signal });
    signal.throwIfAborted();
    show(page);
  } catch (error) {
    if (signal.aborted || error.locked) throw error;
    failed = true;
    show(empty(t("This page could not be shown"), words(error.message, "p"), button(t("Try again"), showPage)));
    return;
  }
  await readCounts();
}

function show(page) {
  fill(main, page);
  main.inert = false;
  main.scrollTop = 0;
  main.querySelector(".starts-focused")?.focus();
}

function lock(problem = "") {
  visit.abort();
  sessionStorage.clear(); // The key, and drafts that the next person at this desk should not find.
  fill(main);
  hideFrame();
  signIn.show(problem);
}

// Whatever an action leaves unhandled ends here, so that no failure is silent.
addEventListener("unhandledrejection", (event) => {
  const error = event.reason;
  if (error instanceof ApiError || error.name === "AbortError") event.preventDefault();
  if (error.status === 403 && error.locked) lock(t("Studio is refused: {reason}", { reason: error.message }));
  else if (error.status === 401 && key.get()) lock(t("That key is not known here."));
  else if (error.status === 401 && !signIn.isShown()) lock();
  else if (error.status !== 401 && error.name !== "AbortError") toast(error.message, "bad");
});
connection.addEventListener("change", () => {
  const textContent = t("Studio has lost the server, so what you see may be out of date. Trying again…");
  Object.assign(document.querySelector("#offline"), { hidden: !connection.lost, textContent });
  if (failed && !connection.lost) showPage();
});
ignoreStrayPresses();
addEventListener("hashchange", showPage);
showPage();
