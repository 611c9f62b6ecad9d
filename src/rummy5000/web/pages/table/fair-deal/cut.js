// The cut. This browser picks the place, out of the server's sight, after the deck is sealed.

import { find, h, icon } from "../../../shared/dom.js";
import { setting } from "../../../shared/settings.js";
import { cardElement } from "../../../shared/widgets/card.js";
import { button, checkBox, redrawer } from "../../../shared/widgets/controls.js";
import { t, withElements } from "../../../shared/words.js";
import { witness } from "./witness.js";

/** @import { State, TablePage } from "../../../transport/types.js" */

const cutByHand = setting("cutByHand", false);

const CARDS_DRAWN = 26;

/** @param {TablePage} page */
export function mountCut(page) {
  const element = h("div", { class: "friends-notices" });
  const draw = redrawer(element);
  const caption = h("div", { class: "seal" });
  const drawCaption = redrawer(caption);
  page.slots.notices.append(element);
  page.slots.captions.append(caption);
  page.slots.menu.append(cutByHandBox());

  page.subscribe(({ cut, you, seats }) => {
    drawCaption([cut?.hash, cut?.yours], () => cut && !cut.yours && seal(cut.hash));
    draw(cut?.yours && cut.window, () => {
      if (!cut?.yours) return null;
      /** @param {number} place */
      const cutAt = async (place) => {
        const answer = await page.send({ type: "cut", window: cut.window, place }, { quiet: true });
        if (answer.type === "ok") witness(page.id, cut.number, { cut: { hash: cut.hash, place } });
      };
      const { name } = seats[cut.seat];
      const title = you.seats.length > 1 ? t("{name}’s cut", { name }) : t("Your cut");
      if (cutByHand.get()) return cutter(title, cut, cutAt);
      cutAt(randomPlace(cut.cards));
      return null;
    });
  });
}

export function cutByHandBox() {
  const box = checkBox(t("Cut the deck by hand"), cutByHand.get(), cutByHand.set);
  box.classList.add("cut-by-hand");
  cutByHand.watch((checked) => Object.assign(find("input", box), { checked }));
  return box;
}

/** @param {string} hash */
function seal(hash) {
  return h(
    "p",
    { class: "field-hint" },
    icon("shield"),
    " ",
    withElements(t("Sealed as {seal}"), { seal: h("code", {}, hash.slice(0, 8)) }),
  );
}

/**
 * From 1 to cards − 1. Unlike crypto.subtle, this source is there over plain HTTP.
 * @param {number} cards
 */
function randomPlace(cards) {
  const [random] = crypto.getRandomValues(new Uint32Array(1));
  return 1 + (random % (cards - 1));
}

/**
 * @param {string} title
 * @param {NonNullable<State["cut"]>} cut
 * @param {(place: number) => Promise<void>} cutAt
 */
function cutter(title, { cards, hash }, cutAt) {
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
    { class: "friends-notice cutter paper", "aria-label": title },
    h("h2", {}, title),
    h("div", { class: "cutter-deck" }, backs),
    slider,
    h(
      "div",
      { class: "row spread" },
      h("div", {}, words, seal(hash)),
      button(t("Cut here"), () => cutAt(slider.valueAsNumber), { class: "button-primary" }),
    ),
  );
}
