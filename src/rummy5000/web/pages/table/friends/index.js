// What a table gains when several people share it. The table page mounts this.

import { loadStyles } from "../../../shared/styles.js";
import { mount as mountFairDeal } from "../fair-deal/fair-deal.js";
import { mountLobby } from "../lobby/lobby.js";
import { mountAttention } from "./attention.js";
import { mountMenu } from "./menu.js";
import { mountNotices } from "./notices.js";
import { mountReactions } from "./reactions.js";

await Promise.all(["pages/table/lobby/lobby", "pages/table/lobby/chairs"].map(loadStyles));

/** @param {import("../../../transport/types.js").TablePage} page */
export function mount(page) {
  mountLobby(page);
  mountNotices(page);
  mountReactions(page);
  mountAttention(page);
  mountMenu(page);
  mountFairDeal(page);
}
