// What the assistant has been taught, and taking a lesson back.

import { get, send } from "../core/api.js";
import { ask } from "../core/dialog.js";
import { badge, button, code, empty, fill, h, searchBox, words } from "../core/dom.js";
import { t } from "../core/labels.js";
import { applyLessons, downloaded, obstacleNote } from "../teaching/applying.js";
import { drawPreview } from "../teaching/preview.js";
import { reviewHeader } from "./review.js";

const MOST_SHOWN = 200;

async function askToRemove(lesson, refresh) {
  const lessons = [{ ...lesson, remove: true }];
  const found = await send("POST", "lessons/preview", {}, { lessons });
  const body = [words(lesson.text, "p.bubble"), drawPreview(found)];
  ask({ title: t("Remove this lesson?"), body, label: t("Remove it"), style: "danger", action: () => applyLessons(lessons, [], refresh), wide: true });
}

export async function lessonsPage({ signal }) {
  const [note, list, ending] = [h("div"), h("ul.rows.card"), h("div.ending")];
  const input = searchBox(t("Search lessons"), "", draw);
  let lessons = [];

  function row({ text, tool, pending }) {
    const remove = button(t("Remove"), () => askToRemove({ text, tool }, refresh), "quiet");
    return h("li.lesson", words(text), pending && badge(t("not deployed"), "warn"), tool ? code(tool) : badge(t("No tool")), remove);
  }

  function draw() {
    const wanted = input.value.trim().toLowerCase();
    const found = lessons.filter(({ text, tool }) => `${text} ${tool ?? ""}`.toLowerCase().includes(wanted));
    fill(list, found.slice(0, MOST_SHOWN).map(row));
    const nothing = wanted ? empty(t("Nothing matches")) : empty(t("No lessons yet"), h("p", t("Press Teach on a turn that went wrong.")));
    fill(ending, found.length ? found.length > MOST_SHOWN && h("p.muted", t("There are more matches. Type more to narrow them.")) : nothing);
  }

  async function refresh() {
    const found = await get("lessons", {}, signal);
    const byText = new Map(found.lessons.map((lesson) => [lesson.text, lesson]));
    for (const edit of downloaded.get()) {
      if (edit.remove) byText.delete(edit.text);
      else if (byText.get(edit.text)?.tool !== edit.tool) byText.set(edit.text, { ...edit, pending: true });
    }
    lessons = [...byText.values()];
    fill(note, obstacleNote(found.obstacle));
    draw();
  }

  await refresh();
  return h("div.page.narrow", reviewHeader(true), note, input, list, ending);
}
