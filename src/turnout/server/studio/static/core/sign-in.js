// Asks for a key. The key says who its holder is.

import { key } from "./api.js";
import { field, fill, h } from "./dom.js";
import { languageButton, logo } from "./frame.js";
import { t } from "./labels.js";

export function signInForm(enter) {
  const element = document.querySelector("#key-form");
  const input = h("input", { type: "password", autocomplete: "current-password", required: true, dir: "ltr" });
  const problem = h("p.problem", { role: "alert" });

  function show(reason) {
    fill(problem, reason);
    element.hidden = false;
    input.value = "";
    input.focus();
  }

  element.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = input.value.trim();
    if (!/^[ -~]+$/.test(typed)) return show(t("A key has only ASCII letters, digits and signs."));
    key.set(typed);
    input.value = "";
    return enter();
  });
  fill(
    element,
    h("div.top", logo(44), languageButton()),
    h("h1", t("Sign in to Studio")),
    h("p.muted", t("Enter your own operator's key, or the server's admin key. It is kept in this tab only.")),
    field(t("Key"), input),
    problem,
    h("button.primary", t("Sign in")),
  );
  return { show, hide: () => (element.hidden = true), isShown: () => !element.hidden };
}
