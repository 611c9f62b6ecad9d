// The read-only link, for the others at the table.

import { fill, h } from "../../shared/dom.js";
import { ask, orComplain } from "../../shared/widgets/ask.js";
import { openDialog } from "../../shared/widgets/dialog.js";
import { linkField, networkOffer } from "../../shared/widgets/sharing.js";
import { t } from "../../shared/words.js";
import { HERE } from "./saving/remembered.js";

export async function share() {
  const content = h("div", { class: "stack" });

  async function load() {
    const { link, qr, closed } = await ask(`${HERE}/share`);
    const code = { class: "qr", src: qr, width: 192, height: 192 };
    fill(
      content,
      closed && networkOffer(t("For now, only this computer can reach the scorepad."), load),
      h("img", { ...code, alt: t("QR code of the read-only link") }),
      linkField(t("Read-only link"), link),
    );
  }

  const words = t(
    "Anyone with this link sees the scores as you enter them, and cannot change them.",
  );
  await orComplain(() =>
    load().then(() => openDialog(t("Follow the scores"), h("p", {}, words), content)),
  );
}
