// An icon on an iPhone's Home Screen has cookies of its own, so it starts as a stranger. A link
// cannot be opened in it from outside, so the private link is pasted in.

import { h } from "../../shared/dom.js";
import { setting } from "../../shared/settings.js";
import { button, field } from "../../shared/widgets/controls.js";
import { openDialog } from "../../shared/widgets/dialog.js";
import { t, withElements } from "../../shared/words.js";

export const onHomeScreen = Reflect.get(navigator, "standalone") === true;
/** Whether this icon has been linked, or its owner has chosen not to. */
export const settled = setting("homeScreenSettled", false);

export function offerLink() {
  const link = h("input", { required: true, autocomplete: "off", autocapitalize: "none" });
  const problem = h("p", { class: "field-error", role: "alert" });
  const address = h("strong", { translate: "no" }, location.host, h("wbr"), "/device");

  /** @param {Event} event */
  function follow(event) {
    event.preventDefault();
    const [path] = link.value.match(/\/device\/link\S*#[a-z0-9]+/) ?? [];
    if (path) location.assign(path);
    else problem.textContent = t("That is not a private link. Copy the whole link in Safari.");
  }

  const dialog = openDialog(
    t("Played in Safari before?"),
    h("p", {}, t("This icon starts with no games. To bring yours here:")),
    h(
      "ol",
      {},
      h("li", {}, withElements(t("In Safari, open {address}."), { address })),
      h("li", {}, t("Press “Make a private link”, then “Copy”.")),
      h("li", {}, t("Come back, and paste it below.")),
    ),
    h(
      "form",
      { class: "stack tight", onsubmit: follow },
      field(t("Private link"), link),
      problem,
      h(
        "div",
        { class: "dialog-actions" },
        button(t("Not now"), () => dialog.close()),
        h("button", { class: "button button-primary" }, t("Bring my games")),
      ),
    ),
  );
  dialog.addEventListener("close", () => settled.set(true));
}
