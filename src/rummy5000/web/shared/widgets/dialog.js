import { h, icon } from "../dom.js";
import { t } from "../words.js";

/** @import { Child } from "../dom.js" */

/**
 * Show a modal dialog. It leaves the page when closed: by `close()`, its Close button, Escape or
 * a tap outside it. The last three first send it a "cancel" event, which can keep it open.
 * @param {string} title
 * @param {...Child} content
 */
export function openDialog(title, ...content) {
  const close = h(
    "button",
    { class: "button button-quiet button-icon", type: "button", "aria-label": t("Close") },
    icon("close"),
  );
  const dialog = h(
    "dialog",
    { class: "dialog", "aria-label": title },
    h("div", { class: "dialog-header" }, h("h2", {}, title), close),
    content,
  );
  const cancel = () => {
    if (dialog.dispatchEvent(new Event("cancel", { cancelable: true }))) dialog.close();
  };
  close.addEventListener("click", cancel);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog && isOutside(dialog, event)) cancel();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Ask before doing something. If `until` is aborted, the question goes and the answer is no.
 * @param {{ title: string, text?: Child, yes: string, no?: string, danger?: boolean,
 *   until?: AbortSignal }} question
 * @returns {Promise<boolean>}
 */
export function confirmDialog({ title, text, yes, no = t("Cancel"), danger = false, until }) {
  const refuse = h("button", { class: "button", type: "button", autofocus: danger }, no);
  const agree = h(
    "button",
    {
      class: ["button", danger ? "button-danger" : "button-primary"],
      type: "button",
      autofocus: !danger,
    },
    yes,
  );
  const dialog = openDialog(
    title,
    text ? h("p", {}, text) : null,
    h("div", { class: "dialog-actions" }, refuse, agree),
  );
  until?.addEventListener("abort", () => dialog.close());
  refuse.addEventListener("click", () => dialog.close());
  agree.addEventListener("click", () => dialog.close("yes"));
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/**
 * @param {Element} element
 * @param {MouseEvent} event
 */
function isOutside(element, { clientX: x, clientY: y }) {
  const box = element.getBoundingClientRect();
  return x < box.left || x > box.right || y < box.top || y > box.bottom;
}
