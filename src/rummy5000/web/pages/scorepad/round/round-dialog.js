// The sheet on which a round is entered or corrected. Every tap is kept through a reload.

import { fill, find, h } from "../../../shared/dom.js";
import { button, dropDown, iconButton } from "../../../shared/widgets/controls.js";
import { confirmDialog, openDialog } from "../../../shared/widgets/dialog.js";
import { toast } from "../../../shared/widgets/toast.js";
import { kept } from "../kept.js";
import { lastRound } from "../unsent.js";
import { cardsForm } from "./cards-form.js";
import { draftOf, entryOf, newDraft, usualKind } from "./draft.js";
import { rankName } from "./ranks.js";
import { totalsForm } from "./totals-form.js";

/** @import { Connection } from "../connection.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Entry, Pad, Round, Trial } from "../types.js" */

/**
 * @typedef {object} Desk What a form has to work with.
 * @property {Draft} draft
 * @property {() => Pad} pad
 * @property {() => void} keep To be called after each change to the draft.
 * @property {(words: string) => void} complain
 * @property {(entry: Entry) => Promise<Trial | null>} trial
 * @property {(wild: string | null) => void} setWild
 * @property {() => void} save
 *
 * @typedef {object} Form
 * @property {HTMLElement[]} parts What is entered, and the keys that enter it.
 * @property {() => void} shown
 * @property {() => Promise<boolean>} complete Tells the scorer if anything is missing.
 */

/** The draft on the screen. */
const opened = /** @type {ReturnType<typeof kept<Draft>>} */ (kept("open"));
/** The next round's draft, which outlives a look at the totals or a correction. */
const begun = /** @type {ReturnType<typeof kept<Draft>>} */ (kept("begun"));

/** @param {Connection} connection */
export function scoreRound(connection) {
  const { dealer, wild } = connection.pad;
  edit(connection, { ...(begun.get() ?? newDraft(connection.pad)), dealer, wild });
}

/**
 * @param {Connection} connection
 * @param {Round} round
 */
export function correctRound(connection, round) {
  edit(connection, draftOf(connection.pad, round));
}

/** @param {Connection} connection */
export function resumeRound(connection) {
  const draft = opened.get();
  const stillThere = !draft?.round || connection.pad.rounds.some(({ id }) => id === draft.round);
  if (draft && stillThere) edit(connection, draft);
}

/**
 * @param {Connection} connection
 * @param {Draft} draft
 */
function edit(connection, draft) {
  if (document.querySelector(".round-dialog[open]")) return;
  const { names, rounds, crib } = connection.pad;
  const index = draft.round ? rounds.findIndex(({ id }) => id === draft.round) : rounds.length;
  const title = `Round ${index + 1}`;
  const facts = h("div", { class: "round-facts" });
  const content = h("div", { class: "round-content" });
  const trouble = h("p", { class: "notice notice-warning small", role: "alert", hidden: true });
  /** @type {Form} */
  let form;
  let saving = false;

  /** @type {Desk} */
  const desk = {
    draft,
    pad: () => connection.pad,
    keep() {
      if (!dialog.open) return;
      opened.set(draft);
      if (!draft.round) begun.set(draft);
    },
    complain(words) {
      trouble.textContent = words;
      trouble.hidden = !words;
    },
    trial: (entry) => connection.trial(entry),
    setWild(wild) {
      setDeal({ wild });
      drawFacts();
    },
    save,
  };

  /** @param {{ dealer?: number | null, wild?: string | null }} deal */
  function setDeal(deal) {
    const { round, dealer, wild } = Object.assign(draft, deal);
    if (!round && dealer !== null) {
      connection.send({ type: "deal", after: lastRound(connection.pad), dealer, wild });
    }
    desk.keep();
    if (draft.kind === "cards") form.shown();
  }

  function drawFacts() {
    /** @type {[number | null, string][]} */
    const dealers = names.map((name, seat) => [seat, `${name} dealt`]);
    if (draft.dealer === null) dealers.unshift([null, "Who dealt?"]);
    /** @type {[string | null, string][]} */
    const wilds = crib.upcards.map(({ rank }) => [rank, `Wild: ${rankName(rank)}s`]);
    wilds.unshift([null, "Wild: not noted"]);
    const dealer = dropDown(dealers, draft.dealer, (dealer) => setDeal({ dealer }));
    const wild = dropDown(wilds, draft.wild, (wild) => setDeal({ wild }));
    dealer.ariaLabel = "Dealer";
    wild.ariaLabel = "Wild rank";
    fill(facts, dealer, wild);
  }

  function drawForm() {
    desk.complain(rounds[index]?.queries.join(" ") ?? "");
    dialog.dataset.kind = draft.kind;
    form = draft.kind === "totals" ? totalsForm(desk) : cardsForm(desk);
    const [body, keys] = form.parts;
    fill(content, body, trouble, keys);
    form.shown();
  }

  /** @type {(kind: Entry["kind"], words: string) => HTMLElement} */
  function kindChoice(kind, words) {
    const onchange = () => {
      Object.assign(draft, { kind, seat: 0, place: "melded" });
      if (!draft.round) usualKind.set(kind);
      drawForm();
    };
    const input = h("input", {
      type: "radio",
      name: "kind",
      checked: kind === draft.kind,
      onchange,
    });
    return h("label", {}, input, h("span", {}, words));
  }

  async function save() {
    if (saving) return;
    saving = true;
    const entry = (await form.complete()) && (await vetted(connection, entryOf(draft)));
    saving = false;
    if (!entry || !dialog.open) return;
    const { round } = draft;
    connection.send(round ? { type: "correct", round, entry } : { type: "add", entry });
    if (!round) begun.set(undefined);
    close();
  }

  /** @param {string} round */
  function remove(round) {
    connection.send({ type: "remove", round });
    close();
    toast(`${title} is removed. Undo brings it back.`);
  }

  function close() {
    opened.set(undefined);
    dialog.close();
  }

  const { round } = draft;
  const dialog = openDialog(
    title,
    facts,
    content,
    h(
      "div",
      { class: "round-actions" },
      round &&
        iconButton("trash", "Remove this round", () => remove(round), {
          class: "button-icon button-danger",
        }),
      button(round ? "Save correction" : "Save round", save, { class: "button-primary" }),
    ),
  );
  dialog.classList.add("round-dialog");
  find("h2", dialog).after(
    h(
      "div",
      { class: "segmented", role: "radiogroup", "aria-label": "Enter the round as" },
      kindChoice("totals", "Totals"),
      kindChoice("cards", "Cards"),
    ),
  );
  dialog.addEventListener("close", () => opened.set(undefined));
  drawFacts();
  drawForm();
  desk.keep();
}

/**
 * The entry, unless the engine queries it and the scorer would rather change it. With no
 * connection it goes unasked, and any query shows on the sheet later.
 * @param {Connection} connection
 * @param {Entry} entry
 */
async function vetted(connection, entry) {
  const queries = (await connection.trial(entry))?.queries ?? [];
  if (!queries.length) return entry;
  const insisted = await confirmDialog({
    title: "Is that right?",
    text: queries.join(" "),
    yes: "Let it stand",
    no: "Change it",
    danger: true,
  });
  return insisted ? { ...entry, insisted } : null;
}
