// What surrounds every page: the links, who is signed in, and how many items wait.

import { badge, button, fill, h, words } from "./dom.js";
import { icon } from "./icons.js";
import { otherLanguage, switchLanguage, t } from "./labels.js";

const masthead = document.querySelector(".masthead");
const waiting = h("span.count", { id: "waiting", hidden: true });
let pageTitle = "";
let prefix = "";
let drawnFor = null;

export const logo = (size) => h("img", { src: new URL("../icon.svg", import.meta.url), alt: "", width: size, height: size });

export function languageButton() {
  const name = new Intl.DisplayNames(otherLanguage, { type: "language" }).of(otherLanguage);
  return Object.assign(button(name, switchLanguage, "quiet"), { lang: otherLanguage });
}

export function drawFrame(pages, current, operator, signOut) {
  if (drawnFor !== JSON.stringify(operator)) {
    drawnFor = JSON.stringify(operator);
    const tab = ([name, [title]]) => h("a", { href: `#${name}` }, icon(name), h("span", title), name === "queue" && waiting);
    const who = h("span.operator", words(operator.name, "strong"), operator.roles.map((role) => badge(role)));
    fill(
      masthead,
      h("span.brand", logo(26), h("bdi", "Turnout ", h("span", "Studio"))),
      h("nav", { "aria-label": t("Pages") }, [...pages].map(tab)),
      h("div.account", signOut && who, languageButton(), signOut && button(t("Sign out"), signOut, "quiet")),
    );
  }
  for (const tab of masthead.querySelectorAll("nav a")) tab.setAttribute("aria-current", tab.hash === `#${current}`);
  masthead.hidden = false;
  pageTitle = `${pages.get(current)[0]} · `;
  showTitle();
}

export function hideFrame() {
  [masthead.hidden, drawnFor, pageTitle, prefix] = [true, null, "", ""];
  fill(masthead);
  showTitle();
}

export function showCounts({ counts, failing }) {
  const total = Object.values(counts).reduce((sum, size) => sum + size, 0);
  const textContent = total || (failing.length ? "!" : "");
  Object.assign(waiting, { hidden: !textContent, textContent });
  prefix = textContent ? `(${textContent}) ` : "";
  showTitle();
}

function showTitle() {
  document.title = `${prefix}${pageTitle}Turnout Studio`;
}
