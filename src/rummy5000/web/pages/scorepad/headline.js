// The top of the page: who deals and what is wild, or who has won, and how everyone stands.

import { h, icon } from "../../shared/dom.js";
import { avatar } from "../../shared/widgets/avatar.js";
import { cardElement } from "../../shared/widgets/card.js";
import { figure, signed, t, tn } from "../../shared/words.js";
import { runningTotals } from "./figures.js";
import { isWild, rankKey, rankName, shownAs, upcardOf, wildWords } from "./round/ranks.js";
import { connection } from "./saving/connection.js";

/** @import { Pad } from "./types.js" */

/** @param {Pad} pad */
export function headline(pad) {
  const { names, rounds, rules, win } = pad;
  const { target } = rules;
  const played = win?.after ?? rounds.length;
  /** @param {string} name */
  const medal = (name) => h("span", { class: "medal disc" }, icon(name));
  if (pad.over) {
    const above = rules.rounds ? t("Game over") : t("Game over · to {target}", { target });
    if (!win) return banner(above, t("A tie"), t("The lead is shared"), medal("flag"));
    const total = figure(runningTotals(pad)[played][win.seat]);
    return banner(
      above,
      t("{name} wins", { name: names[win.seat] }),
      tn("with {total}, after {count} round", "with {total}, after {count} rounds", played, {
        total,
      }),
      medal("trophy"),
    );
  }
  if (pad.moved) {
    const below = t("The table starts from these totals");
    return banner(progress(pad), t("Carried on online"), below, medal("people"));
  }
  const turned = upcardOf(pad, pad.wild);
  const cards = ["S", "H"].map((suit) => (pad.wild === "JK" ? "JK" : `${pad.wild}${suit}`));
  return banner(
    progress(pad),
    t("{name} deals", { name: names[pad.dealer] }),
    turned ? wildWords(turned) : t("No wild rank yet"),
    cards.map((card) => cardElement(turned ? card : null, { wild: !!turned, decorative: true })),
  );
}

/** @param {Pad} pad */
function progress({ rounds, rules, playing_on }) {
  const values = { number: rounds.length + 1, rounds: rules.rounds, target: rules.target };
  if (playing_on) return t("Round {number} · play on to break the tie", values);
  if (rules.rounds) return t("Round {number} of {rounds} · to {target}", values);
  return t("Round {number} · to {target}", values);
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
    h("div", { class: "pad-picture card-pair", "aria-hidden": true }, picture),
  ];
}

/** @param {Pad} pad */
export function leaders(pad) {
  const played = pad.win?.after ?? pad.rounds.length;
  const totals = runningTotals(pad)[played];
  const last = pad.rounds[played - 1]?.scores;
  const finishLine = Math.max(pad.rules.target, ...totals);
  const seats = [...totals.keys()].sort((a, b) => totals[b] - totals[a]);
  return seats.map((seat) => {
    const score = last && signed(last[seat]);
    return h(
      "li",
      { class: `line seat-${seat}`, "--reached": Math.max(0, totals[seat]) / finishLine },
      avatar(pad.names[seat], seat),
      h("bdi", { class: "grow" }, pad.names[seat]),
      score && h("small", {}, shownAs(score, t("last round {score}", { score }))),
      h("span", { class: "number large" }, figure(totals[seat])),
    );
  });
}

/**
 * Every upcard with the cards that it brings. A scorer taps the dealer's.
 * @param {Pad} pad
 * @param {boolean} editable
 */
export function upcards(pad, editable) {
  const turned = upcardOf(pad, pad.wild);
  const name = pad.names[pad.dealer];
  const ask =
    pad.rules.wild_from === "upcard"
      ? t("Tap {name}’s upcard to set the wild rank.", { name })
      : t("Tap {name}’s extra card to set the wild rank.", { name });
  const keys = pad.crib.upcards.map(({ rank, brings }) =>
    rankKey({
      rank,
      label: t("{rank} brings {count}", { rank: rankName(rank), count: brings }),
      caption: `+${brings}`,
      wild: isWild(rank, turned),
      pressed: rank === pad.wild,
      action: editable && (() => connection.deal({ wild: rank === pad.wild ? null : rank })),
    }),
  );
  const words = editable && !turned ? ask : t("Each upcard brings this many more cards.");
  return [h("p", { class: "small muted" }, words), h("div", { class: "rank-keys" }, keys)];
}
