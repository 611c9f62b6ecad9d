// Giving a link to other phones, for a table and a scorepad alike.

import { h, icon } from "../dom.js";
import { linkTo } from "../edition.js";
import { t } from "../words.js";
import { ask, orComplain } from "./ask.js";
import { button, field, PRIMARY } from "./controls.js";
import { copyField } from "./copy.js";
import { openDialog } from "./dialog.js";

/** @param {string} label @param {string} url */
export function linkField(label, url) {
  const link = h("input", { value: url, readonly: true, onfocus: () => link.select() });
  const copy = () => copyField(link);
  const share = () =>
    navigator
      .share({ title: "5000 Rummy", url })
      .catch(({ name }) => (name === "AbortError" ? undefined : copy()));
  const action =
    "share" in navigator
      ? button([icon("upload"), t("Share")], share)
      : button([icon("copy"), t("Copy")], copy);
  return h("div", { class: "with-button" }, field(label, link), action);
}

/** @param {string} title @param {string} address From the root. */
export const openLinkDialog = (title, address) =>
  openDialog(title, linkField(title, linkTo(address)));

/** @param {string} words @param {() => Promise<unknown>} opened */
export function networkOffer(words, opened) {
  const open = () => orComplain(() => ask("/network/open", { method: "POST" }).then(opened));
  return h(
    "div",
    { class: "notice notice-warning stack tight" },
    h("p", { class: "small" }, words),
    button([icon("wifi"), t("Open to the home network")], open, PRIMARY),
  );
}
