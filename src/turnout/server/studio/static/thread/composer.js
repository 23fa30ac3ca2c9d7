// The box that messages are typed in. It is never disabled, outlives a reload, and gives back what could not be sent.

import { form, h } from "../core/dom.js";
import { kept, randomId } from "../core/kept.js";
import { t } from "../core/labels.js";
import { mentionMenu } from "./mentions.js";

/**
 * `deliver(text, id)` sends one message. A message that failed may have arrived all the same, so it keeps its id for
 * as long as it stands unchanged at the top of the box. `complete(prefix)`, if given, finds handles for an `@`.
 */
export function composer({ session, label, deliver, complete }) {
  const input = h("textarea", { rows: 1, dir: "auto", placeholder: label, "aria-label": label });
  const mentions = complete && mentionMenu(input, complete);
  const draft = kept(`draft.${session}`, { typed: "", unsent: [] });
  let returned = draft.get().unsent;
  let sending = [];
  let inOrder = Promise.resolve();

  const returnedText = () => returned.map(({ text }) => `${text}\n`).join("");
  const typed = () => input.value.slice(returnedText().length);
  const keep = () => draft.set({ typed: typed(), unsent: [...returned, ...sending] });

  function show(messages, rest) {
    returned = messages;
    input.value = rest ? returnedText() + rest : returnedText().slice(0, -1);
    keep();
  }

  function post(message) {
    async function attempt() {
      try {
        await deliver(message.text, message.id);
        settle([message.id]);
      } catch (error) {
        if (!sending.includes(message)) return; // Its event came, and only the answer was lost.
        sending = sending.filter((other) => other !== message);
        show([...returned, message], typed());
        throw error;
      }
    }
    const sent = inOrder.then(attempt);
    inOrder = sent.catch(() => {});
    return sent;
  }

  function settle(ids) {
    const open = ({ id }) => !ids.includes(id);
    if (sending.every(open) && returned.every(open)) return;
    sending = sending.filter(open);
    if (returned.every(open)) keep();
    else show(returned.filter(open), typed());
  }

  function submit() {
    const messages = typed().trim() ? [...returned, { text: typed(), id: randomId() }] : returned;
    sending.push(...messages);
    if (messages.length) show([], "");
    input.focus();
    mentions?.close();
    return Promise.all(messages.map(post));
  }

  input.addEventListener("input", () => {
    if (!`${input.value}\n`.startsWith(returnedText())) returned = [];
    keep();
  });
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (mentions?.handle(event.key)) event.preventDefault();
    else if (event.key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      submit();
    }
  });
  show(returned, draft.get().typed);
  return {
    input,
    element: form("form.composer", submit, mentions?.element, input, h("button.primary", t("Send"))),
    /** Takes back whatever these events show to have arrived. */
    saw: (events) => settle(events.map((event) => event.message_id ?? event.key)),
    forget: () => show([], ""),
  };
}
