// Sentences in the page's language. The English is the key, and must be a literal to be extracted.

/** @import { Child } from "./dom.js" */
/** @typedef {Record<string, string | number>} Values */
/** @typedef {{ form: (count: number) => number, entries: Record<string, string[]> }} Catalogue */

/** @type {Catalogue} Set by the script that web/catalogue.py writes. */
const { form, entries } = Reflect.get(globalThis, "rummy5000Words");

export const LANGUAGE = document.documentElement.lang;

const PLACEHOLDER = /\{(\w+)\}/g;
/** @type {string} */
const THOUSANDS = tc("between thousands, as in 5,000", ",");

/**
 * `t("{name} went out.", { name })`
 * @param {string} english
 * @param {Values} [values]
 */
export function t(english, values) {
  return filled(entries[english]?.[0] ?? english, values);
}

/**
 * `tn("{count} card", "{count} cards", 3)`
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Values} [values]
 */
export function tn(one, many, count, values) {
  const size = Math.abs(count);
  return filled(entries[one]?.[form(size)] ?? (size === 1 ? one : many), { count, ...values });
}

/**
 * For English with two meanings: `tc("a tie", "Draw")`.
 * @param {string} context
 * @param {string} english
 * @param {Values} [values]
 */
export function tc(context, english, values) {
  return filled(entries[`${context}\u0004${english}`]?.[0] ?? english, values);
}

/**
 * A sentence with elements in it: `withElements(t("Read {rules} first."), { rules: link })`.
 * @param {string} sentence
 * @param {Record<string, Child>} elements
 * @returns {Child[]}
 */
export function withElements(sentence, elements) {
  return sentence
    .split(PLACEHOLDER)
    .map((part, at) => (at % 2 ? (elements[part] ?? `{${part}}`) : part));
}

/**
 * Grouped as the server groups them, which `Intl` would not always match.
 * @param {number} value
 */
export function number(value) {
  return value.toLocaleString("en").replaceAll(",", THOUSANDS);
}

/** With a true minus sign. @param {number} points */
export const figure = (points) => number(points).replace("-", "−");

/** @param {number} points */
export const signed = (points) => (points < 0 ? figure(points) : `+${figure(points)}`);

/** "Mar 4, 7:30 PM" @param {number | Date} time */
export const when = (time) =>
  new Date(time).toLocaleString(LANGUAGE, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });

/**
 * "a, b and c"
 * @param {string[]} items
 * @param {"and" | "or"} [word]
 */
export function listed(items, word = "and") {
  if (items.length < 2) return items.join();
  const first = items.slice(0, -1).join(tc("between the items of a list", ", "));
  const ends = { first, last: items[items.length - 1] };
  return word === "and" ? t("{first} and {last}", ends) : t("{first} or {last}", ends);
}

/** @param {string} words */
export function capitalised(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/**
 * @param {string} pattern
 * @param {Values} [values]
 * @returns {string}
 */
function filled(pattern, values = {}) {
  return pattern.replace(PLACEHOLDER, (placeholder, name) => {
    const value = values[name] ?? placeholder;
    return typeof value === "number" ? number(value) : value;
  });
}
