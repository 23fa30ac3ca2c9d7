// Bar charts made of links, so that a bar leads to its conversations and the page's direction turns them round.

import { h } from "../core/dom.js";
import { number } from "../core/format.js";

const MOST_LABELS = 7;

/** A round number at or above `value`, whose half is whole too. */
function ceiling(value) {
  const step = 10 ** Math.max(Math.floor(Math.log10(Math.max(value, 1))), 0);
  return [1, 2, 4, 6, 8, 10].map((times) => times * step).find((top) => top >= value && top % 2 === 0);
}

/** Each layer is `{label, tone, values, address(at)}`, the lowest first. `times` names the bars. */
function bars(layers, times, top, tabIndex) {
  function piece({ label, tone, values, address }, at) {
    const title = `${times[at]} · ${label}: ${number(values[at])}`;
    const element = h(`a.${tone}`, { href: address(at), title, "aria-label": title, tabIndex });
    element.style.height = `${(values[at] / top) * 100}%`;
    return element;
  }
  return h("div.columns", times.map((_, at) => h("div.column", layers.map((layer) => layer.values[at] > 0 && piece(layer, at)))));
}

export const sparkBars = (layer, times) => h("div.spark", bars([layer], times, Math.max(...layer.values, 1), -1));

export function stackedChart(layers, times) {
  const top = ceiling(Math.max(...times.map((_, at) => layers.reduce((sum, { values }) => sum + values[at], 0))));
  const every = Math.ceil(times.length / MOST_LABELS);
  const labels = times.map((time, at) => h("span", (times.length - 1 - at) % every === 0 && h("span", time)));
  const scale = [top, top / 2, 0].map((value) => h("span", number(value)));
  return h("div.chart", h("div.scale", { "aria-hidden": "true" }, scale), bars(layers, times, top, 0), h("div.times", { "aria-hidden": "true" }, labels));
}

export const legend = (layers) => h("ul.legend", layers.map(({ label, tone }) => h(`li.${tone}`, label)));
