// Teaching: edit the customer's words, say what was right, see what would change, and apply.

import { get, latestOnly } from "../core/api.js";
import { ask } from "../core/dialog.js";
import { button, fill, h, words } from "../core/dom.js";
import { t } from "../core/labels.js";
import { applyLessons, downloaded, obstacleNote } from "./applying.js";
import { toolInput } from "./picker.js";
import { drawPreview } from "./preview.js";

const LONGEST_LESSON = 500;
const MOST_WORDINGS = 8; // More of one kind teach little, and each must be read.
const TYPING_PAUSE_MS = 400;

function wordingRow(text, onchange) {
  const used = h("input", { type: "checkbox", checked: true, "aria-label": t("Teach this message"), onchange });
  const input = h("textarea", { rows: 1, dir: "auto", value: text, maxLength: LONGEST_LESSON, "aria-label": t("The message"), oninput: onchange });
  return { text, used, input, element: h("li", used, input) };
}

/** `turns` are the reviewed turns, each with `session`, `seq` and `text`. */
export async function askToTeach(turns, ondone = () => {}) {
  const texts = [...new Set(turns.map(({ text }) => text))].slice(0, MOST_WORDINGS);
  const suggested = await get("review/suggestions", { text: [...texts[0]].slice(0, LONGEST_LESSON).join("") });
  const rows = texts.map((text) => wordingRow(text, changed));
  const picker = toolInput(t("Another tool or answer…"));
  const choices = new Map([...suggested, null].map((tool) => [tool, button(tool ? words(tool) : t("No tool"), () => choose(tool), "chip")]));
  const preview = h("div.stack.preview", { "aria-live": "polite" });
  let tool;
  let timer;
  let previewed = null;

  const lessons = () => rows.filter((row) => row.used.checked && row.input.value.trim()).map((row) => ({ text: row.input.value, tool }));

  function choose(chosen) {
    tool = chosen;
    for (const [own, element] of choices) element.setAttribute("aria-pressed", own === tool);
    if (picker.input.value.trim() !== tool) picker.input.value = "";
    changed();
  }

  /** Only what has been previewed can be applied. */
  function changed() {
    clearTimeout(timer);
    dialog.confirm.disabled = true;
    dialog.showProblem(null);
    const ready = tool !== undefined && lessons().length > 0;
    fill(preview, h("p.muted", ready ? t("Working out what would change…") : t("Choose what was right, to see what would change.")));
    if (ready) timer = setTimeout(showPreview, TYPING_PAUSE_MS);
  }

  async function showPreview() {
    const asked = lessons();
    try {
      const found = await latest("lessons/preview", {}, { lessons: [...downloaded.get(), ...asked] });
      if (JSON.stringify(asked) !== JSON.stringify(lessons())) return;
      fill(preview, drawPreview({ ...found, lessons: found.lessons.slice(-asked.length) }), obstacleNote(found.obstacle));
      previewed = asked;
      Object.assign(dialog.confirm, { disabled: false, textContent: found.obstacle ? t("Download") : t("Apply") });
    } catch (error) {
      if (error.name === "AbortError") return;
      fill(preview);
      dialog.showProblem(error);
    }
  }

  function action() {
    const left = rows.filter((row) => !row.used.checked).map((row) => row.text);
    return applyLessons(previewed, turns.filter(({ text }) => texts.includes(text) && !left.includes(text)), ondone);
  }

  picker.input.setAttribute("aria-label", t("Another tool or answer…"));
  picker.input.addEventListener("input", () => (dialog.confirm.disabled = true));
  picker.input.addEventListener("change", () => choose(picker.input.value.trim() || undefined));
  const step = (title, ...content) => h("section.stack.step", h("h3", title), content);
  const body = [
    step(t("The message"), h("p.muted", t("A lesson is kept for good, even if its session is erased. Take out names, numbers and addresses.")), h("ul.wordings", rows.map((row) => row.element))),
    step(t("What was right"), h("div.chips.wrap", { role: "group", "aria-label": t("What was right") }, [...choices.values()]), picker.input, picker.list),
    step(t("What would change"), preview),
  ];
  const dialog = ask({ title: t("Teach the assistant"), body, label: t("Apply"), action, wide: true });
  const latest = latestOnly(dialog.signal);
  changed();
}
