// The puzzles' page shows the player's record, and sends it with the choice of a theme.

import { fillOrHide, find } from "../../shared/dom.js";
import { figures, kept, sendRecordWith } from "./record.js";

for (const form of document.forms) {
  if (form.hasAttribute("data-next")) sendRecordWith(form);
}

const show = () => fillOrHide(find(".puzzle-record"), kept.get().tried > 0 && figures());

// Also when the browser's Back button brings the page out of its cache.
addEventListener("pageshow", show);
kept.watch(show);
show();
