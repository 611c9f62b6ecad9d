// Ways in which a scorer could lose the page by accident, when it may not be able to load again.

import { download } from "../../../shared/download.js";
import { orComplain, UNREACHABLE } from "../../../shared/widgets/ask.js";
import { cancelDialog } from "../../../shared/widgets/dialog.js";
import { toast } from "../../../shared/widgets/toast.js";
import { connection } from "./connection.js";

const OVER_THE_PAD = "dialog";

/** While a dialog is open the history has one more entry, which Back uses up in closing it. */
export function closeDialogsOnBack() {
  const openDialogs = () => [...document.querySelectorAll("dialog[open]")];
  function addEntry() {
    if (openDialogs().length && history.state !== OVER_THE_PAD) history.pushState(OVER_THE_PAD, "");
  }
  new MutationObserver(addEntry).observe(document.body, { childList: true });
  addEventListener("popstate", ({ state }) => {
    if (state === OVER_THE_PAD) return;
    const top = /** @type {HTMLDialogElement | undefined} */ (openDialogs().at(-1));
    // With none open, the entry was left over from a dialog that was closed in another way.
    if (!top) return history.back();
    cancelDialog(top);
    addEntry();
  });
}

/** With no connection a link would replace the scorepad with the browser's error page. */
export function guardLinks() {
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link) return;
    if (link.hasAttribute("download")) {
      event.preventDefault();
      orComplain(async () => {
        await connection.requireSaved();
        await download(link.href);
      });
    } else if (connection.status === "lost") {
      event.preventDefault();
      toast(UNREACHABLE, { error: true });
    }
  });
}
