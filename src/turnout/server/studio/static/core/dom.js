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
export const link = (page, parameters) => `#${page}?${new URLSearchParams(Object.entries(parameters).filter(([, value]) => value != null))}`;
export const pageHeader = (title, help, ...more) => h("header.heading", h("div", h("h1", title), help && h("p.muted", help)), more);
export const badges = (...items) => h("span.badges", items);

/** Links of which one is the page that is shown. Each is `[address, label, isCurrent, count]`. */
export function tabs(label, items) {
  const tab = ([href, text, current, size]) => h("a", { href, "aria-current": current }, text, size > 0 && h("span.count", size));
  return h("div.tabs", { role: "group", "aria-label": label }, items.map(tab));
}

export function toggle(label, pressed, onchange) {
  const element = h("button.chip", { type: "button", "aria-pressed": pressed }, words(label));
  element.addEventListener("click", () => {
    const now = element.getAttribute("aria-pressed") !== "true";
    element.setAttribute("aria-pressed", now);
    onchange(now);
  });
  return element;
}

let toastTimer;

export function toast(message, tone = "good", action = null) {
  const region = document.querySelector("#toast");
  fill(region, h(`p.${tone}`, words(message), action));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(region), tone === "good" && !action ? 3000 : 12_000);
}

/** Ignores calls until the last one has ended. */
export function oneAtATime(action) {
  let running = false;
  return async () => {
    if (running) return;
    running = true;
    try {
      await action();
    } finally {
      running = false;
    }
  };
}

export const button = (label, action, style = "plain") => h(`button.${style}`, { type: "button", onclick: oneAtATime(action) }, label);

export function form(selector, action, ...children) {
  function onsubmit(event) {
    event.preventDefault();
    return action();
  }
  return h(selector, { onsubmit }, ...children);
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Redraws only the items whose version has changed, so the others keep their focus and what was opened in them. */
export function keyedList(parent) {
  let drawn = new Map();
  return (items, keyOf, versionOf, draw) => {
    const before = drawn;
    drawn = new Map();
    for (const item of items) {
      const [version, old] = [versionOf(item), before.get(keyOf(item))];
      drawn.set(keyOf(item), old?.version === version ? old : { version, element: draw(item) });
    }
    for (const [key, old] of before) if (drawn.get(key) !== old) old.element.remove();
    let next = parent.firstChild;
    for (const { element } of drawn.values()) {
      if (element === next) next = next.nextSibling;
      else parent.insertBefore(element, next);
    }
    return drawn;
  };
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
