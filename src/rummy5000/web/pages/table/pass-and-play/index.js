// What a table gains when several people share this device. The table decides when a hand is sent.

import { loadStyles } from "../../../shared/styles.js";
import { mountCover } from "./cover.js";
import { mountMenu } from "./menu.js";

await loadStyles("pages/table/pass-and-play/cover");

/** @param {import("../../../transport/types.js").TablePage} page */
export function mount(page) {
  mountCover(page);
  mountMenu(page);
}
