import { setting } from "../../shared/settings.js";

/** The names of the lessons finished in this browser. */
export const finished = setting("lessons", /** @type {string[]} */ ([]));
