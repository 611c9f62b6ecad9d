import { h, icon } from "../dom.js";

/**
 * A disc in the seat's colour, with the player's initial or a bot's face.
 * @param {string} name
 * @param {number} seat
 */
export function avatar(name, seat, bot = false) {
  return h(
    "span",
    { class: `avatar seat-${seat}`, "aria-hidden": true },
    bot ? icon("bot") : initial(name),
  );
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
