import { find, showNotice } from "../../shared/dom.js";
import { download } from "../../shared/download.js";
import { shell } from "../../shared/edition.js";
import { mergeSettings } from "../../shared/settings-backup.js";
import { asFailure, ask } from "../../shared/widgets/ask.js";
import { t } from "../../shared/words.js";

/** Every game in the file is played through. */
const RESTORE_MS = 600_000;

const picker = /** @type {HTMLInputElement} */ (find("#backup-file"));
const outcome = find("#outcome");

shell.isPersisted().then((kept) => find("#at-risk").toggleAttribute("hidden", kept));

find("#back-up").addEventListener("click", async () => {
  const body = JSON.stringify(mergeSettings({}));
  if (await download("/device/backup", { method: "POST", body })) shell.noteBackedUp();
});
find("#restore").addEventListener("click", () => picker.click());

picker.addEventListener("change", async () => {
  const [file] = picker.files ?? [];
  const size = Number(picker.dataset.most);
  if (!file) return;
  if (file.size > size * 2 ** 20) {
    return say(t("That is too large. The limit is {size} MB.", { size }), true);
  }
  say(t("Restoring…"));
  try {
    const { said, settings } = await ask("/device/restore", { body: file, patience: RESTORE_MS });
    mergeSettings(settings);
    say(said);
  } catch (error) {
    say(asFailure(error).message, true);
  }
  picker.value = "";
});

/** @param {string} words */
function say(words, failed = false) {
  outcome.classList.toggle("notice-error", failed);
  showNotice(outcome, words);
}
