import { storageKey } from "../../shared/settings.js";
import { confirmDialog } from "../../shared/widgets/dialog.js";

const form = document.querySelector("#erase");
if (form instanceof HTMLFormElement) {
  // Until now a press would have erased without asking.
  form.querySelector("button")?.removeAttribute("disabled");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { question: title = "", text, yes = "" } = form.dataset;
    if (!(await confirmDialog({ title, text, yes, danger: true }))) return;
    try {
      forgetSettings();
    } finally {
      form.submit();
    }
  });
}

/** Or the next page would send the server this browser's copy of the name and settings. */
function forgetSettings() {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(storageKey(""))) localStorage.removeItem(key);
  }
}
