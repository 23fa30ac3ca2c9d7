// What lessons would change, before they apply.

import { badge, code, h, words } from "../core/dom.js";
import { t } from "../core/labels.js";

const reached = (tools) => (tools.length ? tools.map((tool, at) => [at > 0 && " / ", code(tool)]) : t("no tool"));
const isRight = (tools, tool) => (tool === null ? tools.length === 0 : tools.length === 1 && tools[0] === tool);

function row({ text, tool, before, after }) {
  const [wasRight, right] = [isRight(before, tool), isRight(after, tool)];
  const good = wasRight ? badge(t("already right")) : badge(t("becomes right"), "good");
  const bad = wasRight ? badge(t("becomes wrong"), "bad") : badge(t("stays wrong"), "warn");
  const move = h("span.move", h("span.muted", reached(before)), h("span.arrow", { "aria-hidden": "true" }, "→"), h("span", reached(after)));
  return h("li", words(text), right ? good : bad, move);
}

export function drawPreview({ lessons, changes, checked, of }) {
  const scope = { n: checked, all: of };
  return [
    lessons.length > 0 && h("ul.changes.own", lessons.map(row)),
    changes.length
      ? [h("p.banner.warn", t("These examples and earlier lessons would go elsewhere:")), h("ul.changes.others", changes.map(row))]
      : h("p.banner.good", t("No example or earlier lesson would go elsewhere.")),
    h("p.muted.small", checked < of ? t("Checked: the {n} most like it, of {all}.", scope) : t("Checked: all {n}.", scope)),
  ];
}
