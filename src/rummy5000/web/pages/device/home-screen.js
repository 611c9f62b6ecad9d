// An icon on an iPhone's Home Screen has cookies of its own, so it starts as a stranger. A link
// cannot be opened in it from outside, so the private link is pasted in.

import { h, listItems } from "../../shared/dom.js";
import { setting } from "../../shared/settings.js";
import { field, form } from "../../shared/widgets/controls.js";
import { answerButton, dialogActions, openDialog } from "../../shared/widgets/dialog.js";
import { t, withElements } from "../../shared/words.js";

export const onHomeScreen = Reflect.get(navigator, "standalone") === true;
/** Whether this icon has been linked, or its owner has chosen not to. */
export const settled = setting("homeScreenSettled", false);

export function offerLink() {
  const link = h("input", { required: true, autocomplete: "off", autocapitalize: "none" });
  const address = h("strong", { translate: "no" }, location.host, h("wbr"), "/device");

  async function follow() {
    const [path] = link.value.match(/\/device\/link\S*#[a-z0-9]+/) ?? [];
    if (!path) return t("That is not a private link. Copy the whole link in Safari.");
    location.assign(path);
  }

  const steps = listItems([
    withElements(t("In Safari, open {address}."), { address }),
    t("Press “Make a private link”, then “Copy”."),
    t("Come back, and paste it below."),
  ]);
  const answers = dialogActions(
    answerButton(t("Not now"), ""),
    h("button", { class: "button button-primary" }, t("Bring my games")),
  );
  const dialog = openDialog(
    t("Played in Safari before?"),
    h("p", {}, t("This icon starts with no games. To bring yours here:")),
    h("ol", {}, steps),
    form(follow, field(t("Private link"), link), answers),
  );
  dialog.addEventListener("close", () => settled.set(true));
}
