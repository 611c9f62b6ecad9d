// Entering a round as totals, on a keypad that also adds and subtracts.

import { h, icon } from "../../../shared/dom.js";
import { avatar } from "../../../shared/widgets/avatar.js";
import { figure, MOST_DIGITS, sumOf } from "../figures.js";

/** @import { Desk, Form } from "./round-dialog.js" */

/**
 * @param {Desk} desk
 * @returns {Form}
 */
export function totalsForm({ draft, pad, keep, complain, save }) {
  const { names } = pad();
  const sums = names.map(() => h("small", { class: "totals-sum" }));
  const fields = names.map((name, seat) =>
    h("input", {
      // A phone's own number pad has no minus, no plus and often no way to the next field.
      inputmode: "none",
      autocomplete: "off",
      maxlength: 80,
      value: draft.typed[seat],
      "aria-label": name,
      onfocus: () => turnTo(seat),
      oninput: () => take(seat),
      onblur: () => settle(seat),
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        if (seat === names.length - 1) save();
        else next();
      },
    }),
  );

  /** @param {number} seat */
  function turnTo(seat) {
    draft.seat = seat;
    for (const [other, field] of fields.entries()) {
      field.parentElement?.classList.toggle("totals-current", other === seat);
    }
    keep();
  }

  /** @param {number} seat */
  function showSum(seat) {
    const sum = /\d\s*[-+−]/.test(draft.typed[seat]) ? sumOf(draft.typed[seat]) : null;
    sums[seat].textContent = sum === null ? "" : `= ${figure(sum)}`;
  }

  /** @param {number} seat */
  function take(seat) {
    draft.typed[seat] = fields[seat].value;
    fields[seat].removeAttribute("aria-invalid");
    showSum(seat);
    complain("");
    keep();
  }

  /**
   * A sum gives way to its result, which fits the field.
   * @param {number} seat
   */
  function settle(seat) {
    const sum = sumOf(draft.typed[seat]);
    if (sum === null || !sums[seat].textContent || !document.hasFocus()) return;
    fields[seat].value = draft.typed[seat] = figure(sum, false);
    showSum(seat);
    keep();
  }

  /** @param {number} seat */
  function focus(seat) {
    fields[seat].focus();
    fields[seat].select();
  }

  function next() {
    focus((draft.seat + 1) % names.length);
  }

  /** @param {string} text An empty one rubs out. */
  function press(text) {
    const field = fields[draft.seat];
    const end = field.selectionEnd ?? 0;
    const start = field.selectionStart ?? 0;
    if (!text) field.setRangeText("", start === end ? Math.max(0, end - 1) : start, end, "end");
    // A plus after a selected score adds to it, where a digit replaces it.
    else field.setRangeText(text, text === "+" ? end : start, end, "end");
    if (field.selectionEnd === field.value.length) field.scrollLeft = field.scrollWidth;
    take(draft.seat);
  }

  /** @type {(face: string | Node, action: () => void, label?: string) => HTMLElement} */
  const key = (face, action, label) =>
    h(
      "button",
      {
        class: ["button", label && "keypad-aside"],
        type: "button",
        tabindex: -1, // a keyboard has these keys already
        "aria-label": label,
        onmousedown: (/** @type {Event} */ event) => event.preventDefault(), // the field keeps focus
        onclick: action,
      },
      face,
    );
  /** @param {string[]} texts */
  const digits = (...texts) => texts.map((text) => key(text, () => press(text)));

  for (const seat of names.keys()) showSum(seat);
  return {
    parts: [
      h(
        "div",
        { class: ["round-body totals-fields", names.length > 4 && "totals-crowded"] },
        names.map((name, seat) =>
          h("label", {}, avatar(name, seat), h("bdi", {}, name), sums[seat], fields[seat]),
        ),
      ),
      h(
        "div",
        { class: "round-keys keypad", role: "group", "aria-label": "Keypad" },
        digits("1", "2", "3"),
        key("⌫", () => press(""), "Rub out"),
        digits("4", "5", "6"),
        key(icon("plus"), () => press("+"), "Plus"),
        digits("7", "8", "9"),
        key(icon("minus"), () => press("−"), "Minus"),
        digits("00", "0"),
        key("Next player", next, "Next player"),
      ),
    ],
    shown: () => focus(draft.seat),
    async complete() {
      const seat = draft.typed.findIndex((text) => faultIn(text));
      if (seat < 0) return true;
      complain(`${names[seat]}${faultIn(draft.typed[seat])}`);
      fields[seat].setAttribute("aria-invalid", "true");
      focus(seat);
      return false;
    },
  };
}

/**
 * What is wrong with a typed score, in words that follow the player's name.
 * @param {string} text
 */
function faultIn(text) {
  const sum = sumOf(text);
  if (!text.trim()) return " has no score yet. Enter 0 if nothing was scored.";
  if (sum === null) return `’s score, “${text}”, is not a whole number.`;
  return Math.abs(sum) < 10 ** MOST_DIGITS ? "" : `’s score has more than ${MOST_DIGITS} digits.`;
}
