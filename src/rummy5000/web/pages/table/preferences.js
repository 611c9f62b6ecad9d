// The settings that only the table has, and the controls that change any setting.

import { h } from "../../shared/dom.js";
import { setting } from "../../shared/settings.js";
import { checkBox } from "../../shared/widgets/controls.js";

/** @import { Setting } from "../../shared/settings.js" */

export const askBeforeDiscard = setting("askBeforeDiscard", true);
export const letterKeys = setting("letterKeys", true);
/** "slow", "normal" or "fast". Until it is chosen, the table's own speed applies. */
export const speed = setting("speed", "");

/**
 * @param {string} label
 * @param {Setting<boolean>} preference
 */
export const preferenceBox = (label, { get, set }) => checkBox(label, get(), set);

/**
 * @param {string} label
 * @param {Record<string, string>} names By value.
 * @param {string} chosen
 * @param {(value: string) => void} onChange
 */
export function segments(label, names, chosen, onChange) {
  return h(
    "div",
    { class: "menu-choice" },
    h("span", { "aria-hidden": true }, label),
    h(
      "div",
      { class: "segmented", role: "radiogroup", "aria-label": label },
      Object.entries(names).map(([value, name]) =>
        h(
          "label",
          {},
          h("input", {
            type: "radio",
            name: label,
            checked: value === chosen,
            onchange: () => onChange(value),
          }),
          h("span", {}, name),
        ),
      ),
    ),
  );
}
