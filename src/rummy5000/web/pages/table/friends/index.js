// What a table gains when several people share it. The table page mounts this.

import { loadStyles } from "../../../shared/styles.js";
import { mount as mountFairDeal } from "../fair-deal/fair-deal.js";
import { mountLobby } from "../lobby/lobby.js";
import { menuItems } from "../menu.js";
import { mountAttention } from "./attention.js";
import { friendsItems } from "./menu.js";
import { mountNotices } from "./notices.js";
import { mountReactions } from "./reactions.js";

await Promise.all(["pages/table/lobby/lobby", "pages/table/lobby/chairs"].map(loadStyles));

export function mount() {
  mountLobby();
  mountNotices();
  mountReactions();
  mountAttention();
  menuItems.push(friendsItems);
  mountFairDeal();
}
