// Studio's own words. The English is in the code, and another language's file maps it to its own.

const CHOSEN = "turnout.language";
const wanted = localStorage.getItem(CHOSEN) ?? navigator.language;

export const language = wanted.split("-")[0] === "ar" ? "ar" : "en";
export const otherLanguage = language === "ar" ? "en" : "ar";
// Ids, amounts and dates in messages have Western digits, so the page's own figures do too.
export const locale = language === "ar" ? "ar-u-nu-latn" : "en-GB";

const labels = new Map(language === "en" ? [] : Object.entries(await read(language)));
Object.assign(document.documentElement, { lang: language, dir: language === "ar" ? "rtl" : "ltr" });

async function read(name) {
  return (await fetch(new URL(`../labels/${name}.json`, import.meta.url))).json();
}

/** A text or, if some value is an element, a list of texts and elements. */
export function t(english, values = {}) {
  const shown = (value) => (typeof value === "number" ? value.toLocaleString(locale) : value);
  const parts = (labels.get(english) ?? english).split(/\{(\w+)\}/).map((part, at) => (at % 2 ? shown(values[part]) : part));
  return parts.every((part) => typeof part === "string") ? parts.join("") : parts;
}

export function switchLanguage() {
  localStorage.setItem(CHOSEN, otherLanguage);
  location.reload();
}

/** Of a text that the configuration gives in one wording, or in one for each language. */
export const inLanguage = (text) => (typeof text === "string" ? text : (text?.[language] ?? Object.values(text ?? {})[0]));
