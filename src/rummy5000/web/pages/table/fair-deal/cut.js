// The cut. This browser picks the place, out of the server's sight, after the deck is sealed.

import { changed, fill, h, icon } from "../../../shared/dom.js";
import { setting } from "../../../shared/settings.js";
import { cardElement } from "../../../shared/widgets/card.js";
import { button, PRIMARY } from "../../../shared/widgets/controls.js";
import { t, withElements } from "../../../shared/words.js";
import { board, live, sendQuietly, slots, state, subscribe } from "../page.js";
import { preferenceBox } from "../preferences.js";
import { witness } from "./witness.js";

/** @import { Cut } from "../../../transport/types.js" */

const cutByHand = setting("cutByHand", false);

const CARDS_DRAWN = 26;

export function mountCut() {
  const element = h("div", { class: "friends-notices close stack" });
  slots.notices.append(element);
  const showSeal = () => state.table.friends && state.cut && !state.cut.yours && seal(state.cut);
  board.slots.captions.append(live(h("div", { class: "seal" }), showSeal));

  subscribe(() => {
    const cut = state.cut?.yours ? state.cut : null;
    if (!changed(element, cut?.window)) return;
    fill(element, cut && cutByHand.get() && cutter(cut));
    if (cut && !cutByHand.get()) cutAt(cut, randomPlace(cut.cards));
  });
}

/** In a slow game the server makes every cut. */
export const cutByHandBox = () =>
  !state.settings.slow && preferenceBox(t("Cut the deck by hand"), cutByHand);

/** @param {Cut} cut @param {number} place */
async function cutAt({ window, number, hash }, place) {
  const answer = await sendQuietly({ type: "cut", window, place });
  if (answer.type === "ok") witness(number, { cut: { hash, place } });
}

/** @param {Cut} cut */
function seal({ hash }) {
  const words = withElements(t("Sealed as {seal}"), { seal: h("code", {}, hash.slice(0, 8)) });
  return h("p", { class: "field-hint" }, icon("shield"), " ", words);
}

/**
 * From 1 to cards − 1. Unlike crypto.subtle, this source is there over plain HTTP.
 * @param {number} cards
 */
function randomPlace(cards) {
  const [random] = crypto.getRandomValues(new Uint32Array(1));
  return 1 + (random % (cards - 1));
}

/** @param {Cut} cut */
function cutter(cut) {
  const { cards } = cut;
  const { name } = state.seats[cut.seat];
  const title = state.you.seats.length > 1 ? t("{name}’s cut", { name }) : t("Your cut");
  const backs = Array.from({ length: CARDS_DRAWN }, () =>
    cardElement(null, { small: true, decorative: true }),
  );
  const words = h("p", { class: "small" });
  const slider = h("input", {
    type: "range",
    min: 1,
    max: cards - 1,
    value: randomPlace(cards),
    "aria-label": t("Cards to lift"),
    oninput: show,
  });

  function show() {
    const place = slider.valueAsNumber;
    const lifted = Math.round(((place - 1) / (cards - 2)) * (CARDS_DRAWN - 2)) + 1;
    for (const [index, back] of backs.entries()) back.classList.toggle("lifted", index < lifted);
    words.textContent = t("Lift {place} of {cards} cards", { place, cards });
  }

  show();
  return h(
    "section",
    { class: "friends-notice panel cutter stack tight paper", "aria-label": title },
    h("h2", {}, title),
    h("div", { class: "cutter-deck" }, backs),
    slider,
    h(
      "div",
      { class: "row spread" },
      h("div", {}, words, seal(cut)),
      button(t("Cut here"), () => cutAt(cut, slider.valueAsNumber), PRIMARY),
    ),
  );
}
