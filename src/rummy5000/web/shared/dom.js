// Building elements. Strings always become text, never markup.

import { onSite } from "./edition.js";

/** @typedef {Node | string | number | false | null | undefined | Child[]} Child */
/** @typedef {Record<string, unknown>} Attributes */

const ADDRESSES = ["href", "action", "src"];

/**
 * `h("button", { class: "button", disabled: busy, onclick: deal }, "Deal")`
 *
 * A key that starts with "on" adds a listener, and one that starts with "--" sets a CSS variable.
 * `class` may be a list with falsy gaps. Null leaves an attribute out, and so does false, except
 * for "aria-" attributes, where it is a value.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * Like `h`, for SVG.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @type {(name: string, attributes: Attributes, ...children: Child[]) => HTMLElement} */
export const group = (name, attributes, ...children) =>
  h("div", { ...attributes, role: "group", "aria-label": name }, children);

/** @param {string} words For screen readers alone. */
export const spoken = (words) => h("span", { class: "visually-hidden" }, words);

/** @param {...Child} content For the eye alone. */
export const unspoken = (...content) => h("span", { "aria-hidden": true }, content);

/** @param {Child[]} items */
export const listItems = (items) => items.map((item) => h("li", {}, item));

/**
 * Replace an element's children.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...nodes(children));
}

/** Like `fill`, for an element that is hidden while it has no words. @type {typeof fill} */
export function fillOrHide(parent, ...children) {
  fill(parent, children);
  parent.toggleAttribute("hidden", !parent.textContent);
}

/** Fill a page's notice and bring it into sight, or hide it. @type {typeof fill} */
export function showNotice(notice, ...content) {
  fillOrHide(notice, content);
  notice.scrollIntoView({ block: "nearest" });
}

/**
 * The element that the page's template is known to hold.
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {HTMLElement}
 */
export function find(selector, root = document) {
  const element = root.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {HTMLElement} */ (element);
}

/** @param {string} name An id in img/icons.svg. */
export function icon(name) {
  const picture = svg("use", { href: `${document.documentElement.dataset.icons}#${name}` });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, picture);
}

/**
 * @template {HTMLElement | SVGElement} Built
 * @param {Built} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  setAttributes(element, attributes);
  element.append(...nodes(children));
  return element;
}

/**
 * Change attributes, written as for `h`. What `h` would leave out is taken away.
 * @param {HTMLElement | SVGElement} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) {
      element.removeAttribute(name);
    } else if (name.startsWith("on")) {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (name.startsWith("--")) {
      element.style.setProperty(name, String(value));
    } else if (Array.isArray(value)) {
      element.setAttribute(name, value.filter(Boolean).join(" "));
    } else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else {
      element.setAttribute(name, ADDRESSES.includes(name) ? onSite(String(value)) : String(value));
    }
  }
}

/**
 * Set or clear `data-` attributes, which the style sheets read.
 * @param {Element} element
 * @param {Record<string, unknown>} flags
 */
export function flag(element, flags) {
  for (const [name, on] of Object.entries(flags)) {
    element.toggleAttribute(`data-${name}`, Boolean(on));
  }
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} lengths CSS variables, in pixels.
 */
export function setLengths(element, lengths) {
  for (const [name, pixels] of Object.entries(lengths)) {
    element.style.setProperty(`--${name}`, `${pixels}px`);
  }
}

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child === null || child === undefined) return [];
  return [child instanceof Node ? child : String(child)];
}

/** What each element last showed. @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Whether an element needs drawing again, given all that its looks depend on.
 * @param {Element} element
 * @param {...unknown} inputs
 */
export function changed(element, ...inputs) {
  const signature = JSON.stringify(inputs);
  if (drawn.get(element) === signature) return false;
  drawn.set(element, signature);
  return true;
}
