// The rules page, which can save its rules and prints on one sheet. The editor opens it with #print.

import "../../shared/taps.js";
import { find, h } from "../../shared/dom.js";
import { onSite, showAddress } from "../../shared/edition.js";
import { orComplain } from "../../shared/widgets/ask.js";
import { field } from "../../shared/widgets/controls.js";
import { openDialog } from "../../shared/widgets/dialog.js";
import { t } from "../../shared/words.js";
import { checkRules, saveSet } from "./editor/server.js";

/** @param {DOMStringMap} data */
function offerToSave({ rules = "", longest }) {
  const { name, changes } = JSON.parse(rules);
  /** @param {string} name */
  async function saveAs(name) {
    const saved = await saveSet({ name, rules: changes });
    if (saved) location.replace(onSite((await checkRules({ name, rules: changes })).links.read));
    return saved;
  }
  return orComplain(async () => {
    if (name && (await saveAs(name))) return;
    const input = h("input", { value: name, maxlength: longest, required: true, autofocus: true });
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      orComplain(() => saveAs(input.value));
    };
    const agree = h("button", { class: "button button-primary" }, t("Save"));
    const form = h(
      "form",
      { class: "stack", onsubmit },
      field(t("Name these rules"), input),
      agree,
    );
    openDialog(t("Save these rules"), form);
  });
}

const save = document.getElementById("save");
save?.addEventListener("click", () => offerToSave(save.dataset));

find("#print").addEventListener("click", () => print());

if (location.hash === "#print") {
  showAddress(location.href.split("#")[0]);
  // The cards are drawn from a file that arrives after this script.
  addEventListener("load", () => print());
}
