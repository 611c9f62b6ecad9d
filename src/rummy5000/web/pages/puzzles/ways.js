// The ways on from a puzzle's table. Each try is a new table.

import { linkButton, menuItem, postButton } from "../../shared/widgets/controls.js";
import { openLinkDialog } from "../../shared/widgets/sharing.js";
import { t } from "../../shared/words.js";
import { sendRecordWith } from "./record.js";

/**
 * @param {import("../../transport/types.js").PuzzleCard} puzzle
 * @param {string} back The puzzles' page, with the theme that the player chose.
 */
export function waysFrom({ id, link }, back) {
  const theme = new URL(back, location.href).searchParams.get("theme") ?? "";
  const title = t("Link to this puzzle");

  /** @param {string} page @param {string} label */
  const form = (page, label, look = "", shown = false) =>
    postButton(label, `${page}?${new URLSearchParams({ theme, shown: String(shown) })}`, look);

  return {
    back: () => linkButton("left", t("Back to the puzzles"), back),
    next: () => sendRecordWith(form("/puzzles", t("Next puzzle"), "button-primary")),
    again: () => form(`/puzzles/${id}`, t("Try it again")),
    answer: () => form(`/puzzles/${id}`, t("Show me"), "", true),
    /** A puzzle from the player's own games has no link. */
    share: () => link && menuItem("link", title, () => openLinkDialog(title, link)),
  };
}
