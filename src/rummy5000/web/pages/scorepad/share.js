// The read-only link, for the others at the table.

import { fill, h, icon } from "../../shared/dom.js";
import { ask, orComplain } from "../../shared/widgets/ask.js";
import { button, field } from "../../shared/widgets/controls.js";
import { copyField } from "../../shared/widgets/copy.js";
import { openDialog } from "../../shared/widgets/dialog.js";
import { t } from "../../shared/words.js";
import { HERE } from "./saving/remembered.js";

export async function share() {
  const content = h("div", { class: "stack" });

  async function load() {
    const { link, qr, closed } = await ask(`${HERE}/share`);
    const address = h("input", { readonly: true, value: link, onfocus: () => address.select() });
    fill(
      content,
      h(
        "p",
        {},
        t("Anyone with this link sees the scores as you enter them, and cannot change them."),
      ),
      closed &&
        h(
          "div",
          { class: "notice notice-warning stack tight" },
          h("p", { class: "small" }, t("For now, only this computer can reach the scorepad.")),
          button([icon("wifi"), t("Open to the home network")], () => orComplain(openToNetwork), {
            class: "button-primary",
          }),
        ),
      h("img", { class: "pad-qr", src: qr, alt: t("QR code of the read-only link") }),
      h(
        "div",
        { class: "pad-link" },
        field(t("Read-only link"), address),
        button([icon("copy"), t("Copy")], () => copyField(address)),
      ),
    );
  }

  async function openToNetwork() {
    await ask("/network/open", { method: "POST" });
    await load();
  }

  await orComplain(async () => {
    await load();
    openDialog(t("Follow the scores"), content);
  });
}
