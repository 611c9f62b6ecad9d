// The set-up page's list of other people who will share this device.

import { fillOrHide, find, h } from "../../shared/dom.js";
import { iconButton } from "../../shared/widgets/controls.js";
import { t } from "../../shared/words.js";

/**
 * @param {string[]} names Those to start with. A blank one is seated under a number.
 * @param {() => void} onChange Someone was added or removed.
 */
export function peopleList(names, onChange) {
  const list = find("#people");
  const add = find("#add-person");
  const own = /** @type {HTMLInputElement} */ (find("#name"));
  const alone = own.placeholder;
  const most = Number(list.dataset.most);
  const inputs = () => [...list.querySelectorAll("input")];

  /** @param {string[]} typed */
  function show(typed) {
    fillOrHide(list, typed.map(row));
    add.hidden = typed.length >= most;
    own.placeholder = typed.length > 0 ? t("Player {number}", { number: 1 }) : alone;
  }

  /** @param {string} value @param {number} index */
  function row(value, index) {
    const label = t("Player {number}", { number: index + 2 });
    const remove = () => {
      show(typedNames().filter((_, other) => other !== index));
      add.focus();
      onChange();
    };
    return h(
      "li",
      { class: "line snug" },
      h("span", { class: `avatar seat-${index + 1}`, "aria-hidden": true }, index + 2),
      h("input", {
        name: "person",
        value,
        placeholder: label,
        "aria-label": label,
        maxlength: own.maxLength,
        autocapitalize: "words",
      }),
      iconButton("close", t("Remove player {number}", { number: index + 2 }), remove),
    );
  }

  const typedNames = () => inputs().map((input) => input.value);
  add.addEventListener("click", () => {
    show([...typedNames(), ""]);
    inputs().at(-1)?.focus();
    onChange();
  });
  show(names.slice(0, most));
  return typedNames;
}
