// Builds the page. A string only ever becomes a text node, so markup in a message or a name stays text.

/** `h("p.muted", {title: "…"}, "text", child)`. The properties may be left out; a child that is not there is skipped. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  fill(element, children);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role" || name === "list") element.setAttribute(name, value);
    else element[name] = value;
  }
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
}

/** Somebody's words: they choose their own direction, and cannot reorder what stands around them. */
export const words = (text, selector = "bdi") => h(selector, { dir: "auto" }, text);
export const code = (text) => words(text, "code");
export const badge = (text, tone = "plain") => words(text, `span.badge.${tone}`);
export const field = (label, control) => h("label.field", label, control);
export const option = (value, label = value) => h("option", { value }, label);
export const empty = (title, ...rest) => h("div.empty", h("h2", title), ...rest);
export const facts = (pairs) => h("dl.facts", pairs.filter(Boolean).map(([term, value]) => [h("dt", term), h("dd", value)]));
export const link = (page, parameters) => `#${page}?${new URLSearchParams(parameters)}`;

let toastTimer;

export function toast(message, tone = "good") {
  const region = document.querySelector("#toast");
  fill(region, words(message, `p.${tone}`));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(region), tone === "good" ? 2500 : 8000);
}

/** A button that ignores presses until its action has ended. */
export function button(label, action, style = "plain") {
  let running = false;
  async function onclick() {
    if (running) return;
    running = true;
    try {
      await action();
    } finally {
      running = false;
    }
  }
  return h(`button.${style}`, { type: "button", onclick }, label);
}

export function form(selector, action, ...children) {
  function onsubmit(event) {
    event.preventDefault();
    return action();
  }
  return h(selector, { onsubmit }, ...children);
}

/** Asks before `action` runs, and stays open with the reason if it fails. */
export function ask({ title, body, label, style = "primary", action }) {
  const problem = h("p.problem", { role: "alert" });
  async function submit() {
    try {
      await action();
      dialog.close();
    } catch (error) {
      fill(problem, words(error.message));
    }
  }
  const buttons = h("div.actions", button("Cancel", () => dialog.close()), h(`button.${style}`, label));
  const dialog = h(
    "dialog.card",
    { "aria-label": title, onclose: () => dialog.remove() },
    form("form.stack", submit, h("h2", title), body, problem, buttons),
  );
  document.querySelector("main").append(dialog);
  dialog.showModal();
}

/** Its content is built when it is first opened. */
export function disclosure(selector, summary, build) {
  const details = h(selector, h("summary", summary));
  details.addEventListener("toggle", () => details.append(build()), { once: true });
  return details;
}

const TYPING_PAUSE_MS = 180;

export function searchBox(label, value, search) {
  let timer;
  function oninput() {
    clearTimeout(timer);
    timer = setTimeout(() => input.isConnected && search(), TYPING_PAUSE_MS);
  }
  const properties = { type: "search", dir: "auto", maxLength: 256, placeholder: label, "aria-label": label };
  const input = h("input.search", { ...properties, value, oninput });
  return input;
}
