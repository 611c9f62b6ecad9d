import { t } from "../words.js";
import { toast } from "./toast.js";

/**
 * Copy a field's text. Over plain HTTP browsers withhold the clipboard, but they still copy a
 * selection; failing that, the text stays selected for the visitor to copy.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
export async function copyField(field) {
  field.select();
  field.setSelectionRange(0, field.value.length);
  let copied = true;
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    copied = document.execCommand("copy");
  }
  toast(copied ? t("Copied.") : t("It is selected: copy it from the field."));
}
