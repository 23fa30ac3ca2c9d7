// Asks before something is done.

import { button, fill, form, h, oneAtATime, words } from "./dom.js";
import { t } from "./labels.js";

/** It stays open with the reason if `action` fails. The focus starts on the title, where Enter does nothing. */
export function ask({ title, body, label, style = "primary", action, wide = false }) {
  const problem = h("p.problem", { role: "alert" });
  const showProblem = (error) => fill(problem, error && words(error.message));
  async function submit() {
    try {
      await action();
      dialog.close();
    } catch (error) {
      if (error.locked) throw error;
      showProblem(error);
    }
  }
  const confirm = h(`button.${style}`, label);
  const buttons = h("div.actions", button(t("Cancel"), () => dialog.close()), confirm);
  const closing = new AbortController();
  function onclose() {
    closing.abort();
    dialog.remove();
  }
  const content = form("form.stack", oneAtATime(submit), h("h2", { tabIndex: -1, autofocus: true }, title), body, problem, buttons);
  const dialog = h(wide ? "dialog.card.wide" : "dialog.card", { "aria-label": title, onclose }, content);
  document.querySelector("main").append(dialog);
  dialog.showModal();
  return { confirm, showProblem, signal: closing.signal };
}
