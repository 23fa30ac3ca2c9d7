// Applies lessons, and offers to undo that. Where the server cannot write the file, it is downloaded.

import { send } from "../core/api.js";
import { button, code, download, h, toast } from "../core/dom.js";
import { kept } from "../core/kept.js";
import { t } from "../core/labels.js";

const OBSTACLES = {
  unset: () => t("The configuration names no lessons file, so lessons are downloaded. Put the file beside it, add {key}, and reload.", { key: code("routing: {lessons: lessons.yml}") }),
  cluster: () => t("On a cluster, lessons are downloaded. Deploy the file with the configuration, and reload each replica."),
  locked: () => t("The server cannot write the lessons file, so lessons are downloaded. Put the file in its place, and reload."),
};

/** The edits that this tab has downloaded. Each new download repeats them, so only the last one need be deployed. */
export const downloaded = kept("lessons", []);

export const obstacleNote = (obstacle) => obstacle && h("p.banner.blue", OBSTACLES[obstacle]());

export const mark = (turns, reviewed) => send("POST", "review/mark", {}, { turns: turns.map(({ session, seq }) => [session, seq]), reviewed });

export function offerUndo(message, undo, ondone) {
  async function action() {
    await undo();
    toast(t("Undone."));
    await ondone();
  }
  toast(message, "good", button(t("Undo"), action));
}

export async function applyLessons(lessons, turns, ondone) {
  const earlier = downloaded.get();
  const applied = await send("POST", "lessons", {}, { lessons: [...earlier, ...lessons] });
  downloaded.set(applied.download ? [...earlier, ...lessons] : []);
  if (applied.download) download(applied.download.name, applied.download.text);
  await mark(turns, true);
  async function undo() {
    if (applied.undo) await send("POST", "lessons", {}, { lessons: applied.undo });
    else downloaded.set(earlier);
    await mark(turns, false);
  }
  offerUndo(applied.download ? t("Downloaded. It applies once the file is deployed.") : t("Done. It applies from the next message."), undo, ondone);
  await ondone();
}
