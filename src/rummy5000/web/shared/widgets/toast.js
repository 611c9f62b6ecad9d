import { find, h } from "../dom.js";

const MOST_AT_ONCE = 3;
const tray = find(".toasts");

export const clearToasts = () => tray.replaceChildren();

/**
 * Say something briefly, to the eye and to screen readers.
 * @param {string} text
 * @param {{ error?: boolean }} [options]
 */
export function toast(text, { error = false } = {}) {
  // A modal dialog covers and silences the rest of the page, so the tray goes inside it.
  const home = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (tray.parentElement !== home) {
    home.append(tray);
    home.addEventListener("close", () => document.body.append(tray), { once: true });
  }

  for (const earlier of [...tray.children]) {
    if (earlier.textContent === text) earlier.remove();
  }
  if (tray.children.length >= MOST_AT_ONCE) tray.firstElementChild?.remove();

  const note = h("p", { class: ["toast", error && "toast-error"] }, text);
  tray.append(note);
  const readingTime = 2500 + 50 * text.length;
  setTimeout(() => note.remove(), readingTime);
}
