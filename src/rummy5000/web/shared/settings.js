// Preferences kept in this browser. Where storage is blocked they last as long as the page.

/**
 * @template T
 * @typedef {object} Setting
 * @property {() => T} get
 * @property {(value: T) => void} set
 * @property {(listener: (value: T) => void) => void} watch Calls the listener after each change.
 */

/** What follows the player: to the server's copy, and into the pocket edition's backup. */
export const CARRIED = /** @type {const} */ ([
  ...["theme", "fourColour", "largeCards", "sound", "language", "name"],
  ...["setup", "rulesName", "dealer", "sharers", "staysWith", "lessons", "tips", "puzzles"],
  ...["sort", "speed", "askBeforeDiscard", "markCards", "letterKeys", "cutByHand"],
  ...["scorepad.names", "scorepad.rules", "scorepad.rulesName", "scorepad.kind"],
]);

/**
 * Every setting is either carried or named here, as being about this browser or this moment.
 * @typedef {"hands" | "lastSeen" | "positionSeen" | "messagesRead" | "notifications"
 *   | "homeScreenSettled" | `scorepad.${"unsent" | "open" | "begun"}`} Local
 */

export const CHANGED = "rummy5000:setting";

/** @param {string} name */
export const storageKey = (name) => `rummy5000.${name}`;

/**
 * @template T
 * @param {(typeof CARRIED)[number] | Local} name
 * @param {T} fallback Also stands in for a stored value of another type.
 * @returns {Setting<T>}
 */
export function setting(name, fallback) {
  const key = storageKey(name);
  /** @type {T | undefined} */
  let unsaved;

  function get() {
    if (unsaved !== undefined) return unsaved;
    try {
      const value = JSON.parse(localStorage.getItem(key) ?? "null");
      return value !== null && typeof value === typeof fallback ? value : fallback;
    } catch {
      return fallback;
    }
  }

  return {
    get,
    set(value) {
      try {
        localStorage.setItem(key, JSON.stringify(value));
        unsaved = undefined;
      } catch {
        unsaved = value;
      }
      dispatchEvent(new CustomEvent(CHANGED, { detail: key }));
    },
    watch(listener) {
      addEventListener(CHANGED, (event) => {
        if (/** @type {CustomEvent} */ (event).detail === key) listener(get());
      });
      addEventListener("storage", (event) => {
        if (event.key === key) listener(get());
      });
    },
  };
}

/**
 * A setting that each table or scorepad has to itself.
 * @template T
 * @param {Local} name
 * @param {string} key
 * @param {T} fallback
 * @param {number} most How many keys are kept. Those that were set longest ago go first.
 */
export function settingOf(name, key, fallback, most = Infinity) {
  const all = setting(name, /** @type {Record<string, T>} */ ({}));
  return {
    get: () => all.get()[key] ?? fallback,
    watch: all.watch,
    /** @param {T | undefined} value */
    set(value) {
      const { [key]: before, ...others } = all.get();
      if (before === value) return;
      all.set(Object.fromEntries([...Object.entries(others), [key, value]].slice(-most)));
    },
  };
}

/** @param {Setting<string[]>} list @param {string} item */
export function addOnce(list, item) {
  if (!list.get().includes(item)) list.set([...list.get(), item]);
}

/** "auto", "light" or "dark". */
export const theme = setting("theme", "auto");
export const fourColour = setting("fourColour", false);
export const largeCards = setting("largeCards", false);
export const sound = setting("sound", true);
/** The code of one that was picked, or "" for the browser's own. */
export const pickedLanguage = setting("language", "");
export const lastName = setting("name", "");
