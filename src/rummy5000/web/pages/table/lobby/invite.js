import { fill, h, icon } from "../../../shared/dom.js";
import { asFailure, ask } from "../../../shared/widgets/ask.js";
import { button, field } from "../../../shared/widgets/controls.js";
import { copyField } from "../../../shared/widgets/copy.js";
import { t, withElements } from "../../../shared/words.js";

const RETRY_MS = 3000;

/**
 * The link, its QR code and the short code, and the button that lets phones reach them.
 * @param {string} tableId
 */
export function invitation(tableId) {
  const value = `${location.origin}/t/${tableId}`;
  const link = h("input", { value, readonly: true, onfocus: () => link.select() });
  const codes = h("div", { class: "invite-codes" });
  const network = h("div", { class: "notice notice-warning stack tight", hidden: true });
  const problem = h("p", { class: "field-error", role: "alert", hidden: true });
  const faraway = h(
    "a",
    { class: "small", href: "/other-homes", target: "_blank", hidden: true },
    t("Play with other homes"),
  );
  const element = h(
    "div",
    { class: "stack" },
    network,
    problem,
    codes,
    h(
      "div",
      { class: "with-button" },
      field(t("Invite link"), link),
      "share" in navigator
        ? button([icon("upload"), t("Share")], share)
        : button([icon("copy"), t("Copy")], () => copyField(link)),
    ),
    faraway,
  );

  async function share() {
    try {
      await navigator.share({ title: "5000 Rummy", url: link.value });
    } catch (error) {
      if (/** @type {Error} */ (error).name !== "AbortError") await copyField(link);
    }
  }

  async function load() {
    try {
      const [invite, reach] = await Promise.all([ask(`/t/${tableId}/invite`), ask("/network")]);
      link.value = invite.link;
      network.hidden = !reach.can_open;
      faraway.hidden = invite.link.startsWith("https:");
      showCodes(invite);
    } catch {
      if (element.isConnected) setTimeout(load, RETRY_MS);
    }
  }

  /** @param {{ link: string, code: string | null, qr: string }} invite */
  function showCodes({ link: address, code, qr }) {
    fill(
      codes,
      h("img", { src: qr, alt: t("QR code for this table"), width: 132, height: 132 }),
      code &&
        h(
          "div",
          {},
          h("p", { class: "eyebrow" }, t("Table code")),
          h("p", { class: "invite-code", translate: "no" }, code),
          h(
            "p",
            { class: "small muted" },
            withElements(t("Scan the square, or type the code at {address}"), {
              address: h("strong", { translate: "no" }, new URL(address).host, h("wbr"), "/join"),
            }),
          ),
        ),
    );
  }

  async function openToNetwork() {
    try {
      await ask("/network/open", { method: "POST" });
      problem.hidden = true;
      await load();
      link.focus();
    } catch (error) {
      fill(problem, asFailure(error).message);
      problem.hidden = false;
    }
  }

  fill(
    network,
    h("p", { class: "small" }, t("For now, only this computer can reach the table.")),
    button([icon("wifi"), t("Open to the home network")], openToNetwork, {
      class: "button-primary",
    }),
  );
  load();
  return element;
}
