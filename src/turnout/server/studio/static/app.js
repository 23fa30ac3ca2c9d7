// Asks for the key when the server wants one, and shows the page that the address names.

import { ApiError, get, key, poll } from "./api.js";
import { attentionPage, readAttention } from "./attention.js";
import { catalogPage } from "./catalog.js";
import { button, empty, fill, toast, words } from "./dom.js";
import { playgroundPage } from "./playground.js";
import { sessionPage } from "./session.js";
import { sessionsPage } from "./sessions.js";
import { settingsPage } from "./settings.js";

const PAGES = new Map([
  ["playground", playgroundPage],
  ["sessions", (context) => (context.parameters.has("id") ? sessionPage(context) : sessionsPage(context))],
  ["catalog", catalogPage],
  ["settings", settingsPage],
  ["attention", attentionPage],
]);
const ATTENTION_POLL_MS = 15_000;

const main = document.querySelector("main");
const masthead = document.querySelector(".masthead");
const lockButton = document.querySelector("#lock");
const keyForm = document.querySelector("#key-form");
const keyInput = keyForm.querySelector("input");
const keyProblem = keyForm.querySelector(".problem");
let visit = new AbortController();

async function showPage() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [wanted, query] = location.hash.slice(1).split("?");
  const name = PAGES.has(wanted) ? wanted : "playground";
  for (const tab of masthead.querySelectorAll("a")) tab.setAttribute("aria-current", tab.hash === `#${name}`);
  try {
    const overview = await get("overview", {}, signal);
    keyForm.hidden = true;
    masthead.hidden = false;
    lockButton.hidden = !key.get();
    const page = await PAGES.get(name)({ overview, parameters: new URLSearchParams(query), signal });
    signal.throwIfAborted();
    fill(main, page);
    main.scrollTop = 0;
    main.querySelector(".starts-focused")?.focus();
    document.title = `${name[0].toUpperCase()}${name.slice(1)} · Turnout Studio`;
  } catch (error) {
    if (signal.aborted || error.locked) throw error;
    fill(main, empty("This page could not be shown", words(error.message, "p"), button("Try again", showPage)));
    return;
  }
  poll(() => readAttention(signal), ATTENTION_POLL_MS, signal);
  await readAttention(signal);
}

function lock(problem = "") {
  visit.abort();
  key.forget();
  fill(main);
  fill(keyProblem, problem);
  masthead.hidden = true;
  keyForm.hidden = false;
  keyInput.value = "";
  keyInput.focus();
}

keyForm.addEventListener("submit", (event) => {
  event.preventDefault();
  const typed = keyInput.value.trim();
  if (!/^[ -~]+$/.test(typed)) return lock("A key has only ASCII letters, digits and signs.");
  key.set(typed);
  keyInput.value = "";
  return showPage();
});

// Whatever an action leaves unhandled ends here, so that no failure is silent.
addEventListener("unhandledrejection", (event) => {
  const error = event.reason;
  if (error instanceof ApiError || error.name === "AbortError") event.preventDefault();
  if (error.status === 403) lock(`Studio is refused: ${error.message}.`);
  else if (error.status === 401 && key.get()) lock("That is not the admin key.");
  else if (error.status === 401 && keyForm.hidden) lock();
  else if (error.status !== 401 && error.name !== "AbortError") toast(error.message, "bad");
});
lockButton.addEventListener("click", () => lock());
addEventListener("hashchange", showPage);
showPage();
