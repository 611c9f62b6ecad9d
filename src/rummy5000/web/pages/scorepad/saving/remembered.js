// What this browser holds for the open scorepad, so that a reload loses none of it.

import { pathOf } from "../../../shared/edition.js";
import { settingOf } from "../../../shared/settings.js";

/** @import { Change } from "../types.js" */

/** The address of the open scorepad, whether it is one's own or only followed. */
export const HERE = pathOf(location);

/** The changes that the server has yet to save. All of this browser's tabs share them. */
export const outbox = settingOf("scorepad.unsent", HERE, /** @type {Change[]} */ ([]));
