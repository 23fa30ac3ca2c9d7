// The menu that completes an `@`.

import { fill, h, words } from "../core/dom.js";
import { t } from "../core/labels.js";

// Arabic joins a one-letter particle, such as its "and", to the word that follows.
const TYPED_MENTION = /(?<=^|[\s(]|(?:^|\s)\p{Script=Arabic})@([^\s@]*)$/u;

export function mentionMenu(input, complete) {
  const element = h("ul.mentions.card", { id: "mentions", role: "listbox", "aria-label": t("Services"), hidden: true });
  const typed = () => TYPED_MENTION.exec(input.value.slice(0, input.selectionStart));
  let handles = [];
  let active = 0;

  function show(found, index = 0) {
    [handles, active] = [found, index];
    element.hidden = !handles.length;
    fill(element, handles.map(item));
    input.setAttribute("aria-activedescendant", element.children[active]?.id ?? "");
    element.children[active]?.scrollIntoView({ block: "nearest" });
  }

  function item({ handle, description }, index) {
    function onmousedown(event) {
      event.preventDefault(); // Keeps the focus in the box.
      accept(index);
    }
    const properties = { id: `mention-${index}`, role: "option", "aria-selected": index === active, onmousedown };
    return h("li", properties, words(`@${handle}`, "strong"), words(description, "span.muted"));
  }

  function accept(index) {
    const mention = typed();
    if (mention) input.setRangeText(`@${handles[index].handle} `, mention.index, input.selectionStart, "end");
    input.dispatchEvent(new Event("input"));
    show([]);
  }

  /** Whether the menu used the key. */
  function handle(key) {
    if (!handles.length) return false;
    if (key === "ArrowDown") show(handles, (active + 1) % handles.length);
    else if (key === "ArrowUp") show(handles, (active + handles.length - 1) % handles.length);
    else if (key === "Enter" || key === "Tab") accept(active);
    else if (key === "Escape") show([]);
    else return false;
    return true;
  }

  input.setAttribute("aria-controls", element.id);
  input.setAttribute("aria-autocomplete", "list");
  input.addEventListener("blur", () => show([]));
  input.addEventListener("input", async () => {
    const prefix = typed()?.[1];
    const found = prefix === undefined ? [] : await complete(prefix);
    if (prefix === typed()?.[1]) show(found);
  });
  return { element, handle, close: () => show([]) };
}
