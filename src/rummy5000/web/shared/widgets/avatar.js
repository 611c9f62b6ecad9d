import { LEVELS } from "../bot-levels.js";
import { h, icon } from "../dom.js";

/**
 * A disc in the seat's colour, with the player's initial or a bot's face.
 * @param {string} name
 * @param {number} seat
 * @param {string | boolean | null} [bot] Its level, or true for a bot of any other kind.
 */
export function avatar(name, seat, bot, mark = initial(name)) {
  const level = typeof bot === "string" && bot in LEVELS && bot;
  const face = level ? [`face-${level}`, "eyes-calm", "eyes-glad", "eyes-shocked"] : bot && ["bot"];
  const look = { class: [`avatar seat-${seat}`, level && "avatar-face"], "aria-hidden": true };
  return h("span", look, face ? face.map(icon) : mark);
}

/**
 * The first letter, digit or whole emoji of a name.
 * @param {string} name
 */
export function initial(name) {
  /* eslint-disable compat/compat -- without it, an emoji of several parts shows its first */
  const letters = Intl.Segmenter
    ? Array.from(new Intl.Segmenter().segment(name), (part) => part.segment)
    : [...name];
  /* eslint-enable compat/compat */
  const first = letters.find((letter) => /[\p{L}\p{N}\p{Emoji_Presentation}]/u.test(letter));
  return (first ?? letters[0] ?? "").toUpperCase();
}
