// The top of the page: who deals and what is wild, or who has won, and how everyone stands.

import { h, icon } from "../../shared/dom.js";
import { avatar } from "../../shared/widgets/avatar.js";
import { cardElement } from "../../shared/widgets/card.js";
import { figure, runningTotals } from "./figures.js";
import { isWild, rankKey, rankName, spoken, upcardOf, wildWords } from "./round/ranks.js";

/** @import { Pad } from "./types.js" */

/** @param {Pad} pad */
export function headline(pad) {
  const { names, rounds, rules, win } = pad;
  const target = figure(rules.target);
  if (pad.over) {
    const played = win?.after ?? rounds.length;
    const total = win && figure(runningTotals(pad)[played][win.seat]);
    return banner(
      `Game over · to ${target}`,
      win ? `${names[win.seat]} wins` : "A tie",
      win ? `with ${total}, after ${played} round${played === 1 ? "" : "s"}` : "The lead is shared",
      h("span", { class: "pad-trophy" }, icon(win ? "trophy" : "flag")),
    );
  }
  const turned = upcardOf(pad, pad.wild);
  const cards = ["S", "H"].map((suit) => (pad.wild === "JK" ? "JK" : `${pad.wild}${suit}`));
  return banner(
    `Round ${rounds.length + 1} · ${pad.playing_on ? "play on to break the tie" : `to ${target}`}`,
    `${names[pad.dealer]} deals`,
    turned ? wildWords(turned) : "No wild rank yet",
    cards.map((card) => cardElement(turned ? card : null, { wild: !!turned, decorative: true })),
  );
}

/**
 * @param {string} above
 * @param {string} title
 * @param {string} below
 * @param {Node | Node[]} picture
 */
function banner(above, title, below, picture) {
  return [
    h("div", {}, h("p", { class: "eyebrow" }, above), h("h1", {}, title), h("p", {}, below)),
    h("div", { class: "pad-picture", "aria-hidden": true }, picture),
  ];
}

/** @param {Pad} pad */
export function leaders(pad) {
  const played = pad.win?.after ?? pad.rounds.length;
  const totals = runningTotals(pad)[played];
  const last = pad.rounds[played - 1]?.scores;
  /** @param {number} score */
  const signed = (score) => `${score < 0 ? "" : "+"}${figure(score)}`;
  const finishLine = Math.max(pad.rules.target, ...totals);
  const seats = [...totals.keys()].sort((a, b) => totals[b] - totals[a]);
  return seats.map((seat) =>
    h(
      "li",
      { class: `seat-${seat}`, "--reached": Math.max(0, totals[seat]) / finishLine },
      avatar(pad.names[seat], seat),
      h("bdi", {}, pad.names[seat]),
      last && h("small", {}, spoken("last round "), signed(last[seat])),
      h("span", { class: "number" }, figure(totals[seat])),
    ),
  );
}

/**
 * Every upcard with the cards that it brings. A scorer taps the dealer's.
 * @param {Pad} pad
 * @param {(wild: string | null) => void} [choose]
 */
export function upcards(pad, choose) {
  const turned = upcardOf(pad, pad.wild);
  const card = pad.rules.wild_from === "upcard" ? "upcard" : "extra card";
  const ask = choose && !turned && `Tap ${pad.names[pad.dealer]}’s ${card} to set the wild rank.`;
  return [
    h("p", { class: "pad-prompt" }, ask || "Each upcard brings this many more cards."),
    h(
      "div",
      { class: "rank-keys" },
      pad.crib.upcards.map(({ rank, brings }) =>
        rankKey({
          rank,
          label: `${rankName(rank)} brings ${brings}`,
          caption: `+${brings}`,
          wild: isWild(rank, turned),
          pressed: rank === pad.wild,
          action: choose && (() => choose(rank === pad.wild ? null : rank)),
        }),
      ),
    ),
  ];
}
