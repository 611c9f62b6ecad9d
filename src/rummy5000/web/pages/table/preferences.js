// The settings that only the table has.

import { setting } from "../../shared/settings.js";
import { checkBox } from "../../shared/widgets/controls.js";

/** @import { Setting } from "../../shared/settings.js" */

export const askBeforeDiscard = setting("askBeforeDiscard", true);
export const markCards = setting("markCards", true);
export const letterKeys = setting("letterKeys", true);
/** "slow", "normal" or "fast". Until it is chosen, the table's own speed applies. */
export const speed = setting("speed", "");

/**
 * @param {string} label
 * @param {Setting<boolean>} preference
 */
export const preferenceBox = (label, { get, set }) => checkBox(label, get(), set);
