// Entering a round by tapping each player's cards, for the engine to add up.

import { h, icon } from "../../../shared/dom.js";
import { avatar } from "../../../shared/widgets/avatar.js";
import { button, dropDown, redrawer } from "../../../shared/widgets/controls.js";
import { confirmDialog } from "../../../shared/widgets/dialog.js";
import { figure } from "../figures.js";
import { entryOf } from "./draft.js";
import { isWild, LOW_ACE, rankKey, rankName, spoken, tile, upcardOf } from "./ranks.js";

/** @import { Desk, Form } from "./round-dialog.js" */
/** @import { Sum, Upcard } from "../types.js" */

const PLACES = { melded: "On the table", left: "Left in hand" };
/** As MAX_TAPPED in scorepad/changes.py. */
const MOST_CARDS = 150;

/**
 * @param {Desk} desk
 * @returns {Form}
 */
export function cardsForm({ draft, pad, keep, complain, trial, setWild }) {
  const { names, crib } = pad();
  const body = h("div", { class: "round-body stack tight" });
  const keys = h("div", { class: "round-keys stack tight" });
  const drawBody = redrawer(body);
  const drawKeys = redrawer(keys);
  /** @type {Sum[] | null} */
  let sums = null;
  let asked = 0;

  /** @param {Partial<typeof draft>} [change] */
  async function update(change) {
    Object.assign(draft, change);
    keep();
    draw();
    if (!upcardOf(pad(), draft.wild)) return;
    const number = ++asked;
    const answer = await trial(entryOf({ ...draft, kind: "cards" }));
    if (number !== asked) return;
    sums = answer?.sums ?? null;
    complain(answer?.queries.join(" ") ?? "Not connected: these are added up later.");
    draw();
  }

  function draw() {
    const turned = upcardOf(pad(), draft.wild);
    const tapping = turned && draft.wentOut !== undefined;
    drawBody([draft, sums], () => {
      if (!turned) return askWild();
      return tapping ? cardsOfPlayer(turned) : askWhoWentOut();
    });
    drawKeys([tapping, draft.wild, draft.seat, draft.place], () => tapping && cardKeys(turned));
    keys.hidden = !tapping;
    body.querySelector(".tray-chosen")?.scrollIntoView({ block: "nearest" });
  }

  function askWild() {
    const choices = crib.upcards.map(({ rank }) =>
      rankKey({ rank, label: rankName(rank), action: () => setWild(rank) }),
    );
    return [h("h3", {}, "Which rank was wild?"), h("div", { class: "rank-keys" }, choices)];
  }

  function askWhoWentOut() {
    const players = names.map((name, seat) =>
      button([avatar(name, seat), h("bdi", {}, name)], () => void update({ wentOut: seat })),
    );
    const nobody = button("Nobody: the stock ran out", () => void update({ wentOut: null }));
    return [h("h3", {}, "Who went out?"), h("div", { class: "who" }, players), nobody];
  }

  /** @param {Upcard} turned */
  function cardsOfPlayer(turned) {
    const { seat, wentOut = null } = draft;
    /** @type {[number | null, string][]} */
    const endings = names.map((name, other) => [other, `${name} went out`]);
    const ending = dropDown([...endings, [null, "Nobody went out"]], wentOut, (chosen) =>
      update({ wentOut: chosen, place: "melded" }),
    );
    ending.ariaLabel = ending.dataset.key = "Who went out";
    return [
      ending,
      h("div", { class: "player-tabs" }, names.map(playerTab)),
      tray("melded", turned),
      (seat !== wentOut || draft.left[seat].length > 0) && tray("left", turned),
    ];
  }

  /** @type {(name: string, seat: number) => HTMLElement} */
  function playerTab(name, seat) {
    return h(
      "button",
      {
        type: "button",
        "data-key": `player-${seat}`,
        "aria-pressed": seat === draft.seat,
        onclick: () => update({ seat, place: "melded" }),
      },
      h("bdi", {}, name),
      " ",
      h("strong", {}, sums ? figure(sums[seat].score, false) : "…"),
    );
  }

  /**
   * @param {keyof typeof PLACES} place
   * @param {Upcard} turned
   */
  function tray(place, turned) {
    const cards = draft[place][draft.seat];
    const points = cards.reduce((sum, rank) => sum + turned.values[rank], 0);
    const { bonus = 0, penalty = 0 } = sums?.[draft.seat] ?? {};
    const extra =
      place === "melded" ? bonus > 0 && ` + ${figure(bonus)} bonus` : penalty > 0 && " deducted";
    const chosen = place === draft.place;
    return h(
      "div",
      {
        class: ["tray", chosen && "tray-chosen"],
        role: "group",
        "aria-label": PLACES[place],
        onclick: () => draft.place === place || update({ place }),
      },
      h(
        "button",
        { class: "tray-title", type: "button", "data-key": place, "aria-pressed": chosen },
        h("span", {}, PLACES[place]),
        " ",
        h("span", { class: "number" }, figure(points), extra),
      ),
      h(
        "div",
        { class: "tray-cards" },
        cards.map((rank, index) =>
          h(
            "button",
            {
              type: "button",
              "data-key": `${place}-${index}`,
              onclick: () => {
                cards.splice(index, 1);
                update({ place });
              },
            },
            tile(rank, isWild(rank, turned)),
            spoken(`Take back ${rankName(rank)}`),
          ),
        ),
        !cards.length && chosen && h("p", {}, `Tap ${names[draft.seat]}’s cards below.`),
      ),
    );
  }

  /** @param {Upcard} turned */
  function cardKeys(turned) {
    const { seat, place } = draft;
    const ranks = crib.upcards.map(({ rank }) => rank);
    if (place === "melded" && turned.values[LOW_ACE] !== turned.values.A) ranks.push(LOW_ACE);
    const nextSeat = (seat + 1) % names.length;
    const handNext = place === "melded" && seat !== draft.wentOut;
    return [
      h(
        "div",
        { class: "rank-keys", role: "group", "aria-label": "Cards to tap" },
        ranks.map((rank) => {
          const wild = isWild(rank, turned);
          const label = `${rankName(rank)}${wild ? ", wild" : ""}`;
          const caption = figure(turned.values[rank]);
          return rankKey({ rank, label, caption, wild, action: () => tap(rank) });
        }),
      ),
      button(
        [h("bdi", {}, `Next: ${handNext ? "cards left in hand" : names[nextSeat]}`), icon("right")],
        () => void update(handNext ? { place: "left" } : { seat: nextSeat, place: "melded" }),
        { "data-key": "next" },
      ),
    ];
  }

  /** @param {string} rank */
  function tap(rank) {
    if ([...draft.melded, ...draft.left].flat().length >= MOST_CARDS) {
      complain(`A round holds at most ${MOST_CARDS} cards.`);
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
          title: "Is that everyone?",
          text: `No cards are tapped for ${new Intl.ListFormat("en-GB").format(skipped)}.`,
          yes: "Save anyway",
          no: "Go back",
        })
      );
    },
  };
}
