// Undo and Redo, which say what they act on.

import { iconButton } from "../../shared/widgets/controls.js";
import { toast } from "../../shared/widgets/toast.js";
import { t } from "../../shared/words.js";

/** @import { Connection } from "./saving/connection.js" */
/** @import { Edit, Pad, Wild } from "./types.js" */

/** @type {Partial<Record<Edit["type"], string>>} */
const EDIT_NAMES = {
  remove: t("the removal of a round"),
  deal: t("the change of dealer"),
  rename: t("the change of names"),
  rules: t("the change of rules"),
  finish: t("the early finish"),
  online: t("the move to an online table"),
};

/**
 * @param {Edit} edit
 * @param {Pad} pad
 * @param {Wild} wild The wild rank without this edit.
 */
function nameOf(edit, { rounds }, wild) {
  /** @param {string} id A round that is not on the pad would be the next. */
  const numbered = (id) => rounds.findIndex((round) => round.id === id) + 1 || rounds.length + 1;
  if (edit.type === "deal" && edit.wild !== wild) return t("the choice of wild rank");
  if (edit.type === "add") return t("round {number}", { number: numbered(edit.id) });
  if (edit.type !== "correct") return EDIT_NAMES[edit.type] ?? "";
  return t("the correction to round {number}", { number: numbered(edit.round) });
}

/** @param {Pad} pad */
export function undoHint(pad) {
  const step = pad.done.at(-1);
  return step && t("Undo takes back {change}.", { change: nameOf(step.edit, pad, step.wild) });
}

/** @param {Connection} connection Read at each tap, so that quick repeats each count. */
export function undoButtons(connection) {
  function undo() {
    const { pad } = connection;
    const step = pad.done.at(-1);
    if (!step) return;
    connection.send({ type: "undo", change: step.edit.id });
    toast(t("Undid {change}.", { change: nameOf(step.edit, pad, step.wild) }));
  }

  function redo() {
    const { pad } = connection;
    const edit = pad.undone.at(-1);
    if (!edit) return;
    connection.send({ type: "redo", change: edit.id });
    toast(t("Put back {change}.", { change: nameOf(edit, pad, pad.wild) }));
  }

  const { done, undone } = connection.pad;
  return [
    iconButton("undo", t("Undo"), undo, {
      class: "button-icon",
      "aria-disabled": !done.length,
      "aria-describedby": "undo-hint",
    }),
    undone.length > 0 && iconButton("undo", t("Redo"), redo, { class: "button-icon pad-redo" }),
  ];
}
