// Handing the player a file.

import { h, icon } from "./dom.js";
import { onSite, POCKET } from "./edition.js";
import { button, PRIMARY } from "./widgets/controls.js";
import { answerTo, dialogActions, openDialog } from "./widgets/dialog.js";
import { toast } from "./widgets/toast.js";
import { t } from "./words.js";

/** @param {string} href */
const save = (href, name = "") => h("a", { href, download: name }).click();

/**
 * @param {string} address
 * @param {RequestInit} [request] For the pocket edition's own pages.
 * @returns {Promise<boolean>} Whether the file was handed over.
 */
export async function download(address, request) {
  if (!POCKET) {
    save(address);
    return true;
  }
  // Chromium sends a download straight to the network, past the service worker.
  const response = await fetch(onSite(address), request);
  if (!response.ok) {
    const { detail } = await response.json().catch(() => ({}));
    toast(detail ?? t("That did not work"), { error: true });
    return false;
  }
  const named = response.headers.get("Content-Disposition")?.split("UTF-8''")[1];
  const name = decodeURIComponent(named ?? address.split("/").at(-1) ?? "");
  const content = await response.blob();
  const file = new File([content], name, { type: content.type.split(";")[0] });
  const onPhone = matchMedia("(pointer: coarse)").matches;
  if (onPhone && navigator.canShare?.({ files: [file] })) return offerToShare(file);
  save(URL.createObjectURL(file), name);
  return true;
}

/**
 * An app on an iPhone's Home Screen may have no downloads, and its share sheet needs a fresh tap.
 * @param {File} file
 */
async function offerToShare(file) {
  const share = () =>
    navigator.share({ files: [file] }).then(
      () => dialog.close("taken"),
      ({ name }) => name === "AbortError" || toast(t("That did not work"), { error: true }),
    );
  const saveHere = () => {
    save(URL.createObjectURL(file), file.name);
    dialog.close("taken");
  };
  const ways = dialogActions(
    button([icon("download"), t("Download")], saveHere),
    button([icon("upload"), t("Share")], share, PRIMARY),
  );
  const dialog = openDialog(t("Your file is ready"), h("p", {}, h("bdi", {}, file.name)), ways);
  return (await answerTo(dialog)) === "taken";
}
