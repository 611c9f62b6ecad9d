// Buttons and fields that are built in the browser.

import { changed, fill, h, icon } from "../dom.js";

/** @import { Attributes, Child } from "../dom.js" */

/**
 * Redraws an element only when what it shows has changed, so that other people's moves never
 * close a list or swallow a tap. Focus returns to the control with the same `data-key`.
 * @param {HTMLElement} element
 * @returns {(shown: unknown, build: () => Child) => void}
 */
export function redrawer(element) {
  return (shown, build) => {
    if (!changed(element, shown)) return;
    const focused = element.querySelector(":focus")?.getAttribute("data-key");
    fill(element, build());
    if (!focused) return;
    const same = element.querySelector(`[data-key="${CSS.escape(focused)}"]`);
    if (same instanceof HTMLElement) same.focus({ preventScroll: true });
  };
}

/**
 * A button that ignores taps while its command is under way.
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Attributes} [attributes]
 */
export function button(label, action, attributes = {}) {
  let busy = false;
  const key = attributes["aria-label"] ?? (typeof label === "string" ? label : null);
  const element = h(
    "button",
    { type: "button", "data-key": key, ...attributes, class: ["button", attributes.class] },
    label,
  );
  element.addEventListener("click", async () => {
    if (busy || element.getAttribute("aria-disabled") === "true") return;
    busy = true;
    try {
      await action();
    } finally {
      busy = false;
    }
  });
  return element;
}

/**
 * @param {string} picture
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes} [attributes]
 */
export function iconButton(picture, label, action, attributes = {}) {
  return button(icon(picture), action, {
    class: "button-quiet button-icon",
    "aria-label": label,
    title: label,
    ...attributes,
  });
}

let fieldsMade = 0;

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {Child} [hint]
 */
export function field(label, control, hint) {
  const id = `field-${fieldsMade++}`;
  control.id = id;
  control.dataset.key = label;
  if (hint) control.setAttribute("aria-describedby", `${id}-hint`);
  return h(
    "div",
    { class: "field" },
    h("label", { for: id }, label),
    control,
    hint ? h("p", { class: "field-hint", id: `${id}-hint` }, hint) : null,
  );
}

/**
 * @template Value
 * @param {[Value, string][]} choices
 * @param {Value} chosen
 * @param {(value: Value) => unknown} [onChange]
 */
export function dropDown(choices, chosen, onChange) {
  const select = h(
    "select",
    { onchange: () => onChange?.(choices[select.selectedIndex][0]) },
    choices.map(([value, words]) =>
      h("option", { value: value ?? "", selected: value === chosen }, words),
    ),
  );
  return select;
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 */
export function checkBox(label, checked, onChange) {
  const box = h("input", {
    type: "checkbox",
    checked,
    "data-key": label,
    onchange: () => onChange(box.checked),
  });
  return h("label", { class: "check" }, box, label);
}
