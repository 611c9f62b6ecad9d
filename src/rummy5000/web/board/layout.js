// The arithmetic of fitting cards on a screen. All lengths are pixels.

/** A card's height, in widths. */
export const ASPECT = 1.4;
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
 * @property {number} height What the rows should fit in.
 * @property {number} roomy Below this step from card to card, another row is better.
 * @property {number} loosest The widest step, in card widths.
 *
 * @typedef {object} Layout
 * @property {"upright" | "sideways" | "round"} shape
 * @property {boolean} [wide] There is room on both sides of the hand.
 * @property {number} scale 1 on the screen that the shape was drawn for.
 * @property {Sizes & Rows} hand
 * @property {Sizes & Rows} pile
 * @property {Sizes} melds
 */

/**
 * @param {number} width
 * @param {number} height
 * @param {boolean} large The "larger cards" setting.
 * @returns {Layout}
 */
export function layoutFor(width, height, large) {
  const boost = large ? 1.18 : 1;
  /** @param {number} largest @param {number} smallest @param {number} scale */
  const sizes = (largest, smallest, scale) => ({
    largest: largest * scale * boost,
    smallest,
    plainUnder: large ? 76 : 54,
  });

  if (height < 560 && width > height) {
    const scale = clamp(height / 360, 0.85, 1.3);
    return {
      shape: "sideways",
      scale,
      hand: { ...sizes(56, 40, scale), height: 80 * scale * boost, roomy: 24, loosest: 0.9 },
      pile: { ...sizes(40, 30, scale), height: 82 * scale, roomy: 24, loosest: 0.75 },
      melds: sizes(42, 26, scale),
    };
  }
  if (width < 720) {
    const scale = clamp(Math.min(width / 360, height / 740), 0.78, 1.25);
    return {
      shape: "upright",
      scale,
      hand: { ...sizes(80, 43, scale), height: 128 * scale * boost, roomy: 30, loosest: 0.8 },
      pile: { ...sizes(48, 30, scale), height: 100 * scale, roomy: 24, loosest: 0.92 },
      melds: sizes(50, 28, scale),
    };
  }
  const scale = clamp(Math.min(width / 860, height / 900), 0.66, 1.35);
  return {
    shape: "round",
    wide: width > height && width >= (height > SHORT ? 1100 : 900),
    scale,
    hand: { ...sizes(116, 64, scale), height: 166 * scale * boost, roomy: 36, loosest: 0.7 },
    pile: { ...sizes(76, 44, scale), height: 124 * scale, roomy: 26, loosest: 0.62 },
    melds: sizes(84, 34, scale),
  };
}

/**
 * Overlap cards in as few rows as leave every index showing and every card easy to touch.
 * @param {number} count
 * @param {number} width
 * @param {Sizes & Rows} limits
 */
export function fitRows(count, width, limits) {
  for (let rows = 1; ; rows += 1) {
    const fit = inRows(rows, count, width, limits);
    // Past one row, height is dearer than a roomy step.
    const wanted = Math.max(fit.tightest, rows === 1 ? limits.roomy : 0);
    if (fit.perRow <= 1 || fit.room >= wanted) return fit;
  }
}

/**
 * @param {number} rows
 * @param {number} count
 * @param {number} width
 * @param {Sizes & Rows} limits
 */
function inRows(rows, count, width, limits) {
  /** @param {number} drop How much of a covered row shows, in card widths. */
  const widest = (drop) =>
    Math.floor(
      clamp(limits.height / (ASPECT + drop * (rows - 1)), limits.smallest, limits.largest),
    );
  // In rows only a corner of each card shows, so the plain face takes over sooner.
  const plain = widest(0.72) < limits.plainUnder * (rows > 1 ? 1.4 : 1);
  const dropShare = plain ? 0.9 : 0.72;
  const cardWidth = widest(dropShare);
  const drop = Math.max(cardWidth * dropShare, SMALLEST_TARGET);
  const tightest = Math.max(cardWidth * (plain ? 0.52 : 0.34), SMALLEST_TARGET);
  const perRow = Math.ceil(count / rows);
  const room = (width - cardWidth) / Math.max(perRow - 1, 1);
  const step = Math.max(tightest, Math.min(room, Math.max(cardWidth * limits.loosest, 44)));
  const height = cardWidth * ASPECT + drop * (rows - 1);
  return { rows, perRow, cardWidth, plain, drop, step, room, tightest, height };
}

/**
 * The largest card width at which boxes, wrapped like words, fit the room; else the smallest.
 * @param {(cardWidth: number) => { widths: number[], height: number, gap: number }} measure
 * @param {{ width: number, height: number }} room
 * @param {Sizes} sizes
 */
export function fitWrapped(measure, room, { largest, smallest }) {
  for (let cardWidth = Math.floor(largest); cardWidth > smallest; cardWidth -= 2) {
    const { widths, height, gap } = measure(cardWidth);
    const rows = rowsOf(widths, gap, room.width);
    if (rows * (height + gap) - gap <= room.height && Math.max(...widths) <= room.width) {
      return cardWidth;
    }
  }
  return Math.floor(smallest);
}

/**
 * The narrowest line that holds the boxes in no more rows, so that none is left alone on the last.
 * Rows that will scroll stay full, to show all that they can.
 * @param {{ widths: number[], height: number, gap: number }} boxes
 * @param {{ width: number, height: number }} room
 */
export function evenWidth({ widths, height, gap }, room) {
  const rows = rowsOf(widths, gap, room.width);
  if (rows * (height + gap) - gap > room.height) return room.width;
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
