// After each round: whether the deck checks out, and what that does and does not prove.

import { h, icon } from "../../../shared/dom.js";
import { POCKET } from "../../../shared/edition.js";
import { cardElement } from "../../../shared/widgets/card.js";
import { button, redrawer } from "../../../shared/widgets/controls.js";
import { openDialog } from "../../../shared/widgets/dialog.js";
import { t, withElements } from "../../../shared/words.js";
import { checkDeck } from "./deck-check.js";
import { witness, witnessed } from "./witness.js";

/** @import { State, TableEvent, TablePage } from "../../../transport/types.js" */

/** @param {TablePage} page */
export function mountProof(page) {
  const element = h("div", { class: "proof" });
  const draw = redrawer(element);
  page.slots.score.append(element);

  page.subscribe((state, events) => {
    observe(page.id, state, events);
    const { round, seats } = state;
    const proof = state.result?.proof;
    draw(proof, () => {
      if (!proof || !round) return null;
      const checks = checkDeck(proof, round, witnessed(page.id, round.number));
      const sound = checks.every(({ holds }) => holds);
      const verdict = sound ? t("The deck checks out") : t("The deck does not check out");
      return button(
        [icon(sound ? "shield" : "flag"), verdict],
        () => explain(verdict, checks, proof, whoCut(proof, seats)),
        { class: sound ? "button-small button-quiet" : "button-small button-danger" },
      );
    });
  });
}

/**
 * @param {string} table
 * @param {State} state
 * @param {TableEvent[]} events
 */
function observe(table, { cut, round, board, hand, you: { seat } }, events) {
  if (cut) witness(table, cut.number, { hash: cut.hash, beforeCut: true });
  if (!round?.hash || !board) return;
  const seen = witnessed(table, round.number);
  if (!seen.hash) witness(table, round.number, { hash: round.hash });
  if (seat === null || !hand) return;

  const deal = events.findLastIndex(({ kind }) => kind === "deal");
  const since = events.slice(deal + 1);
  if (deal >= 0 && since.every((event) => event.seat !== seat)) {
    witness(table, round.number, { dealt: { seat, cards: hand } });
  }
  const draws = { ...seen.draws };
  for (const [later, event] of since
    .filter(({ kind }) => kind === "draw")
    .reverse()
    .entries()) {
    if (event.cards?.length) draws[board.stock + later] = event.cards[0];
  }
  witness(table, round.number, { draws });
}

/**
 * @param {import("./deck-check.js").Proof} proof
 * @param {State["seats"]} seats
 */
function whoCut({ cutter, by_server }, seats) {
  const { name } = seats[cutter];
  return by_server
    ? POCKET
      ? t("The game cut for {name}.", { name })
      : t("The server cut for {name}.", { name })
    : t("{name} cut the deck.", { name });
}

/**
 * @param {string} verdict
 * @param {ReturnType<typeof checkDeck>} checks
 * @param {import("./deck-check.js").Proof} proof
 * @param {string} theCut
 */
function explain(verdict, checks, { deck, salt, hash, cut }, theCut) {
  /**
   * @param {string} title
   * @param {string} text
   */
  const passage = (title, text) =>
    h("div", {}, h("h3", {}, title), h("p", { class: "small" }, text));

  openDialog(
    verdict,
    h(
      "ul",
      { class: "plain-list proof-checks" },
      checks.map(({ claim, holds }) =>
        h(
          "li",
          { class: holds ? null : "field-error" },
          icon(holds ? "check" : "close"),
          !holds && [t("Not true:"), " "],
          claim,
        ),
      ),
    ),
    h("p", { class: "small" }, theCut),
    passage(
      t("What passing proves"),
      t(
        "The order of the cards was sealed before the cut and never changed. So when a person cuts, " +
          "the server cannot aim good or bad cards at anyone.",
      ),
    ),
    passage(
      t("What it does not prove"),
      t(
        "That the shuffle was random, that a cut made by the server (for a bot, or someone away or out of time) was " +
          "blind, or that whoever runs the server did not look at the cards.",
      ),
    ),
    h(
      "details",
      { class: "fold" },
      h("summary", {}, t("See the deck")),
      h(
        "div",
        { class: "stack tight small" },
        h("p", {}, t("Top card first. The cut moved the first {cut} to the bottom.", { cut })),
        h(
          "div",
          { class: "proof-deck" },
          deck.map((card) => cardElement(card, { small: true })),
        ),
        h("p", {}, withElements(t("Salt: {salt}"), { salt: h("code", {}, salt) })),
        h("p", {}, withElements(t("Seal: {seal}"), { seal: h("code", {}, hash) })),
        h(
          "p",
          { class: "muted" },
          t("The seal is the SHA-256 of the salt, a colon, and the cards with spaces between."),
          " ",
          withElements(t("{command} checks a downloaded game move by move."), {
            command: h("code", {}, "rummy5000 replay"),
          }),
        ),
      ),
    ),
  );
}
