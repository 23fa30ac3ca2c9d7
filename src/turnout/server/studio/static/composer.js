// The box that messages are typed in. It is never disabled, and gives back a text that could not be sent.

import { fill, form, h, words } from "./dom.js";

// Arabic joins a one-letter particle, such as its "and", to the word that follows.
const TYPED_MENTION = /(?<=^|[\s(]|(?:^|\s)\p{Script=Arabic})@([^\s@]*)$/u;

/** `complete(prefix)`, if given, finds the handles to offer after an `@`. */
export function composer({ label, deliver, complete }) {
  const input = h("textarea", { rows: 1, dir: "auto", placeholder: label, "aria-label": label });
  const mentions = complete && mentionMenu(input, complete);
  let sending = Promise.resolve();

  async function submit() {
    const text = input.value;
    if (!text.trim()) return;
    input.value = "";
    input.focus();
    mentions?.close();
    const sent = sending.then(() => deliver(text)); // One at a time, so that they arrive as they were typed.
    sending = sent.catch(() => (input.value = [text, input.value].filter(Boolean).join("\n")));
    await sent;
  }

  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (mentions?.handle(event.key)) event.preventDefault();
    else if (event.key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      submit();
    }
  });
  return { input, element: form("form.composer", submit, mentions?.element, input, h("button.primary", "Send")) };
}

function mentionMenu(input, complete) {
  const element = h("ul.mentions.card", { id: "mentions", role: "listbox", "aria-label": "Services", hidden: true });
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
