// Dragging: along the hand to reorder it, onto the table or the pile to play, and from the stock
// or the pile to pick up. Each drop is the same action as its button.

import { isWild } from "../../../board/cards.js";
import { meldAt } from "../../../board/melds.js";
import { fill, flag, setLengths } from "../../../shared/dom.js";
import { holds } from "../../../shared/taps.js";
import { cardElement } from "../../../shared/widgets/card.js";
import { board, state } from "../page.js";
import { hand } from "./hand.js";
import { turn } from "./turn.js";

/**
 * @typedef {object} Load What is being carried.
 * @property {(string | null)[]} cards
 * @property {HTMLElement[]} from
 * @property {(pointer: PointerEvent) => void} [over]
 * @property {(pointer: PointerEvent) => unknown} drop
 */

/** A press that moves less than this is a tap. */
const SLACK = 10;
/** How far outside a place a drop still counts. */
const REACH = 14;

/** @param {PointerEvent} pointer @param {Element} element */
const isOver = (pointer, element) => holds(element.getBoundingClientRect(), pointer, REACH);

/** @param {PointerEvent} pointer */
const overHand = (pointer) => isOver(pointer, board.hand.element);

/**
 * @param {number} place
 * @returns {Load}
 */
function fromHand(place) {
  const slot = hand.held[place];
  const before = [...hand.selected];
  const carried = hand.held.filter((each) =>
    hand.selected.has(slot) ? hand.selected.has(each) : each === slot,
  );
  const places = board.hand.buttons.map((button) => button.getBoundingClientRect());
  const from = carried.map((each) => board.hand.buttons[hand.held.indexOf(each)]);
  const putBack = hand.snapshot();
  turn.select(carried);
  return {
    cards: carried.map(({ card }) => card),
    from,
    over(pointer) {
      // A card on its way to the table only passes over the others.
      const wanted = overHand(pointer) ? nearestTo(places, pointer) : place;
      if (hand.held[wanted] === slot) return;
      putBack();
      hand.move(slot, wanted);
      turn.redraw();
    },
    drop(pointer) {
      if (turn.playing && !overHand(pointer)) {
        if (isOver(pointer, board.lane)) return turn.discard();
        const meld = meldAt(document.elementFromPoint(pointer.x, pointer.y));
        if (isOver(pointer, board.centre)) return turn.meld(meld);
      }
      // A finger that slips a little on a card meant to tap it.
      const slipped =
        overHand(pointer) && hand.held[place] === slot && holds(places[place], pointer, REACH);
      turn.select(before);
      if (slipped) turn.toggle(slot);
    },
  };
}

/**
 * @param {EventTarget | null} target
 * @returns {Load | null}
 */
function pickUp(target) {
  const held = board.hand.placeOf(target);
  if (held >= 0) return fromHand(held);
  const { you, board: position } = state;
  if (you.draw && target instanceof Node && board.stock.contains(target)) {
    return { cards: [null], from: [], drop: (pointer) => overHand(pointer) && turn.draw() };
  }
  const place = board.pile.placeOf(target);
  if (place < 0 || !position || !you.turn || turn.playing) return null;
  turn.lift(position.pile.length - place);
  return {
    cards: position.pile.slice(place),
    from: board.pile.buttons.slice(place),
    drop: (pointer) => overHand(pointer) && turn.take(),
  };
}

/** @param {Load | null} load */
function carry(load) {
  for (const left of board.root.querySelectorAll("[data-carried]")) flag(left, { carried: false });
  for (const button of load?.from ?? []) flag(button, { carried: true });
  const faces = load?.cards.map((card) => cardElement(card, { wild: isWild(card, state.round) }));
  fill(board.carried, faces);
}

board.root.addEventListener("pointerdown", (start) => {
  if (!start.isPrimary || start.button !== 0) return;
  const gesture = new AbortController();
  const { signal } = gesture;
  /** @type {Load | null} */
  let load = null;

  /** @param {PointerEvent} pointer */
  const follow = (pointer) => {
    if (pointer.pointerId !== start.pointerId) return;
    if (!load) {
      if (Math.hypot(pointer.x - start.x, pointer.y - start.y) < SLACK) return;
      load = pickUp(start.target);
      if (!load) return gesture.abort();
      // The card's own button is moved as the hand is reordered, which would end a touch.
      board.root.setPointerCapture(start.pointerId);
      carry(load);
    }
    setLengths(board.carried, { x: pointer.x, y: pointer.y });
    load.over?.(pointer);
  };
  /** @param {PointerEvent} pointer */
  const release = async (pointer) => {
    if (pointer.pointerId !== start.pointerId) return;
    gesture.abort();
    if (!load) return;
    swallowClick();
    if (pointer.type === "pointerup") await load.drop(pointer);
    carry(null);
  };
  addEventListener("pointermove", follow, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", release, { signal });
});

/** A mouse ends its drag with a click, which is no tap. */
function swallowClick() {
  /** @param {Event} click */
  const swallow = (click) => click.stopPropagation();
  addEventListener("click", swallow, { capture: true });
  setTimeout(() => removeEventListener("click", swallow, { capture: true }));
}

/**
 * @param {DOMRect[]} boxes
 * @param {PointerEvent} pointer
 */
function nearestTo(boxes, { x, y }) {
  const distances = boxes.map(({ left, right, top, bottom }) =>
    Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom)),
  );
  return distances.indexOf(Math.min(...distances));
}
