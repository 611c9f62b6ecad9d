// How far this browser has read at each table.

import { settingOf } from "../../../shared/settings.js";
import { id } from "../page.js";

const TABLES_KEPT = 100;

/** @param {"positionSeen" | "messagesRead"} name What is being read. */
export const bookmark = (name) => settingOf(name, id, 0, TABLES_KEPT);
