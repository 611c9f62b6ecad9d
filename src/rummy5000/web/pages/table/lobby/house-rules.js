// The house rules in the lobby: the host picks them, and everyone reads them before the deal.

import { changed, fill, h, listItems } from "../../../shared/dom.js";
import { t } from "../../../shared/words.js";
import { live, send, state, subscribe } from "../page.js";

export function rulesPanel() {
  const editable = h("div");
  /** @type {ReturnType<typeof loadPicker> | undefined} */
  let picker;

  // Only a host needs the editor, so only a host downloads it.
  async function loadPicker() {
    const { rulesPicker } = await import("../../rules/editor/picker.js");
    const made = rulesPicker({
      rules: state.rules.changes,
      name: state.rules.name,
      players: () => Math.max(2, state.seats.length),
      onchange: (rules, name) => send({ type: "configure", rules, name }),
    });
    fill(editable, made.element);
    return made;
  }

  subscribe(async () => {
    const { rules, seats, you, phase } = state;
    editable.hidden = !you.host;
    if (phase !== "lobby" || !you.host || !changed(editable, rules, seats.length)) return;
    picker ??= loadPicker();
    (await picker).show(rules.changes, rules.name);
  });
  const written = live(h("div", { class: "stack tight" }), inWords);
  return h("div", { class: "stack tight" }, editable, written);
}

function inWords() {
  const { title, words, link } = state.rules;
  return [
    !state.you.host && [
      h("h3", {}, title),
      words.length > 0 && h("ul", { class: "small" }, listItems(words)),
    ],
    h("a", { class: "small", target: "_blank", href: link }, t("Read the rules in full")),
  ];
}
