// After each round: whether the deck checks out, and what that does and does not prove.

import { h, icon } from "../../../shared/dom.js";
import { POCKET } from "../../../shared/edition.js";
import { cardElement } from "../../../shared/widgets/card.js";
import { button, fold } from "../../../shared/widgets/controls.js";
import { openDialog } from "../../../shared/widgets/dialog.js";
import { t, withElements } from "../../../shared/words.js";
import { live, slots, state, subscribe } from "../page.js";
import { checkDeck } from "./deck-check.js";
import { witness, witnessed } from "./witness.js";

/** @import { Proof, TableEvent } from "../../../transport/types.js" */

/** The last round's. @type {{ proof: Proof, checks: ReturnType<typeof checkDeck> } | undefined} */
let latest;

const isSound = () => latest?.checks.every(({ holds }) => holds);
const verdict = () => (isSound() ? t("The deck checks out") : t("The deck does not check out"));

export function mountProof() {
  subscribe((events) => {
    observe(events);
    const { round } = state;
    const proof = state.result?.proof;
    if (proof && round)
      latest = { proof, checks: checkDeck(proof, round, witnessed(round.number)) };
  });
  const onSheet = () =>
    state.result?.proof && (state.table.friends || !isSound()) && verdictButton();
  slots.score.append(live(h("div", { class: "proof" }), onSheet));
}

export function verdictButton() {
  const look = { class: isSound() ? "button-small button-link" : "button-small button-danger" };
  return latest && button([icon(isSound() ? "shield" : "flag"), verdict()], explain, look);
}

/** @param {TableEvent[]} events */
function observe(events) {
  const { cut, round, board, hand } = state;
  const { seat } = state.you;
  if (cut) witness(cut.number, { hash: cut.hash, beforeCut: true });
  if (!round?.hash || !board) return;
  const seen = witnessed(round.number);
  if (!seen.hash) witness(round.number, { hash: round.hash });
  if (seat === null || !hand) return;

  const deal = events.findLastIndex(({ kind }) => kind === "deal");
  const since = events.slice(deal + 1);
  if (deal >= 0 && since.every((event) => event.seat !== seat)) {
    witness(round.number, { dealt: { seat, cards: hand } });
  }
  const draws = { ...seen.draws };
  const drawn = since.filter(({ kind }) => kind === "draw").reverse();
  for (const [later, event] of drawn.entries()) {
    if (event.cards?.length) draws[board.stock + later] = event.cards[0];
  }
  witness(round.number, { draws });
}

/** @param {Proof} proof */
function whoCut({ cutter, by_server }) {
  const { name } = state.seats[cutter];
  if (!by_server) return t("{name} cut the deck.", { name });
  return POCKET
    ? t("The game cut for {name}.", { name })
    : t("The server cut for {name}.", { name });
}

function explain() {
  if (!latest) return;
  const claims = latest.checks.map(({ claim, holds }) =>
    holds
      ? h("li", { class: "line" }, icon("check"), claim)
      : h("li", { class: "line field-error" }, icon("close"), t("Not true:"), " ", claim),
  );
  const proves = t(
    "The order of the cards was sealed before the cut and never changed. So when a person cuts, " +
      "the server cannot aim good or bad cards at anyone.",
  );
  const limits = t(
    "That the shuffle was random, that a cut made by the server (for a bot, or someone away or out of time) was " +
      "blind, or that whoever runs the server did not look at the cards.",
  );
  openDialog(
    verdict(),
    h("ul", { class: "plain-list stack tight small" }, claims),
    h("p", { class: "small" }, whoCut(latest.proof)),
    h("div", {}, h("h3", {}, t("What passing proves")), h("p", { class: "small" }, proves)),
    h("div", {}, h("h3", {}, t("What it does not prove")), h("p", { class: "small" }, limits)),
    fold(t("See the deck"), h("div", { class: "stack tight small" }, wholeDeck(latest.proof))),
  );
}

/** @param {Proof} proof */
function wholeDeck({ deck, salt, hash, cut }) {
  const cards = deck.map((card) => cardElement(card, { small: true }));
  const method = t(
    "The seal is the SHA-256 of the salt, a colon, and the cards with spaces between.",
  );
  const command = h("code", {}, "rummy5000 replay");
  const replay = withElements(t("{command} checks a downloaded game move by move."), { command });
  return [
    h("p", {}, t("Top card first. The cut moved the first {cut} to the bottom.", { cut })),
    h("div", { class: "card-strip" }, cards),
    h("p", {}, withElements(t("Salt: {salt}"), { salt: h("code", {}, salt) })),
    h("p", {}, withElements(t("Seal: {seal}"), { seal: h("code", {}, hash) })),
    h("p", { class: "muted" }, method, " ", replay),
  ];
}
