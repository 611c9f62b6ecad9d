// What the shell itself has to say, and the language that everything is said in.

import { pickedLanguage } from "../../shared/settings.js";
import { remembered } from "./remembered.js";

const COOKIE = "rummy5000-language";

const groups = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".shell-notices")]);

/** The picker's choice, or else the browser's. Safari keeps a script's cookie only a week. */
export function language() {
  const cookie = document.cookie.match(`${COOKIE}=([\\w-]+)`)?.[1];
  // The first release kept the choice apart from the settings.
  const picked = cookie || pickedLanguage.get() || remembered("language").get() || "";
  if (picked !== pickedLanguage.get()) pickedLanguage.set(picked);
  const wanted = [picked, ...navigator.languages];
  const codes = wanted.flatMap((tag) => [tag, tag.split("-")[0]]);
  return codes.find((code) => groups.some(({ lang }) => lang === code)) ?? "en";
}

export function showLanguage() {
  const code = language();
  document.documentElement.lang = code;
  for (const group of groups) group.hidden = group.lang !== code;
  const manifest = /** @type {HTMLLinkElement} */ (document.querySelector("[rel=manifest]"));
  manifest.href = `app/static/manifest-${code}.webmanifest`;
}

/**
 * @param {string} name One of those in notices.html.
 * @param {boolean} [shown]
 * @param {() => void} [action] Its button's.
 */
export function notify(name, shown = true, action = () => location.reload()) {
  for (const notice of document.querySelectorAll(`[data-notice="${name}"]`)) {
    notice.toggleAttribute("hidden", !shown);
    const button = notice.querySelector("button");
    if (button) button.onclick = action;
  }
}

/** @param {number} share From 0 to 1. */
export function showProgress(share) {
  for (const bar of document.querySelectorAll("progress")) bar.value = share;
}
