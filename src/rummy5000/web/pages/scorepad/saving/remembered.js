// What this browser holds for the open scorepad, so that a reload loses none of it.

import { pathOf } from "../../../shared/edition.js";
import { setting } from "../../../shared/settings.js";

/** The address of the open scorepad, whether it is one's own or only followed. */
export const HERE = pathOf(location);

/**
 * @template T
 * @param {"unsent" | "open" | "begun"} name
 */
export function remembered(name) {
  const byPad = setting(`scorepad.${name}`, /** @type {Record<string, T | undefined>} */ ({}));
  return {
    get: () => byPad.get()[HERE],
    watch: byPad.watch,
    /** @param {T | undefined} value */
    set: (value) => byPad.set({ ...byPad.get(), [HERE]: value }),
  };
}
