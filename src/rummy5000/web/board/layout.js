// The arithmetic of fitting cards on a screen. All lengths are pixels.

/** A card's height, in widths. */
export const ASPECT = 1.4;
/** The same, of a card trimmed to its index. */
export const TRIMMED = 0.94;
/** How much of a card's width its index needs: on a full face, and on a plain one. */
export const INDEX = { full: 0.35, plain: 0.53 };
const SMALLEST_TARGET = 24;
/** Up to this height the style sheets put the actions beside the hand. */
const SHORT = 784;

/**
 * @typedef {object} Sizes The limits within which a group of cards is drawn.
 * @property {number} largest Card width.
 * @property {number} smallest Card width. Past this the group grows instead.
 * @property {number} plainUnder Narrower cards get the plain face with the large index.
 *
 * @typedef {object} Rows
 * @property {number} height What several rows should fit in.
 * @property {number} roomy Below this step from card to card, another row is better.
 * @property {number} loosest The widest step, in card widths.
 *
 * @typedef {Sizes & { whole: number, trimmed: number }} MeldSizes
 *   Melds that would be narrower than `whole` are trimmed, and then no wider than `trimmed`.
 *
 * @typedef {object} Layout
 * @property {"upright" | "sideways" | "round"} shape
 * @property {boolean} [wide] There is room on both sides of the hand.
 * @property {number} scale 1 on the screen that the shape was drawn for.
 * @property {Sizes & Rows} hand
 * @property {Sizes & Rows} pile
 * @property {MeldSizes} melds
 */

/**
 * "Larger cards" enlarges every index by using plain faces, and takes no room from the melds.
 * @param {number} width
 * @param {number} height
 * @param {boolean} large
 * @returns {Layout}
 */
export function layoutFor(width, height, large) {
  const plainUnder = large ? Infinity : 54;
  /** @param {number} largest @param {number} smallest */
  const sizes = (largest, smallest) => ({ largest, smallest, plainUnder });
  /** @param {number} largest @param {number} smallest */
  const melds = (largest, smallest) => ({
    ...sizes(largest * (large ? 1.3 : 1), smallest),
    whole: large ? largest * 1.1 : 38,
    trimmed: large ? largest * 1.3 : 36,
  });

  if (height < 560 && width > height) {
    const scale = clamp(height / 331, 0.9, 1.4);
    return {
      shape: "sideways",
      scale,
      hand: { ...sizes(46 * scale, 32), height: 80 * scale, roomy: 24, loosest: 1 },
      pile: { ...sizes(32 * scale, 28), height: 54 * scale, roomy: 24, loosest: 1 },
      melds: melds(44 * scale, 28),
    };
  }
  if (width < 720) {
    const scale = clamp(Math.min(width / 275, height / 553), 0.9, 1.45);
    return {
      shape: "upright",
      scale,
      hand: {
        ...sizes(56 * scale, 30),
        height: 102 * scale,
        roomy: height < 700 ? 24 : 30,
        loosest: 0.85,
      },
      pile: { ...sizes(34 * scale, 28), height: 56 * scale, roomy: 24, loosest: 1 },
      melds: melds(52, 28),
    };
  }
  const scale = clamp(Math.min(width / 860, height / 900), 0.66, 1.35);
  return {
    shape: "round",
    wide: width > height && width >= (height > SHORT ? 1100 : 900),
    scale,
    hand: { ...sizes(116 * scale, 44), height: 166 * scale, roomy: 36 * scale, loosest: 0.7 },
    pile: { ...sizes(76 * scale, 36), height: 106 * scale, roomy: 26, loosest: 0.62 },
    melds: melds(84 * scale, 32),
  };
}

/**
 * Overlap cards in as few rows as leave every index showing and every card easy to touch.
 * Rows never overlap each other, so whatever marks a card is seen to be its own.
 * @param {number} count
 * @param {number} width
 * @param {Sizes & Rows} limits
 * @param {boolean} held Cards in a hand stay whole, with room above each row to lift them.
 */
export function fitRows(count, width, limits, held) {
  /** @param {number} step */
  const most = (step) => Math.max(1, Math.floor((width - limits.smallest) / step) + 1);
  const rows =
    count > most(limits.roomy) ? Math.max(2, Math.ceil(count / most(SMALLEST_TARGET))) : 1;
  const perRow = Math.max(Math.ceil(count / rows), 1);
  const aspect = rows > 1 && !held ? TRIMMED : ASPECT;
  const gap = held ? 7 : 2;

  /** @param {number} index */
  const widest = (index) =>
    Math.min(
      limits.largest,
      rows > 1 ? (limits.height - gap * (rows - 1)) / rows / aspect : Infinity,
      width / (1 + index * (perRow - 1)),
      width - SMALLEST_TARGET * (perRow - 1),
    );
  const plain = rows > 1 || widest(INDEX.full) < limits.plainUnder;
  const cardWidth = Math.floor(Math.max(widest(plain ? INDEX.plain : INDEX.full), limits.smallest));
  const room = (width - cardWidth) / Math.max(perRow - 1, 1);
  const step = Math.min(room, Math.max(cardWidth * limits.loosest, Math.min(cardWidth + 2, 44)));
  const cardHeight = cardWidth * aspect;
  const drop = cardHeight + gap;
  return { rows, perRow, cardWidth, cardHeight, plain, drop, step, height: rows * drop - gap };
}

/** @typedef {{ widths: number[], height: number, gap: number }} Boxes */

/**
 * Whether boxes, wrapped like words, fit the room.
 * @param {Boxes} boxes
 * @param {{ width: number, height: number }} room
 */
export function fits({ widths, height, gap }, room) {
  const rows = rowsOf(widths, gap, room.width);
  return rows * (height + gap) - gap <= room.height && Math.max(...widths) <= room.width;
}

/**
 * The narrowest line that holds the boxes in no more rows, so that none is left alone on the last.
 * Rows that will scroll stay full, to show all that they can.
 * @param {Boxes} boxes
 * @param {{ width: number, height: number }} room
 */
export function evenWidth(boxes, room) {
  if (!fits(boxes, room)) return room.width;
  const { widths, gap } = boxes;
  const rows = rowsOf(widths, gap, room.width);
  const least = Math.max(room.width / 2, ...widths);
  let { width } = room;
  while (rows > 1 && width - 8 > least && rowsOf(widths, gap, width - 10) === rows) width -= 8;
  return width;
}

/**
 * @param {number[]} widths
 * @param {number} gap
 * @param {number} room
 */
function rowsOf(widths, gap, room) {
  let rows = 1;
  let used = -gap;
  for (const width of widths) {
    if (used + gap + width > room) {
      rows += 1;
      used = -gap;
    }
    used += gap + width;
  }
  return rows;
}

/**
 * Share the other players among three sides of the table, clockwise from the viewer's left.
 * @param {number[]} others
 */
export function seatSides(others) {
  const each = others.length < 2 ? 0 : others.length < 6 ? 1 : 2;
  return {
    left: others.slice(0, each),
    top: others.slice(each, others.length - each),
    right: others.slice(others.length - each),
  };
}

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
