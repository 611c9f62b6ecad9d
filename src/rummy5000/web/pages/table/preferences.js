// The settings that only the table has, and the controls that change any setting.

import { h } from "../../shared/dom.js";
import { setting } from "../../shared/settings.js";
import { capitalised } from "../../shared/words.js";

/** @import { Setting } from "../../shared/settings.js" */

export const askBeforeDiscard = setting("askBeforeDiscard", true);
export const letterKeys = setting("letterKeys", true);
/** "slow", "normal" or "fast". Until it is chosen, the table's own speed applies. */
export const speed = setting("speed", "");

/**
 * @param {string} label
 * @param {Setting<boolean>} preference
 */
export function tickBox(label, preference) {
  const box = h("input", {
    type: "checkbox",
    checked: preference.get(),
    onchange: () => preference.set(box.checked),
  });
  return h("label", { class: "check" }, box, label);
}

/**
 * @param {string} label
 * @param {string[]} values
 * @param {string} chosen
 * @param {(value: string) => void} onChange
 */
export function segments(label, values, chosen, onChange) {
  return h(
    "div",
    { class: "menu-choice" },
    h("span", { "aria-hidden": true }, label),
    h(
      "div",
      { class: "segmented", role: "radiogroup", "aria-label": label },
      values.map((value) =>
        h(
          "label",
          {},
          h("input", {
            type: "radio",
            name: label,
            checked: value === chosen,
            onchange: () => onChange(value),
          }),
          h("span", {}, capitalised(value)),
        ),
      ),
    ),
  );
}
