// The house rules in the lobby: the host picks them, and everyone reads them before the deal.

import { fill, h } from "../../../shared/dom.js";
import { redrawer } from "../../../shared/widgets/controls.js";
import { t } from "../../../shared/words.js";

/** @import { State, TablePage } from "../../../transport/types.js" */

/** @param {TablePage} page */
export function rulesPanel(page) {
  const editable = h("div");
  const readable = h("div", { class: "stack tight" });
  const link = h("a", { class: "small", target: "_blank" }, t("Read the rules in full"));
  const drawReadable = redrawer(readable);
  /** @type {ReturnType<typeof loadPicker> | undefined} */
  let picker;
  let shown = "";

  // Only a host needs the editor, so only a host downloads it.
  async function loadPicker() {
    const { rulesPicker } = await import("../../rules/editor/picker.js");
    const made = rulesPicker({
      rules: page.state()?.rules.changes,
      name: page.state()?.rules.name,
      players: () => Math.max(2, page.state()?.seats.length ?? 0),
      onchange: (rules, name) => page.send({ type: "configure", rules, name }),
    });
    fill(editable, made.element);
    return made;
  }

  return {
    element: h("div", { class: "stack tight" }, editable, readable, link),
    /** @param {State} state */
    async update({ rules, seats, you }) {
      link.href = rules.link;
      editable.hidden = !you.host;
      readable.hidden = you.host;
      drawReadable(rules, () => inWords(rules));

      const latest = JSON.stringify([rules.changes, rules.name, seats.length]);
      if (!you.host || latest === shown) return;
      shown = latest;
      picker ??= loadPicker();
      (await picker).show(rules.changes, rules.name);
    },
  };
}

/** @param {State["rules"]} rules */
function inWords({ title, words }) {
  return [
    h("h3", {}, title),
    words.length > 0 &&
      h(
        "ul",
        { class: "rule-changes" },
        words.map((sentence) => h("li", {}, sentence)),
      ),
  ];
}
