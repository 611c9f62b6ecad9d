// Entering a round by tapping each player's cards, for the engine to add up.

import { sum } from "../../../board/cards.js";
import { group, h, icon, spoken } from "../../../shared/dom.js";
import { avatar } from "../../../shared/widgets/avatar.js";
import { bareButton, button, dropDown, redraw } from "../../../shared/widgets/controls.js";
import { confirmDialog } from "../../../shared/widgets/dialog.js";
import { figure, listed, t } from "../../../shared/words.js";
import { bareFigure } from "../figures.js";
import { connection } from "../saving/connection.js";
import { entryOf } from "./draft.js";
import { isWild, LOW_ACE, rankKey, rankName, tile, upcardOf } from "./ranks.js";

/** @import { Context, Form } from "./round-dialog.js" */
/** @import { Sum, Upcard } from "../view.js" */

const PLACES = { melded: t("On the table"), left: t("Left in hand") };
/** As MAX_TAPPED in scorepad/changes.py. */
const MOST_CARDS = 150;

/** @param {(seat: number) => unknown} choose */
export function playerButtons(choose) {
  const players = connection.pad.names.map((name, seat) =>
    button([avatar(name, seat), h("bdi", {}, name)], () => choose(seat)),
  );
  return h("div", { class: "menu-links halves tight who" }, players);
}

/**
 * @param {Context} context
 * @returns {Form}
 */
export function cardsForm({ draft, keep, complain, setWild }) {
  const { names, crib } = connection.pad;
  const body = h("div", { class: "round-body stack tight" });
  const keys = h("div", { class: "round-keys stack tight" });
  /** @type {Sum[] | null} */
  let sums = null;
  let asked = 0;

  /** @param {Partial<typeof draft>} [change] */
  async function update(change) {
    Object.assign(draft, change);
    keep();
    draw();
    if (!upcardOf(connection.pad, draft.wild)) return;
    const number = ++asked;
    const answer = await connection.trial(entryOf({ ...draft, kind: "cards" }));
    if (number !== asked) return;
    sums = answer?.sums ?? null;
    complain(answer?.queries.join(" ") ?? t("Not connected: these are added up later."));
    draw();
  }

  function draw() {
    const turned = upcardOf(connection.pad, draft.wild);
    const tapping = turned && draft.wentOut !== undefined;
    redraw(body, tapping ? cardsOfPlayer(turned) : turned ? askWhoWentOut() : askWild());
    redraw(keys, tapping && cardKeys(turned));
    keys.hidden = !tapping;
    body.closest("dialog")?.classList.toggle("round-asking", !tapping);
    body.querySelector(".tray-chosen")?.scrollIntoView({ block: "nearest" });
  }

  function askWild() {
    const choices = crib.upcards.map(({ rank }) =>
      rankKey({ rank, label: rankName(rank), action: () => setWild(rank) }),
    );
    return [h("h3", {}, t("Which rank was wild?")), h("div", { class: "rank-keys" }, choices)];
  }

  function askWhoWentOut() {
    const players = playerButtons((seat) => void update({ wentOut: seat }));
    const nobody = button(t("Nobody: the stock ran out"), () => void update({ wentOut: null }));
    return [h("h3", {}, t("Who went out?")), players, nobody];
  }

  /** @param {Upcard} turned */
  function cardsOfPlayer(turned) {
    const { seat, wentOut = null } = draft;
    /** @type {[number | null, string][]} */
    const endings = names.map((name, other) => [other, t("{name} went out", { name })]);
    endings.push([null, t("Nobody went out")]);
    const end = (/** @type {number | null} */ wentOut) => update({ wentOut, place: "melded" });
    const tabs = ["player-tabs segmented", names.length > 4 && "player-tabs-crowded"];
    return [
      dropDown(endings, wentOut, end, t("Who went out")),
      h("div", { class: tabs }, names.map(playerTab)),
      tray("melded", turned),
      (seat !== wentOut || draft.left[seat].length > 0) && tray("left", turned),
    ];
  }

  /** @type {(name: string, seat: number) => HTMLElement} */
  function playerTab(name, seat) {
    const score = h("strong", {}, sums ? bareFigure(sums[seat].score) : "…");
    const onclick = () => update({ seat, place: "melded" });
    const tab = { "aria-pressed": seat === draft.seat, onclick };
    return bareButton(`player-${seat}`, tab, h("bdi", {}, name), " ", score);
  }

  /**
   * @param {keyof typeof PLACES} place
   * @param {Upcard} turned
   */
  function tray(place, turned) {
    const cards = draft[place][draft.seat];
    const points = figure(sum(cards.map((rank) => turned.values[rank])));
    const { bonus = 0, penalty = 0 } = sums?.[draft.seat] ?? {};
    let worth = points;
    if (place === "melded" && bonus) worth = t("{points} + {bonus} bonus", { points, bonus });
    if (place === "left" && penalty) worth = t("{points} deducted", { points });
    const chosen = place === draft.place;
    const tiles = cards.map((rank, index) => {
      const onclick = () => {
        draft[place][draft.seat].splice(index, 1);
        update({ place });
      };
      const name = spoken(t("Take back {card}", { card: rankName(rank) }));
      return bareButton(`${place}-${index}`, { onclick }, tile(rank, isWild(rank, turned)), name);
    });
    const prompt =
      chosen && h("p", {}, t("Tap {name}’s cards below.", { name: names[draft.seat] }));
    const title = [h("span", {}, PLACES[place]), " ", h("span", { class: "number" }, worth)];
    const onclick = () => draft.place === place || update({ place });
    return group(
      PLACES[place],
      { class: ["tray", chosen && "tray-chosen"], onclick },
      bareButton(place, { class: "tray-title line spread small", "aria-pressed": chosen }, title),
      h("div", { class: "tray-cards row small muted" }, cards.length > 0 ? tiles : prompt),
    );
  }

  /** @param {Upcard} turned */
  function cardKeys(turned) {
    const { seat, place } = draft;
    const ranks = crib.upcards.map(({ rank }) => rank);
    if (place === "melded" && turned.values[LOW_ACE] !== turned.values.A) ranks.push(LOW_ACE);
    const nextSeat = (seat + 1) % names.length;
    const handNext = place === "melded" && seat !== draft.wentOut;
    const rankKeys = ranks.map((rank) => {
      const wild = isWild(rank, turned);
      const label = wild ? t("{card}, wild", { card: rankName(rank) }) : rankName(rank);
      const caption = figure(turned.values[rank]);
      return rankKey({ rank, label, caption, wild, action: () => tap(rank) });
    });
    const next = handNext
      ? t("Next: cards left in hand")
      : t("Next: {name}", { name: names[nextSeat] });
    const goOn = () =>
      void update(handNext ? { place: "left" } : { seat: nextSeat, place: "melded" });
    return [
      group(t("Cards to tap"), { class: "rank-keys" }, rankKeys),
      button([h("bdi", {}, next), icon("right")], goOn, { "data-key": "next" }),
    ];
  }

  /** @param {string} rank */
  function tap(rank) {
    if ([...draft.melded, ...draft.left].flat().length >= MOST_CARDS) {
      complain(t("A round holds at most {most} cards.", { most: MOST_CARDS }));
      return;
    }
    draft[draft.place][draft.seat].push(rank);
    update();
  }

  return {
    parts: [body, keys],
    shown: () => update(),
    async complete() {
      const skipped = names.filter((_, seat) => !draft.melded[seat][0] && !draft.left[seat][0]);
      return (
        !skipped.length ||
        confirmDialog({
          title: t("Is that everyone?"),
          text: t("No cards are tapped for {names}.", { names: listed(skipped) }),
          yes: t("Save anyway"),
          no: t("Go back"),
        })
      );
    },
  };
}
