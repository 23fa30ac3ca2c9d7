// Choosing a tool among any number.

import { get } from "../core/api.js";
import { fill, h, option } from "../core/dom.js";
import { randomId } from "../core/kept.js";
import { inLanguage } from "../core/labels.js";

/** A field that offers the tools which match what is typed. */
export function toolInput(placeholder) {
  const list = h("datalist", { id: `tools-${randomId()}` });
  async function offer() {
    const { tools } = await get("catalog/tools", { search: input.value });
    fill(list, tools.map((tool) => option(tool.id, inLanguage(tool.title) || tool.description.slice(0, 80))));
  }
  const input = h("input", { list: list.id, dir: "auto", autocomplete: "off", placeholder, oninput: offer, onfocus: offer });
  return { input, list };
}
