// The rules page, which can save its rules and prints on one sheet. The editor opens it with #print.

import { find, h } from "../../shared/dom.js";
import { onSite, showAddress } from "../../shared/edition.js";
import { asFailure, orComplain } from "../../shared/widgets/ask.js";
import { field } from "../../shared/widgets/controls.js";
import { formDialog } from "../../shared/widgets/dialog.js";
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
    const send = () =>
      saveAs(input.value).then(
        () => "",
        (error) => asFailure(error).message,
      );
    const question = { title: t("Save these rules"), yes: t("Save"), send };
    formDialog(question, field(t("Name these rules"), input));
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
