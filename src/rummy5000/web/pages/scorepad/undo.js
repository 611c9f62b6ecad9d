// Undo and Redo, which say what they act on.

import { iconButton } from "../../shared/widgets/controls.js";
import { toast } from "../../shared/widgets/toast.js";
import { t } from "../../shared/words.js";
import { connection } from "./saving/connection.js";

/** @import { Edit, Wild } from "./types.js" */

/** @type {Partial<Record<Edit["type"], string>>} */
const EDIT_NAMES = {
  remove: t("the removal of a round"),
  deal: t("the change of dealer"),
  rename: t("the change of names"),
  rules: t("the change of rules"),
  finish: t("the early finish"),
  online: t("the move to an online table"),
};

/** @param {{ edit: Edit, wild: Wild }} step With the wild rank as it is without the edit. */
function nameOf({ edit, wild }) {
  const { rounds } = connection.pad;
  /** @param {string} id A round that is not on the pad would be the next. */
  const numbered = (id) => rounds.findIndex((round) => round.id === id) + 1 || rounds.length + 1;
  if (edit.type === "deal" && edit.wild !== wild) return t("the choice of wild rank");
  if (edit.type === "add") return t("round {number}", { number: numbered(edit.id) });
  if (edit.type !== "correct") return EDIT_NAMES[edit.type] ?? "";
  return t("the correction to round {number}", { number: numbered(edit.round) });
}

export function undoHint() {
  const step = connection.pad.done.at(-1);
  return step && t("Undo takes back {change}.", { change: nameOf(step) });
}

function undo() {
  const step = connection.pad.done.at(-1);
  if (!step) return;
  toast(t("Undid {change}.", { change: nameOf(step) }));
  connection.send({ type: "undo", change: step.edit.id });
}

function redo() {
  const { undone, wild } = connection.pad;
  const edit = undone.at(-1);
  if (!edit) return;
  toast(t("Put back {change}.", { change: nameOf({ edit, wild }) }));
  connection.send({ type: "redo", change: edit.id });
}

export function undoButtons() {
  const { done, undone } = connection.pad;
  const look = { class: "button-icon", "aria-describedby": "undo-hint" };
  return [
    iconButton("undo", t("Undo"), undo, { ...look, "aria-disabled": !done.length }),
    undone.length > 0 && iconButton("undo", t("Redo"), redo, { class: "button-icon pad-redo" }),
  ];
}
