import { h } from "../dom.js";
import { holds } from "../taps.js";
import { t } from "../words.js";
import { button, form, iconButton } from "./controls.js";

/** @import { Child } from "../dom.js" */

/** Or a double tap would take an answer for the button of the same name that asked for it. */
const UNKEYED = { "data-key": null };

/**
 * Show a modal dialog. It leaves the page when closed: by `close()`, its Close button, Escape or
 * a tap outside it. The last three first send it a "cancel" event, which can keep it open.
 * @param {string} title
 * @param {...Child} content
 */
export function openDialog(title, ...content) {
  const cancel = () => cancelDialog(dialog);
  const close = iconButton("close", t("Close"), cancel, UNKEYED);
  const dialog = h(
    "dialog",
    { class: "dialog", "aria-label": title },
    h("div", { class: "dialog-header line spread" }, h("h2", {}, title), close),
    content,
  );
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog && !holds(dialog.getBoundingClientRect(), event)) cancel();
  });
  return showUntilClosed(dialog);
}

/** @param {HTMLDialogElement} dialog */
export function showUntilClosed(dialog) {
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** The buttons at a dialog's foot. @param {...Child} buttons */
export const dialogActions = (...buttons) => h("div", { class: "dialog-actions" }, buttons);

/** @param {HTMLDialogElement} dialog */
export function cancelDialog(dialog) {
  if (dialog.dispatchEvent(new Event("cancel", { cancelable: true }))) dialog.close();
}

/**
 * Resolves to what the dialog was closed with, which is "" if it was dismissed.
 * @param {HTMLDialogElement} dialog
 * @param {AbortSignal} [until] Dismisses it.
 * @returns {Promise<string>}
 */
export function answerTo(dialog, until) {
  until?.addEventListener("abort", () => dialog.close());
  return new Promise((done) => dialog.addEventListener("close", () => done(dialog.returnValue)));
}

/**
 * A button that closes its dialog with an answer.
 * @param {Child} label
 * @param {string} answer
 * @param {import("../dom.js").Attributes} [look]
 */
export function answerButton(label, answer, look) {
  const element = button(label, () => element.closest("dialog")?.close(answer), {
    ...UNKEYED,
    ...look,
  });
  return element;
}

/**
 * A form that stays open, with the reason, until it is accepted.
 * @param {{ title: string, yes: string, send: () => Promise<string | undefined> }} question
 * @param {...Child} content
 */
export function formDialog({ title, yes, send }, ...content) {
  const sendAndClose = async () => (await send()) ?? void dialog.close();
  const submit = h("button", { class: "button button-primary" }, yes);
  const dialog = openDialog(title, form(sendAndClose, content, submit));
}

/**
 * Ask before doing something. If `until` is aborted, the question goes and the answer is no.
 * @param {{ title: string, text?: Child, yes: string, no?: string, danger?: boolean,
 *   until?: AbortSignal }} question
 * @returns {Promise<boolean>}
 */
export async function confirmDialog({ title, text, yes, no = t("Cancel"), danger = false, until }) {
  const look = { class: danger ? "button-danger" : "button-primary", autofocus: !danger };
  const answers = [answerButton(no, "", { autofocus: danger }), answerButton(yes, "yes", look)];
  const words = text ? h("p", {}, text) : null;
  const dialog = openDialog(title, words, dialogActions(answers));
  return (await answerTo(dialog, until)) === "yes";
}
