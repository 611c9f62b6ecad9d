// Entering a round as totals, on a keypad that also adds and subtracts.

import { group, h, icon } from "../../../shared/dom.js";
import { avatar } from "../../../shared/widgets/avatar.js";
import { bareButton } from "../../../shared/widgets/controls.js";
import { figure, t } from "../../../shared/words.js";
import { bareFigure, MOST_DIGITS, sumOf } from "../figures.js";
import { connection } from "../saving/connection.js";

/** @import { Context, Form } from "./round-dialog.js" */

/**
 * @param {Context} context
 * @returns {Form}
 */
export function totalsForm({ draft, keep, complain, save }) {
  const { names } = connection.pad;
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
    fields[seat].value = draft.typed[seat] = bareFigure(sum);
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
  function key(face, onclick, label) {
    const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
    const look = { class: ["button", label && "keypad-aside"], "aria-label": label };
    // The field keeps the focus, and Tab passes these by: a keyboard has the same keys.
    return bareButton(null, { ...look, tabindex: -1, onmousedown, onclick }, face);
  }
  /** @param {string[]} texts */
  const digits = (...texts) => texts.map((text) => key(text, () => press(text)));

  /** @type {(name: string, seat: number) => HTMLElement} */
  const row = (name, seat) =>
    h("label", { class: "line" }, avatar(name, seat), h("bdi", {}, name), sums[seat], fields[seat]);

  for (const seat of names.keys()) showSum(seat);
  const look = ["round-body totals-fields grid close", names.length > 4 && "totals-crowded"];
  const keypad = group(
    t("Keypad"),
    { class: "round-keys keypad" },
    [digits("1", "2", "3"), key("⌫", () => press(""), t("Rub out"))],
    [digits("4", "5", "6"), key(icon("plus"), () => press("+"), t("Plus"))],
    [digits("7", "8", "9"), key(icon("minus"), () => press("−"), t("Minus"))],
    [digits("00", "0"), key(t("Next player"), next, t("Next player"))],
  );
  return {
    parts: [h("div", { class: look }, names.map(row)), keypad],
    shown: () => focus(draft.seat),
    async complete() {
      const faults = draft.typed.map((text, seat) => faultIn(text, names[seat]));
      const seat = faults.findIndex(Boolean);
      if (seat < 0) return true;
      complain(faults[seat]);
      fields[seat].setAttribute("aria-invalid", "true");
      focus(seat);
      return false;
    },
  };
}

/**
 * What is wrong with a typed score, if anything.
 * @param {string} text
 * @param {string} name
 */
function faultIn(text, name) {
  const sum = sumOf(text);
  if (!text.trim()) return t("{name} has no score yet. Enter 0 if nothing was scored.", { name });
  if (sum === null) return t("{name}’s score, “{text}”, is not a whole number.", { name, text });
  if (Math.abs(sum) < 10 ** MOST_DIGITS) return "";
  return t("{name}’s score has more than {most} digits.", { name, most: MOST_DIGITS });
}
