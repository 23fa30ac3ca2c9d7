// Downloads a turn for `turnout eval`, or a session for `turnout test`.

import { get, send } from "../core/api.js";
import { ask } from "../core/dialog.js";
import { code, download, field, h, toast } from "../core/dom.js";
import { t } from "../core/labels.js";
import { toolInput } from "../teaching/picker.js";

export function askForCase(session, turn) {
  const picker = toolInput(t("Leave empty if no tool fits"));
  picker.input.value = turn.ended.result.tool ?? "";
  async function action() {
    const tools = [picker.input.value.trim()].filter(Boolean);
    const saved = await send("POST", "session/case", { session: session.id, ended: turn.ended.id }, { tools });
    download(`case-${saved.id}.jsonl`, `${JSON.stringify(saved)}\n`);
    if (saved.note) toast(t("Run alone, this case does not go where the turn went. Save the session as a test to keep all of it."), "warn");
  }
  const help = h("p.muted", t("Downloads this request, with the turns just before it, as one line for {command}.", { command: code("turnout eval") }));
  ask({ title: t("Save as a case"), body: [help, field(t("The right tool"), picker.input), picker.list], label: t("Download"), action });
}

export async function saveAsTest(session) {
  const { text } = await get("session/script", { session: session.id });
  download(`conversation-${session.epoch}.yml`, text);
}
