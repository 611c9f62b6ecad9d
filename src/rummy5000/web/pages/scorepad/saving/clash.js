// A round that another tab or device saved first. It counts once, unless the scorer says otherwise.

import { h } from "../../../shared/dom.js";
import { PRIMARY } from "../../../shared/widgets/controls.js";
import { answerButton, answerTo, openDialog } from "../../../shared/widgets/dialog.js";
import { figureRow, figureTable } from "../../../shared/widgets/figures.js";
import { toast } from "../../../shared/widgets/toast.js";
import { figure, t } from "../../../shared/words.js";
import { outbox } from "./remembered.js";

/** @import { Change } from "../types.js" */
/** @import { Add, Clash } from "../view.js" */

/**
 * Rewrites the outbox so that `add` no longer clashes.
 * @param {Add} add
 * @param {Clash} clash
 * @param {string[]} names
 */
export async function settleClash(add, clash, names) {
  /** @param {Change} change */
  const isAboutIt = (change) =>
    ("round" in change && change.round === add.id) ||
    ("change" in change && change.change === add.id);
  const fate = outbox.get().filter(isAboutIt).at(-1)?.type;

  let kept = "saved";
  if (fate === "undo" || fate === "remove")
    kept = "both"; // this one is about to go anyway
  else if (`${clash.scores}` === `${clash.round.scores}` && !fate) toast(clash.detail);
  else kept = await choose(add, clash, names);

  const saved = clash.round.id;
  /** @type {(change: Change) => Change | Change[]} */
  function rewritten(change) {
    if (kept === "both") return change.id === add.id ? { ...add, follows: null } : change;
    if (kept === "saved" && (change.id === add.id || isAboutIt(change))) return [];
    if (change.id === add.id)
      return { type: "correct", id: add.id, round: saved, entry: add.entry };
    if (change.type === "add" && change.follows === add.id) return { ...change, follows: saved };
    if (change.type === "deal" && change.after === add.id) return { ...change, after: saved };
    return "round" in change && change.round === add.id ? { ...change, round: saved } : change;
  }
  if (isWaiting(add)) outbox.set(outbox.get().flatMap(rewritten));
}

/** @param {Add} add */
const isWaiting = (add) => outbox.get().some((it) => JSON.stringify(it) === JSON.stringify(add));

/** @type {(add: Add, clash: Clash, names: string[]) => Promise<string>} */
async function choose(add, { detail, round, scores }, names) {
  const rows = names.map((name, seat) =>
    figureRow(h("bdi", {}, name), [round.scores[seat], scores[seat]].map(figure)),
  );
  const answers = [
    answerButton(t("Keep the saved ones"), "saved", PRIMARY),
    answerButton(t("Use the ones entered here"), "entered"),
    answerButton(t("Both: it is another round"), "both"),
  ];
  const dialog = openDialog(
    t("Which scores are right?"),
    h("p", {}, detail),
    figureTable([t("Player"), t("Saved"), t("Entered here")], rows),
    h("div", { class: "stack tight" }, answers),
  );
  // Tabs share the outbox, so another may be asking the same, and be answered first.
  outbox.watch(() => isWaiting(add) || dialog.close());
  return (await answerTo(dialog)) || "saved";
}
