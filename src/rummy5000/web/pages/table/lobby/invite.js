import { fill, h } from "../../../shared/dom.js";
import { ask } from "../../../shared/widgets/ask.js";
import { linkField, networkOffer } from "../../../shared/widgets/sharing.js";
import { t, withElements } from "../../../shared/words.js";
import { id } from "../page.js";

const RETRY_MS = 3000;

/** The link, its QR code and the short code, and the button that lets phones reach them. */
export function invitation() {
  const element = h("div", { class: "stack" });
  const reopened = () => load().then(() => element.querySelector("input")?.focus());

  async function load() {
    try {
      const [invite, reach] = await Promise.all([ask(`/t/${id}/invite`), ask("/network")]);
      const faraway = { class: "small", href: "/other-homes", target: "_blank" };
      fill(
        element,
        reach.can_open &&
          networkOffer(t("For now, only this computer can reach the table."), reopened),
        h("div", { class: "invite-codes line" }, codes(invite)),
        linkField(t("Invite link"), invite.link),
        !invite.link.startsWith("https:") && h("a", faraway, t("Play with other homes")),
      );
    } catch {
      if (element.isConnected) setTimeout(load, RETRY_MS);
    }
  }

  fill(
    element,
    h("div", { class: "invite-codes" }),
    linkField(t("Invite link"), `${location.origin}/t/${id}`),
  );
  load();
  return element;
}

/** @param {{ link: string, code: string | null, qr: string }} invite */
function codes({ link, code, qr }) {
  const address = h("strong", { translate: "no" }, new URL(link).host, h("wbr"), "/join");
  const how = withElements(t("Scan the square, or type the code at {address}"), { address });
  const typed = [
    h("p", { class: "eyebrow" }, t("Table code")),
    h("p", { class: "invite-code", translate: "no" }, code),
    h("p", { class: "small muted" }, how),
  ];
  return [
    h("img", { class: "qr", src: qr, alt: t("QR code for this table"), width: 132, height: 132 }),
    code && h("div", { class: "grow" }, typed),
  ];
}
