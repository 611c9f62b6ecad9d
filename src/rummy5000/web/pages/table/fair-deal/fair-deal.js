// The cut and the check of the deck. A game against bots has these too.

import { loadStyles } from "../../../shared/styles.js";
import { mountCut } from "./cut.js";
import { mountProof } from "./proof.js";

await loadStyles("pages/table/friends/friends");

/** @param {import("../../../transport/types.js").TablePage} page */
export function mount(page) {
  mountCut(page);
  mountProof(page);
}
